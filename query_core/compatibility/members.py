"""Lists the members of a type, with those that it inherits and those that its language supplies."""

from dataclasses import replace

from query_core.compatibility.signatures import function_signature
from query_core.compatibility.surface import Declaration, Entry, Scope, Surface

OVERLOADING_LANGUAGES = ("java", "csharp", "kotlin", "swift")
_CONSTRUCTORS = {"python": ("__init__", "def __init__(self)"), "javascript": ("constructor", "constructor()")}


def members_of(surface: Surface, owner: Declaration) -> Scope:
    lineage, rows = surface.lineage(owner), dict[str, list[Declaration]]()
    for each in lineage.types:
        for name, declared in _own_members(surface, each).items():
            if each is owner or declared[0].kind != "constructor" or owner.language in _CONSTRUCTORS:
                rows[name] = _with_inherited(rows.get(name, []), declared)
    if owner.kind == "class" and owner.language in _CONSTRUCTORS and not lineage.unknown:
        name, header = _CONSTRUCTORS[owner.language]
        rows.setdefault(surface.key(name), [_constructor(owner, name, header, "implicit")])
    entries = {name: Entry(each, any(row.public for row in each)) for name, each in rows.items()}
    is_open = surface.key("__getattr__") in rows or owner.kind == "variable"
    return Scope(entries, is_open, {each.namespace for each in lineage.types})


def _with_inherited(nearer: list[Declaration], inherited: list[Declaration]) -> list[Declaration]:
    """A member hides the inherited ones of its name, unless it is an overload or an attribute that a method sets."""
    if not nearer or ("instance" in nearer[0].traits and (inherited[0].public or not nearer[0].public)):
        return inherited
    if nearer[0].language not in OVERLOADING_LANGUAGES or nearer[0].kind != "function":
        return nearer
    # An override of a generic method names other types, so it is recognised by the number of its parameters.
    taken = {_profile(each) for each in nearer}
    counts = {len(_profile(each)) for each in nearer if "override" in each.traits}
    return nearer + [each for each in inherited if _profile(each) not in taken and len(_profile(each)) not in counts]


def _profile(function: Declaration) -> tuple[object, ...]:
    return tuple(parameter.type for parameter in function_signature(function).parameters)


def _own_members(surface: Surface, owner: Declaration) -> dict[str, list[Declaration]]:
    members, types = surface.own_members(owner), surface.lineage(owner).types
    is_model = any({"fields", "named"} <= each.traits for each in types)
    if not ("fields" in owner.traits or is_model) or surface.key("__init__") in members:
        return members
    fields: dict[str, str] = {}
    for each in reversed(types):
        for name, (row, *_) in surface.own_members(each).items() if "fields" in each.traits or is_model else ():
            if "field" in row.traits:
                is_optional = "optional" in row.traits or "partial" in each.traits
                is_named = is_model or "named" in row.traits
                fields[name] = "*" * is_named + row.own_name + "=..." * is_optional
    named = [text[1:] for text in fields.values() if text[0] == "*"]
    parameters = ["self", *(text for text in fields.values() if text[0] != "*"), *(["*", *named] if named else [])]
    constructor = _constructor(owner, "__init__", f"def __init__({', '.join(parameters)})", "fields")
    return members | {surface.key("__init__"): [constructor]}


def _constructor(owner: Declaration, name: str, header: str, trait: str) -> Declaration:
    name, traits = f"{owner.name}.{name}", frozenset({trait})
    return replace(owner, name=name, kind="constructor", public=True, traits=traits, targets=[], header=header)
