"""Reads how values move through a JavaScript or TypeScript module."""

from coresample.extract.languages.facts import FreeName
from coresample.extract.languages.facts.flow import Flow
from coresample.extract.languages.javascript.flow import calls, classes, expressions, functions, statements, types
from coresample.extract.languages.javascript.flow.reader import JavaScriptReader
from coresample.extract.languages.symbols import SymbolTable
from coresample.extract.languages.syntax import ParsedFile

_HANDLERS = {
    **expressions.HANDLERS,
    **calls.HANDLERS,
    **functions.HANDLERS,
    **classes.HANDLERS,
    **statements.HANDLERS,
    **types.HANDLERS,
}


def read_flow(file: ParsedFile, table: SymbolTable) -> tuple[Flow, list[FreeName]]:
    reader = JavaScriptReader(file, table, _HANDLERS)
    statements.read_statements(reader, file.root)
    for exported, local in reader.exported_locals:
        reader.flow.exports[exported] = reader.module.names.get(local) or reader.look_up_type(local)
    return reader.finish(), reader.free_names.without(reader.module.names, reader.module.types)
