"""The sections of the call graph. A symbol is given by its file's number and its place among that file's symbols."""

from typing import Literal, get_args

from query_core.dataset.sections import Section

State = Literal["in_tree", "outside", "unresolved", "undetermined"]
Via = Literal["scope", "import", "receiver", "flow", "lsp"]

STATES: tuple[State, ...] = get_args(State)
VIAS: tuple[Via, ...] = get_args(Via)


class Calls(Section):
    """Each file's call sites, by line. What they call is listed once for each file, as its callees."""

    name = "calls"

    site_counts: list[int]
    """For each file."""
    site_lines: list[int]
    site_callers: list[int]
    """1 + the place of the innermost symbol whose code makes the call; 0 for the file's top-level code."""
    site_callees: list[int]
    """A place among the file's callees."""
    callee_counts: list[int]
    """For each file."""
    callee_names: list[str]
    """The last name as written: `run` for `job.run()`. Empty where there is none, as in `f()()`."""
    callee_states: list[int]
    """A place in `STATES`."""
    callee_vias: list[int]
    """A place in `VIAS`. Unless the state is `in_tree`, it only says whether a language server gave that state."""
    target_counts: list[int]
    """For each callee: the declarations that it may be. Only one that is `in_tree` has any."""
    target_files: list[int]
    target_places: list[int]


class Uses(Section):
    """The distinct pairs of a user and a symbol that its code names without calling it, sorted by the user's file.

    Such are a callback that is passed on, a base class, an annotation, a constant and a property.
    """

    name = "uses"

    counts: list[int]
    """For each file."""
    users: list[int]
    """As `Calls.site_callers`."""
    target_files: list[int]
    target_places: list[int]
