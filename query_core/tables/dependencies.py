"""Defines the tables `imports` and `calls`."""

from collections.abc import Callable
from itertools import chain
from typing import Any, NamedTuple

from query_core.dataset.calls import STATES, VIAS, Calls
from query_core.dataset.sections import Imports
from query_core.execution.context import Context
from query_core.model.calls import UNKNOWN_TARGET_STATES
from query_core.model.edges import Edge
from query_core.model.nodes import EXTERNAL, FILE
from query_core.model.runs import owners
from query_core.model.snapshot import Snapshot
from query_core.support.formatting import counted
from query_core.support.memoization import memoized
from query_core.tables.definition import Column, Table, Values, null_if_empty, row_numbers, taken
from query_core.tables.metric_columns import check_parsed


def _each_import(value: Callable[[Edge], Any]) -> Callable[[Snapshot], Values]:
    return lambda snapshot: list(map(value, snapshot.edges.imports))


def _import_targets(nodes: str) -> Callable[[Snapshot], Values]:
    return lambda snapshot: [
        snapshot.tree.id(edge.target) if edge.target.table == nodes else None for edge in snapshot.edges.imports
    ]


def _import_count(snapshot: Snapshot) -> int:
    return len(snapshot.sections[Imports].sources)


def _check_imports(context: Context, snapshot: Snapshot) -> None:
    check_parsed(context, snapshot)
    if unresolved := len(snapshot.sections[Imports].unresolved_sources):
        context.warn(f"This table lacks {counted(unresolved, 'import')} that could not be resolved.")


# fmt: off
_OF_IMPORTS = [
    row_numbers(_import_count),
    Column("file", "text", "The id of the file that imports.",
           lambda snapshot: taken(snapshot.tree.files.ids, snapshot.sections[Imports].sources), "node"),
    Column("role", "text", "The role of the file that imports.",
           lambda snapshot: taken(snapshot.tree.files.roles, snapshot.sections[Imports].sources)),
    Column("line", "integer", "The line of the first statement that makes the import.",
           _each_import(lambda edge: edge.sites[0].start_line if edge.sites else None)),
    Column("target", "text", "The id of the imported file, or null for an outside package.",
           _import_targets(FILE), "node"),
    Column("package", "text", "The outside package, such as `python:json`, or null for a file.",
           _import_targets(EXTERNAL)),
    Column("specifier", "text", "The imported name, as it is written.",
           _each_import(lambda edge: edge.specifier or None)),
    Column("kind", "text", "Whether it imports or re-exports.", _each_import(lambda edge: edge.kind)),
    Column("type_only", "boolean", "Whether only types are imported.", _each_import(lambda edge: edge.type_only)),
    Column("deferred", "boolean", "Whether it is inside a function, or dynamic.",
           _each_import(lambda edge: edge.deferred)),
    Column("implied", "boolean", "Whether it needs no statement, as within a Go package.",
           _each_import(lambda edge: edge.implied)),
]
# fmt: on

IMPORTS = Table(
    "imports",
    "One row for each file or outside package that a file imports.",
    _import_count,
    lambda snapshot, window: _OF_IMPORTS,
    ("file", "line", "target", "package"),
    check=_check_imports,
)


class _CallRows(NamedTuple):
    """For each row of `calls`, its rows in the snapshot's own tables."""

    files: list[int]
    sites: list[int]
    callees: list[int]
    targets: list[int]
    """The row of the called symbol, or -1 if there is none."""


@memoized
def _call_rows(snapshot: Snapshot) -> _CallRows:
    graph, table = snapshot.calls, snapshot.calls.table
    files, firsts, bounds = owners(table.site_counts), graph.first_callees, graph.first_targets
    callees = [firsts[file] + callee for file, callee in zip(files, table.site_callees, strict=True)]
    by_callee = [graph.targets[bounds[callee] : bounds[callee + 1]] or [-1] for callee in range(len(bounds) - 1)]
    by_site = taken(by_callee, callees)
    sites = owners(list(map(len, by_site)))
    return _CallRows(taken(files, sites), sites, taken(callees, sites), list(chain.from_iterable(by_site)))


