"""Builds a repository whose last commit makes one of each kind of change that a review reports."""

from pathlib import Path

from tests.helpers.repository import Repository
from tests.publish.report.sample import MARKUP, SCRIPT_END, tangled, unlike_the_others

# This is more new tests than a report's embedded answer holds.
MANY = 30

CONFIG = f"""
[[waivers]]
rule = "function-complexity"
node = "shop/old.py#knot"
reason = "It is due to go."

[[waivers]]
rule = "function-complexity"
node = "shop/gone.py#knot"
reason = "{MARKUP}"
"""

TILL = """from shop import text
from shop.pricing import quote


def ring(cart):
    return quote(cart)


def close(cart):
    return ring(cart)


def migrate():
    return text.legacy()


def guess(anything):
    return anything.quote(1)
"""


def make_sample_with_branch(path: Path) -> Path:
    """Create the repository, with the tag `release` on the commit before the last."""
    repository = Repository(path)
    repository.git("remote", "add", "origin", "git@github.com:example/shop.git")
    files = {
        "coresample.toml": CONFIG,
        "shop/__init__.py": "",
        "shop/old.py": unlike_the_others(tangled("knot", 26)),
        "shop/tax.py": tangled("levy", 30),
        "shop/text.py": f"{tangled('label', 1)}\n\ndef legacy():\n    return 0\n\n\ndef pad(s):\n    return s\n",
        "shop/till.py": TILL,
        "tests/test_till.py": "from shop.till import ring\n\n\ndef test_ring():\n    assert ring(1)\n",
    }
    repository.commit("Open the shop", files=files, date="2023-12-01T12:00:00Z")
    for month in range(1, 6):
        prices = {"shop/pricing.py": tangled("quote", 15 + month), "prices.md": f"{month}\n"}
        repository.commit("Price more orders", files=prices, date=f"2024-0{month}-01T12:00:00Z")
    repository.git("tag", "release")
    files = {
        "shop/pricing.py": tangled("quote", 21).replace("return 30\n", "return 33\n"),
        "shop/refunds.py": "def refund(order):\n" + "    while order.owed:\n        order.pay()\n" * 28,
        "shop/tax.py": tangled("levy", 5),
        "shop/text.py": f"{tangled('label', 1, doc=f'{MARKUP} {SCRIPT_END}')}\n\ndef pad(s):\n    return s * 2\n",
        "tests/test_many.py": "".join(f"def test_{number}():\n    assert {number}\n" for number in range(MANY)),
    }
    repository.commit("Refund orders", files=files, date="2024-05-02T12:00:00Z")
    return path
