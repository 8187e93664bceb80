"""Builds changes to copied code. Each case has a folder, and operators of its own, so that no two cases are copies."""

import re
from itertools import product

BLOCK = """\
def total_of(orders, limit):
    total = limit A 1 B 2
    for order in orders:
        if order.amount > limit A total B 3:
            log("skipped", order.name)
            continue
        price = min(order.amount A order.count, limit B 4)
        if order.discount and price A 5 > total B 6:
            price = price A order.discount B 7
        total += round(price A 8 B total, 2)
    while total A 9 > limit B 10:
        total = shrink(total A limit, [limit B 11])
    store.save(total A 12, limit B 13)
    return total A limit B 14
"""
TWIN = BLOCK.replace("total_of", "sum_of").replace("price", "cost").replace('"skipped"', '"passed over"')
THIRD = BLOCK.replace("total_of", "amount_of")
OTHER = "def unrelated():\n    return 1\n\n\n"
STUBS = "".join(
    f"def {name}(self, key, value):\n    return self.{body} A value B key\n\n\n"
    for name, body in {"get": "items[key]", "put": "send(key, value)", "drop": "all().pop(key)", "has": "keys"}.items()
)
LOOP = BLOCK[BLOCK.index("    while") : BLOCK.index("    return")]


def fixed(text):
    return text.replace("order.amount >", "order.amount >=")


PAIR = {"a.py": BLOCK, "b.py": TWIN}
TRIO = PAIR | {"c.py": THIRD}

# Each case has the files before, those that the change writes, and its warnings as (rule, file, line, other files).
CASES = {
    "operator": (PAIR, {"a.py": fixed(BLOCK)}, [("forgotten-twin", "a.py", 4, ["b.py"])]),
    "guard": (
        PAIR,
        {
            "a.py": BLOCK.replace(
                "        if order.amount", "        if not order:\n            break\n        if order.amount"
            )
        },
        [("forgotten-twin", "a.py", 4, ["b.py"])],
    ),
    "other_callee": (PAIR, {"a.py": BLOCK.replace("min(", "max(")}, [("forgotten-twin", "a.py", 7, ["b.py"])]),
    "last_line": (PAIR, {"a.py": BLOCK.replace(" 14", " 14 or 0")}, [("forgotten-twin", "a.py", 14, ["b.py"])]),
    "deleted_line": (
        PAIR,
        {"a.py": BLOCK.replace("            continue\n", "")},
        [("forgotten-twin", "a.py", 6, ["b.py"])],
    ),
    "two_twins": (TRIO, {"a.py": fixed(BLOCK)}, [("forgotten-twin", "a.py", 4, ["b.py", "c.py"])]),
    "two_of_three": (
        TRIO,
        {"a.py": fixed(BLOCK), "b.py": fixed(TWIN)},
        [("forgotten-twin", "a.py", 4, ["c.py"]), ("forgotten-twin", "b.py", 4, ["c.py"])],
    ),
    "one_file": ({"a.py": BLOCK + TWIN}, {"a.py": BLOCK + fixed(TWIN)}, [("forgotten-twin", "a.py", 18, ["a.py"])]),
    "twin_moved": (
        PAIR,
        {
            "a.py": fixed(BLOCK),
            "b.py": OTHER,
            "c.py": "# Moved.\n" + TWIN.replace("    store", "    # Kept.\n    store"),
        },
        [("forgotten-twin", "a.py", 4, ["c.py"])],
    ),
    "fix_and_rename": (
        PAIR,
        {"a.py": fixed(BLOCK).replace("limit", "most")},
        [("forgotten-twin", "a.py", 4, ["b.py"])],
    ),
    "pasted": ({"b.py": BLOCK}, {"a.py": OTHER + TWIN}, [("new-copy", "a.py", 5, ["b.py"])]),
    "pasted_above": ({"a.py": BLOCK}, {"a.py": TWIN + BLOCK}, [("new-copy", "a.py", 1, ["a.py"])]),
    "third_copy": (PAIR, {"c.py": THIRD}, [("new-copy", "c.py", 1, ["b.py", "a.py"])]),
    "both_new": ({}, PAIR, [("new-copy", "b.py", 1, ["a.py"])]),
    "stubs": ({"a.py": STUBS}, {"b.py": STUBS}, []),
    "all_fixed": (TRIO, {name: fixed(text) for name, text in TRIO.items()}, []),
    "moved": (PAIR | {"c.py": OTHER}, {"a.py": OTHER, "c.py": OTHER + BLOCK}, []),
    "moved_and_renamed": (PAIR, {"a.py": None, "c.py": re.sub("total|limit|order", r"my_\g<0>", BLOCK)}, []),
    "renamed_file": (PAIR, {"a.py": None, "c.py": BLOCK}, []),
    "deleted": (PAIR, {"a.py": OTHER}, []),
    "calls_twin": (PAIR, {"a.py": "def total_of(orders, limit):\n    return sum_of(orders, limit)\n"}, []),
    "part_extracted": (PAIR, {"a.py": BLOCK.replace(LOOP, "    total = settle(total, limit)\n")}, []),
    "comments": (PAIR, {"a.py": BLOCK.replace("limit):", 'limit):\n    """Add up."""\n    # It\'s a sum.')}, []),
    "layout": (
        PAIR,
        {"a.py": BLOCK.replace('("skipped", order.name)', "(\n'skipped',\norder.name,\n)").replace("\n", "\r\n")},
        [],
    ),
    "wrapped": (PAIR, {"a.py": BLOCK.replace("return ", "return (\n        ") + "    )\n"}, []),
    "renamed": (PAIR, {"a.py": BLOCK.replace("total", "result").replace("order", "item")}, []),
    "typed": (PAIR, {"a.py": BLOCK.replace("(orders, limit):", "(orders: list[Order], limit: int) -> int:")}, []),
    "own_value": (PAIR, {"a.py": BLOCK.replace('"skipped"', '"left out: " + order.id')}, []),
    "neighbour": (PAIR, {"a.py": OTHER + BLOCK + "\n\nprint(1)\n"}, []),
    "mended_later": ({"a.py": fixed(BLOCK), "b.py": TWIN}, {"b.py": fixed(TWIN)}, []),
    "in_tests": ({"test_a.py": BLOCK, "test_b.py": TWIN}, {"test_a.py": fixed(BLOCK), "test_c.py": THIRD}, []),
}
_OPERATORS = dict(zip(CASES, product("+-*/%&|", repeat=2), strict=False))


def files_of(side, names=CASES):
    """Return the files before the change (side 0), or those that it writes (side 1)."""
    return {
        f"{name}/{path}": text and text.replace(" A ", f" {first} ").replace(" B ", f" {second} ")
        for name in names
        for first, second in [_OPERATORS[name]]
        for path, text in CASES[name][side].items()
    }
