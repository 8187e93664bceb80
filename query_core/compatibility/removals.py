"""Says what it means for callers that a name or a member is gone, and why we may be wrong about that."""

from collections.abc import Iterator
from typing import NamedTuple

from query_core.compatibility.judging import category
from query_core.compatibility.reasons import Reason, breaks, code, listed, may_break, worst
from query_core.compatibility.results import ChangeKind
from query_core.compatibility.sides import Sides
from query_core.compatibility.signatures import function_signature
from query_core.compatibility.surface import Declaration, Scope
from query_core.support.ids import shown_path

# Every object has these, so a class that stops declaring one still has it.
_UNIVERSAL = (
    *("__repr__", "__str__", "__eq__", "__ne__", "__hash__", "__new__", "__format__", "__reduce__", "__reduce_ex__"),
    *("__getattribute__", "__setattr__", "__delattr__", "__getstate__", "toString", "equals", "hashCode"),
)
# These bases give a class no method that it would otherwise declare.
_BARE_BASES = (
    *("Exception", "BaseException", "RuntimeError", "ValueError", "TypeError", "KeyError", "Error", "Warning"),
    *("Enum", "IntEnum", "StrEnum", "Flag", "IntFlag", "BaseModel", "Serializable", "Cloneable"),
)
# Macros and metaprogramming declare much in these languages, and we see none of it.
_WITH_UNSEEN_DECLARATIONS = ("ruby", "cpp")


class PublicName(NamedTuple):
    namespace: str
    name: str

    def __str__(self) -> str:
        language, module = self.namespace.partition(":")[0], shown_namespace(self.namespace)
        if language == "javascript":
            return f"{code(self.name)} of {code(module)}"
        return code(self.name if module == "." else f"{module}{'::' if language == 'rust' else '.'}{self.name}")


class Loss(NamedTuple):
    """One way of reaching a declaration that no longer works."""

    name: PublicName | None
    """None for a member."""
    doubt: str
    """A clause that says why it may work after all. It is empty if we know of no such reason."""
    internal: bool
    owner: Declaration | None = None


def shown_namespace(namespace: str) -> str:
    language, _, name = namespace.partition(":")
    return shown_path(name.removeprefix("npm ") if language == "javascript" else name.rpartition("/ ")[2]) or "."


def _reason(text: str, doubt: str) -> Reason:
    return may_break(f"{text}, but {doubt}.") if doubt else breaks(f"{text}.", every_call=True)


def doubt_about_name(old: Declaration, scope: Scope) -> str:
    if scope.is_open:
        return "a wildcard import or a lookup at run time may still supply it"
    return "it may be declared in a way that we do not read" if old.language in _WITH_UNSEEN_DECLARATIONS else ""


def _doubt_about_member(sides: Sides, old: Declaration, scope: Scope, unknown_bases: list[str]) -> str:
    is_special = old.kind == "constructor" or old.own_name.startswith("__")
    bare = () if is_special else set(map(sides.key, _BARE_BASES))
    bases = [name for name in unknown_bases if sides.key(name) not in bare]
    if old.kind == "implementation":
        return "a macro or a blanket implementation may supply it"
    if bases and (old.kind != "constructor" or old.language in ("python", "javascript")):
        named = [name for name in bases if name != "?"]
        return f"it may be inherited from {listed(named) or 'a base'}, which we cannot see into"
    return doubt_about_name(old, scope)


