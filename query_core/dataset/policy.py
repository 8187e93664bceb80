"""What every section declares besides its columns: how it is redacted, thinned for patching, and verified.

The exporter applies these declarations to all sections alike, so a new section needs no code there to be safe. The
defaults suit a table of figures, except for `privacy`, which has none: a section that omits it cannot be exported.
"""

import re
from collections.abc import Collection, Container, Mapping, Sequence
from enum import Enum, auto
from hashlib import sha256
from typing import ClassVar, Literal, NamedTuple, Self

from msgspec import Struct

# It reaches from the first quote to the last, or to the end of a name that was cut short inside a string.
STRING_LITERAL = re.compile(r"""["'`](?:.*["'`](?=[^…]*$)|.*)""", re.DOTALL)


class Privacy(Enum):
    FIGURES = auto()
    """It holds only numbers, hashes, paths and our own words, and is exported as it is."""
    QUOTES = auto()
    """It quotes users' text. It is exported through `Section.redacted`, and then its credentials are masked."""
    SOURCE = auto()
    """It is treated like `QUOTES`, and is left out altogether under `--source none`."""
    STORE_ONLY = auto()
    """It is never exported."""


class Redaction(NamedTuple):
    """What must be taken out of one snapshot. Files, symbols and documents are given by row."""

    file_ids: Sequence[str]
    withheld_files: Mapping[int, str]
    """The reason for each file of which no text may be given out."""
    withheld_symbols: Container[int]
    withheld_documents: Collection[int]
    files_without_literals: Container[int]
    """The files in whose names no string literal may remain. Under `--source none` these are all files."""
    symbol_names: Mapping[int, str]
    """The new name of each symbol whose name held a literal or a credential."""
    hide_authors: bool


class Changed(NamedTuple):
    """What differs between the snapshots of an export, seen from one of them. Each list has a flag for each row."""

    files: Sequence[bool]
    """Whether some snapshot lacks this file with this content."""
    symbol_files: Sequence[bool]
    """Whether the symbol is in such a file."""
    symbols: Sequence[bool]
    """Whether some snapshot lacks a symbol of this id, or the symbol is in a changed file that did not parse."""


class Section(Struct):
    name: ClassVar[str]
    privacy: ClassVar[Privacy]
    only_for_comparing: ClassVar[bool] = False
    """If set, an export of one snapshot drops it, and an export of several keeps what `thinned` returns."""
    rows: ClassVar[tuple[Literal["file", "symbol"], ...]] = ()
    """The tables that its columns run parallel to. `verify` uses them to name the node in which a replay differs."""
    not_replayed: ClassVar[str | None] = None
    """If set, a replay cannot produce it, and `verify` reports this text. An empty text is not reported."""

    def redacted(self, redaction: Redaction) -> Self:
        """Return the section without what the redaction takes out, or the same object if that is nothing."""
        return self

    def thinned(self, changed: Changed) -> Self:
        """Return the section with blanks in the rows that no comparison needs.

        An earlier snapshot's section is exported as a patch on the next one's, and hashes do not compress.
        """
        return self


def hashed_placeholder(text: str) -> str:
    """Return the short hash that stands for a withheld text, which keeps equal texts equal and others apart."""
    return f"…{sha256(text.encode()).hexdigest()[:8]}"


def without_literals(name: str) -> str:
    return STRING_LITERAL.sub(lambda literal: hashed_placeholder(literal[0]), name)


def blanked(texts: list[str], rows: Container[int]) -> list[str]:
    return ["" if row in rows else text for row, text in enumerate(texts)]
