"""Records which lines changed since the baseline, so that their coverage is known without the diff."""

from collections.abc import Callable

from coresample.enrich.diff.reader import read_diff
from coresample.inputs.workspace import Workspace
from query_core.coverage.changed import changed_files, changes_in
from query_core.dataset.coverage import CoverageChanges
from query_core.dataset.source import NoText
from query_core.model.snapshot import Snapshot


def changes_section(
    workspace: Workspace, head: Snapshot, base: Snapshot, excludes: Callable[[str], bool]
) -> CoverageChanges:
    try:
        changes = changes_in(read_diff(workspace, head, base, excludes), head)
    except NoText:
        changes = changed_files(head, base)
    table = CoverageChanges(base.record.digest, [], [], [], [])
    for file, ranges in sorted(changes.items()):
        if ranges is None:
            table.unread_files.append(file)
        for lines in ranges or ():
            table.files.append(file)
            table.start_lines.append(lines.start)
            table.line_counts.append(len(lines))
    return table
