"""The sections of the call graph. A symbol is given by its file's number and its index among that file's symbols."""

from enum import IntEnum
from typing import Literal, Self, get_args

from msgspec.structs import replace

from query_core.dataset.policy import Changed, Privacy, Redaction, Section, without_literals

State = Literal["in_tree", "outside", "unresolved", "undetermined"]
Via = Literal["scope", "import", "receiver", "flow", "lsp"]

STATES: tuple[State, ...] = get_args(State)
VIAS: tuple[Via, ...] = get_args(Via)
INDIRECT_VIAS = ("fixture", "interface")
BY_FIXTURE, BY_INTERFACE = range(2)


class Way(IntEnum):
    """How a symbol may run without a call that we follow. The numbers are stored."""

    COMPUTED_NAME = 0
    STRING = 1
    """A string holds its name."""
    DECORATOR = 2
    VALUE = 3
    """The function or class itself is passed on or stored."""
    MODULE_PASSED = 4
    OBJECT_PASSED = 5
    """An instance of the class is given to outside code."""
    OUTSIDE_BASE = 6
    PROPERTY = 7
    UNKNOWN_RECEIVER = 8
    """Its name is used on a value whose class is not known for certain."""
    FIXTURE = 9
    UNPARSED_FILE = 10


class Calls(Section):
    """Each file's call sites, by line. What they call is listed once for each file, as its callees."""

    name = "calls"
    privacy = Privacy.QUOTES

    site_counts: list[int]
    """How many rows belong to each file."""
    site_lines: list[int]
    site_callers: list[int]
    """One more than the index of the innermost symbol that makes the call, or 0 for the file's top-level code."""
    site_callees: list[int]
    """An index among the file's callees."""
    callee_counts: list[int]
    """How many rows belong to each file."""
    callee_names: list[str]
    """The last name as written: `run` for `job.run()`. Empty where there is none, as in `f()()`."""
    callee_states: list[int]
    """An index into `STATES`."""
    callee_vias: list[int]
    """An index into `VIAS`. Unless the state is `in_tree`, it only says whether a language server gave that state."""
    target_counts: list[int]
    """For each callee: the declarations that it may be. Only one that is `in_tree` has any."""
    target_files: list[int]
    target_places: list[int]

    def redacted(self, redaction: Redaction) -> Self:
        """Some languages can call a string, as PHP does in `"strlen"($text)`."""
        if not (private := redaction.files_without_literals):
            return self
        owners = (file for file, count in enumerate(self.callee_counts) for _ in range(count))
        names = [
            without_literals(name) if not name.isidentifier() and file in private else name
            for file, name in zip(owners, self.callee_names, strict=True)
        ]
        return self if names == self.callee_names else replace(self, callee_names=names)


class Uses(Section):
    """The distinct pairs of a user and a symbol that its code names without calling it, sorted by the user's file.

    Examples are a callback that is passed on, a base class, an annotation, a constant and a property.
    """

    name = "uses"
    privacy = Privacy.FIGURES

    counts: list[int]
    """How many rows belong to each file."""
    users: list[int]
    """The users, numbered as in `Calls.site_callers`."""
    target_files: list[int]
    target_places: list[int]


class TopLevels(Section):
    """For each file, a hash of its code outside all symbols. A walk from changed symbols misses an edit of that."""

    name = "top_levels"
    privacy = Privacy.FIGURES
    only_for_comparing = True
    rows = ("file",)

    hashes: list[int]

    def thinned(self, changed: Changed) -> Self:
        return replace(self, hashes=[each * kept for each, kept in zip(self.hashes, changed.files, strict=True)])


class IndirectCalls(Section):
    """The calls that no site resolves to, and that we follow all the same. They are sorted by the caller's file."""

    name = "indirect_calls"
    privacy = Privacy.FIGURES

    counts: list[int]
    """How many rows belong to each file."""
    callers: list[int]
    """The callers, numbered as in `Calls.site_callers`."""
    target_files: list[int]
    target_places: list[int]
    kinds: list[int]
    """An index into `INDIRECT_VIAS`."""


class Exposures(Section):
    """The ways by which a symbol may run without a call that we follow. Each has one witness, which shows the way."""

    name = "exposures"
    privacy = Privacy.FIGURES

    counts: list[int]
    """How many rows belong to each file."""
    places: list[int]
    ways: list[int]
    """A `Way`."""
    witness_files: list[int]
    witness_places: list[int]
    """The witnesses, numbered as in `Calls.site_callers`."""
    unread_languages: list[str]
    """The languages of the code files that were excluded or could not be parsed."""
    scripts: list[int]
    """The files that check for `__main__`, and so are meant to be run."""
    process_starters: list[int]
    """The test files that may start a process."""
