"""Rounds numbers half up. Python's own `round` rounds halves to the even neighbour."""

from collections.abc import Iterable
from math import floor, prod

# In binary, 1.0005 * 1000 is 1000.4999…. Adding this makes such a half round up.
_EPSILON = 1e-9


def round_half_up(value: float) -> int:
    return floor(value + 0.5 + _EPSILON)


def rounded(value: float, decimals: int = 3) -> float:
    """Round half up. A whole result is returned as an `int`, so that JSON shows `3` and not `3.0`."""
    scale: int = 10**decimals
    scaled = round_half_up(value * scale)
    return scaled // scale if scaled % scale == 0 else scaled / scale


def share(part: float, total: float) -> float:
    return rounded(part / total) if total else 0


def product(factors: Iterable[float]) -> float:
    """Multiply factors and remove floating-point noise, so that 100 × 0.07 is 7 and does not exceed a limit of 7."""
    exact = prod(factors)
    return exact if isinstance(exact, int) else float(f"{exact:.14g}")


def difference(now: float | None, before: float | None) -> float | None:
    return None if now is None or before is None else rounded(now - before, 6)
