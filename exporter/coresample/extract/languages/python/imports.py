"""Reads Python's import statements."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from coresample.extract.languages.facts import WHOLE_MODULE, WILDCARD, Import, ImportedName
from coresample.extract.languages.regions import Regions, in_source_order
from coresample.extract.languages.syntax import ParsedFile, first_line, last_line
from coresample.extract.languages.uses import Binding, count_uses

_TYPE_CHECKING = re.compile(r"\(?(not\s+)?(?:\w+\.)?TYPE_CHECKING\)?(\s+and\s(?!.*\bor\b).*)?", re.DOTALL)

_Taken = list[tuple[str, str, bool]]
"""The names that are taken from a module. Each is the name, its local name, and whether it is written `x as x`."""
NamedModules = dict[Node, list[tuple[str, _Taken]]]
"""The modules of each import statement, in source order."""


def read_imports(file: ParsedFile, modules: NamedModules, listed: set[str]) -> list[Import]:
    """Return the file's imports with their uses counted. `listed` holds the names in `__all__`."""
    type_only = Regions(_type_checking_blocks(file))
    classes = Regions(file.captures["class_scope"])
    imports, bindings = [], []
    for statement, named in modules.items():
        deferred = file.functions.holds(statement)
        site = (first_line(statement), last_line(statement), type_only.holds(statement), deferred)
        in_module_scope = not deferred and not classes.holds(statement)
        for specifier, taken in named:
            names = []
            for name, local, repeats_name in taken:
                imported = ImportedName(name)
                if in_module_scope and "." not in local:
                    imported.offered_as = (local,)
                    imported.re_exported = repeats_name or local in listed
                names.append(imported)
                bindings.append(Binding(local, statement, imported))
            if specifier and names:
                imports.append(Import(specifier, *site, names))
    count_uses(file, bindings)
    return imports


def named_modules(file: ParsedFile) -> NamedModules:
    return {statement: _modules_of(file, statement) for statement in in_source_order(file.captures["import"])}


def _modules_of(file: ParsedFile, statement: Node) -> list[tuple[str, _Taken]]:
    written = [_name_and_alias(file, node) for node in statement.children_by_field_name("name")]
    if statement.type == "import_statement":
        return [(module, [(WHOLE_MODULE, alias or module, alias == module)]) for module, alias in written]
    is_future = statement.type == "future_import_statement"
    module = "__future__" if is_future else _dotted(file, statement.child_by_field_name("module_name"))
    return [(module, [(name, alias or name, alias == name) for name, alias in written or [(WILDCARD, "")] if name])]


def _name_and_alias(file: ParsedFile, node: Node) -> tuple[str, str]:
    if node.type == "aliased_import":
        return _dotted(file, node.child_by_field_name("name")), file.field_text(node, "alias")
    return _dotted(file, node), ""


def _dotted(file: ParsedFile, node: Node | None) -> str:
    return "".join(file.text(node).replace("\\", "").split())


def _type_checking_blocks(file: ParsedFile) -> Iterator[Node]:
    if (last := file.source.rfind(b"TYPE_CHECKING")) < 0:
        return
    for branch in (*file.captures["if"], *file.captures["else_if"]):
        if branch.start_byte > last:
            continue
        guard = _TYPE_CHECKING.fullmatch(file.field_text(branch, "condition"))
        if guard is None:
            continue
        negated, narrowed = guard.groups()
        if not negated:
            yield from branch.children_by_field_name("consequence")
        elif not narrowed:
            yield from branch.children_by_field_name("alternative")
