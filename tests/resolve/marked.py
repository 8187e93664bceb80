"""Checks the call graph of inline files against the comments in them.

A comment `=> run: flow a.py#Job.run, b.py#run` says that the line's call of `run` has that `via` and those targets. A
target in the same file needs no path. `=> run: outside` gives a state other than `in_tree`. Several are joined by `;`.
A line with such a comment has no other call sites.
"""

import re
from collections import defaultdict
from itertools import islice
from textwrap import dedent

from coresample.extract.languages import language_of
from coresample.resolve.call_graph import merge_calls
from coresample.resolve.declarations.file_calls import declared_calls
from coresample.resolve.imports import link
from coresample.resolve.value_flow import solve_calls
from query_core.dataset.calls import STATES, VIAS
from tests.extract.inline import facts_of

_MARK = re.compile(r"(?:#|//|--) => (.*)")


class Solved:
    def __init__(self, files: dict[str, str]) -> None:
        self.facts = {path: facts_of(path, source) for path, source in files.items() if language_of(path)}
        self.paths = sorted(files)
        links = link(self.facts, files, files.get)
        self.graph = merge_calls(
            self.paths, solve_calls(self.paths, self.facts, links.resolvers), declared_calls(self.paths, links.bound)
        )

    def sites(self) -> list[tuple[str, int, str, str]]:
        """Return each call site's file, line, caller and verdict."""
        calls, rows = self.graph.calls, []
        targets = zip(calls.target_files, calls.target_places, strict=True)
        callees = zip(calls.callee_names, calls.callee_states, calls.callee_vias, calls.target_counts, strict=True)
        sites = zip(calls.site_lines, calls.site_callers, calls.site_callees, strict=True)
        for path, site_count, callee_count in zip(self.paths, calls.site_counts, calls.callee_counts, strict=True):
            verdicts = []
            for name, state, via, count in islice(callees, callee_count):
                found = ", ".join(sorted(self._symbol(path, *target) for target in islice(targets, count)))
                verdicts.append(
                    f"{name}: {VIAS[via]} {found}" if STATES[state] == "in_tree" else f"{name}: {STATES[state]}{found}"
                )
            rows += [(path, line, self._user(path, by), verdicts[of]) for line, by, of in islice(sites, site_count)]
        return rows

    def uses(self, path: str) -> set[str]:
        uses, number = self.graph.uses, self.paths.index(path)
        start = sum(uses.counts[:number])
        rows = islice(
            zip(uses.users, uses.target_files, uses.target_places, strict=True), start, start + uses.counts[number]
        )
        return {f"{self._user(path, user)} uses {self._symbol(path, file, index)}" for user, file, index in rows}

    def _user(self, path: str, user: int) -> str:
        return self.facts[path].symbols[user - 1].name if user else "(file)"

    def _symbol(self, seen_from: str, file: int, index: int) -> str:
        path = self.paths[file]
        return f"{path}#".removeprefix(f"{seen_from}#") + self.facts[path].symbols[index].name


def check_calls(files: dict[str, str]) -> Solved:
    expected = {
        (path, line): sorted(verdict.strip() for verdict in mark[1].split(";") if verdict != "none")
        for path, source in files.items()
        for line, text in enumerate(dedent(source).removeprefix("\n").split("\n"), 1)
        if (mark := _MARK.search(text))
    }
    assert expected
    solved, found = Solved(files), defaultdict(list)
    for path, line, _, verdict in solved.sites():
        found[path, line].append(verdict)
    wrong = {
        site: (verdicts, sorted(found[site])) for site, verdicts in expected.items() if verdicts != sorted(found[site])
    }
    assert not wrong, "\n".join(f"{site}: expected {ours}, found {theirs}" for site, (ours, theirs) in wrong.items())
    return solved
