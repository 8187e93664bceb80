"""Reads the files that an export may quote, and cuts and masks the lines that it keeps."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import accumulate, count, islice
from operator import add

from msgspec.structs import replace

from coresample.enrich.tool_findings.secrets import Secrets
from coresample.extract.languages import language_of
from coresample.extract.markdown.facts import is_markdown
from coresample.extract.texts import read_texts
from coresample.inputs.workspace import Workspace
from coresample.publish.dataset.linked_lines import Lines
from coresample.publish.dataset.wanted_lines import Want
from coresample.support.credentials.masking import MASK, masked
from query_core.dataset.text import FileText, TextWindow
from query_core.support.ids import real_path

# Two windows with at most this many lines between them are joined, which is easier to read.
_BRIDGED_GAP = 4
_READ_AT_ONCE = 300


def masked_file(whole: FileText) -> FileText:
    return replace(whole, windows=[TextWindow(window.start_line, masked(window.text)) for window in whole.windows])


class PlainText:
    """A whole file as it was read. Every method but `merged` takes ranges that `merged` has returned."""

    def __init__(self, whole: FileText, mask: Callable[[str], str] = masked) -> None:
        self._mask = mask
        self._text = whole.windows[0].text if whole.windows else ""
        self.line_count = whole.line_count
        self.all_lines = [(1, whole.line_count)] if whole.line_count else []

    def merged(self, ranges: Iterable[Lines]) -> list[Lines]:
        """Sort the ranges, cut them to the file, and join those that are close."""
        merged: list[Lines] = []
        end, line_count = 0, self.line_count
        for first, last in sorted(ranges):
            if last > end and first <= last and first <= line_count and line_count:
                start = merged.pop()[0] if merged and first <= end + _BRIDGED_GAP else max(first, 1)
                end = last if last < line_count else line_count
                merged.append((start, end))
        return merged

    def size(self, ranges: list[Lines]) -> int:
        if ranges == self.all_lines:
            return len(self._text)
        starts = self._starts
        return sum([starts[last] - starts[first - 1] for first, last in ranges])

    def windows(self, ranges: list[Lines]) -> list[TextWindow]:
        if ranges and ranges == self.all_lines:
            return [TextWindow(1, self._text)]
        return [
            TextWindow(first, self._text[self._starts[first - 1] : self._starts[last] - 1]) for first, last in ranges
        ]

    def redacted(self, ranges: list[Lines], secrets: Secrets) -> tuple[FileText, int]:
        """Return the text to give out, and the number of credentials that are masked in it."""
        plain = [part for window in self.windows(ranges) for part in secrets.left_out_of(window)]
        if not plain or self._masked is None:
            return FileText(self.line_count, plain), 0
        safe = self._masked.windows([(window.start_line, window.end_line) for window in plain])
        masks = sum(new.text.count(MASK) - old.text.count(MASK) for old, new in zip(plain, safe, strict=True))
        return FileText(self.line_count, safe), masks

    @cached_property
    def _masked(self) -> "PlainText | None":
        """The whole file is searched, because a window may show only the middle of a private key."""
        safe = self._mask(self._text)
        return None if safe == self._text else PlainText(FileText(self.line_count, [TextWindow(1, safe)]))

    @cached_property
    def _starts(self) -> list[int]:
        """Return where each line starts: after the lengths of the lines before it, and one newline for each."""
        return list(map(add, accumulate(map(len, self._text.split("\n")), initial=0), count()))


class FileTexts:
    """Reads each content once. Every text of an export passes through here, which keeps withheld files out."""

    def __init__(self, workspace: Workspace, mask: Callable[[str], str], *, wants_all: bool) -> None:
        self._mask = mask
        self._workspace = workspace
        self._wants_all = wants_all
        self.by_hash: dict[bytes, PlainText] = {}

    def read(self, wants: Iterable[Want]) -> Iterator[tuple[Want, PlainText]]:
        """Yield each want that may be met and whose file could be read, with that file."""
        allowed = filter(self._may_carry, wants)
        while batch := list(islice(allowed, _READ_AT_ONCE)):
            unread = [want for want in batch if want.content_hash not in self.by_hash]
            for snapshot in dict.fromkeys(want.snapshot for want in unread):
                ids = snapshot.tree.files.ids
                hashes = {ids[want.file]: want.content_hash for want in unread if want.snapshot is snapshot}
                for file_id, text in read_texts(self._workspace, snapshot.record.commit, hashes).items():
                    if isinstance(text, FileText):
                        self.by_hash[hashes[file_id]] = PlainText(text, self._mask)
            yield from ((want, held) for want in batch if (held := self.by_hash.get(want.content_hash)))

    def _may_carry(self, want: Want) -> bool:
        """In a folder without git, only code is taken to be shared, and Markdown if the user asks for all source."""
        snapshot, file, _ = want
        if file in snapshot.withheld or not snapshot.has_text(file):
            return False
        if self._workspace.repository:
            return True
        path = real_path(snapshot.tree.files.ids[file])
        is_code = language_of(path) or snapshot.tree.files.languages[file]
        return bool(is_code) or (self._wants_all and is_markdown(path))
