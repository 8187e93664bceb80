"""Reads the call graph of some files as rows, for the comparisons in this folder."""

from itertools import islice
from typing import NamedTuple

from exporter.calls import join_calls, solve_calls
from exporter.languages.facts import CodeFacts, Symbol
from exporter.linking.links import Links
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
    calls = join_calls(paths, solve_calls(paths, facts, links.resolvers), links.bound).calls
    places = zip(calls.target_files, calls.target_places, strict=True)
    targets = ((paths[file], facts[paths[file]].symbols[place]) for file, place in places)
    columns = zip(calls.callee_names, calls.callee_states, calls.callee_vias, calls.target_counts, strict=True)
    callees = ((name, STATES[state], VIAS[via], list(islice(targets, count))) for name, state, via, count in columns)
    sites = zip(calls.site_lines, calls.site_callers, calls.site_callees, strict=True)
    rows = []
    for path, site_count, callee_count in zip(paths, calls.site_counts, calls.callee_counts, strict=True):
        own, callers = list(islice(callees, callee_count)), [None, *facts[path].symbols]
        rows += [Site(path, line, callers[caller], *own[callee]) for line, caller, callee in islice(sites, site_count)]
    return rows
