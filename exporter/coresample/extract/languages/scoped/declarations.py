"""Lists the declarations of a file."""

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import NO_SYMBOL, Declaration
from coresample.extract.languages.scoped.base_dialect import Header
from coresample.extract.languages.scoped.dialect import Dialect
from coresample.extract.languages.scoped.expressions import Expressions
from coresample.extract.languages.scoped.forms import Form, segments
from coresample.extract.languages.scoped.outline import Outline
from coresample.extract.languages.scoped.scopes import FUNCTIONS, HOLDERS, NAMESPACES, TYPES, VARIABLES, Scope

_KINDS = {
    **dict.fromkeys(NAMESPACES, op.NAMESPACE),
    **dict.fromkeys(TYPES, op.TYPE),
    "extension": op.EXTENSION,
    "type_alias": op.ALIAS,
    "function": op.FUNCTION,
    "prototype": op.FUNCTION,
    "constructor": op.CONSTRUCTOR,
    "macro": op.MACRO_RULE,
    "variant": op.VARIANT,
}
_FLAGS = {
    "prototype": op.PROTOTYPE,
    "interface": op.INTERFACE,
    "protocol": op.INTERFACE,
    "mixin": op.INTERFACE | op.MIXIN,
}


class Declarations:
    """Builds the declarations in two passes.

    All are numbered first, since any expression may refer to the scope of any.
    """

    def __init__(self, dialect: Dialect, outline: Outline, expressions: Expressions) -> None:
        self._outline = outline
        self._expressions = expressions
        self._dialect = dialect
        self._all = expressions.names.declarations
        indexes = {symbol.name: index for index, symbol in enumerate(outline.table.symbols)}
        self._indexes = {node.id: indexes[symbol.name] for node, symbol in outline.table.by_node.items()}
        self._made: list[tuple[Scope, Header, Declaration, int]] = []
        for node_id, index in self._indexes.items():
            expressions.scopes.by_node[node_id].caller = index + 1
        for scope in expressions.scopes.all:
            scope.caller = scope.caller or (scope.parent.caller if scope.parent else 0)
            if scope in outline.headers:
                self._declare(scope, outline.headers[scope])

    def fill_in(self) -> None:
        expressions = self._expressions
        for scope, header, declaration, position in self._made:
            form = header.form
            declaration.owner = expressions.of(form.part("owner")) or expressions.qualifier(form.part("qualified"))
            declaration.bases = [expressions.of(base) for base in form.all("base")]
            if declaration.kind == op.VALUE:
                declaration.type = expressions.variable_value(form, position)
            elif declaration.kind == op.ALIAS:
                declaration.type = expressions.of(form.part("type"))
            elif form.kind in FUNCTIONS:
                declaration.type = expressions.instance(form.part("type"))
                self._add_parameters(scope, declaration)
            elif scope.parameters and declaration.kind == op.TYPE:
                constructor = Declaration(op.CONSTRUCTOR, declaration.name, scope.number, declaration.symbol_index)
                self._all.append(constructor)
                self._add_parameters(scope, constructor)
            self._dialect.complete_declaration(header, declaration, expressions)

    def _declare(self, scope: Scope, header: Header) -> None:
        assert scope.parent
        form, key = header.form, self._dialect.key
        kind, holder = _KINDS.get(form.kind, op.VALUE), scope.parent.holder
        if "field" in form.parts:
            holder = _type_around(scope)
        holder.affects_lookup = holder.affects_lookup or holder.is_function
        around = holder.number
        names = [key(header.name)]
        if (form.kind in HOLDERS or "path" in form.parts) and header.name:
            *outer, names[0] = map(key, segments(header.name) or [""])
            for name in outer:
                self._all.append(Declaration(op.NAMESPACE, name, around, flags=op.PROTOTYPE))
                around = len(self._all)
        elif kind in (op.VALUE, op.VARIANT):
            names += [key(self._dialect.file.text(name)) for name in form.all("name")[1:]]
        flags = _FLAGS.get(form.kind, 0) | op.STATIC * ("static" in header.words) | self._dialect.flags(header)
        flags |= op.FINAL * (kind == op.FUNCTION and self._dialect.is_final(header))
        for position, name in enumerate(names):
            index = holder.caller - 1 if kind == op.VARIANT else self._indexes.get(form.node.id, NO_SYMBOL)
            self._all.append(
                Declaration(kind, name, around, index if not position or kind == op.VARIANT else NO_SYMBOL, flags)
            )
            self._made.append((scope, header, self._all[-1], position))
            scope.number = scope.number or len(self._all)
        scope.affects_lookup = (
            form.kind in HOLDERS or bool(form.part("owner") or form.part("qualified")) or bool(flags & op.STATIC)
        )
        scope.affects_lookup |= form.kind in FUNCTIONS and self._dialect.rules.types_are_objects
        scope.affects_lookup &= form.kind not in VARIABLES or scope.is_function

    def _add_parameters(self, scope: Scope, declaration: Declaration) -> None:
        dialect, expressions = self._dialect, self._expressions
        for form in scope.parameters:
            written = expressions.instance(form.part("type"))
            if "receiver" in form.parts:
                declaration.owner = expressions.of(form.part("type"))
            for name in _names(dialect, form):
                if "field" in form.parts:
                    self._all.append(Declaration(op.VALUE, name.lstrip("$"), _type_around(scope).number, type=written))
                if dialect.rules.overloads:
                    declaration.parameters.append(written)
                    declaration.labels.append(dialect.label(form, name))
                    declaration.required += "default" not in form.parts and "rest" not in form.parts
            declaration.flags |= op.VARIADIC * ("rest" in form.parts)
        declaration.profile = dialect.key(self._outline.profile(scope)) if dialect.rules.overloads else ""


def _names(dialect: Dialect, parameter: Form) -> list[str]:
    return [dialect.key(dialect.file.text(name)) for name in parameter.all("name")] or [""]


def _type_around(scope: Scope) -> Scope:
    return next(each for each in scope.outwards() if each.kind in TYPES or each.parent is None)
