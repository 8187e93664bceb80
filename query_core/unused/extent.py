"""Says in which files of a scope unused code was looked for, and why not in the others."""

from collections import defaultdict
from typing import NamedTuple

from query_core.dataset.unparsed import UnparsedFiles
from query_core.dataset.unused import Unused
from query_core.model.snapshot import Snapshot
from query_core.support.roles import NON_PRODUCTION_ROLES
from query_core.unused.results import NotJudged


class Extent(NamedTuple):
    judged_files: int
    languages: list[str]
    other_languages: list[str]
    not_judged: list[NotJudged]


def extent_of(snapshot: Snapshot, table: Unused, files: range) -> Extent:
    """Tests, examples and generated files are no gap, unless the scope holds no other code."""
    tree, unparsed = snapshot.tree, snapshot.sections.get(UnparsedFiles)
    languages = dict(zip(unparsed.files, map(str.lower, unparsed.languages), strict=True)) if unparsed else {}
    languages |= {file: language for file in files if (language := tree.files.languages[file])}
    code = [file for file in files if file in languages]
    own = [file for file in code if tree.files.roles[file] not in NON_PRODUCTION_ROLES] or code
    offered = [file for file in own if tree.files.languages[file] in table.languages]
    by_gap = defaultdict(list)
    for file in offered:
        by_gap[table.file_gaps[file]].append(file)
    judged = by_gap.pop(0, [])
    gaps = [
        NotJudged(files=len(rows), example=tree.file_ref(rows[0]), reason=table.gaps[gap - 1])
        for gap, rows in sorted(by_gap.items(), key=lambda each: (-len(each[1]), each[0]))
    ]
    found = {languages[file] for file in offered}
    return Extent(len(judged), sorted(found), sorted({languages[file] for file in own} - found), gaps)
