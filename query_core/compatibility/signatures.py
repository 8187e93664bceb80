"""Reads a declaration's header into its modifiers, parameters and types."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from query_core.compatibility.surface import Declaration
from query_core.compatibility.tokens import Tokens, inside, joined, partition, split, text_of, tokens_of, without
from query_core.compatibility.type_forms import go_parameters, normal_type

_MODIFIERS = frozenset(
    {
        *("public", "protected", "private", "pub", "static", "final", "abstract", "default", "override", "readonly"),
        *("async", "const", "unsafe", "mut", "let", "var", "export", "declare", "get", "set", "sealed", "virtual"),
        *("synchronized", "native", "strictfp", "transient", "volatile", "inline", "extern", "open", "accessor"),
    }
)
_PROPERTY_WORDS = frozenset({"public", "protected", "private", "readonly", "override"})


class Parameter(NamedTuple):
    name: str
    kind: Literal["positional", "either", "keyword", "rest", "keywords"]
    type: Tokens = ()
    default: Tokens = ()
    optional: bool = False


class Signature(NamedTuple):
    modifiers: frozenset[str] = frozenset()
    parameters: tuple[Parameter, ...] = ()
    type: Tokens = ()
    """What a function returns or a variable holds."""
    generics: Tokens = ()
    receiver: Tokens = ()
    rest: Tokens = ()
    """Whatever else the header says, such as `throws` or `where`."""


def function_signature(declaration: Declaration) -> Signature:
    language = declaration.language
    tokens = _without_annotations(tokens_of(declaration.header, language))
    if language == "javascript":
        return _javascript(tokens)
    if language == "go":
        return _go(tokens)
    before, parameters, after = _around_parameters(tokens)
    modifiers = frozenset(token for token in before[:-1] if isinstance(token, str) and token in _MODIFIERS)
    if language == "python":
        is_bound = "." in declaration.name and ("static" not in declaration.traits or "bound" in declaration.traits)
        listed = tuple(_python_parameters(parameters))
        listed = listed[1:] if is_bound and listed and listed[0].kind != "rest" else listed
        return Signature(modifiers, listed, normal_type(after[1:], language), _group(before, "["))
    if language == "rust":
        return _rust(modifiers, before, parameters, after)
    head = without(before[:-1], _MODIFIERS)
    generics = inside(head[0], "<") if head else None
    listed = tuple(_other_parameter(part, language) for part in split(parameters, ",", ";") if part != ("void",))
    return Signature(modifiers, listed, head if generics is None else head[1:], generics or (), rest=after)


def value_signature(declaration: Declaration) -> Signature:
    """Read a variable, a field, a variant or a property."""
    if "property" in declaration.traits:
        return Signature(type=function_signature(declaration).type)
    language = declaration.language
    tokens = _without_annotations(tokens_of(declaration.header, language))
    if language in ("python", "javascript", "rust") and declaration.kind != "variant":
        before, written = partition(partition(tokens, "=")[0], ":")
        modifiers = {token for token in before[:-1] if token in _MODIFIERS} | ({"?"} & set(before))
        written = _without_undefined(written) if "?" in before else written
    else:
        modifiers = {token for token in tokens if token in _MODIFIERS}
        written = without(tokens, _MODIFIERS | {declaration.own_name})
    return Signature(frozenset(map(str, modifiers)), type=normal_type(written, language))


def type_signature(declaration: Declaration) -> Signature:
    """Read a class or another type. `type` is what an alias stands for, and `rest` lists the bases."""
    language = declaration.language
    tokens = _without_annotations(tokens_of(declaration.header, language))
    own = declaration.own_name
    before, after = partition(tokens, own) if own in tokens else ((), partition(tokens, "class")[1])
    modifiers = frozenset(token for token in before if isinstance(token, str) and token in _MODIFIERS)
    has_generics = bool(after) and (language != "go" or len(_group(after[:1], "[")) > 1)
    generics = inside(after[0], "[" if language in ("go", "python") else "<") if has_generics else None
    after = after if generics is None else after[1:]
    generics = normal_type(generics or (), "" if language == "python" else language)
    if declaration.kind == "type_alias":
        return Signature(modifiers, type=normal_type(after[after[:1] == ("=",) :], language), generics=generics)
    if language == "java" and after and (components := inside(after[0], "(")) is not None:
        listed = tuple(_other_parameter(part, language) for part in split(components, ","))
        return Signature(modifiers, listed, generics=generics, rest=after[1:])
    return Signature(modifiers, generics=generics, rest=() if language in ("python", "go") else after)


def _without_annotations(tokens: Tokens) -> Tokens:
    if "@" not in tokens:
        return tokens
    start = tokens.index("@")
    end = start + 2
    while tokens[end : end + 1] == (".",):
        end += 2
    end += end < len(tokens) and inside(tokens[end], "(") is not None
    return (*tokens[:start], *_without_annotations(tokens[end:])) if tokens.count("@") < 50 else tokens


def _around_parameters(tokens: Tokens) -> tuple[Tokens, Tokens, Tokens]:
    for index, token in enumerate(tokens):
        if (parameters := inside(token, "(")) is not None and tokens[index - 1 : index] != ("pub",):
            return tokens[:index], parameters, tokens[index + 1 :]
    return tokens, (), ()


def _group(tokens: Tokens, opener: str) -> Tokens:
    return (inside(tokens[-1], opener) if tokens else None) or ()


def _positional(name: str, written: Tokens) -> Parameter:
    is_rest = "..." in written
    return Parameter(name, "rest" if is_rest else "positional", without(written, frozenset({"..."})), optional=is_rest)


def _python_parameters(tokens: Tokens) -> Iterator[Parameter]:
    parts = _joined_lambdas(split(tokens, ","))
    kind: Literal["positional", "either", "keyword"] = "positional" if ("/",) in parts else "either"
    for part in parts:
        declared, default = partition(part, "=")
        name, annotation = partition(declared, ":")
        own, written = text_of(name[-1:]), normal_type(annotation, "python")
        if part[0] in ("*", "**"):
            kind = "keyword"
            if part[1:]:
                yield Parameter(own, "rest" if part[0] == "*" else "keywords", written, optional=True)
        elif part[0] == "/":
            kind = "either"
        else:
            # `x: int = None` is the old way to write `x: int | None = None`.
            written = normal_type((*written, "|", "None"), "python") if written and default == ("None",) else written
            is_private = kind == "either" and own.startswith("__") and not own.endswith("__")
            yield Parameter(own, "positional" if is_private else kind, written, default, bool(default))


def _joined_lambdas(parts: list[Tokens]) -> list[Tokens]:
    """Undo the split of a default value such as `lambda a, b: a`."""
    found: list[Tokens] = []
    for part in parts:
        if found and "lambda" in found[-1] and ":" not in partition(found[-1], "lambda")[1]:
            found[-1] = (*found[-1], ",", *part)
        else:
            found.append(part)
    return found


def _javascript(tokens: Tokens) -> Signature:
    holder, value = partition(tokens, "=")
    before, parameters, after = _around_parameters(value or holder)
    if not parameters and before[-1:] == ("=>",):
        parameters = before[-2:-1]
    words = (*holder[:-1], *before) if value else before[:-1] if ":" not in before else before
    modifiers = {str(token) for token in words if token in _MODIFIERS - {"const"}} | ({"?", "*"} & set(before))
    returned = after[1:-1] if after[-1:] == ("=>",) else after[1:]
    listed = tuple(_javascript_parameter(part) for part in split(parameters, ",") if part[0] != "this")
    declared = normal_type(partition(holder, ":")[1], "javascript") if value else ()
    generics = normal_type(_group(before, "<"), "javascript")
    return Signature(frozenset(modifiers), listed, normal_type(returned, "javascript"), generics, rest=declared)


def _javascript_parameter(tokens: Tokens) -> Parameter:
    declared, default = partition(_without_annotations(tokens), "=")
    name, written = partition(declared, ":")
    optional, is_rest = bool(default) or "?" in name, "..." in name
    own = text_of(without(name, _PROPERTY_WORDS | {"?", "..."}) or name)
    written = normal_type(_without_undefined(written) if optional else written, "javascript")
    return Parameter(own, "rest" if is_rest else "positional", written, default, optional or is_rest)


def _without_undefined(written: Tokens) -> Tokens:
    return written[:-2] if written[-2:] == ("|", "undefined") else written


def _go(tokens: Tokens) -> Signature:
    receiver = _group(tokens[:2], "(") if tokens[:1] == ("func",) else ()
    before, parameters, after = _around_parameters(tokens[2:] if receiver else tokens)
    results = inside(after[0], "(") if len(after) == 1 else None
    types = [normal_type(after, "go")] if results is None else [each for _, each in go_parameters(results)]
    return Signature(
        parameters=tuple(_positional(name, each) for name, each in go_parameters(parameters)),
        type=joined(types, ","),
        generics=normal_type(_group(before, "["), "go"),
        receiver=("*",) * ("*" in receiver),
    )


def _rust(modifiers: frozenset[str], before: Tokens, parameters: Tokens, after: Tokens) -> Signature:
    parts = split(parameters, ",")
    receiver: Tokens = ()
    if parts and "self" in partition(parts[0], ":")[0]:
        written = parts.pop(0)
        receiver = written[written[0] == "mut" :]
    named = (partition(part, ":") for part in parts)
    listed = tuple(_positional(text_of(name[-1:]), normal_type(written, "rust")) for name, written in named)
    returned, bounds = partition(after, "where")
    returned = () if returned[1:] == (("(",),) else normal_type(returned[1:], "rust")
    return Signature(modifiers, listed, returned, _group(before, "<"), receiver, joined(split(bounds, ","), ","))


def _other_parameter(tokens: Tokens, language: str) -> Parameter:
    """Read a parameter of Java, or of a language for which we know no more than that `=` starts a default value."""
    declared, default = partition(without(_without_annotations(tokens), frozenset({"final"})), "=")
    if language == "java":
        return _positional(text_of(declared[-1:]), declared[:-1])
    is_optional = "=" in tokens or (language == "ruby" and (tokens[0] in ("*", "**", "&") or ":" in tokens[:-1]))
    return Parameter(text_of(declared), "positional", declared, default, is_optional)
