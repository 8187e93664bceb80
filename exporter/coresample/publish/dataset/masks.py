"""Masks the credentials in a section or any other value, and counts them for the export's summary."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from coresample.support.credentials.masking import MASK, masked, masked_column

T = TypeVar("T")


class Masks:
    def __init__(self, mask: Callable[[str], str] = masked) -> None:
        self.mask = mask
        self.total = 0

    def within(self, value: T) -> T:
        """Mask each string in a value, however deeply it is nested. Return the same object if nothing changes.

        Markers that are there already count too, because a text that had to be cut or scrubbed was masked then.
        """
        result: Any = value
        if isinstance(value, str):
            result = self.mask(value)
            self.total += result.count(MASK)
        elif isinstance(value, Struct):
            changed = {name: new for name, old in asdict(value).items() if (new := self.within(old)) is not old}
            return replace(value, **changed) if changed else value
        elif isinstance(value, list) and value and isinstance(value[0], str):
            result = masked_column(value, self.mask)
            self.total += "".join(result).count(MASK)
        elif isinstance(value, list) and value and isinstance(value[0], list | Struct):
            result = [self.within(item) if item else item for item in value]
        return value if result is value or result == value else result
