"""Lays the files' calls out as the core's sections."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter, itemgetter
from typing import Any, TypeVar

from msgspec import Struct

from exporter.binding.results import BoundFile
from exporter.calls.naming import Target
from query_core.dataset.calls import STATES, VIAS, Calls, Uses

Table = TypeVar("Table", Calls, Uses)

Row = tuple[str, int, int, tuple[Target, ...]]
"""A callee's name, state, via and targets."""


class FileCalls(Struct, array_like=True):
    """The two sections, as they would be for this file alone."""

    calls: Calls
    uses: Uses
    bounded: bool
    """A site was left undetermined at a bound."""

    @classmethod
    def of(
        cls,
        callees: Collection[Row],
        sites: Sequence[list[int]],
        uses: Iterable[tuple[int, int, int]],
        *,
        bounded: bool,
    ) -> "FileCalls":
        """`sites` are three columns: lines, callers and places among the callees. A use is a user and a target."""
        lines, callers, places = sites
        names, states, vias, targets = _columns(callees, 4)
        target_files, target_places = _columns(list(chain.from_iterable(targets)), 2)
        calls = Calls(
            site_counts=[len(lines)],
            site_lines=lines,
            site_callers=callers,
            site_callees=places,
            callee_counts=[len(callees)],
            callee_names=names,
            callee_states=states,
            callee_vias=vias,
            target_counts=list(map(len, targets)),
            target_files=target_files,
            target_places=target_places,
        )
        users, used_files, used_places = _columns(sorted(uses), 3)
        return cls(calls, Uses([len(users)], users, used_files, used_places), bounded)


@dataclass
class CallGraph:
    calls: Calls
    uses: Uses
    counts: dict[str, int]
    """The call sites by state."""
    bounded_files: int


def join_calls(paths: Sequence[str], solved: Mapping[str, FileCalls], bound: Mapping[str, BoundFile]) -> CallGraph:
    """`paths` are all the snapshot's files, in the order that numbers them."""
    numbers = {path: number for number, path in enumerate(paths)}
    without = FileCalls.of([], [[], [], []], [], bounded=False)
    files = [_of_bound(bound[path], numbers) if path in bound else solved.get(path, without) for path in paths]
    states = b"".join(bytes(map(file.calls.callee_states.__getitem__, file.calls.site_callees)) for file in files)
    return CallGraph(
        _joined(Calls, [file.calls for file in files]),
        _joined(Uses, [file.uses for file in files]),
        {name: states.count(state) for state, name in enumerate(STATES)},
        sum(file.bounded for file in files),
    )


def _of_bound(file: BoundFile, numbers: Mapping[str, int]) -> FileCalls:
    places = {callee: place for place, callee in enumerate(dict.fromkeys(callee for *_, callee in file.sites))}
    rows = [
        (name, STATES.index(state), VIAS.index(via) if targets else 0, tuple((numbers[p], at) for p, at in targets))
        for name, state, via, targets in places
    ]
    sites = [(line, caller, places[callee]) for line, caller, callee in file.sites]
    uses = {(user, numbers[path], place) for user, (path, place) in file.uses}
    return FileCalls.of(rows, _columns(sites, 3), uses, bounded=file.bounded)


def _columns(rows: Collection[tuple[Any, ...]], width: int) -> list[list[Any]]:
    return [list(map(itemgetter(column), rows)) for column in range(width)]


def _joined(table: type[Table], parts: list[Table]) -> Table:
    return table(*(list(chain.from_iterable(map(attrgetter(name), parts))) for name in table.__struct_fields__))
