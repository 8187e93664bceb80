"""Builds the code that stands for a file, and keeps track of where each part of it came from."""

from coresample.extract.languages.facts import CodeFacts
from coresample.extract.languages.language import Language
from coresample.extract.languages.origin import Origin
from coresample.extract.languages.syntax import ParsedFile, parser_input


class Projection:
    def __init__(self, host: Language) -> None:
        self.host = host
        """The language of the code. A format may choose it by the file's content."""
        self.origin = Origin()
        self.error_line: int | None = None
        """The line at which the format's own syntax is broken, if it is."""
        self._pieces: list[str] = []
        self._size = 0
        self._line_is_open = False

    @property
    def code(self) -> str:
        return "".join(self._pieces)

    def copy(self, code: str, line: int) -> None:
        """Add code that starts on a line of the file. Its line ends are line ends of the file too."""
        if not code:
            return
        if self._line_is_open and self.origin.lines[-1] != line:
            self.end_line()
        self.origin.lines += range(line + self._line_is_open, line + code.count("\n") + 1)
        self._line_is_open = True
        self._append(code)

    def generate(self, code: str, line: int) -> None:
        """Add code that nobody wrote, and that stands for something on a line of the file."""
        start, ranges = self._size, self.origin.generated
        self.copy(code, line)
        if code:
            ranges.append((ranges.pop()[0] if ranges and ranges[-1][1] == start else start, self._size))

    def add_line(self, code: str, line: int, *, generated: bool = False) -> None:
        """Add one whole line of code. Several may come from the same line of the file, as in a JSON string."""
        self.end_line()
        self.origin.lines.append(line)
        self._line_is_open = True
        (self.generate if generated else self.copy)(code, line)
        self.end_line()

    def end_line(self) -> None:
        if self._line_is_open:
            self._append("\n")
            self._line_is_open = False

    def adjust(self, file: ParsedFile) -> None:
        """Let a format change what the host's query captured, before the facts are read."""

    def amend(self, facts: CodeFacts) -> None:
        """Let a format change the facts, which are at the file's lines by now. History passes only the symbols."""

    def _append(self, code: str) -> None:
        self._pieces.append(code)
        self._size += len(code) if code.isascii() else len(parser_input(code))
