"""The calls that a language server placed, and how they enter a snapshot's call graph."""

from collections import Counter
from collections.abc import Iterator, Mapping
from hashlib import sha256
from itertools import islice
from typing import NamedTuple

import msgspec

from query_core.dataset.calls import STATES, VIAS, Calls

UNDETERMINED, OUTSIDE = STATES.index("undetermined"), STATES.index("outside")
_IN_TREE, _LSP = STATES.index("in_tree"), VIAS.index("lsp")
MAP_OPTION, _CALLS_OPTION = "map", "map_calls"

Target = tuple[int, int]
"""A file's number, and a place among its symbols."""


class Callee(NamedTuple):
    name: str
    state: int
    via: int
    targets: tuple[Target, ...]


class Placements(NamedTuple):
    map_hash: str
    targets: dict[int, tuple[Target, ...]]
    """By the row of a site. One that leads outside the tree has none."""

    @classmethod
    def recorded(cls, options: Mapping[str, str], calls: Calls) -> "Placements | None":
        if MAP_OPTION not in options:
            return None
        placed = {
            row: callee.targets
            for rows, callees in sites_by_file(calls)
            for row in rows
            if (callee := callees[calls.site_callees[row]]).via == _LSP
        }
        return cls(options[MAP_OPTION], placed)

    def options(self) -> dict[str, str]:
        """For the digest. A replay has no map, and checks the recorded calls by their own hash."""
        placed = sha256(msgspec.msgpack.encode(sorted(self.targets.items()))).hexdigest()
        return {MAP_OPTION: self.map_hash, _CALLS_OPTION: placed}

    def folded_into(self, calls: Calls) -> tuple[Calls, dict[str, int]]:
        """With the sites counted by state. Sites that shared a callee may now differ, so callees are made anew."""
        folded = Calls(calls.site_counts, calls.site_lines, calls.site_callers, [], [], [], [], [], [], [], [])
        states = Counter[int]()
        for rows, callees in sites_by_file(calls):
            places: dict[Callee, int] = {}
            for row in rows:
                callee = callees[calls.site_callees[row]]
                if callee.state == UNDETERMINED and row in self.targets:
                    callee = Callee(callee.name, _IN_TREE if self.targets[row] else OUTSIDE, _LSP, self.targets[row])
                folded.site_callees.append(places.setdefault(callee, len(places)))
                states[callee.state] += 1
            folded.callee_counts.append(len(places))
            for callee in places:
                folded.callee_names.append(callee.name)
                folded.callee_states.append(callee.state)
                folded.callee_vias.append(callee.via)
                folded.target_counts.append(len(callee.targets))
                folded.target_files += [file for file, _ in callee.targets]
                folded.target_places += [place for _, place in callee.targets]
        return folded, {state: states[number] for number, state in enumerate(STATES)}


def sites_by_file(calls: Calls) -> Iterator[tuple[range, list[Callee]]]:
    """The rows of each file's sites, and its callees."""
    targets = zip(calls.target_files, calls.target_places, strict=True)
    columns = zip(calls.callee_names, calls.callee_states, calls.callee_vias, calls.target_counts, strict=True)
    callees = (Callee(name, state, via, tuple(islice(targets, count))) for name, state, via, count in columns)
    first = 0
    for site_count, callee_count in zip(calls.site_counts, calls.callee_counts, strict=True):
        yield range(first, first + site_count), list(islice(callees, callee_count))
        first += site_count
