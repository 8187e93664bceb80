"""Lays out the sections from which the core selects tests."""

from coresample.extract.languages.facts.bodies import BodyKind
from coresample.resolve.analysis import Analysis
from coresample.resolve.suites.loads import Loads
from coresample.resolve.suites.members import Members
from coresample.resolve.suites.suite import Member
from coresample.resolve.suites.tree import SourceTree
from query_core.dataset import suites
from query_core.dataset.policy import Section
from query_core.support.ids import file_id
from query_core.support.roles import TEST_CODE

_KINDS: dict[BodyKind, int] = {
    "": suites.PLAIN,
    "fixture": suites.FIXTURE,
    "shared_fixture": suites.SHARED_FIXTURE,
    "cached": suites.CACHED,
    "sets_global": suites.SETS_GLOBAL,
    "test": suites.TEST_FUNCTION,
}


def suite_sections(analysis: Analysis) -> list[Section]:
    tree, listing = SourceTree(analysis), analysis.listing
    finder = Members(tree)
    members = {path: member for path in tree.files if (member := finder.of(path))}
    # As in the count of excluded files, only the commit's files matter.
    excluded = sorted({*listing.files, *listing.deleted} - listing.added - tree.files.keys())
    unread = [member for path in excluded if analysis.excludes(path) and (member := finder.of_excluded(path))]
    rows = {path: row for row, path in enumerate(tree.files)}
    return [
        _suites(members, unread, rows),
        _loads(tree, Loads(tree, finder.javascript), members, rows),
        _bodies(analysis, members),
    ]


def _suites(members: dict[str, Member], unread: list[Member], rows: dict[str, int]) -> suites.Suites:
    every = [*members.values(), *unread]
    found = {suite: index for index, suite in enumerate(sorted({member.suite for member in every}))}
    obstacles = {member.suite: member.obstacle for member in every if member.obstacle}
    return suites.Suites(
        runners=[suite.runner for suite in found],
        roots=[suite.root and f"{file_id(suite.root)}/" for suite in found],
        apart=[suite.apart for suite in found],
        obstacles=[obstacles.get(suite, "") for suite in found],
        files=[rows[path] for path in members],
        file_suites=[found[member.suite] for member in members.values()],
    )


def _loads(tree: SourceTree, loads: Loads, members: dict[str, Member], rows: dict[str, int]) -> suites.Loads:
    section = suites.Loads([], [], [])
    setup_files = {path for member in members.values() for path in member.setup}
    for path, file in tree.files.items():
        member = members.get(path)
        targets = {*loads.targets(file), *(member.setup if member else ())} - {path, *tree.imported.get(path, ())}
        section.sources += [rows[path]] * len(targets)
        section.targets += sorted(rows[target] for target in targets)
        is_test_code = member is not None or path in setup_files or file.role in TEST_CODE
        own = suites.RUNS_ANYTHING if member and member.runs_anything else 0
        section.flags.append(own | loads.flags(file, is_test_code=is_test_code))
    return section


def _bodies(analysis: Analysis, members: dict[str, Member]) -> suites.Bodies:
    """An edited test file is selected whole, so its plain functions are left out."""
    by_file = [
        [body for body in file.facts.code.bodies if body.kind or not (file.path in members and file.role == "test")]
        if file.facts.code
        else []
        for file in analysis.files
    ]
    bodies = [body for own in by_file for body in own]
    return suites.Bodies(
        counts=list(map(len, by_file)),
        start_lines=[body.start_line for body in bodies],
        line_counts=[body.end_line - body.start_line + 1 for body in bodies],
        kinds=[_KINDS[body.kind] for body in bodies],
    )
