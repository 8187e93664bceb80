"""Binds a file's local names in their scopes: parameters, variables and type parameters."""

from tree_sitter import Node

from exporter.languages.scoped.dialect import Dialect
from exporter.languages.scoped.scopes import HOLDERS, TYPES, VARIABLES, Local, Scope, Scopes


def list_parameters(dialect: Dialect, scopes: Scopes) -> None:
    for form in sorted(dialect.each("local", "parameter"), key=lambda form: form.node.start_byte):
        _past_variables(scopes.at(form.node.start_byte)).parameters.append(form)


def bind_locals(dialect: Dialect, scopes: Scopes) -> None:
    def bind(scope: Scope, name: Node, local: Local) -> None:
        scopes.bind(_past_variables(scope), dialect.key(dialect.file.text(name)), local)

    variables = [form for form in dialect.each("def", *VARIABLES) if scopes.around(form.node).in_function]
    forms = [*dialect.forms["local"].values(), *(form for form in variables if "field" not in form.parts)]
    known = {name.id for form in forms for name in form.all("name")}
    for name in dialect.file.captures["local"]:
        if name.id not in known:
            bind(scopes.at(name.start_byte), name, Local(name.start_byte))
    for form in sorted(forms, key=lambda form: form.node.start_byte):
        scope = scopes.around(form.node) if form.kind in VARIABLES else scopes.at(form.node.start_byte)
        if form.kind == "parameter":
            scope = _past_variables(scope)
        values_end = max((value.end_byte for value in form.all("value")), default=0)
        for position, name in enumerate(form.all("name")):
            local = Local(0 if form.kind == "type" else max(name.end_byte, values_end), form, position)
            if form.kind == "assigned":
                scope = _assigning_scope(scope, dialect.key(dialect.file.text(name)))
                local.visible_from = name.start_byte
            if not ("field" in form.parts and scope.kind in TYPES):
                bind(scope, name, local)
    scopes.link_locals()


def _past_variables(scope: Scope) -> Scope:
    """A variable's declaration holds no names of its own, unless it is a property with code."""
    while scope.parent and scope.kind in VARIABLES and not scope.is_function:
        scope = scope.parent
    return scope


def _assigning_scope(scope: Scope, name: str) -> Scope:
    """A block assigns to the variable of the function around it, if that has one."""
    for each in scope.outwards():
        if name in each.locals:
            return each
        if each is scope.holder:
            break
    return next(each for each in scope.outwards() if each.is_function or each.kind in HOLDERS or not each.parent)
