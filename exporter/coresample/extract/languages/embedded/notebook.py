"""Reads a Jupyter notebook as one Python module, made of its code cells in order."""

import re
from dataclasses import dataclass
from functools import lru_cache

from coresample.extract.languages.embedded.language import EmbeddedLanguage
from coresample.extract.languages.embedded.projection import Projection
from coresample.extract.languages.facts import CodeFacts
from coresample.extract.languages.python import PYTHON
from coresample.extract.languages.python.ipython import is_closed, readings
from coresample.extract.languages.python.resolver import RUN
from coresample.extract.languages.python.search_paths import search_paths
from coresample.extract.languages.syntax import parser_input
from coresample.support.notebooks.cell_text import DAMAGED, cell_text, cells_in
from coresample.support.notebooks.document import Cell

# Python cannot import a path, so the path that `%run` names is spelled in hexadecimal digits after this prefix.
_RUN_MODULE = "__run__"
_RUN_SPECIFIER = re.compile(rf"{_RUN_MODULE}((?:[0-9a-f]{{2}})+)")
_NEIGHBOUR = "def neighbour():\n    pass"
_DECLARATION = re.compile(r"\s*(?:(?:async +)?def +\w+ *[(\[]|class +\w+ *[(:\[]|(?:from +[\w.]+ +)?import +[\w(*])")


class _Cells(Projection):
    def __init__(self, text: str) -> None:
        super().__init__(PYTHON)
        self._skipped_line: int | None = None
        for cell in cells_in(text):
            if cell.kind == DAMAGED:
                self.error_line = cell.start
            elif cell.kind == PYTHON.name:
                self._add_cell(cell)

    def _add_cell(self, cell: Cell) -> None:
        """A cell that does not parse is a syntax error only if it declares something. Others are often notes."""
        code, error = _as_python(tuple(text for _, text in cell.lines))
        if error is not None and not any(map(_DECLARATION.match, code)):
            self._skipped_line = self._skipped_line or cell.lines[error][0]
            return
        if error is not None:
            self.error_line = self.error_line or cell.lines[error][0]
        if error is None or _keeps_its_error(code):
            for (line, written), python in zip(cell.lines, code, strict=False):
                self.add_line(python, line, generated=python != written)

    def amend(self, facts: CodeFacts) -> None:
        facts.offers, facts.skipped_cell_line = [], self._skipped_line
        facts.search_paths = search_paths(self.code.split("\n"))
        for written in facts.imports:
            written.specifier = _specifier(written.specifier)
        if facts.flow:
            facts.flow.wildcards = list(map(_specifier, facts.flow.wildcards))


@lru_cache(maxsize=2000)
def _as_python(lines: tuple[str, ...]) -> tuple[list[str], int | None]:
    """Return a cell's code, and the index of a line that does not parse. Most cells recur in the next version."""
    code, error = list[str](), None
    for code in readings(list(lines), lambda path: _RUN_MODULE + path.encode().hex()):
        if (error := _error_line("\n".join([*code, ""]))) is None:
            break
    return code, None if error is None else min(error, len(lines)) - 1


def _error_line(code: str) -> int | None:
    source = parser_input(code)
    root, line = PYTHON.grammar.tree(source)
    return line or (PYTHON.find_missed_error and PYTHON.find_missed_error(PYTHON.grammar.query(source, root)))


def _keeps_its_error(code: list[str]) -> bool:
    """Return whether a broken cell can be read along with the others, because the cells around it still parse."""
    root, _ = PYTHON.grammar.tree(parser_input("\n".join([_NEIGHBOUR, *code, _NEIGHBOUR, ""])))
    return is_closed(code) and root.children[0].text == root.children[-1].text == _NEIGHBOUR.encode()


def _specifier(module: str) -> str:
    run = _RUN_SPECIFIER.fullmatch(module)
    return RUN + bytes.fromhex(run[1]).decode(errors="replace") if run else module


@dataclass(frozen=True, kw_only=True)
class _Notebook(EmbeddedLanguage):
    def decode(self, content: bytes, *, lone_return: str = "\n") -> str:
        return cell_text(super().decode(content, lone_return=lone_return))


NOTEBOOK = _Notebook(
    PYTHON.name,
    "notebook",
    (".ipynb",),
    PYTHON.grammar,
    PYTHON.read_facts,
    PYTHON.semantics,
    project=_Cells,
    escaped=True,
)
