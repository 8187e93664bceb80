"""`snapshot.diff` and `coresample diff`."""

import json

import pytest

from query_core.difference import combined, links
from query_core.difference.edges import LinkChanges
from tests.helpers.cli import invoke
from tests.operations.shop import SHOP, STRANGER, edited, ids

TAX, TOTAL = "shop/tax.py#tax", "shop/cart.py#Cart.total"
FAMILIES = ("entities", "imports", "calls", "references", "dependencies")


def diff_of(repo, files, before=SHOP, **args):
    repo.commit(files=before)
    repo.commit(files=files)
    diff = repo.export(base="HEAD~1")("snapshot.diff", baseline="base", **args)
    assert diff["unexplained"] == []
    return diff


def changed(diff):
    return {row["node"]["name"]: row["fields"] for row in diff["entities"]["changed"]}


def rows(diff, family):
    return {
        side: [(row["node"]["name"], row["to"]["name"]) for row in listed]
        for side, listed in diff[family].items()
        if listed
    }


def test_a_shift_of_lines_a_comment_or_a_reordering_is_no_change(repo):
    rate, _, rest = SHOP["shop/tax.py"].partition("\n")
    files = {
        "shop/tax.py": "\n\n" + rest.replace("    return net", "    # Why.\n    return net") + rate + "  # Percent.\n"
    }
    diff = diff_of(repo, files | {"run.py": SHOP["run.py"].replace("\n", "\r\n")})
    assert ids(diff["files"]["changed"]) == ["run.py", "shop/tax.py"]
    assert not any(listed for family in FAMILIES for listed in diff[family].values())
    nothing = {"callers": [], "tests": [], "unplaced": 0, "unplacedCalls": [], "blindSpots": [], "complete": True}
    assert diff["revalidate"] == nothing


PYTHON_EDITS = {
    ("// 100", "// 10"): {"tax": ["body"]},
    ("Rounds down", "Rounds up"): {"tax": ["body"]},
    ("tax(net)", "tax(net, rate=1)"): {"tax": ["signature", "symbol_parameters"]},
    ("tax(net)", "tax(\n    net,\n)"): {},
    ("def tax", "@cache\ndef tax"): {"tax": ["signature"]},
    ("def tax", "async def tax"): {"tax": ["signature"]},
    ("RATE = 20", "RATE = 21"): {"RATE": ["body"]},
    ("return 0", "return 0 if RATE else 1"): {
        "_only_by_unused": [
            "body",
            "symbol_cyclomatic",
            "symbol_cognitive",
            "symbol_own_cognitive",
            "symbol_largest_condition",
        ]
    },
}


@pytest.mark.parametrize("edit", PYTHON_EDITS)
def test_a_changed_declaration_says_which_fields_moved(repo, edit):
    assert changed(diff_of(repo, edited("shop/tax.py", *edit))) == PYTHON_EDITS[edit]


def test_a_doc_string_alone_sends_no_caller_to_be_checked(repo):
    diff = diff_of(repo, edited("shop/tax.py", "Rounds down.", "Rounds\n\n    down."))
    assert ([row["docsOnly"] for row in diff["entities"]["changed"]], diff["revalidate"]["callers"]) == ([True], [])


def test_a_class_does_not_change_with_its_members(repo):
    cart = (
        SHOP["shop/cart.py"]
        .replace("tax(0)", "1")
        .replace("    def dump", "    def extra(self):\n        pass\n\n    def dump")
    )
    diff = diff_of(repo, {"shop/cart.py": cart})
    assert (changed(diff), ids(diff["entities"]["added"])) == ({"Cart.total": ["body"]}, ["shop/cart.py#Cart.extra"])


TYPESCRIPT = """\
export class Job {
  limit = 1;
  /** Runs. */
  run(x: number) { return x; }
}
export const a = 1, b = 2;
function shape() {}
"""
TYPESCRIPT_EDITS = {
    ("limit = 1", "limit = 2"): {"Job": ["body"]},
    ("Runs.", "Walks."): {},
    ("x: number", "x: string"): {"Job.run": ["signature"]},
    ("  run(", "  @logged\n  run("): {"Job.run": ["signature"]},
    ("b = 2", "b = 3"): {"b": ["body"]},
    ("function shape", "export function shape"): {"shape": ["exported"]},
}


@pytest.mark.parametrize("edit", TYPESCRIPT_EDITS)
def test_the_same_in_typescript(repo, edit):
    assert changed(diff_of(repo, {"a.ts": TYPESCRIPT.replace(*edit)}, {"a.ts": TYPESCRIPT})) == TYPESCRIPT_EDITS[edit]


def test_namesakes_are_paired_by_their_code_and_then_their_signature(repo):
    one, two, three = (
        f"def f({arguments}):\n    return {value}\n" for value, arguments in enumerate(["a", "a, b", ""])
    )
    diff = diff_of(repo, {"a.py": three + two.replace("return 1", "return 5") + one}, {"a.py": one + two})
    assert (ids(diff["entities"]["added"]), changed(diff)) == (["a.py#f"], {"f~2": ["body"]})


