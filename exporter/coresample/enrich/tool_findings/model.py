"""Defines the common form of all tool reports. Paths and text are still exactly as the tool wrote them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple
from urllib.parse import unquote

from msgspec import Meta

from query_core.comparison.nodes import Comparison
from query_core.model.nodes import Node
from query_core.model.snapshot import Snapshot

Severity = Literal["error", "warning", "info"]
Line = Annotated[int, Meta(ge=-1, le=10**9)]
"""A line number as a tool writes it. Some tools use 0 or -1 for no line."""

LOCATION = (
    r"(?P<path>(?:[A-Za-z]:)?[^\s:][^:]*+)(?::cell(?P<separator>[ _])(?P<cell>\d{1,9}))?"
    r":(?P<line>\d{1,9})(?::\d+(?::(?P<last>\d{1,9}):\d+)?)?"
)
"""A pattern for `path:line:column`. A cell may come before the line, and the end of the range after the column."""


class Location(NamedTuple):
    path: str = ""
    first: int | None = None
    last: int | None = None
    literal: str = ""
    """The path without percent-decoding, for tools that do not encode their URIs."""
    counted_in: Literal["file", "cell", "code_cell", "joined_cells"] = "file"
    """What the line numbers are relative to. `cell` counts all cells of a notebook, and `code_cell` only code cells."""
    cell: int = 0

    @classmethod
    def from_match(cls, found: re.Match[str]) -> "Location":
        """Build a location from a match of `LOCATION`.

        Ruff and ty write `cell 2` for the second cell, and nbQA writes `cell_2` for the second code cell.
        """
        location = cls(found["path"], int(found["line"]), int(found["last"] or found["line"]))
        if not found["cell"]:
            return location
        return location._replace(
            counted_in="cell" if found["separator"] == " " else "code_cell", cell=int(found["cell"])
        )

    @classmethod
    def from_uri(cls, uri: str, first: int | None = None, last: int | None = None) -> "Location":
        literal = re.sub(r"(?i)^file:(//(localhost)?(?=/))?", "", uri)
        return cls(unquote(literal, errors="surrogateescape"), first, last, literal)


Path = list[tuple[Location, str]]


class Rule(NamedTuple):
    id: str
    text: str = ""
    url: str = ""
    query: str = ""
    labels: tuple[str, ...] = ()
    """The rule's other names and its tags."""


@dataclass
class Result:
    rule: Rule
    severity: Severity
    message: str
    location: Location = field(default_factory=Location)
    paths: Sequence[Path] = ()
    snippet: str = ""
    """The code that the tool quoted. It is never stored, and for a secret it shows which text to withhold."""
    node: Node | None = None
    """The node, for a result that is about a node instead of lines. Such a result also sets `identity` and `is_new`."""
    identity: str = ""
    is_new: bool | None = None


@dataclass
class Run:
    tool: str
    results: list[Result] = field(default_factory=list)
    version: str = ""
    category: str = ""
    configuration: str = ""
    revisions: Sequence[str] = ()
    database: str = ""
    failure: str = ""
    examine: Callable[[Snapshot, Comparison | None], list[Result]] | None = None
    """A function that computes the results, for runs whose results depend on the snapshot."""
