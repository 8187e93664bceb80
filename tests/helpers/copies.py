"""Holds a function that is long enough to count as a copy."""

import re

SETTLE = """\
def settle(orders, limit):
    total = start(orders, "open")
    count = 0
    for order in orders:
        price = order.amount * rate(order)
        if price > limit and count != 3:
            total += clamp(price, limit)
        elif not order.is_paid:
            report(order, price - total)
        count += 1
    while total > limit:
        total = shrink(total, [count])
    return finish(total, count)
"""


def renamed(code):
    return re.sub(r"\b(settle|orders|limit|total|count|price|clamp|report|finish)\b", r"other_\1", code)
