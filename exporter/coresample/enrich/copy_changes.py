"""Records what changed in copied code since the baseline, so that a dataset knows it without any source."""

from contextlib import suppress
from functools import partial

from coresample.extract.texts import read_texts
from coresample.inputs.workspace import Workspace
from coresample.store.memory import loaded
from coresample.store.packed import PackedSnapshot
from query_core.comparison.copies.changes import ChangedCopies, question_of
from query_core.comparison.nodes import Comparison
from query_core.dataset.copy_changes import CopyChanges
from query_core.dataset.source import NoText
from query_core.model.snapshot import Snapshot
from query_core.settings.rules import AnyRule, CopyRule


def add_copy_changes(snapshots: list[PackedSnapshot], workspace: Workspace, rules: list[AnyRule]) -> None:
    """Nothing is recorded if the source of a saved snapshot is gone, and the core then answers "not measured"."""
    head, base = snapshots[-1], next((one for one in snapshots if one.about.ref == "base"), None)
    if base is None or base.about.index_version != head.about.index_version:
        return
    for snapshot in (base, head):  # What a saved snapshot holds is of another comparison.
        snapshot.sections.pop(CopyChanges.name, None)
    pair = Comparison(loaded(head, []), loaded(base, []))
    copies = ChangedCopies(pair.head, pair.base, pair.rows_before, pair.rows_after, partial(_texts, workspace))
    questions = [question_of(rule) for rule in rules if isinstance(rule, CopyRule)]
    with suppress(NoText):
        if copies.has_groups and (section := copies.section(questions)):
            head.add(section)


def _texts(workspace: Workspace, snapshot: Snapshot, files: list[int]) -> dict[int, str]:
    ids = snapshot.tree.files.ids
    found = read_texts(workspace, snapshot.record.commit, {ids[file]: snapshot.content_hash(file) for file in files})
    texts = {}
    for file in files:
        if isinstance(text := found[ids[file]], str):
            raise NoText(text)
        texts[file] = text.as_string()
    return texts
