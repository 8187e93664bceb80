"""Reads a size in bytes, as people write it."""

import re
from decimal import Decimal

from coresample.support.errors import bad_input

_SIZE = re.compile(r"([1-9]\d{0,2}(?:,\d{3}){1,3}|\d{1,12}(?:\.\d{1,9})?|\.\d{1,9}) *(?:([kmg])(i?))?(b?)", re.ASCII)
# Nobody wants so few bytes, so a smaller number without a unit was meant as kilobytes or megabytes.
_LEAST_WITHOUT_UNIT = 1000
_LARGEST = 10**12


def bytes_of(size: int | str, name: str) -> int:
    """A kilobyte is 1,000 bytes, and `KiB` is 1,024. `name` is the setting that an error names."""
    if type(size) is int and size >= 0:
        return min(size, _LARGEST)
    found = _SIZE.fullmatch(size.strip().lower()) if isinstance(size, str) else None
    if not found:
        raise bad_input(f"{name} takes a size such as 2.5MB, 800kB or 0; not {size!r}.")
    written, prefix, is_binary, in_bytes = found.groups()
    number = Decimal(written.replace(",", ""))
    if number and not (prefix or in_bytes) and number < _LEAST_WITHOUT_UNIT:
        raise bad_input(f"{name} needs a unit, as in {written}MB or {written}kB.")
    unit: int = (1024 if is_binary else 1000) ** ("kmg".index(prefix) + 1 if prefix else 0)
    return min(int(number * unit), _LARGEST)
