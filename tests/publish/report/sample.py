"""Builds small repositories with something for every view: hotspots, findings, a cycle and hostile text."""

from pathlib import Path

from tests.helpers.repository import BOB, CYD, Repository

MARKUP = "<img src=x onerror=alert(1)>"
SCRIPT_END = "</script><script>alert(2)</script><!--"
HOSTILE_FOLDER = f"{MARKUP} & {{{{7*7}}}}"
HOSTILE_FILE = f"{HOSTILE_FOLDER}/'100% #1?é.py"


def tangled(name: str, branches: int, doc: str = "Chooses a price.") -> str:
    """Return the source of a function whose cognitive complexity is `branches`."""
    cases = "".join(f"    if order == {case}:\n        return {case * 10}\n" for case in range(branches))
    return f'def {name}(order):\n    """{doc}"""\n{cases}    return None\n'


def unlike_the_others(source: str) -> str:
    """Change a function from `tangled`, so that it is no copy of the others and an edit forgets no twin."""
    return source.replace("==", ">")


def pricing(branches: int) -> str:
    return (
        "from shop.cart import Cart\n\n\n"
        f"{tangled('quote', branches)}\n\n"
        "class Till:\n    def ring(self, cart: Cart):\n        return quote(cart) if cart else 0\n"
    )


def pricing_tests(branches: int) -> str:
    ringing = "def test_ring():\n    assert Till().ring(None) == 0\n"
    return f"from shop.pricing import Till, quote\n\n\n{tangled('test_quote', branches)}\n\n{ringing}"


def make_sample(path: Path) -> Path:
    repository = Repository(path)
    repository.git("remote", "add", "origin", "git@github.com:example/shop.git")
    files = {
        "README.md": "# Shop\n",
        "shop/__init__.py": "",
        "shop/pricing.py": pricing(3),
        "shop/cart.py": "import json\n\nfrom shop import pricing\n\n\nclass Cart:\n    total = pricing.quote\n",
        "tests/test_pricing.py": pricing_tests(2),
        "web/money.ts": "export function format(cents: number) {\n  return cents ? `${cents / 100}` : 'free';\n}\n",
        "web/page.ts": "import { format } from './money';\n\nexport const label = format(1);\n",
        **{f"shop/rules/rule_{number:02}.py": tangled("applies", 1) for number in range(30)},
    }
    repository.commit("Open the shop", files=files, date="2023-01-01T12:00:00Z")
    # Its branches assign instead of returning, so that some of them can be extracted.
    hostile = tangled("hostile", 26, doc=f"{MARKUP} {SCRIPT_END}").replace("return", "order =", 26)
    repository.commit(
        f"Add {SCRIPT_END}",
        files={HOSTILE_FILE: hostile},
        author=BOB,
        date="2024-01-05T12:00:00Z",
    )
    repository.commit(
        "Price more orders",
        files={
            "shop/pricing.py": pricing(36),
            "tests/test_pricing.py": pricing_tests(4),
            **{f"shop/rules/rule_{number:02}.py": tangled("applies", 2) for number in range(30)},
        },
        date="2024-01-20T12:00:00Z",
    )
    return path


def stock(branches: int) -> str:
    reserve = unlike_the_others(tangled("reserve", branches))
    return f"from shop.tax import levy\n\n\n{reserve}\n\n{tangled('release', 2)}"


def make_sample_with_changes(path: Path) -> Path:
    """Create the sample with more commits. Since the tag `release`, a file moved and each finding status occurs."""
    repository = Repository(make_sample(path), init=False)
    repository.commit(
        "Add tax, stock and post",
        files={
            "shop/tax.py": tangled("levy", 30),
            "shop/stock.py": stock(40),
            "shop/post.py": tangled("send", 27),
            "docs/prices.md": "---\ntags: money\n---\n# Prices\nSee [tax](tax.md) and **Till**.\n",
            "docs/tax.md": "# Tax\nBack to [prices](prices.md#prices), or [the code](../shop/tax.py#L1).\n",
        },
        date="2024-02-01T12:00:00Z",
    )
    repository.git("tag", "release")
    repository.move("shop/post.py", "shop/delivery.py")
    repository.commit(
        "Rename post, and test tax", files={"tests/test_tax.py": "import shop.tax\n"}, date="2024-03-01T12:00:00Z"
    )
    repository.commit(
        "Simplify tax and stock",
        files={"shop/tax.py": tangled("levy", 5), "shop/stock.py": stock(34), "shop/pricing.py": pricing(38)},
        author=BOB,
        date="2024-03-10T12:00:00Z",
    )
    repository.commit(
        f"Refund {MARKUP}",
        files={
            "shop/refunds.py": "def refund(order):\n" + "    while order.owed:\n        order.pay()\n" * 28,
            "shop/stock.py": stock(32),
            "shop/pricing.py": pricing(41),
        },
        author=CYD,
        date="2024-04-20T12:00:00Z",
    )
    return path


def make_notes(path: Path) -> Path:
    """Create a folder without git: two triangles of notes joined by one link, an orphan, and one broken link."""
    notes = {
        "README.md": "# Home\n\n[[Apples]] [[Pears]]\n",
        "Apples.md": "---\ntags: [fruit]\nsummary: They keep all winter.\n---\n# Apples\n\n[[Pears]]\n\n[[Quinces]]\n",
        "Pears.md": "---\ntags: fruit\nstatus: draft\n---\n# Pears\n",
        "tools/Spade.md": "---\ntype: guide\nupdated: 2001-02-03\n---\n# Spade\n\n[[Rake]] [[Hoe]] [[Apples]]\n",
        "tools/Rake.md": "---\ntype: guide\n---\n# Rake\n\n[[Hoe]]\n",
        "tools/Hoe.md": "# Hoe\n",
        "100% #1.md": "# Alone\n",
    }
    for name, text in notes.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(text, encoding="utf-8")
    return path