def lost_members(
    sides: Sides, owners: tuple[Declaration, Declaration], scope: Scope, gone: list[Declaration]
) -> tuple[dict[Declaration, str], list[Reason]]:
    """Return the members that were removed, each with its doubt, and what the type itself lost with its bases."""
    before, now, key = sides.base.lineage(owners[0]), sides.head.lineage(owners[1]), sides.key
    kept = {key(each.own_name) for each in now.types} | set(map(key, now.unknown))
    dropped = {
        key(each.name): each
        for each in before.types[1:]
        if key(each.own_name) not in kept and key(sides.code_now(each)[1].rpartition(".")[2]) not in kept
    }
    removed, inherited, reasons, universal = {}, {}, [], set(map(key, _UNIVERSAL if gone else ()))
    for old in gone:
        doubt = _doubt_about_member(sides, old, scope, now.unknown)
        if "implicit" in old.traits and now.unknown and old.language != "java":
            reasons.append(may_break(f"It now has the constructor of {listed(now.unknown)}."))
        elif key(old.own_name) in universal or ("override" in old.traits and (now.unknown or dropped)):
            continue
        elif key(old.name.rpartition(".")[0]) in dropped:
            inherited[old.own_name] = doubt
        else:
            removed[old] = doubt
    if inherited:
        reasons.append(_reason(f"It no longer inherits {listed(inherited)}", min(inherited.values())))
    unknown = [name for name in before.unknown if key(name) not in kept]
    unseen = [name for name in now.unknown if name not in before.unknown]
    return removed, [*reasons, *_lost_bases(owners[0], list(dropped.values()), unknown, unseen)]


def _lost_bases(
    owner: Declaration, dropped: list[Declaration], unknown: list[str], unseen: list[str]
) -> Iterator[Reason]:
    """Where types are compared by their members, a base that we can see into matters only through those."""
    is_nominal = owner.language != "go" and (owner.language, owner.kind) != ("javascript", "interface")
    if bases := [each.own_name for each in dropped if each.public and is_nominal] + unknown:
        doubt = f"{listed(unseen)} may take its place" if unseen else "" if is_nominal else "it may not need to"
        yield _reason(f"It no longer extends {listed(bases)}", doubt)


def lost_overload(sides: Sides, old: Declaration, news: list[Declaration], owner: Declaration | None) -> Reason | None:
    alike = [new for new in news if category(new) == category(old)]
    if "override" in old.traits or any(worst(sides.judge(old, new, owner)) == "compatible" for new in alike):
        return None
    if not alike:
        return breaks("It was removed.", every_call=True)
    count, others = len(function_signature(old).parameters), [function_signature(new).parameters for new in alike]
    is_near = any(len(each) == count or (each and each[-1].kind == "rest") for each in others)
    is_sure = old.language == "java" and old.header and not is_near
    return _reason("This overload was removed", "" if is_sure else "another may take its calls")


def fate(
    old: Declaration, new: Declaration | None, name_now: str, losses: list[Loss], kept: list[PublicName]
) -> tuple[ChangeKind, Reason]:
    """Say what became of a declaration. `kept` are its public names that still work."""
    change, text = _what_happened(old, new, name_now)
    doubt, names = min(loss.doubt for loss in losses), [loss.name for loss in losses if loss.name]
    is_in_place = new and new.public and (new.namespace, new.name) == (old.namespace, old.name)
    if names and (old.kind == "alias" or is_in_place):
        change, text = "removed", f"{names[0]} is no longer exported"
    # Users are meant to import from the shortest path, such as a package and not one of its modules.
    shortest = min((len(name.namespace) for name in names), default=0)
    if shorter := [name for name in kept if len(name.namespace) < shortest]:
        doubt = doubt or f"{shorter[0]} still works, so only code that imports {names[0]} breaks"
    return change, _reason(text, doubt)


def _what_happened(old: Declaration, new: Declaration | None, name_now: str) -> tuple[ChangeKind, str]:
    own = name_now.rpartition(".")[2]
    if "implicit" in old.traits:
        return "removed", "The class now declares a constructor, so it lost the public one that the compiler supplied"
    if not name_now:
        return "removed", "It was removed"
    if new is None or not new.public:
        return "removed", "It is no longer public" + f", and is now named {code(own)}" * (own != old.own_name)
    if new.own_name != old.own_name:
        return "renamed", f"It was renamed to {code(new.name)}"
    if new.name != old.name:
        return "moved", f"It was moved, and is now {code(new.name)}"
    return "moved", f"It was moved to {code(shown_namespace(new.namespace))}"