def test_what_to_check_again_goes_as_deep_as_asked(repo):
    found = diff_of(repo, edited("shop/tax.py", "// 100", "// 10"), depth=4)["revalidate"]
    assert [row["depth"] for row in found["callers"]] == [1, 2, 2, 3, 3, 4, 4]
    assert (ids(found["tests"]), found["complete"]) == (["tests/test_cart.py#test_pay"], True)


def test_what_reads_a_changed_constant_is_checked_and_an_unplaced_call_is_owned_up_to(repo):
    found = diff_of(repo, edited("shop/tax.py", "20", "21"), SHOP | STRANGER)["revalidate"]
    assert (ids(found["callers"]), found["unplaced"], found["complete"]) == ([TAX, TOTAL], 1, False)


@pytest.mark.parametrize("now", ["def levy(net):", "def other():\n    pass\nif False:"])
def test_the_callers_that_a_removal_or_rename_left_behind(repo, now):
    diff = diff_of(repo, edited("shop/tax.py", "def tax(net):", now), depth=1)
    assert [(row["chain"], row["line"]) for row in diff["revalidate"]["callers"] if row["chain"][-1] == TAX] == [
        ([TOTAL, TAX], 12)
    ]
    assert {(gap["code"], gap["node"]["id"], gap["line"]) for gap in diff["incompleteness"]} == {
        ("unresolved_call", TOTAL, 12)
    }
    assert not diff["revalidate"]["complete"]


def test_code_that_a_new_override_leads_elsewhere(repo):
    override = "from shop.cart import Cart\n\nclass Free(Cart):\n    def total(self):\n        return 0\n"
    assert "shop/cart.py#Cart.dump" in ids(diff_of(repo, {"shop/free.py": override})["revalidate"]["callers"])


def test_a_moved_file_keeps_its_edges(repo):
    diff = diff_of(
        repo,
        {"shop/tax.py": None, "shop/vat.py": SHOP["shop/tax.py"], **edited("shop/cart.py", "shop.tax", "shop.vat")},
    )
    assert [(row["from"]["id"], row["node"]["id"]) for row in diff["files"]["renamed"]] == [
        ("shop/tax.py", "shop/vat.py")
    ]
    assert len(diff["entities"].pop("renamed")) == 4
    assert not any(listed for family in FAMILIES for listed in diff[family].values())
    assert diff["revalidate"]["callers"] == []


def test_imports_calls_references_dependencies_and_metrics(repo):
    cart = (
        SHOP["shop/cart.py"]
        .replace("json", "yaml")
        .replace("import tax", "import RATE")
        .replace("tax(net) + tax(0)", "(RATE if net else 0)")
    )
    diff = diff_of(repo, {"shop/cart.py": cart})
    assert rows(diff, "imports") == {"added": [("cart.py", "yaml")], "removed": [("cart.py", "json")]}
    assert rows(diff, "calls") == {"removed": [("Cart.total", "tax")]}
    assert rows(diff, "references") == {
        "added": [("cart.py", "RATE"), ("Cart.total", "RATE")],
        "removed": [("cart.py", "tax")],
    }
    assert {side: ids(listed) for side, listed in diff["dependencies"].items()} == {
        "added": ["pypi:yaml"],
        "removed": ["python:json"],
    }
    assert (TOTAL, "symbol_cognitive", 0, 1, 1) in [
        (row["node"]["id"], *list(row.values())[1:]) for row in diff["metrics"]
    ]


def test_only_new_incompleteness_is_listed(repo):
    diff = diff_of(repo, {"new.py": "x = = 1\n", "old.py": "\ny = = 1\n"}, SHOP | {"old.py": "y = = 1\n"})
    assert [(gap["code"], gap["node"]["id"]) for gap in diff["incompleteness"]] == [("syntax_error", "new.py")]


def test_the_safety_net_catches_a_family_whose_rows_were_lost(repo, monkeypatch):
    repo.commit(files=SHOP)
    repo.commit(files=edited("shop/cart.py", "Cart(prices).total()", "Cart(prices)"))
    monkeypatch.setattr(combined, "link_changes", lambda _: dict.fromkeys(links.FAMILIES, LinkChanges([], [])))
    assert repo.export(base="HEAD~1")("snapshot.diff", baseline="base")["unexplained"] == ["calls"]


def test_the_command_shows_uncommitted_work_or_one_commit_and_stores_no_snapshot(repo):
    repo.commit(files=SHOP)
    assert "No file differs." in invoke("diff", cwd=repo.path).stdout
    repo.write(edited("shop/tax.py", "return net * RATE // 100", "return net if net else 0"))
    lines = [" ".join(line.split()) for line in invoke("diff", "--depth", "4", cwd=repo.path).stdout.splitlines()]
    assert "~ shop/tax.py:4 tax body, complexity 0 → 1" in lines
    assert "shop/cart.py:12 Cart.total calls tax" in lines
    assert "tests/test_cart.py:9 test_pay calls pay → checkout → Cart.total → tax" in lines
    repo.commit()
    repo.commit(files={"later.py": ""})
    diff = json.loads(invoke("diff", "--rev", "HEAD~1", "--json", cwd=repo.path).stdout)["data"]
    assert (ids(diff["files"]["changed"]), diff["files"]["added"]) == (["shop/tax.py"], [])
    assert not (repo.path / ".git" / "coresample" / "store.sqlite").exists()
