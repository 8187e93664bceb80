"""Reads one file: its symbols, declarations, imports, call sites and uses."""

from collections.abc import Callable

from tree_sitter import Node

from exporter.languages.facts import CodeFacts
from exporter.languages.regions import Regions, in_source_order
from exporter.languages.scoped.declarations import Declarations
from exporter.languages.scoped.dialect import Dialect
from exporter.languages.scoped.expressions import Expressions
from exporter.languages.scoped.outline import Outline
from exporter.languages.scoped.rules import Rules
from exporter.languages.scoped.scopes import Scopes
from exporter.languages.scoped.sites import SiteReader
from exporter.languages.scoped.variables import bind_locals, list_parameters
from exporter.languages.syntax import ParsedFile


def read_file(make_dialect: Callable[[ParsedFile, Rules], Dialect], rules: Rules, file: ParsedFile) -> CodeFacts:
    dialect = make_dialect(file, rules)
    dialect.refine()
    scopes = Scopes(file, dialect.forms["def"])
    list_parameters(dialect, scopes)
    outline = Outline(dialect, scopes)
    if file.partial:
        return CodeFacts(outline.table.symbols)
    bind_locals(dialect, scopes)
    expressions = Expressions(dialect, scopes, outline)
    declarations = Declarations(outline, expressions)
    statements = in_source_order(file.captures["import"])
    for statement in statements:
        holder = scopes.around(statement).holder
        holder.matters = holder.matters or holder.is_function
    scopes.number_lookups()
    declarations.fill_in()
    for statement in statements:
        _add_imports(statement, expressions, outline)
    SiteReader(expressions, outline, Regions([*statements, *file.captures["mention"]])).read()
    names = expressions.names
    names.expressions, names.package = expressions.table, dialect.package()
    purpose = outline.documentation.of_the_file()
    return CodeFacts(outline.table.symbols, purpose, names=names, language=dialect.language())


def _add_imports(statement: Node, expressions: Expressions, outline: Outline) -> None:
    scope, line_at = expressions.scopes.around(statement), outline.documentation.line_at
    is_for_tests = bool(scope.caller) and outline.table.symbols[scope.caller - 1].test
    for written in expressions.dialect.imports(statement, expressions):
        written.start_line, written.end_line = line_at(statement.start_byte), line_at(statement.end_byte - 1)
        written.scope = written.scope or scope.lookup_number
        written.deferred |= scope.in_function or is_for_tests
        written.offered &= not scope.in_function
        expressions.names.imports.append(written)
