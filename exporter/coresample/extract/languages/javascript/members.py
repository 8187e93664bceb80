"""Finds which members are read from a module that is imported as a whole."""

import re

from tree_sitter import Node

from coresample.extract.languages.javascript.expressions import holder_of, key_text
from coresample.extract.languages.syntax import ParsedFile, first_part, parts
from coresample.extract.languages.uses import Binding

ANY_MEMBER = ""

_SPIED_ON = re.compile(rb"""(?:spyOn|stub|spy)\(\s*([\w$]+),\s*["']([\w$]+)["']""")
_LONGEST_CALLBACK = 5000


def spied_members(file: ParsedFile) -> dict[str, list[str]]:
    """Return the member in each call such as `spyOn(module, "save")`, by the module's name."""
    found: dict[str, list[str]] = {}
    for name, member in _SPIED_ON.findall(file.source) if b"spy" in file.source or b"stub(" in file.source else ():
        found.setdefault(name.decode(), []).append(member.decode())
    return found


def members_of_binding(binding: Binding, spied: dict[str, list[str]]) -> set[str]:
    uses, named = binding.imported.uses, spied.get(binding.local, [])
    members = {path.partition(".")[0] for path in uses}
    return (members - {ANY_MEMBER}).union(named) if uses.get(ANY_MEMBER) == len(named) else members


def members_in_callback(file: ParsedFile, call: Node) -> set[str]:
    """Read `import("a").then(({ b }) => …)` and `import("a").then((a) => a.b)`. Any other use may take any member."""
    then = holder_of(call)
    is_then = then.type == "member_expression" and file.field_text(then, "property") == "then"
    callback = first_part(holder_of(then).child_by_field_name("arguments")) if is_then else None
    if callback is None or callback.type != "arrow_function":
        return {ANY_MEMBER}
    parameter = callback.child_by_field_name("parameter") or first_part(callback.child_by_field_name("parameters"))
    parameter = parameter and (parameter.child_by_field_name("pattern") or parameter)
    if parameter is not None and parameter.type == "object_pattern":
        keys = (each.child_by_field_name("key") or each for each in parts(parameter))
        return {key_text(file, key) for key in keys}
    body = callback.child_by_field_name("body")
    if parameter is None or parameter.type != "identifier" or body is None:
        return {ANY_MEMBER}
    if body.end_byte - body.start_byte > _LONGEST_CALLBACK:
        return {ANY_MEMBER}
    return set(re.findall(rf"(?<![\w$]){re.escape(file.text(parameter))}(?![\w$])(?:\.([\w$]+))?", file.text(body)))
