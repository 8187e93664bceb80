"""Reads a Python module: its symbols, its imports and its exports."""

from tree_sitter import Node

from coresample.extract.languages.facts import CodeFacts
from coresample.extract.languages.python.bodies import read_bodies
from coresample.extract.languages.python.declarations import describe, doc_string, purpose, string_content
from coresample.extract.languages.python.flow import read_flow
from coresample.extract.languages.python.imports import named_modules, read_imports
from coresample.extract.languages.python.name_uses import read_name_uses
from coresample.extract.languages.python.offers import read_offers
from coresample.extract.languages.python.refactoring import SYNTAX
from coresample.extract.languages.python.statements import scope_statements
from coresample.extract.languages.symbols import SymbolTable
from coresample.extract.languages.syntax import ParsedFile, parts

_ASSIGNMENTS = frozenset({"assignment", "augmented_assignment"})
_INERT = frozenset({"import_statement", "import_from_statement", "future_import_statement", "pass_statement", "string"})


def read_module(file: ParsedFile) -> CodeFacts:
    statements = list(scope_statements(file.root))
    variables = [node for node in statements if node.type in ("assignment", "type_alias_statement")]
    table = SymbolTable(file, [*file.captures["declaration"], *variables], describe)
    if file.partial:
        return CodeFacts(table.symbols)
    table.add_advice(file, SYNTAX)
    listed = _listed_names(file, statements)
    modules = named_modules(file)
    imports = read_imports(file, modules, set(listed or ()))

    # `x = None` beside `import x` is the fallback for a failed import, so the import is what gets exported.
    imported = {offered for written in imports for name in written.names for offered in name.offered_as}
    assigned = (file.field_text(node, "left") for node in variables)
    exports = {name: "" for name in assigned if name.isidentifier() and name not in imported}
    exports |= {name: symbol.name for name, symbol in table.top_level().items() if not symbol.anonymous}
    return CodeFacts(
        symbols=table.symbols,
        purpose=purpose(file, doc_string(file.root)),
        only_re_exports=any(node.type == "import_from_statement" for node in statements)
        and all(node.type in _INERT or _is_metadata(file, node) for node in statements),
        imports=imports,
        exports=exports,
        wildcard_names=listed,
        flow=read_flow(file, table, modules),
        top_level_hash=table.top_level_hash,
        offers=read_offers(file, table, statements, listed),
        bodies=read_bodies(file),
        name_uses=read_name_uses(file, table, statements),
    )


def _is_metadata(file: ParsedFile, statement: Node) -> bool:
    """Return whether a statement sets or extends `__all__`, `__version__` or a similar name."""
    name = _changed_name(file, statement)
    return name.startswith("__") and name.endswith("__")


def _changed_name(file: ParsedFile, statement: Node) -> str:
    if statement.type in _ASSIGNMENTS:
        return file.field_text(statement, "left")
    if statement.type == "call":
        receiver, _, method = file.field_text(statement, "function").rpartition(".")
        return receiver if method in ("append", "extend") else ""
    return ""


def _listed_names(file: ParsedFile, statements: list[Node]) -> list[str] | None:
    """Return the names in `__all__`, or None if it is absent or computed."""
    if b"__all__" not in file.source:
        return None
    changes = [node for node in statements if _changed_name(file, node) == "__all__"]
    pending = [node.child_by_field_name("arguments" if node.type == "call" else "right") for node in changes]
    names = set()
    while pending:
        value = pending.pop()
        if value is None:
            continue
        if value.type == "string":
            names.add(string_content(file, value))
        elif value.type in ("list", "tuple", "expression_list", "argument_list", "binary_operator"):
            pending += parts(value)
        else:
            return None
    return sorted(names) if changes else None
