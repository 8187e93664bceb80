"""A small project, with its figures counted from the text.

file                 loc   cognitive complexity
README.md              2
app/cart.py           14   Cart.total 5, Cart.total.price 1, Cart._clear 0
app/pay.py            20   pay 7
app/util/money.py     12   add 1, scale 3
app/util/text.py       6   trim 2
tests/test_cart.py    22   test_total 9
"""

from tests.helpers.code import function

CART = '''"""Holds what is bought."""
import os
from app.util.money import add, scale


class Cart:
    def total(self, items):
        """Adds the items up."""
        def price(item):
            return scale(item) if item else 0
        for item in items:
            if item:
                add(price(item))
        return add(os.sep)

    def _clear(self):
        return None
'''

FILES = {
    "README.md": "# Shop\n\nSells things.\n",
    "app/cart.py": CART,
    "app/pay.py": "import requests\nfrom app.cart import Cart\nfrom app.util.money import add\n"
    + function("pay", 7)
    + "Cart(add)\n",
    "app/util/money.py": function("add", 1) + function("scale", 3),
    "app/util/text.py": function("trim", 2),
    "tests/test_cart.py": "from app.cart import Cart\n" + function("test_total", 9) + "Cart(Cart)\n",
}
