"""Defines how an export stores source text. Text is keyed by the file's content hash, so snapshots share it."""

from typing import Literal

from msgspec import Struct

Origin = Literal["commit", "worktree", "export"]


class TextWindow(Struct, array_like=True):
    start_line: int
    text: str
    """The lines, joined with newlines."""

    @property
    def end_line(self) -> int:
        return self.start_line + self.text.count("\n")


class FileText(Struct, array_like=True):
    line_count: int
    windows: list[TextWindow]
    """The available ranges of lines, in order. No two overlap or touch."""
    origin: Origin = "export"

    @classmethod
    def whole(cls, text: str, origin: Origin) -> "FileText":
        """Wrap the full text of a file. A final newline does not start another line."""
        window = TextWindow(1, text.removesuffix("\n"))
        return cls(window.end_line, [window], origin) if text else cls(0, [], origin)

    def as_string(self) -> str:
        """Return the text with an empty line for each that is not available, so that lines keep their numbers."""
        ends = [1, *(window.end_line for window in self.windows)]
        return "".join(
            "\n" * (window.start_line - end) + window.text for window, end in zip(self.windows, ends, strict=False)
        )

    def clip(self, start_line: int, end_line: int) -> list[TextWindow]:
        """Return the available parts of an inclusive range of lines."""
        return [
            TextWindow(
                first, "\n".join(window.text.split("\n")[first - window.start_line : last - window.start_line + 1])
            )
            for window in self.windows
            if (first := max(start_line, window.start_line)) <= (last := min(end_line, window.end_line))
        ]


class TextPack(Struct):
    """The text of a few files. Showing one file needs only its own pack to be decompressed."""

    texts: list[FileText]


class TextIndex(Struct):
    packs: list[str]
    content_hashes: list[list[bytes]]
    """For each pack, the content hashes of its texts, in order."""
