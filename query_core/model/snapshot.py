"""Bundles a snapshot's data with the rules that apply to it, and the time at which its windows end."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from query_core.dataset.record import SnapshotRecord
from query_core.dataset.sections import Changes, Completeness, Inputs, Withheld
from query_core.dataset.source import NoText, Source
from query_core.dataset.text import FileText
from query_core.model.calls import CallGraph
from query_core.model.edges import Edges
from query_core.model.history import History
from query_core.model.sections import Sections
from query_core.model.tree import Tree
from query_core.settings.rules import AnyRule
from query_core.settings.waivers import Waiver


@dataclass(eq=False)
class Snapshot:
    source: Source
    record: SnapshotRecord
    rules: list[AnyRule]
    waivers: list[Waiver]
    sections: Sections
    tree: Tree
    edges: Edges
    calls: CallGraph
    now: int | None
    """The time at which windows end: the snapshot's own time, or in a comparison the later of the two."""
    memoized: dict[Hashable, Any] = field(default_factory=dict)
    _last_as_of: "Snapshot | None" = None

    @classmethod
    def load(
        cls, source: Source, record: SnapshotRecord, rules: list[AnyRule], waivers: Sequence[Waiver] = ()
    ) -> "Snapshot":
        sections = Sections(source, record)
        tree = Tree(sections)
        return cls(
            source,
            record,
            rules,
            list(waivers),
            sections,
            tree,
            Edges(sections, tree),
            CallGraph(sections, tree),
            record.time,
        )

    def as_of(self, now: int | None) -> "Snapshot":
        if now == self.now:
            return self
        if self._last_as_of is None or self._last_as_of.now != now:
            self._last_as_of = replace(self, now=now, memoized={}, _last_as_of=None)
        return self._last_as_of

    @cached_property
    def history(self) -> History | None:
        return History(self.sections, self.now) if Changes in self.sections and self.now is not None else None

    @property
    def all_source_analysed(self) -> bool:
        return self.sections[Completeness].source.state == "complete"

    @cached_property
    def withheld(self) -> dict[int, str]:
        """Map each file whose text is never served to the reason for that."""
        table = self.sections.get(Withheld) or Withheld([], [])
        return dict(zip(table.files, table.reasons, strict=True))

    def content_hash(self, file: int) -> bytes:
        return self.sections[Inputs].content_hashes[file]

    def has_text(self, file: int) -> bool:
        return self.tree.files.skipped[file] not in ("binary", "too_large") and bool(self.content_hash(file))

    def text(self, file: int) -> FileText:
        """Return a file's text, or raise `NoText` with the reason why it is not available."""
        if not self.has_text(file):
            raise NoText("not-a-source-file")
        if file in self.withheld:
            raise NoText(self.withheld[file])
        return self.source.text(self.record, self.tree.files.ids[file], self.content_hash(file))
