"""The sections that hold imported test coverage. A snapshot that was given none lacks them."""

import re
from typing import Self

from msgspec.structs import replace

from query_core.dataset.policy import Privacy, Redaction, Section, hashed_placeholder
from query_core.support.ids import real_path

# The values of `Coverage.states`.
NOT_MEASURED, MEASURED, STALE = 0, 1, 2
# Bits of `CoverageByTest.group_flags`.
OUTSIDE_TESTS, IN_FIXTURE = 1, 2

NOT_IMPORTED = "No coverage was imported. Give `--coverage FILE`."

_PLAIN_NAME = re.compile(r"[\w.:/\\-]+")


class Coverage(Section):
    """One row for each line that can run, and one for each line that branches. Only a measured file has rows."""

    name = "coverage"
    privacy = Privacy.FIGURES
    not_replayed = "imported coverage, which was checked by its hash only"

    states: list[int]
    counts: list[int]
    """How many lines belong to each file."""
    lines: list[int]
    covered: list[int]
    """1 for a line that ran, else 0."""
    headers: list[int]
    """1 for a line that runs when the function around it is defined, else 0."""
    branch_counts: list[int]
    """How many branching lines belong to each file."""
    branch_lines: list[int]
    branches: list[int]
    covered_branches: list[int]
    statements: list[int | None]
    """Each file's statements, where the tool counts those apart from lines."""
    covered_statements: list[int | None]


class CoverageOrigin(Section):
    """Where the coverage came from, and what could not be used."""

    name = "coverage_origin"
    privacy = Privacy.QUOTES
    not_replayed = ""

    formats: list[str]
    unmatched_paths: list[str]
    stale_files: list[int]
    stale_reasons: list[str]


class CoverageChanges(Section):
    """One row for each run of lines that was added or edited since the baseline.

    With it, the coverage of a change is known even in an export that carries no diff.
    """

    name = "coverage_changes"
    privacy = Privacy.FIGURES
    not_replayed = ""

    since: str
    """The digest of the baseline."""
    files: list[int]
    start_lines: list[int]
    line_counts: list[int]
    unread_files: list[int]
    """The changed files whose changed lines are not known."""


class CoverageByTest(Section):
    """One row for each line that ran, with the group of tests that ran it. Most lines share their group with others."""

    name = "coverage_by_test"
    privacy = Privacy.QUOTES
    not_replayed = ""

    tests: list[str]
    group_sizes: list[int]
    group_steps: list[int]
    """Each group's indexes into `tests`, in rising order: the first, and then the step to each next one."""
    group_flags: list[int]
    files: list[int]
    """The files that were measured test by test."""
    counts: list[int]
    """How many rows belong to each of `files`."""
    lines: list[int]
    groups: list[int]

    def redacted(self, redaction: Redaction) -> Self:
        """A test's parameters and its title are source text. They stay only if its file is known and not private."""
        private = redaction.files_without_literals
        paths: dict[bool, set[str]] = {True: set(), False: set()}
        for row, file_id in enumerate(redaction.file_ids):
            paths[row in private].add(f"/{real_path(file_id)}")
        if not paths[True]:
            return self

        def is_among(path: str, known: set[str]) -> bool:
            return any(each.endswith(f"/{path}") for each in known)

        named = {test.partition("::")[0] for test in self.tests if "::" in test}
        public = {path for path in named if is_among(path, paths[False]) and not is_among(path, paths[True])}
        return replace(
            self, tests=[test if test.partition("::")[0] in public else without_text(test) for test in self.tests]
        )


def without_text(test: str) -> str:
    """Return a test's id without its parameters, which selects all of its cases. A title in words becomes a hash."""
    path, separator, name = test.partition("::") if "::" in test else ("", "", test)
    name = name.partition("[")[0]
    return path + separator + (name if _PLAIN_NAME.fullmatch(name) else hashed_placeholder(name))
