"""Judges what became of one declaration. A change that no rule knows to be harmless may break a caller."""

from collections.abc import Iterator
from typing import NamedTuple

from query_core.compatibility.parameters import parameter_reasons, type_reasons
from query_core.compatibility.reasons import Reason, breaks, code, compatible, from_to, may_break
from query_core.compatibility.signatures import Signature, function_signature, type_signature, value_signature
from query_core.compatibility.surface import HIDDEN, Declaration
from query_core.compatibility.tokens import Tokens, split, text_of

JUDGED_LANGUAGES = ("python", "javascript", "go", "java", "rust")

_CATEGORIES = {
    **dict.fromkeys(("function", "constructor"), "function"),
    **dict.fromkeys(("variable", "variant"), "value"),
    **dict.fromkeys(("class", "interface", "record", "enum", "type_alias", "namespace"), "type"),
}
_NAMED_SPECIAL_METHODS = ("__init__", "__new__", "__call__")
# For each trait or modifier: the reason if it was gained, and the reason if it was lost.
_WORDS: dict[str, tuple[Reason | None, Reason | None]] = {
    "abstract": (breaks("It is now abstract."), compatible("It is no longer abstract.")),
    "static": (may_break("It is now static."), breaks("It is no longer static.")),
    "protected": (breaks("It is now protected."), compatible("It is no longer protected.")),
    "final": (breaks("It is now final."), compatible("It is no longer final.")),
    "readonly": (breaks("It is now read-only."), compatible("It is no longer read-only.")),
    "unsafe": (breaks("It is now unsafe."), compatible("It is no longer unsafe.")),
    "async": (breaks("It is now async, so callers must await it.", every_call=True), breaks("It is no longer async.")),
    "*": (breaks("It is now a generator."), may_break("It is no longer a generator.")),
    "?": (may_break("It is now optional, so it may be missing."), may_break("It is no longer optional.")),
    "context": (may_break("It is now a context manager."), may_break("It may no longer be a context manager.")),
    "sealed": (breaks("Other code can no longer extend it, build it or list all its parts."), None),
}


class Context(NamedTuple):
    is_typed: bool
    """Whether a compiler checks the calls, which it does not in JavaScript."""
    is_closed: bool = False
    """Whether no other code can extend the declaration's type."""


def category(declaration: Declaration) -> str:
    if "property" in declaration.traits:
        return "value"
    return "module" if declaration.module else _CATEGORIES.get(declaration.kind, declaration.kind)


def judge(old: Declaration, new: Declaration, context: Context) -> list[Reason]:
    """Return the reasons for which a caller may care. There are none if only the layout or a private detail differs."""
    kind = category(old)
    if kind != category(new):
        return list(_other_kind(old, new))
    if (old.header, old.traits, old.kind) == (new.header, new.traits, new.kind) or "handler" in old.traits & new.traits:
        return []
    if old.header != new.header and (old.header.endswith(HIDDEN) or new.header.endswith(HIDDEN)):
        return [may_break("Its declaration changed, and is too long for us to tell how.")]
    rules = {"function": _function, "value": _value, "type": _type}.get(kind)
    reasons = list(dict.fromkeys(rules(old, new, context))) if rules else []
    if old.language in JUDGED_LANGUAGES:
        return reasons
    return [may_break(reason.text) if reason.impact == "breaking" else reason for reason in reasons]


def _other_kind(old: Declaration, new: Declaration) -> Iterator[Reason]:
    if old.kind in ("alias", "dynamic") and not old.module:
        return
    if new.kind == "dynamic":
        yield may_break("Only the module's `__getattr__` provides it now, as is usual for a deprecated name.")
    elif new.kind == "alias":
        yield may_break("It is now imported from code that we cannot see, so we do not know if it is the same.")
    else:
        is_sure = {category(old), category(new)} == {"function", "value"} and "property" in old.traits | new.traits
        text = f"It was {_with_article(old)}, and is now {_with_article(new)}."
        yield breaks(text) if is_sure else may_break(text)


