"""Reads the source that an export carries, and packs it."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec.structs import replace

from coresample.enrich.tool_findings.secrets import Secrets
from coresample.extract.languages import language_of
from coresample.extract.markdown.facts import is_markdown
from coresample.extract.texts import read_texts
from coresample.inputs.workspace import Workspace
from coresample.publish.dataset.masks import Masks
from coresample.publish.dataset.wanted_lines import WantedLines
from coresample.store.packed import PackedSection
from coresample.support.credentials.masking import MASK, masked
from query_core.comparison.nodes import Comparison
from query_core.dataset.text import FileText, TextIndex, TextPack, TextWindow
from query_core.metrics.columns import column
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.support.ids import real_path

SourceChoice = Literal["windows", "full", "none"]

_PACK_SIZE = 400_000
# Two windows with at most this many lines between them are joined, which is easier to read.
_BRIDGED_GAP = 4


class SourceText:
    """Gathers the text of several snapshots, each content once."""

    def __init__(self, workspace: Workspace, secrets: Secrets, masks: Masks) -> None:
        self._workspace = workspace
        self._masks = masks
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
        wanted[0].add_priorities()
        wanted[0].add_hotspots()
        wanted[0].add_cuts()
        if comparison:
            self._add_changed_functions(comparison, *wanted)
        for side in wanted:
            self._read(side.snapshot, side.ranges)
            for file in sorted(side.ranges):
                if (
                    file not in side.snapshot.withheld
                    and (content_hash := side.snapshot.content_hash(file)) in self._texts
                ):
                    self._ranges.setdefault(content_hash, []).extend(side.ranges[file])

    def sections(self) -> list[PackedSection]:
        """Return the packs of text, and then their index."""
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
            windows = self._masked(whole, ranges)
            group[content_hash] = FileText(whole.line_count, windows)
            size += sum(len(window.text) for window in windows)
            if size >= _PACK_SIZE:
                yield group
                group, size = {}, 0
        if group:
            yield group

    def _masked(self, whole: FileText, ranges: list[tuple[int, int]]) -> list[TextWindow]:
        """The whole file is searched, because a window may show only the middle of a private key."""
        plain = [part for window in _windows(whole, ranges) for part in self._secrets.left_out_of(window)]
        if not plain or (safe := masked_file(whole)) == whole:
            return plain
        windows = [part for window in plain for part in safe.clip(window.start_line, window.end_line)]
        self._masks.total += sum(
            new.text.count(MASK) - old.text.count(MASK) for old, new in zip(plain, windows, strict=True)
        )
        return windows

    def _read(self, snapshot: Snapshot, files: Iterable[int]) -> None:
        hashes = {
            snapshot.tree.files.ids[file]: snapshot.content_hash(file)
            for file in files
            if snapshot.has_text(file)
            and snapshot.content_hash(file) not in self._texts
            and file not in snapshot.withheld
            and self._may_carry(real_path(snapshot.tree.files.ids[file]))
        }
        texts = read_texts(self._workspace, snapshot.record.commit, hashes)
        self._texts |= {hashes[file_id]: text for file_id, text in texts.items() if isinstance(text, FileText)}

    def _may_carry(self, path: str) -> bool:
        """In a folder without git, only code is taken to be shared, and Markdown if the user asks for all source."""
        return bool(self._workspace.repository or language_of(path)) or (self._wants_all and is_markdown(path))

    def _add_changed_functions(self, comparison: Comparison, head: WantedLines, base: WantedLines) -> None:
        """Add both versions of each function whose lines differ."""
        now = self._function_bodies(comparison.head, comparison.base)
        then = self._function_bodies(comparison.base, comparison.head)
        unchanged = {node: old for node in now if (old := comparison.before(node)) and then.get(old) == now[node]}
        head.add_symbols(node.row for node in now.keys() - unchanged.keys())
        base.add_symbols(node.row for node in then.keys() - unchanged.values())

    def _function_bodies(self, snapshot: Snapshot, other: Snapshot) -> dict[Node, list[str]]:
        """Return the lines of each function in the files whose content the other snapshot lacks."""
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


def masked_file(whole: FileText) -> FileText:
    return replace(whole, windows=[TextWindow(window.start_line, masked(window.text)) for window in whole.windows])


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
