"""Defines what a call resolver returns, and merges the resolvers' results into one call graph.

There are three resolvers, and each returns `ResolvedCalls`:

- `resolve.value_flow` handles the languages in which a name means whatever value reaches it, such as Python.
- `resolve.declarations` handles the languages in which declarations say what a name means, such as Go.
- `enrich.language_servers` gives a language server's answers for the calls that those two left undetermined.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import chain, islice
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from query_core.dataset.calls import STATES, Calls, Uses, Way

IN_TREE, OUTSIDE, UNRESOLVED, UNDETERMINED = map(STATES.index, ("in_tree", "outside", "unresolved", "undetermined"))

_Table = TypeVar("_Table", Calls, Uses)

Target = tuple[int, int]
"""A symbol, given as the number of its file and its index among that file's symbols."""


class Callee(NamedTuple):
    """What a call site calls. `state` is an index into `STATES`, and `via` is an index into `VIAS`."""

    name: str
    state: int
    via: int = 0
    targets: tuple[Target, ...] = ()


class Openings(Struct, array_like=True):
    """How one file lets code run apart from its resolved call sites. A user is numbered as a site's caller is."""

    exposed: list[tuple[int, int, int, int]] = []
    """Each row is a `Target`, a `Way` and the user that shows it."""
    loose_names: dict[str, int] = {}
    """The members that are named on a value whose class is not known for certain, each with a user."""
    prefixes: dict[str, int] = {}
    """The starts of the names that are computed and looked up on such a value, each with a user."""
    indirect: list[tuple[int, int, int, int]] = []
    """Each row is a caller, a `Target` and an index into `INDIRECT_VIAS`."""

    def expose(self, targets: Iterable[Target | None], way: Way, user: int) -> None:
        self.exposed += [(*target, way, user) for target in targets if target]


class FileCalls(Struct, array_like=True):
    """One file's part of the `Calls` and `Uses` sections."""

    calls: Calls
    uses: Uses
    hit_limit: bool
    """Whether a call was left undetermined because the resolver reached one of its limits."""
    openings: Openings = field(default_factory=Openings)

    @classmethod
    def from_columns(
        cls,
        callees: Collection[Callee],
        sites: Sequence[list[int]],
        uses: Iterable[tuple[int, int, int]],
        *,
        hit_limit: bool,
    ) -> "FileCalls":
        """Build a file's tables.

        `sites` has three columns: lines, callers and indexes into `callees`. Each use is a user followed by a `Target`.
        """
        lines, callers, callee_indexes = sites
        names, states, vias, targets = columns_of(callees, 4)
        target_files, target_indexes = columns_of(list(chain.from_iterable(targets)), 2)
        calls = Calls(
            site_counts=[len(lines)],
            site_lines=lines,
            site_callers=callers,
            site_callees=callee_indexes,
            callee_counts=[len(callees)],
            callee_names=names,
            callee_states=states,
            callee_vias=vias,
            target_counts=list(map(len, targets)),
            target_files=target_files,
            target_places=target_indexes,
        )
        users, used_files, used_indexes = columns_of(sorted(uses), 3)
        return cls(calls, Uses([len(users)], users, used_files, used_indexes), hit_limit)

    def site_callees(self) -> list[Callee]:
        """Return the callee of each call site, in order."""
        return next(site_callees_by_file(self.calls))

    def with_site_callees(self, callees: Iterable[Callee]) -> "FileCalls":
        """Return a copy in which the call sites have these callees, one for each site."""
        indexes: dict[Callee, int] = {}
        column = [indexes.setdefault(callee, len(indexes)) for callee in callees]
        sites = [self.calls.site_lines, self.calls.site_callers, column]
        return replace(self, calls=self.from_columns(indexes, sites, [], hit_limit=False).calls)


ResolvedCalls = Mapping[str, FileCalls]
"""A resolver's result, by the path of each file that it handles."""


@dataclass
class CallGraph:
    calls: Calls
    uses: Uses
    counts: dict[str, int]
    """The number of call sites in each state."""
    bounded_files: int
    """The number of files in which a resolver reached one of its limits."""
    openings: list[Openings]
    """One for each file."""


def merge_calls(paths: Sequence[str], *results: ResolvedCalls) -> CallGraph:
    """Merge the resolvers' results. `paths` lists all of the snapshot's files, in the order that numbers them.

    The first result that has a file supplies its call sites and uses. A later result for that file lists the same
    sites, and counts only for those that are still undetermined.
    """
    empty = FileCalls.from_columns([], [[], [], []], [], hit_limit=False)
    files = [reduce(_fill_undetermined, [each[path] for each in results if path in each] or [empty]) for path in paths]
    states = b"".join(bytes(map(file.calls.callee_states.__getitem__, file.calls.site_callees)) for file in files)
    return CallGraph(
        _concatenate(Calls, [file.calls for file in files]),
        _concatenate(Uses, [file.uses for file in files]),
        {name: states.count(state) for state, name in enumerate(STATES)},
        sum(file.hit_limit for file in files),
        [file.openings for file in files],
    )


def site_callees_by_file(calls: Calls) -> Iterator[list[Callee]]:
    """Yield one list for each file of the table, with the callee of each of its call sites."""
    targets = zip(calls.target_files, calls.target_places, strict=True)
    rows = zip(calls.callee_names, calls.callee_states, calls.callee_vias, calls.target_counts, strict=True)
    all_callees = (Callee(name, state, via, tuple(islice(targets, count))) for name, state, via, count in rows)
    indexes = iter(calls.site_callees)
    for site_count, callee_count in zip(calls.site_counts, calls.callee_counts, strict=True):
        callees = list(islice(all_callees, callee_count))
        yield [callees[index] for index in islice(indexes, site_count)]


def columns_of(rows: Collection[tuple[Any, ...]], width: int) -> list[list[Any]]:
    return [list(map(itemgetter(column), rows)) for column in range(width)]


def _fill_undetermined(earlier: FileCalls, later: FileCalls) -> FileCalls:
    return earlier.with_site_callees(
        second if first.state == UNDETERMINED else first
        for first, second in zip(earlier.site_callees(), later.site_callees(), strict=True)
    )


def _concatenate(table: type[_Table], parts: list[_Table]) -> _Table:
    return table(*(list(chain.from_iterable(map(attrgetter(name), parts))) for name in table.__struct_fields__))