def kind_name(declaration: Declaration) -> str:
    """Return what a programmer would call the declaration."""
    is_member, kind = "." in declaration.name, declaration.kind
    if "property" in declaration.traits:
        return "property"
    if kind in ("function", "variable") and is_member:
        return "method" if kind == "function" else "attribute" if declaration.language == "python" else "field"
    if kind == "record" and declaration.language != "java":
        return "struct"
    return (
        "module" if declaration.module else {"type_alias": "type", "alias": "name", "dynamic": "name"}.get(kind, kind)
    )


def _with_article(declaration: Declaration) -> str:
    name = kind_name(declaration)
    return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


def _words(old: frozenset[str], new: frozenset[str], ignored: set[str]) -> Iterator[Reason]:
    for word in sorted((old ^ new).intersection(_WORDS) - ignored):
        if reason := _WORDS[word][word in old]:
            yield reason


def _function(old: Declaration, new: Declaration, context: Context) -> Iterator[Reason]:
    before, after, language = function_signature(old), function_signature(new), old.language
    if not (old.header and new.header):
        before = after = Signature()
    name = old.own_name
    if language == "python" and name.startswith("__") and name not in _NAMED_SPECIAL_METHODS:
        before, after = _by_position(before), _by_position(after)
    ignored = {"final"} if context.is_closed or "static" in new.traits else set()
    if language == "python" and "static" in new.traits:
        ignored.add("static")
    if language == "javascript":
        ignored |= {"async"} if before.type[:1] == ("Promise",) and after.type else set()
        ignored |= {"abstract"} if "?" in before.modifiers ^ after.modifiers else set()
    yield from _words(before.modifiers | old.traits, after.modifiers | new.traits, ignored)
    if language == "rust" and "const" in before.modifiers - after.modifiers:
        yield breaks("It is no longer `const`.")
    reasons = parameter_reasons(before.parameters, after.parameters, language, lax=not context.is_typed)
    reasons += [*_receiver(before.receiver, after.receiver, language), *_result(before.type, after.type, language)]
    if reasons and "abstract" in old.traits and language in ("go", "java", "rust") and not context.is_closed:
        reasons.append(breaks("Code that implements it must change too."))
    yield from reasons
    yield from _generics(before.generics, after.generics, language)
    if set(split(before.rest, ",", "throws")) != set(split(after.rest, ",", "throws")):
        what = {"java": "The exceptions that it throws", "rust": "Its `where` clause"}.get(language, "Its declaration")
        yield may_break(f"{what} changed{from_to(before.rest, after.rest)}.")


def _by_position(signature: Signature) -> Signature:
    """Python calls a special method itself, and names no argument."""
    parameters = (each._replace(kind="positional") if each.kind == "either" else each for each in signature.parameters)
    return signature._replace(parameters=tuple(parameters))


def _receiver(old: Tokens, new: Tokens, language: str) -> Iterator[Reason]:
    if old == new:
        return
    if language == "go":
        text = f"Its receiver is now a {'pointer, so values no longer have the method' if new else 'value'}."
        yield may_break(text) if new else compatible(text)
    elif not (old and new):
        yield breaks(f"It {'now takes' if new else 'no longer takes'} `self`.", every_call=True)
    else:
        is_stricter = old == ("&", "self") and new == ("&", "mut", "self")
        yield (breaks if is_stricter else may_break)(f"Its receiver changed{from_to(old, new)}.")


def _result(old: Tokens, new: Tokens, language: str) -> Iterator[Reason]:
    counts = len(split(old, ",")), len(split(new, ","))
    if language == "go" and counts[0] and counts[0] != counts[1]:
        yield breaks(f"The number of its results changed from {counts[0]} to {counts[1]}.")
    elif language in ("go", "rust") and bool(old) != bool(new):
        yield may_break(f"It now returns {code(text_of(new))}.") if new else breaks("It no longer returns a value.")
    else:
        yield from type_reasons("return type", old, new, language, accepts=False)


