"""Divides the chosen tests among the suites, and sums up those that one run from one folder covers."""

from collections import Counter
from functools import cached_property
from typing import get_args

from query_core.dataset.suites import Suites
from query_core.diffs.change import Change
from query_core.selection.choice import Choice
from query_core.selection.load_graph import FAR
from query_core.selection.recorded_names import Test
from query_core.selection.results import Basis, RunnerShare, SelectionReason, SelectionSummary, UnsupportedSuite
from query_core.support.call_families import call_family
from query_core.support.formatting import counted
from query_core.support.ids import shown_path
from query_core.support.runners import Runner

_BASES: tuple[Basis, ...] = get_args(Basis)
_RESTS_ON = {
    "coverage": "by the coverage of each test",
    "imports": "those that can load the changed files",
}


def summary_of(change: Change) -> SelectionSummary | None:
    """Sum up what `coresample tests` selects when it is given nothing but the base."""
    if Suites not in change.head.sections:
        return None
    choice = Choice(change.head, use_coverage=False)
    choice.add_change(change)
    return Selection(choice).summary()


class Selection:
    def __init__(self, choice: Choice, runner: str | None = None, folder: str = "") -> None:
        self._choice, self._runner, self._folder = choice, runner, folder
        self._ranks = choice.ranks()
        self._suites = suites = choice.head.sections[Suites]
        ids = choice.head.tree.files.ids
        self._suite_of = {ids[file]: suite for file, suite in zip(suites.files, suites.file_suites, strict=True)}
        self._in_run = self._suites_in_run()
        self.reasons: list[SelectionReason] = sorted(choice.reasons, key=lambda each: -_BASES.index(each.basis))
        self._basis: Basis = self.reasons[0].basis if self.reasons else "none"

    def tests(self) -> list[tuple[str, Test]]:
        """List the tests of this run with their runners, the likeliest to fail first."""
        suites = self._suites
        listed = ((self._suite_of[test.file], test) for test in self._ranked)
        return [
            (suites.runners[suite], test)
            for suite, test in listed
            if suite in self._in_run and not suites.obstacles[suite]
        ]

    def summary(self) -> SelectionSummary:
        suites, tests = self._suites, self.tests()
        totals = Counter(suites.file_suites)
        chosen = Counter(self._suite_of[file] for file in {test.file for test in self._ranked})
        usable = [suite for suite, obstacle in enumerate(suites.obstacles) if not obstacle]

        def share(folder: str, members: list[int]) -> RunnerShare:
            counts = (sum(counter[suite] for suite in members) for counter in (chosen, totals))
            runner = suites.runners[members[0]]
            return RunnerShare(runner=runner, folder=folder, selected_files=next(counts), total_files=next(counts))

        own = [suite for suite in usable if suite in self._in_run]
        names = sorted({runner for runner, _ in tests})
        unsupported = self._unsupported(chosen, names, has_others=bool(own))
        summary = SelectionSummary(
            basis=self._basis,
            message="",
            complete=not unsupported and bool(own),
            selected_files=len({test.file for _, test in tests}),
            total_files=sum(totals[suite] for suite in own),
            selected_tests=sum(bool(test.name) for _, test in tests) or None,
            runners=[share(self._folder, [s for s in own if suites.runners[s] == name]) for name in names],
            elsewhere=[share(suites.roots[suite], [suite]) for suite in usable if suite not in own and chosen[suite]],
            unsupported=unsupported,
        )
        summary.message = self._message(summary, whole_files=sum(not test.name for _, test in tests))
        return summary

    @cached_property
    def _ranked(self) -> list[Test]:
        """List the chosen tests that the head has. A file that is chosen whole stands for its single tests."""
        tree, ranks = self._choice.head.tree, self._ranks
        if self._basis == "everything":
            ranks = dict.fromkeys(map(Test, self._suite_of), 2 * FAR) | ranks
        ordered = sorted((test for test in ranks if test.file in self._suite_of), key=lambda test: (ranks[test], test))
        lines = {}
        for test in ordered:
            symbol = test.name and tree.symbol_named(tree.file_rows[test.file], test.name.replace("::", "."))
            lines[test] = tree.span(symbol.row).start_line if symbol else 0
        whole = {test.file for test in ordered if not lines[test]}
        ordered.sort(key=lambda test: (ranks[test], test.file, lines[test]))
        return list(dict.fromkeys(Test(test.file) if test.file in whole else test for test in ordered))

    def _suites_in_run(self) -> set[int]:
        """A run covers the nearest suite around its folder, and the suites below that which are not apart."""
        suites = self._suites
        roots = {
            suite: root for suite, root in enumerate(suites.roots) if self._runner in (None, suites.runners[suite])
        }
        around = (root for root in roots.values() if self._folder.startswith(root))
        project = max(around, key=len, default=None)
        if project is None:
            return {suite for suite, root in roots.items() if root.startswith(self._folder)} or set(roots)
        return {
            suite
            for suite, root in roots.items()
            if root == project or (root.startswith(project) and not suites.apart[suite])
        }

    def _unsupported(self, chosen: Counter[int], runners: list[str], *, has_others: bool) -> list[UnsupportedSuite]:
        suites, choice = self._suites, self._choice
        languages = {"javascript" if call_family(name) == "javascript" else name for name in choice.languages}
        found = []
        for suite in sorted(self._in_run):
            runner, obstacle = suites.runners[suite], suites.obstacles[suite]
            if obstacle and (chosen[suite] or choice.languages):
                is_edited = any(rank == 0 and self._suite_of.get(t.file) == suite for t, rank in self._ranks.items())
                where = f" in {shown_path(suites.roots[suite])}" if suites.roots[suite] else ""
                found.append(
                    UnsupportedSuite(
                        runner=runner,
                        folder=suites.roots[suite],
                        blocking=not has_others or is_edited or runner in (*runners, *languages, *get_args(Runner)),
                        message=f"The {runner} tests{where} are not selected, because {obstacle}. Run all of them.",
                    )
                )
        return found

    def _message(self, summary: SelectionSummary, whole_files: int) -> str:
        if blocking := next((each for each in summary.unsupported if each.blocking), None):
            return blocking.message
        if not summary.total_files:
            return f"No tests of {self._runner or 'a known runner'} were found."
        if not self.reasons:
            return "Nothing changed."
        total = counted(summary.total_files, "test file")
        if summary.basis == "everything":
            cause = self.reasons[0]
            why = cause.message.removeprefix("It").removesuffix(", so everything is selected.")
            everything = f"all {total}" if summary.total_files > 1 else "the one test file"
            return f"Run {everything}: {shown_path(cause.id)}{why}."
        if not summary.selected_files:
            return f"None of {total} {'ran' if summary.basis == 'coverage' else 'can load'} what changed."
        chosen = f"{summary.selected_files:,} of {total}"
        if summary.selected_tests:
            single = counted(summary.selected_tests, "test")
            whole = f" and {counted(whole_files, 'whole file')}" if whole_files else ""
            chosen = f"{single}{whole}, in {chosen}"
        return f"Run {chosen}, {_RESTS_ON[summary.basis]}."
