"""Guesses at the entry points that the search for unused code missed.

Those that it found need no config. The rest look exactly like dead code, so each proposal is a guess.
"""

import re
from collections import Counter
from collections.abc import Iterator
from posixpath import basename, dirname

from coresample.surfaces.init.proposal import PathProposal
from query_core.dataset.unused import Unused
from query_core.model.snapshot import Snapshot
from query_core.support.formatting import counted
from query_core.support.grouping import grouped
from query_core.unused.rows import unused_items

_LOADED_FOLDER = re.compile(
    r"(?i)(plugin|addon|extension|job|task|cron|worker|handler|command|lambda|function|migration|seed|route|controller)s"
)
_PROGRAM = re.compile(r"(?i)(.*[._-])?(main|cli|app|server|worker|daemon|run|start|entry|handler)\.\w+")
_MOST_PROPOSALS = 10


def guess_entry_points(snapshot: Snapshot, code: dict[int, str]) -> list[PathProposal]:
    """`code` has the path of each file of the project's own production code, by row."""
    items = (item for item in unused_items(snapshot) if item.kind == "file" and item.cause != "unused_users")
    unused = [code[item.node.row] for item in items if item.node.row in code]
    sizes = Counter(dirname(path) for path in code.values() if basename(path) != "__init__.py")
    found = list(_starts_of_unjudged_code(snapshot, code))
    for folder, paths in sorted(grouped(list(map(dirname, unused)), unused).items()):
        if _LOADED_FOLDER.fullmatch(basename(folder)) and 2 * len(paths) > sizes[folder]:
            evidence = f"No production code imports {counted(len(paths), 'file')} here. They may be loaded by name."
            found.append(PathProposal(f"{folder}/", evidence, is_guess=True))
        else:
            evidence = "No production code imports it, and it is named like a program."
            found += [PathProposal(path, evidence, is_guess=True) for path in paths if _is_program(path)]
    return found[:_MOST_PROPOSALS]


def _is_program(path: str) -> bool:
    return _PROGRAM.fullmatch(basename(path)) is not None


def _starts_of_unjudged_code(snapshot: Snapshot, code: dict[int, str]) -> Iterator[PathProposal]:
    """Where code is not judged for lack of an entry point, yield the files that only import others."""
    table = snapshot.sections[Unused]
    gaps = {number for number, why in enumerate(table.gaps, 1) if "`entry_points`" in why}
    edges = [edge for edge in snapshot.edges.file_imports if edge.source.row in code]
    imported = {edge.target.row for edge in edges}
    for file, count in Counter(edge.source.row for edge in edges).most_common():
        if table.file_gaps[file] in gaps and file not in imported and (count > 1 or _is_program(code[file])):
            evidence = f"It imports {counted(count, 'file')} and nothing imports it. Its package lacks an entry point."
            yield PathProposal(code[file], evidence, is_guess=True)
