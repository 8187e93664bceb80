"""Reads how values move through a Python module."""

from coresample.extract.languages.facts.flow import Flow
from coresample.extract.languages.python.flow import calls, definitions, expressions, statements
from coresample.extract.languages.python.flow.reader import PythonReader
from coresample.extract.languages.python.imports import NamedModules
from coresample.extract.languages.symbols import SymbolTable
from coresample.extract.languages.syntax import ParsedFile

_HANDLERS = {**expressions.HANDLERS, **calls.HANDLERS, **statements.HANDLERS, **definitions.HANDLERS}
_SCANNERS = {
    **{kind: handler for kind, handler in _HANDLERS.items() if kind not in expressions.ONLY_VALUES},
    **expressions.SCANNERS,
    **calls.SCANNERS,
}


def read_flow(file: ParsedFile, table: SymbolTable, modules: NamedModules) -> Flow:
    reader = PythonReader(file, table, modules, _HANDLERS, _SCANNERS)
    reader.scan(file.root.named_children)
    reader.flow.exports = dict(reader.module.current)
    return reader.finish()
