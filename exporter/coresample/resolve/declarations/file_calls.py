"""Turns the binder's results into the form that every call resolver returns.

This is a separate step because the binder runs while imports are linked, where files have paths but no numbers.
"""

from collections.abc import Mapping, Sequence

from coresample.resolve.call_graph import Callee, FileCalls, Openings, ResolvedCalls, columns_of
from coresample.resolve.declarations.results import BoundFile
from query_core.dataset.calls import BY_INTERFACE, STATES, VIAS, Way


def declared_calls(paths: Sequence[str], bound: Mapping[str, BoundFile]) -> ResolvedCalls:
    """Return the calls of the bound files. `paths` lists all files, in the order that numbers them."""
    numbers = {path: number for number, path in enumerate(paths)}
    return {path: _file_calls(file, numbers) for path, file in bound.items()}


def _file_calls(file: BoundFile, numbers: Mapping[str, int]) -> FileCalls:
    indexes = {callee: index for index, callee in enumerate(dict.fromkeys(callee for *_, callee in file.sites))}
    callees = [
        Callee(name, STATES.index(state), VIAS.index(via) if targets else 0, tuple((numbers[p], i) for p, i in targets))
        for name, state, via, targets in indexes
    ]
    sites = [(line, caller, indexes[callee]) for line, caller, callee in file.sites]
    uses = {(user, numbers[path], index) for user, (path, index) in file.uses}
    calls = FileCalls.from_columns(callees, columns_of(sites, 3), uses, hit_limit=file.hit_limit)
    calls.openings = Openings(
        exposed=[(numbers[path], index, Way.OUTSIDE_BASE, user) for user, (path, index) in file.outside_bases],
        loose_names=file.loose_names,
        indirect=[(user, numbers[path], index, BY_INTERFACE) for user, (path, index) in file.through_interfaces],
    )
    return calls
