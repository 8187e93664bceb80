"""Reads the call graph of some files as rows, for the comparisons in this folder."""

from itertools import islice
from typing import NamedTuple

from coresample.extract.languages.facts import CodeFacts, Symbol
from coresample.resolve.call_graph import merge_calls
from coresample.resolve.declarations.file_calls import declared_calls
from coresample.resolve.imports.links import Links
from coresample.resolve.value_flow import solve_calls
from query_core.dataset.calls import STATES, VIAS


class Site(NamedTuple):
    path: str
    line: int
    caller: Symbol | None
    name: str
    state: str
    via: str
    targets: list[tuple[str, Symbol]]


def call_sites(facts: dict[str, CodeFacts], links: Links) -> list[Site]:
    paths = sorted(facts)
    calls = merge_calls(paths, solve_calls(paths, facts, links.resolvers), declared_calls(paths, links.bound)).calls
    target_rows = zip(calls.target_files, calls.target_places, strict=True)
    targets = ((paths[file], facts[paths[file]].symbols[index]) for file, index in target_rows)
    columns = zip(calls.callee_names, calls.callee_states, calls.callee_vias, calls.target_counts, strict=True)
    callees = ((name, STATES[state], VIAS[via], list(islice(targets, count))) for name, state, via, count in columns)
    sites = zip(calls.site_lines, calls.site_callers, calls.site_callees, strict=True)
    rows = []
    for path, site_count, callee_count in zip(paths, calls.site_counts, calls.callee_counts, strict=True):
        own, callers = list(islice(callees, callee_count)), [None, *facts[path].symbols]
        rows += [Site(path, line, callers[caller], *own[callee]) for line, caller, callee in islice(sites, site_count)]
    return rows
