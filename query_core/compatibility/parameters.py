"""Judges a changed list of parameters.

Parameters are paired by name, and the rest by position. Only Python's callers may name a parameter, so only there does
a new name break them. For example, from `f(a, b=1)` to `f(ctx, a, c=1)`, `a` has moved, `b` is gone, and `ctx` and `c`
are new.
"""

from collections.abc import Iterator, Sequence

from query_core.compatibility.reasons import Reason, breaks, code, compatible, from_to, listed, may_break, worst
from query_core.compatibility.signatures import Parameter
from query_core.compatibility.tokens import Tokens
from query_core.compatibility.type_forms import widens

_BY_POSITION = ("positional", "either")
_VARIADIC = ("rest", "keywords")


def parameter_reasons(old: Sequence[Parameter], new: Sequence[Parameter], language: str, *, lax: bool) -> list[Reason]:
    """With `lax`, a call may pass too few or too many arguments, as in JavaScript without types."""
    pairs = _pairs(old, new)
    reasons = [reason for index in range(len(old)) if index not in pairs for reason in _removed(old[index], new, lax)]
    added = [index for index in range(len(new)) if index not in pairs.values()]
    reasons += _added([new[index] for index in added], language, lax)
    moved = [(old[index], new[other]) for index, other in sorted(pairs.items()) if index != other]
    names = [before.name for before, after in moved if before.kind in _BY_POSITION and after.kind in _BY_POSITION]
    if worst(reasons) != "breaking" and names:
        reasons.append(breaks(f"{listed(names)} moved to another position."))
    elif worst(reasons) != "breaking" and any(before.kind == "rest" for before, _ in moved):
        reasons.append(may_break("Its variadic parameter now starts at another position."))
    for index, other in sorted(pairs.items()):
        reasons += _changed(old[index], new[other], language, lax)
    return reasons


def _pairs(old: Sequence[Parameter], new: Sequence[Parameter]) -> dict[int, int]:
    def key(parameter: Parameter) -> str:
        return parameter.kind if parameter.kind in _VARIADIC else parameter.name

    if _is_only_renamed(old, new):
        return {index: index for index in range(len(old))}
    places = {key(each): index for index, each in enumerate(new) if key(each) not in ("", "_")}
    pairs = {index: places.pop(key(each)) for index, each in enumerate(old) if key(each) in places}
    for index, (before, after) in enumerate(zip(old, new, strict=False)):
        is_free = index not in pairs and index not in pairs.values()
        if is_free and before.kind in _BY_POSITION and after.kind in _BY_POSITION:
            pairs[index] = index
    return pairs


def _is_only_renamed(old: Sequence[Parameter], new: Sequence[Parameter]) -> bool:
    """Return whether typed, positional parameters have new names. The same names in a new order are a real change."""
    shapes = [[(each.kind, each.type) for each in side] for side in (old, new)]
    is_typed = all(each.type and each.kind == "positional" for each in old)
    return is_typed and shapes[0] == shapes[1] and {each.name for each in old} != {each.name for each in new}


def _label(parameter: Parameter) -> str:
    return parameter.name if len(parameter.name) < 40 and parameter.name else "…"


def _removed(parameter: Parameter, new: Sequence[Parameter], lax: bool) -> Iterator[Reason]:
    kinds = {each.kind for each in new}
    needed = {"positional": {"rest"}, "either": {"rest", "keywords"}, "keyword": {"keywords"}}.get(parameter.kind)
    text = f"The parameter {code(_label(parameter))} was removed"
    if needed and needed <= kinds:
        yield may_break(f"{text}, though a variadic parameter may still take it.")
    else:
        ignored = may_break(f"{text}, so its argument is now ignored.")
        yield ignored if lax else breaks(f"{text}.", every_call=not parameter.optional)


def _added(parameters: list[Parameter], language: str, lax: bool) -> Iterator[Reason]:
    def sentence(word: str, names: list[str]) -> str:
        return f"It has {'new' if names[1:] else 'a new'} {word} parameter{'s' * bool(names[1:])} {listed(names)}"

    if required := [_label(each) for each in parameters if not each.optional]:
        text = sentence("required", required)
        undefined = may_break(f"{text}, which old calls leave undefined.")
        yield undefined if lax else breaks(f"{text}.", every_call=True)
    if optional := [_label(each) for each in parameters if each.optional]:
        if language in ("go", "java"):
            yield may_break(f"{sentence('variadic', optional)}. Calls still compile, but its type is another.")
        else:
            yield compatible(f"{sentence('optional', optional)}.")


def _changed(old: Parameter, new: Parameter, language: str, lax: bool) -> Iterator[Reason]:
    name = code(_label(new))
    if old.name != new.name and old.kind == "either":
        yield breaks(f"The parameter {code(old.name)} was renamed to {name}, which breaks calls that name it.")
    elif old.name != new.name and lax and old.name[:1] in "{[":
        yield may_break("It reads other properties of its argument.")
    elif old.kind != new.kind and old.kind != "either" and new.kind == "either":
        yield compatible(f"{name} can now be passed both by position and by name.")
    elif old.kind != new.kind:
        yield breaks(f"{name} can now be passed only by {'name' if new.kind == 'keyword' else 'position'}.")
    if old.optional and not new.optional:
        yield may_break(f"{name} no longer has a default value.") if lax else breaks(f"{name} is now required.")
    elif new.optional and not old.optional:
        yield compatible(f"{name} is now optional.")
    elif old.default != new.default:
        yield may_break(f"The default value of {name} changed{from_to(old.default, new.default)}.")
    yield from type_reasons(f"type of {name}", old.type, new.type, language, accepts=True)


def type_reasons(what: str, old: Tokens, new: Tokens, language: str, *, accepts: bool | None) -> Iterator[Reason]:
    """`accepts` says whether callers supply the value or receive it. It is None if they may do both."""
    if old == new:
        return
    if language == "python" and not (old and new):
        yield compatible(f"The {what} is {'now' if new else 'no longer'} annotated.")
    elif not (old and new) and language == "javascript":
        when = "now" if new else "no longer"
        yield may_break(f"The {what} is {when} declared, and may differ from the inferred one.", minor=True)
    elif accepts and widens(old, new, language):
        yield compatible(f"The {what} grew wider{from_to(old, new)}.")
    elif accepts is False and widens(new, old, language) and "{" not in repr(old):
        yield compatible(f"The {what} grew narrower{from_to(old, new)}.")
    else:
        yield may_break(f"The {what} changed{from_to(old, new)}.", minor=language == "python")
