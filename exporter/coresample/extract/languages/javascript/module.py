"""Reads a JavaScript or TypeScript module: its symbols, its imports and its exports."""

from tree_sitter import Node

from coresample.extract.languages.facts import WILDCARD, CodeFacts
from coresample.extract.languages.javascript.bodies import read_bodies
from coresample.extract.languages.javascript.comments import file_purpose
from coresample.extract.languages.javascript.declarations import DeclarationReader
from coresample.extract.languages.javascript.exports import Exports
from coresample.extract.languages.javascript.flow import read_flow
from coresample.extract.languages.javascript.imports import ImportReader
from coresample.extract.languages.javascript.module_uses import read_module_uses
from coresample.extract.languages.javascript.named_files import read_named_files
from coresample.extract.languages.javascript.offers import read_offers
from coresample.extract.languages.javascript.refactoring import SYNTAX
from coresample.extract.languages.symbols import SymbolTable
from coresample.extract.languages.syntax import ParsedFile, first_part, parts


def read_module(file: ParsedFile) -> CodeFacts:
    exports = Exports(file)
    reader = ImportReader(file, exports)
    import_statements = {binding.statement for binding in reader.bindings}
    table = SymbolTable(file, file.captures["declaration"], DeclarationReader(exports, import_statements).describe)
    if file.partial:
        return CodeFacts(table.symbols)
    table.add_advice(file, SYNTAX)

    re_exported = {offered for written in reader.imports for name in written.names for offered in name.offered_as}
    own = {
        name: symbol for name, symbol in _exported_symbols(exports, table).items() if symbol or name not in re_exported
    }
    flow, free_names = read_flow(file, table)
    named_files = read_named_files(file)
    return CodeFacts(
        symbols=table.symbols,
        purpose=file_purpose(file),
        only_re_exports=bool(re_exported)
        and not table.symbols
        and not any(own)
        and all(node in exports.statements or _only_imports(node, import_statements) for node in parts(file.root)),
        imports=reader.imports,
        exports=own,
        top_level_hash=table.top_level_hash,
        flow=flow,
        offers=read_offers(file, table, exports, reader),
        bodies=read_bodies(file),
        named_files=named_files,
        free_names=free_names,
        module_uses=read_module_uses(file, exports, reader, free_names, named_files),
    )


def _exported_symbols(exports: Exports, table: SymbolTable) -> dict[str, str]:
    symbols: dict[str, str] = {}
    for local, names in exports.by_local_name.items():
        symbols |= dict.fromkeys(names, local if local in table.owners else "")
    for value, names in exports.by_value.items():
        symbols |= dict.fromkeys(names, table.by_node[value].name if value in table.by_node else "")
    symbols.pop(WILDCARD, None)
    return {name: symbol for name, symbol in sorted(symbols.items()) if name or symbol}


def _only_imports(statement: Node, import_statements: set[Node]) -> bool:
    """Return whether a statement is an import, a declaration of `require` results, or a directive like `use strict`."""
    if statement.type in ("import_statement", "hash_bang_line", "empty_statement"):
        return True
    first = first_part(statement)
    return first is not None and (first.type == "string" or import_statements.issuperset(parts(statement)))
