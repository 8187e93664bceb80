"""A small program whose calls can be read off by hand."""

SHOP = {
    "shop/__init__.py": "",
    "shop/tax.py": """\
RATE = 20


def tax(net):
    \"""Rounds down.\"""
    return net * RATE // 100


def _unused():
    return _only_by_unused()


def _only_by_unused():
    return 0
""",
    "shop/cart.py": """\
import json

from shop.tax import tax


class Cart:
    def __init__(self, prices):
        self.prices = prices

    def total(self) -> int:
        net = sum(self.prices)
        return net + tax(net) + tax(0)

    def dump(self):
        return json.dumps(self.total())


def checkout(prices):
    return Cart(prices).total()
""",
    "run.py": """\
#!/usr/bin/env python
from shop.cart import checkout


def main():
    print(checkout([1]))


main()
""",
    "tests/test_cart.py": """\
from shop.cart import checkout


def pay():
    return checkout([100])


def test_pay():
    assert pay() == 120
""",
    "notes.txt": "tax(1)\n",
}
STRANGER = {"shop/plugin.py": "def hook(anything):\n    return anything.tax(1)\n"}


def edited(path, old, new):
    assert old in SHOP[path]
    return {path: SHOP[path].replace(old, new)}


def ids(rows):
    return [row["node"]["id"] for row in rows]
