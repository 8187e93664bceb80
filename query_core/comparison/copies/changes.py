"""Answers what a change did to copied code: from the source, or from what an export recorded of it."""

from collections.abc import Callable, Iterable
from functools import cached_property

from query_core.comparison.copies.forgotten_twins import forgotten_twins
from query_core.comparison.copies.new_copies import new_copies
from query_core.comparison.copies.versions import Side, TextReader, Versions
from query_core.dataset.copy_changes import Block, CopyChange, CopyChanges, Question
from query_core.dataset.duplicates import Duplicates
from query_core.dataset.source import NoText
from query_core.metrics.duplicates import duplicate_groups
from query_core.model.nodes import FILE
from query_core.model.selection import Selection
from query_core.model.snapshot import Snapshot
from query_core.settings.rules import CopyRule, NewCopy

Rows = Callable[[str], dict[int, int]]


def question_of(rule: CopyRule) -> Question:
    return Question("new-copy" if isinstance(rule, NewCopy) else "forgotten-twin", tuple(sorted(rule.exclude_roles)))


def _live_texts(snapshot: Snapshot, files: list[int]) -> dict[int, str]:
    """An export holds too little of its baseline's source, so only a store is asked."""
    if not snapshot.source.live:
        raise NoText("not-in-export")
    texts = {file: snapshot.text(file) for file in files if file not in snapshot.withheld}
    return {file: text.as_string() for file, text in texts.items()}


class ChangedCopies:
    def __init__(
        self, head: Snapshot, base: Snapshot, before: Rows, after: Rows, read: TextReader = _live_texts
    ) -> None:
        self.head, self.base = head, base
        self._sides = Side(head, read, before), Side(base, read, after)

    @property
    def has_groups(self) -> bool:
        """Return whether both snapshots are of a version that looks for copies."""
        return Duplicates in self.head.sections and Duplicates in self.base.sections

    def answer(self, question: Question) -> list[CopyChange]:
        """Raise `NoText` if the answer was not recorded, and needs source that is not available."""
        table = self.head.sections.get(CopyChanges)
        if table and table.since == self.base.record.digest and question in table.questions:
            return table.answers[table.questions.index(question)]
        return self._search(question)

    def section(self, questions: Iterable[Question]) -> CopyChanges | None:
        """Return the answers that need source, or None if none does."""
        asked = [question for question in dict.fromkeys(questions) if self._groups(question)]
        return CopyChanges(self.base.record.digest, asked, list(map(self._search, asked))) if asked else None

    @cached_property
    def _versions(self) -> Versions:
        return Versions(*self._sides)

    def _groups(self, question: Question) -> list[list[Block]]:
        """List the groups that have a copy in a changed file. A new copy is in the head's, and a twin in the base's."""
        versions = self._versions
        is_new = question.kind == "new-copy"
        snapshot, changed = (self.head, versions.changed_now) if is_new else (self.base, versions.changed_then)
        return [
            [Block(copy.file, copy.start_line, copy.end_line) for copy in group.copies]
            for group in (duplicate_groups(snapshot, Selection.without(question.exclude_roles)) if changed else ())
            if any(copy.file in changed for copy in group.copies)
        ]

    def _search(self, question: Question) -> list[CopyChange]:
        versions, groups = self._versions, self._groups(question)
        files, is_new = {copy.file for group in groups for copy in group}, question.kind == "new-copy"
        own, other = self._sides if is_new else self._sides[::-1]
        files &= versions.changed_now if is_new else versions.changed_then
        own.load(files)
        other.load(row for file, row in own.counterparts(FILE).items() if file in files)
        changes = (new_copies if is_new else forgotten_twins)(versions, groups)
        return sorted(changes, key=lambda change: change.copy)
