"""Finds the file through which a name enters from another package.

Suppose that the crate `facade` has `pub use engine::run`, and `app` has `use facade::run`. A call leads to `engine`,
but `app` depends on `facade`, as its manifest says. So the import leads to the last module of `facade` on its path.
"""

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import Import
from coresample.resolve.declarations.context import Context
from coresample.resolve.declarations.imports import resolve_import
from coresample.resolve.declarations.namespaces import Namespace, Unit
from coresample.resolve.declarations.resolutions import AS_TYPE, AS_VALUE

_MAX_IMPORTS_FOLLOWED = 16


def named_file(context: Context, unit: Unit, expression: int, through: Import | None = None) -> str:
    """Return the file of the last module that a path names in the package in which it starts, or the empty string.

    A path that starts with an imported name starts where that import does. `through` is that import, if it is known.
    """
    for _ in range(_MAX_IMPORTS_FOLLOWED):
        prefixes = _prefixes(unit, expression)
        if through is None and prefixes:
            through = context.resolve(unit, prefixes[0], AS_TYPE).through
            through = through or context.resolve(unit, prefixes[0], AS_VALUE).through
        if through is None or not through.path or through.path == expression:
            break
        expression, through = through.path, None
    else:
        return ""
    modules = [context.resolve(unit, each, AS_TYPE).namespace for each in prefixes]
    if through is not None and not through.path:
        modules.insert(0, resolve_import(context, unit, through, AS_TYPE).namespace)
    files = [file for each in modules if each and (file := _file_of(unit, each))]
    package_of = unit.family.layout.package_of
    return next((file for file in reversed(files) if package_of(file) == package_of(files[0])), "")


def _prefixes(unit: Unit, expression: int) -> list[int]:
    """Return `a`, `a::b` and `a::b::c` for the last of these."""
    found = []
    while expression:
        operation, first, _ = unit.expressions[expression]
        if operation not in (op.GENERIC, op.MACRO):
            found.append(expression)
        expression = first if operation in (op.MEMBER, op.GENERIC, op.MACRO) else op.UNKNOWN
    return found[::-1]


def _file_of(unit: Unit, module: Namespace) -> str:
    if module.is_type:
        return ""
    return next(iter(unit.family.files.get(module) or [entry.unit.path for entry in module.entries]), "")
