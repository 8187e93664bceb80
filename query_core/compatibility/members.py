"""Lists the members of a type, with those that it inherits and those that its language supplies."""

from collections.abc import Set
from functools import cache, partial
from operator import attrgetter

from msgspec.structs import replace

from query_core.compatibility.signatures import function_signature
from query_core.compatibility.surface import Declaration, Scope, Surface, entries_of

OVERLOADING_LANGUAGES = ("java", "csharp", "kotlin", "swift")
_CONSTRUCTORS = {"python": ("__init__", "def __init__(self)"), "javascript": ("constructor", "constructor()")}
_ALWAYS_LISTED = ("__init__", "constructor", "__getattr__")
_PLAIN_KINDS = ("function", "constructor", "variable", "variant")
_OF_A_TYPE = attrgetter("name", "kind", "traits", "language")
_OF_A_MEMBER = attrgetter("name", "kind", "traits", "public", "header")

_Rows = dict[str, list[Declaration]]


class Members:
    """Lists the members of two versions of a type, without those that are certainly the same in both.

    A base class may have hundreds of members and a thousand subclasses, so its two versions are compared only once.
    """

    def __init__(self, base: Surface, head: Surface) -> None:
        self._base, self._head = base, head
        self._own = {surface: cache(partial(_own_members, surface)) for surface in (base, head)}
        self._to_compare = cache(self._names_to_compare)

    def of(self, old: Declaration, new: Declaration) -> tuple[Scope, Scope]:
        before, now = self._base.lineage(old), self._head.lineage(new)
        names = None
        if before.unknown == now.unknown and list(map(_OF_A_TYPE, before.types)) == list(map(_OF_A_TYPE, now.types)):
            names = set(map(self._base.key, _ALWAYS_LISTED)).union(*map(self._to_compare, before.types, now.types))
        return self._scope(self._base, old, names), self._scope(self._head, new, names)

    def _names_to_compare(self, old: Declaration, new: Declaration) -> set[str]:
        before, now = self._own[self._base](old), self._own[self._head](new)
        same = (name for name, rows in before.items() if self._are_same(rows, now.get(name, [])))
        return (before.keys() | now.keys()).difference(same)

    def _are_same(self, olds: list[Declaration], news: list[Declaration]) -> bool:
        if len(olds) != len(news):
            return False
        for old, new in zip(olds, news, strict=True):
            if not old.header or old.kind not in _PLAIN_KINDS or _OF_A_MEMBER(old) != _OF_A_MEMBER(new):
                return False
            if old.namespace.startswith("javascript") and (
                _holds_more(self._base, old) or _holds_more(self._head, new)
            ):
                return False
        return True

    def _scope(self, surface: Surface, owner: Declaration, names: Set[str] | None) -> Scope:
        lineage, rows = surface.lineage(owner), _Rows()
        for each in lineage.types:
            own = self._own[surface](each)
            for name in own if names is None else filter(names.__contains__, own):
                if each is owner or own[name][0].kind != "constructor" or owner.language in _CONSTRUCTORS:
                    rows[name] = _with_inherited(rows.get(name, []), own[name])
        if owner.kind == "class" and owner.language in _CONSTRUCTORS and not lineage.unknown:
            name, header = _CONSTRUCTORS[owner.language]
            rows.setdefault(surface.key(name), [_constructor(owner, name, header, "implicit")])
        is_open = surface.key("__getattr__") in rows or owner.kind == "variable"
        return Scope(entries_of(rows), is_open, {each.namespace for each in lineage.types})


def _holds_more(surface: Surface, member: Declaration) -> bool:
    """In JavaScript, a function or a variable may have members of its own."""
    return bool(member.targets or surface.own_members(member))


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


def _own_members(surface: Surface, owner: Declaration) -> _Rows:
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