def _call_count(snapshot: Snapshot) -> int:
    return len(_call_rows(snapshot).sites)


def _callers(snapshot: Snapshot) -> list[str]:
    tree, rows = snapshot.tree, _call_rows(snapshot)
    symbols, firsts, files = tree.symbol_ids, tree.first_symbols, tree.files.ids
    places = taken(snapshot.calls.table.site_callers, rows.sites)
    pairs = zip(rows.files, places, strict=True)
    return [symbols[firsts[file] + place - 1] if place else files[file] for file, place in pairs]


def _of_targets(of_symbols: Callable[[Snapshot], Values]) -> Callable[[Snapshot], Values]:
    return lambda snapshot: taken([*of_symbols(snapshot), None], _call_rows(snapshot).targets)


def _of_callees(of_table: Callable[[Calls], Values]) -> Callable[[Snapshot], Values]:
    return lambda snapshot: taken(of_table(snapshot.calls.table), _call_rows(snapshot).callees)


def _vias(table: Calls) -> Values:
    return [VIAS[via] if targets else None for via, targets in zip(table.callee_vias, table.target_counts, strict=True)]


def _check_targets(context: Context, snapshot: Snapshot) -> None:
    by_callee = zip(snapshot.calls.sites_per_callee, snapshot.calls.table.callee_states, strict=True)
    if unknown := sum(sites for sites, state in by_callee if STATES[state] in UNKNOWN_TARGET_STATES):
        context.warn(
            f"We do not know the target of {unknown:,} of {counted(len(snapshot.calls.table.site_lines), 'call')}. "
            "Their `callee` is null, so a function may have more callers than this table shows."
        )


def _has_calls(snapshot: Snapshot) -> bool:
    return Calls in snapshot.sections


def _check_calls(context: Context, snapshot: Snapshot) -> None:
    check_parsed(context, snapshot)
    if not _has_calls(snapshot):
        context.warn("Calls were not measured in this snapshot.")


# fmt: off
_OF_CALLS = [
    row_numbers(_call_count),
    Column("file", "text", "The id of the file that makes the call.",
           lambda snapshot: taken(snapshot.tree.files.ids, _call_rows(snapshot).files), "node"),
    Column("role", "text", "The role of that file.",
           lambda snapshot: taken(snapshot.tree.files.roles, _call_rows(snapshot).files)),
    Column("line", "integer", "The line of the call.",
           lambda snapshot: taken(snapshot.calls.table.site_lines, _call_rows(snapshot).sites)),
    Column("caller", "text", "The id of the symbol that calls, or of the file for top-level code.", _callers, "node"),
    Column("name", "text", "The last name as written: `run` for `job.run()`.",
           _of_callees(lambda table: null_if_empty(table.callee_names))),
    Column("callee", "text", "The id of the called symbol. Null if it is outside the repository, or unknown.",
           _of_targets(lambda snapshot: snapshot.tree.symbol_ids), "node", _check_targets),
    Column("callee_file", "text", "The id of the called symbol's file.",
           _of_targets(lambda snapshot: taken(snapshot.tree.files.ids, snapshot.tree.symbol_files)),
           "node", _check_targets),
    Column("state", "text", "`in_tree`, `outside`, or for an unknown target `unresolved` or `undetermined`.",
           _of_callees(lambda table: taken(STATES, table.callee_states))),
    Column("via", "text", "How the target was found: `scope`, `import`, `receiver`, `flow` or `lsp`.",
           _of_callees(_vias)),
    Column("candidates", "integer", "How many symbols in the repository the call may run. Each has a row.",
           _of_callees(lambda table: [
               None if STATES[state] in UNKNOWN_TARGET_STATES else count
               for count, state in zip(table.target_counts, table.callee_states, strict=True)
           ])),
]
# fmt: on

CALLS = Table(
    "calls",
    "One row for each call. A call that may run several symbols has a row for each.",
    _call_count,
    lambda snapshot, window: _OF_CALLS,
    ("caller", "line", "name", "callee"),
    _has_calls,
    _check_calls,
)
