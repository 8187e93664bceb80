"""Reads one file: its symbols, declarations, imports, call sites and uses."""

from tree_sitter import Node

from coresample.extract.languages.facts import CodeFacts
from coresample.extract.languages.regions import in_source_order
from coresample.extract.languages.scoped.declarations import Declarations
from coresample.extract.languages.scoped.dialect import Dialect
from coresample.extract.languages.scoped.expressions import Expressions
from coresample.extract.languages.scoped.offers import read_offers
from coresample.extract.languages.scoped.outline import Outline
from coresample.extract.languages.scoped.scopes import Scopes
from coresample.extract.languages.scoped.sites import SiteReader
from coresample.extract.languages.scoped.variables import bind_locals, list_parameters


def read_outline(dialect: Dialect) -> tuple[Scopes, Outline]:
    dialect.refine()
    scopes = Scopes(dialect.file, dialect.forms["def"])
    list_parameters(dialect, scopes)
    return scopes, Outline(dialect, scopes)


def read_file(dialect: Dialect) -> CodeFacts:
    file = dialect.file
    scopes, outline = read_outline(dialect)
    if file.partial:
        return CodeFacts(outline.table.symbols)
    if dialect.REFACTORING:
        outline.table.add_advice(file, dialect.REFACTORING)
    bind_locals(dialect, scopes)
    expressions = Expressions(dialect, scopes, outline, dialect.value)
    declarations = Declarations(dialect, outline, expressions)
    statements = in_source_order(file.captures["import"])
    for statement in statements:
        holder = scopes.around(statement).holder
        holder.affects_lookup = holder.affects_lookup or holder.is_function
    scopes.number_lookups()
    declarations.fill_in()
    dialect.add_declarations(expressions)
    for statement in statements:
        _add_imports(dialect, statement, expressions, outline)
    SiteReader(expressions, outline, [*statements, *file.captures["mention"]]).read()
    names = expressions.names
    names.expressions, names.package = expressions.table, dialect.package()
    purpose = outline.documentation.file_purpose()
    offers, line_at = read_offers(dialect, outline), outline.documentation.line_at
    return CodeFacts(
        outline.table.symbols,
        purpose,
        names=names,
        language=dialect.language(),
        offers=offers,
        top_level_hash=outline.table.top_level_hash,
        test_lines=[(line_at(start), line_at(end - 1)) for start, end in dialect.test_ranges()],
        name_uses=dialect.name_uses(outline.table.symbols),
        unread_macro_line=min((line_at(body.start_byte) for body in file.captures["unread"]), default=None),
    )


def _add_imports(dialect: Dialect, statement: Node, expressions: Expressions, outline: Outline) -> None:
    scope, line_at = expressions.scopes.around(statement), outline.documentation.line_at
    is_for_tests = bool(scope.caller) and outline.table.symbols[scope.caller - 1].test
    for written in dialect.imports(statement, expressions):
        written.start_line, written.end_line = line_at(statement.start_byte), line_at(statement.end_byte - 1)
        written.scope = written.scope or scope.lookup_number
        written.deferred |= scope.in_function or is_for_tests or written.for_tests
        written.offered &= not scope.in_function
        expressions.names.imports.append(written)
