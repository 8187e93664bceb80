"""Reads the source that an export carries, and packs it."""

from collections.abc import Collection, Iterable, Iterator
from typing import Literal

from exporter.dataset.wanted_lines import WantedLines
from exporter.files.texts import read_texts
from exporter.importers.secrets import Secrets
from exporter.languages import language_of
from exporter.markdown.facts import is_markdown
from exporter.packed import PackedSection
from exporter.workspace import Workspace
from query_core.comparison.nodes import Comparison
from query_core.dataset.text import FileText, TextIndex, TextPack, TextWindow
from query_core.metrics.columns import column
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot

SourceChoice = Literal["windows", "full", "none"]

_PACK_SIZE = 400_000
# A gap this short costs less than the break in reading.
_BRIDGED_GAP = 4


class SourceText:
    """Gathers the text of several snapshots, each content once."""

    def __init__(self, workspace: Workspace, barred: Collection[bytes], secrets: Secrets) -> None:
        """The contents whose hashes are `barred` are never read."""
        self._workspace = workspace
        self._barred = barred
        self._secrets = secrets
        self._wants_all = False
        self._texts: dict[bytes, FileText] = {}
        self._ranges: dict[bytes, list[tuple[int, int]]] = {}

    def gather(
        self, choice: SourceChoice, head: Snapshot, base: Snapshot | None, comparison: Comparison | None
    ) -> None:
        self._wants_all = choice == "full"
        wanted = [WantedLines(snapshot) for snapshot in (head, base) if snapshot]
        for side in wanted:
            side.add_findings()
            if choice == "full":
                side.add_files(range(side.snapshot.tree.size(FILE)))
        wanted[0].add_hotspots()
        wanted[0].add_cuts()
        if comparison:
            self._add_changed_functions(comparison, *wanted)
        for side in wanted:
            self._read(side.snapshot, side.ranges)
            for file in sorted(side.ranges):
                if (content_hash := side.snapshot.content_hash(file)) in self._texts:
                    self._ranges.setdefault(content_hash, []).extend(side.ranges[file])

    def sections(self) -> list[PackedSection]:
        """The packs, then their index."""
        packs, index = [], TextIndex([], [])
        for texts in self._grouped():
            packs.append(PackedSection.of(TextPack(list(texts.values()))))
            index.packs.append(packs[-1].hash)
            index.content_hashes.append(list(texts))
        return [*packs, PackedSection.of(index)]

    def _grouped(self) -> Iterator[dict[bytes, FileText]]:
        group: dict[bytes, FileText] = {}
        size = 0
        for content_hash, ranges in self._ranges.items():
            whole = self._texts[content_hash]
            windows = [part for window in _windows(whole, ranges) for part in self._secrets.left_out_of(window)]
            group[content_hash] = FileText(whole.line_count, windows)
            size += sum(len(window.text) for window in windows)
            if size >= _PACK_SIZE:
                yield group
                group, size = {}, 0
        if group:
            yield group

    def _read(self, snapshot: Snapshot, files: Iterable[int]) -> None:
        hashes = {
            snapshot.tree.files.ids[file]: snapshot.content_hash(file)
            for file in files
            if snapshot.has_text(file)
            and snapshot.content_hash(file) not in self._texts
            and snapshot.content_hash(file) not in self._barred
        }
        texts = read_texts(self._workspace, snapshot.record.commit, hashes, may_be_untracked=self._may_be_untracked)
        self._texts |= {hashes[file_id]: text for file_id, text in texts.items() if isinstance(text, FileText)}

    def _may_be_untracked(self, path: str) -> bool:
        """Another file may be a note or a secret that nobody meant to publish. Without git, the user has to say."""
        return bool(language_of(path)) or (self._wants_all and not self._workspace.repository and is_markdown(path))

    def _add_changed_functions(self, comparison: Comparison, head: WantedLines, base: WantedLines) -> None:
        """Each function whose lines differ, as it is and as it was."""
        now = self._function_bodies(comparison.head, comparison.base)
        then = self._function_bodies(comparison.base, comparison.head)
        unchanged = {node: old for node in now if (old := comparison.before(node)) and then.get(old) == now[node]}
        head.add_symbols(node.row for node in now.keys() - unchanged.keys())
        base.add_symbols(node.row for node in then.keys() - unchanged.values())

    def _function_bodies(self, snapshot: Snapshot, other: Snapshot) -> dict[Node, list[str]]:
        """Of the files whose content the other snapshot lacks."""
        tree, shared = snapshot.tree, set(map(other.content_hash, range(other.tree.size(FILE))))
        files = [
            file
            for file, language in enumerate(tree.files.languages)
            if language and snapshot.content_hash(file) not in shared
        ]
        self._read(snapshot, files)
        lengths, bodies = column(snapshot, "symbol_loc", SYMBOL), {}
        for file in files:
            lines = _lines(self._texts.get(snapshot.content_hash(file)))
            for symbol in filter(lengths.__getitem__, tree.symbol_range(Node(FILE, file))):
                span = tree.span(symbol)
                bodies[Node(SYMBOL, symbol)] = lines[span.start_line - 1 : span.end_line]
        return bodies


def _lines(whole: FileText | None) -> list[str]:
    return whole.windows[0].text.split("\n") if whole and whole.windows else []


def _windows(whole: FileText, ranges: list[tuple[int, int]]) -> Iterator[TextWindow]:
    lines = _lines(whole)
    for first, last in _merged(ranges):
        if held := lines[max(first, 1) - 1 : max(last, 0)]:
            yield TextWindow(max(first, 1), "\n".join(held))


def _merged(ranges: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for first, last in sorted(ranges):
        if merged and first <= merged[-1][1] + _BRIDGED_GAP:
            merged[-1] = (merged[-1][0], max(merged[-1][1], last))
        else:
            merged.append((first, last))
    return merged
