"""The sections of the call graph. A symbol is given by its file's number and its index among that file's symbols."""

from typing import Literal, Self, get_args

from msgspec.structs import replace

from query_core.dataset.policy import Privacy, Redaction, Section, without_literals

State = Literal["in_tree", "outside", "unresolved", "undetermined"]
Via = Literal["scope", "import", "receiver", "flow", "lsp"]

STATES: tuple[State, ...] = get_args(State)
VIAS: tuple[Via, ...] = get_args(Via)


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