def _generics(old: Tokens, new: Tokens, language: str) -> Iterator[Reason]:
    before, after = split(old, ","), split(new, ",")
    if before != after:
        is_optional = after[: len(before)] == before and all("=" in each for each in after[len(before) :])
        changed = may_break(f"Its type parameters changed{from_to(old, new)}.", minor=language == "python")
        yield compatible("It has a new type parameter with a default.") if is_optional else changed


def _value(old: Declaration, new: Declaration, _: Context) -> Iterator[Reason]:
    before, after, language = value_signature(old), value_signature(new), old.language
    if not (old.header and new.header):
        before = after = Signature()
    had, has = _value_words(old, before), _value_words(new, after)
    yield from _words(had, has, {"abstract"} if "?" in had ^ has else set())
    # A value whose type is not written down has that of its initializer, which we do not read.
    if old.kind == "variant" and before.type != after.type:
        yield (breaks if not (before.type and after.type) else may_break)("The data that it holds changed.")
    elif before.type and after.type:
        yield from type_reasons("type", before.type, after.type, language, accepts=None)


def _value_words(declaration: Declaration, signature: Signature) -> frozenset[str]:
    words = signature.modifiers | declaration.traits
    if "property" in words and "settable" not in words:
        words |= {"readonly"}
    return words if declaration.language in ("java", "javascript") else words - {"static"}


def _type(old: Declaration, new: Declaration, context: Context) -> Iterator[Reason]:
    before, after, language = type_signature(old), type_signature(new), old.language
    if old.kind != new.kind:
        yield may_break(f"It was {_with_article(old)}, and is now {_with_article(new)}.")
        return
    if not (old.header and new.header):
        before = after = Signature()
    ignored = {"final", "abstract"} if "sealed" in old.traits else set()
    # A Java class that lost its constructors is reported through them.
    ignored |= {"sealed"} if language == "java" and "sealed" not in after.modifiers else set()
    yield from _words(before.modifiers | old.traits, after.modifiers | new.traits, ignored)
    yield from _generics(before.generics, after.generics, language)
    yield from parameter_reasons(before.parameters, after.parameters, language, lax=not context.is_typed)
    if before.type != after.type:
        yield _alias_reason(before.type, after.type, language)
    # The bases themselves are compared by what they lead to. Only their type arguments are read here.
    bases, kept = (
        split(each.rest, ",", "extends", "implements", ":", "&", "=", "+", "where") for each in (before, after)
    )
    if changed := [base for base in bases if base not in kept and any(each[0] == base[0] for each in kept)]:
        yield may_break(f"The type arguments or bounds of {code(text_of(changed[0][:1]))} changed.")
    elif language == "rust" and any(base not in bases for base in kept):
        yield may_break("It has new bounds.")


def _alias_reason(old: Tokens, new: Tokens, language: str) -> Reason:
    had, has = split(old, "|"), split(new, "|")
    if language == "javascript" and set(had) < set(has) and "=>" not in new:
        return may_break("The union has new members, which breaks only code that must handle them all.", minor=True)
    return may_break(f"The type changed{from_to(old, new)}.")


def judge_addition(new: Declaration, owner: Declaration | None) -> Reason | None:
    """Return the reason for which a new member of an old type can break its users, if there is one."""
    if owner is None or "sealed" in owner.traits:
        return None
    if "abstract" in new.traits and category(new) != "type":
        if new.language == "javascript" and owner.kind == "interface":
            return may_break("It is new and required, which breaks code that builds or implements this type.")
        return breaks("It is new, and code that implements this type must supply it.")
    if new.language == "python" and owner.kind == "interface":
        return may_break("It is new, and classes that follow this protocol must supply it.", minor=True)
    if new.language == "rust" and new.kind == "variant":
        return breaks("The enum is not `non_exhaustive`, so a `match` must handle the new variant.")
    if (
        new.language == "rust"
        and new.kind == "variable"
        and owner.kind == "record"
        and "const" not in new.header.split()
    ):
        return breaks("All fields are public, so code that builds the struct must now set it.")
    return None
