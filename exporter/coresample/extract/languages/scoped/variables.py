"""Binds a file's local names in their scopes: parameters, variables and type parameters."""

from tree_sitter import Node

from coresample.extract.languages.scoped.base_dialect import BaseDialect
from coresample.extract.languages.scoped.scopes import HOLDERS, TYPES, VARIABLES, Local, Scope, Scopes


def list_parameters(dialect: BaseDialect, scopes: Scopes) -> None:
    for form in sorted(dialect.forms_of_kind("local", "parameter"), key=lambda form: form.node.start_byte):
        _skip_variables(scopes.at(form.node.start_byte)).parameters.append(form)


def bind_locals(dialect: BaseDialect, scopes: Scopes) -> None:
    def bind(scope: Scope, name: Node, local: Local) -> None:
        scopes.bind(_skip_variables(scope), dialect.key(dialect.file.text(name)), local)

    variables = [form for form in dialect.forms_of_kind("def", *VARIABLES) if scopes.around(form.node).in_function]
    forms = [*dialect.forms["local"].values(), *(form for form in variables if "field" not in form.parts)]
    known = {name.id for form in forms for name in form.all("name")}
    for name in dialect.file.captures["local"]:
        if name.id not in known:
            bind(scopes.at(name.start_byte), name, Local(name.start_byte))
    for form in sorted(forms, key=lambda form: form.node.start_byte):
        scope = scopes.around(form.node) if form.kind in VARIABLES else scopes.at(form.node.start_byte)
        if form.kind == "parameter":
            scope = _skip_variables(scope)
        values_end = max((value.end_byte for value in form.all("value")), default=0)
        for position, name in enumerate(form.all("name")):
            local = Local(0 if form.kind == "type" else max(name.end_byte, values_end), form, position)
            if form.kind == "assigned":
                scope = _assigning_scope(scope, dialect.key(dialect.file.text(name)))
                local.visible_from = name.start_byte
            if not ("field" in form.parts and scope.kind in TYPES):
                bind(scope, name, local)
    scopes.link_locals()


def _skip_variables(scope: Scope) -> Scope:
    """Return the nearest scope that is not a variable's declaration.

    Those have no local names, except properties with code.
    """
    while scope.parent and scope.kind in VARIABLES and not scope.is_function:
        scope = scope.parent
    return scope


def _assigning_scope(scope: Scope, name: str) -> Scope:
    """Return the scope whose variable an assignment sets.

    A block assigns to the enclosing function's variable, if that exists.
    """
    for each in scope.outwards():
        if name in each.locals:
            return each
        if each is scope.holder:
            break
    return next(each for each in scope.outwards() if each.is_function or each.kind in HOLDERS or not each.parent)
