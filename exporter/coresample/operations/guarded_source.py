"""The store as `serve` and `mcp` give it out: without `no_source` files, or untracked files that may be private."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from coresample.extract.languages import language_of
from coresample.extract.markdown.facts import is_markdown
from coresample.inputs.config.locating import config_texts
from coresample.inputs.config.no_source import no_source_of
from coresample.operations.host_source import HostSource
from coresample.publish.dataset.diff_text import without_private_links
from coresample.publish.dataset.redaction import Disclosure, Redactor, privacy_of
from coresample.publish.dataset.renamed_rules import follow_renames
from coresample.publish.dataset.withheld_files import WithheldFiles, no_source_in
from coresample.store.cache import key_part
from coresample.store.packed import PackedSection, PackedSnapshot
from coresample.support.patterns import compile_patterns
from query_core.dataset.diff import Diff
from query_core.dataset.manifest import Manifest
from query_core.dataset.policy import Privacy
from query_core.dataset.record import SnapshotRecord
from query_core.dataset.sections import UNTRACKED, NoSource, Untracked, Withheld
from query_core.dataset.source import NoText
from query_core.dataset.text import FileText
from query_core.errors import QueryError
from query_core.execution.context import find_snapshot
from query_core.model.snapshot import Snapshot
from query_core.support.ids import real_path

_KEPT_SNAPSHOTS = 4


class _Guard(NamedTuple):
    """The head comes with each snapshot, because a file may have moved into a private folder since."""

    record: SnapshotRecord
    head: SnapshotRecord
    on_disk: list[list[str]]
    """The working tree's patterns, which hold at once, before any snapshot has them."""


class _Redacted(NamedTuple):
    snapshot: PackedSnapshot
    renames: dict[str, str]


class GuardedSource:
    """Wraps the store for one thread at a time. A snapshot is redacted when a command first reads it."""

    live = True

    def __init__(self, source: HostSource) -> None:
        self._source = source
        self._guards: dict[str, _Guard] = {}
        self._records: dict[int, SnapshotRecord] = {}
        self._on_disk: tuple[object, list[list[str]]] = (None, [])
        self._redacted = lru_cache(maxsize=_KEPT_SNAPSHOTS)(self._redact)

    @contextmanager
    def reading(self) -> Iterator[Manifest]:
        with self._source.reading() as manifest:
            self._records = {record.id: record for record in manifest.snapshots}
            yield self._guarded(manifest) if manifest.snapshots else manifest

    def section(self, name: str) -> bytes:
        key, guarded, section = name.partition("/")
        return self._redacted(key).snapshot.sections[section].encoded if guarded else self._source.section(name)

    def text(self, record: SnapshotRecord, file_id: str, content_hash: bytes) -> FileText:
        text, path = self._source.text(record, file_id, content_hash), real_path(file_id)
        if text.origin == "commit" or language_of(path) or is_markdown(path):
            return text
        view = Snapshot.load(self._source, self._records[record.id], [])
        untracked = view.sections.get(Untracked)
        file = view.tree.file_rows[file_id]
        if not view.tree.files.languages[file] and (untracked is None or file in untracked.files):
            raise NoText(UNTRACKED)
        return text

    def diff(self, head: SnapshotRecord, base: SnapshotRecord) -> Diff:
        """The core takes out the files that the guarded snapshots withhold."""
        views = [Snapshot.load(self._source, self._records[record.id], []) for record in (head, base)]
        untracked = {
            view.tree.files.ids[file]
            for view in views
            for file in (view.sections.get(Untracked) or Untracked([])).files
            if not view.tree.files.languages[file]
        }
        private = {each for each in untracked if not (language_of(path := real_path(each)) or is_markdown(path))}
        no_source = [*map(compile_patterns, self._on_disk[1]), *no_source_in(views[0]), *no_source_in(views[1])]
        diff = without_private_links(self._source.diff(views[0].record, views[1].record), no_source)
        return diff.without(lambda file: None if private.isdisjoint((file.old_id, file.new_id)) else UNTRACKED)

    def _guarded(self, manifest: Manifest) -> Manifest:
        head, on_disk = find_snapshot(manifest, None), self._working_tree_patterns()
        covers_all = bool(on_disk) or NoSource.name in head.sections
        self._guards = {}
        records = [
            self._with_guard(_Guard(record, head, on_disk))
            if covers_all or NoSource.name in record.sections
            else record
            for record in manifest.snapshots
        ]
        result = replace(manifest, snapshots=records)
        if covers_all and (manifest.waivers or any(getattr(rule, "exclude", None) for rule in manifest.rules)):
            renames = self._redacted(key_part(_Guard(head, head, on_disk))).renames
            follow_renames(result, Snapshot.load(self._source, head, manifest.rules, manifest.waivers), renames)
        return result

    def _working_tree_patterns(self) -> list[list[str]]:
        try:
            workspace, _ = self._source.repository()
        except QueryError:
            return []
        if (texts := config_texts(workspace, None)) != self._on_disk[0]:
            self._on_disk = texts, no_source_of(workspace, None, lambda _: None)
        return self._on_disk[1]

    def _with_guard(self, guard: _Guard) -> SnapshotRecord:
        """Name each section by the guard's key, so that the engine loads it again when the patterns change."""
        self._guards[key := key_part(guard)] = guard
        names = (name for name in (*guard.record.sections, Withheld.name) if privacy_of(name) is not Privacy.STORE_ONLY)
        return replace(guard.record, sections={name: f"{key}/{name}" for name in names})

    def _redact(self, key: str) -> _Redacted:
        guard = self._guards[key]
        view, head = (Snapshot.load(self._source, record, []) for record in (guard.record, guard.head))
        withheld = WithheldFiles([view] if guard.record == guard.head else [view, head])
        withheld.add_no_source([*map(compile_patterns, guard.on_disk), *no_source_in(head)])
        own = withheld.sections()[0]
        redactor = Redactor(view, own, Disclosure())
        sections = {name: PackedSection(self._source.section(held)) for name, held in guard.record.sections.items()}
        snapshot = redactor.snapshot(PackedSnapshot(guard.record, sections))
        snapshot.add(own)
        return _Redacted(snapshot, redactor.renames)
