"""Brings the spellings of one type to one form, and recognises a type that only grew wider."""

from query_core.compatibility.tokens import Tokens, inside, joined, partition, split, tokens_of

_TYPING_MODULES = ("t", "typing", "typing_extensions", "te", "cabc", "abc", "collections", "builtins")
_PYTHON_NAMES = {name: name.lower() for name in ("List", "Dict", "Set", "FrozenSet", "Tuple", "Type")}
_GO_TYPE_WORDS = ("chan", "func", "map", "struct", "interface")
_ANYTHING = {"python": (("Any",), ("object",)), "javascript": (("any",), ("unknown",))}
_DEEPEST_QUOTING = 3


def normal_type(tokens: Tokens, language: str) -> Tokens:
    if language == "python":
        return _python(tokens, _DEEPEST_QUOTING)
    if language == "javascript":
        return _typescript(tokens)
    return _go(tokens) if language == "go" else tokens


def widens(old: Tokens, new: Tokens, language: str) -> bool:
    """Return whether every value of the old type is certain to be one of the new type."""
    if language not in _ANYTHING or "=>" in (*old, *new) or "extends" in (*old, *new):
        return False
    if new in _ANYTHING[language]:
        return True
    choices = split(new, "|")
    return all(part in choices or any(_gains_options(part, each) for each in choices) for part in split(old, "|"))


def _gains_options(old: Tokens, new: Tokens) -> bool:
    """Return whether both are object types, and the new one only adds optional properties."""
    before, after = (inside(each[0], "{") if len(each) == 1 else None for each in (old, new))
    if before is None or after is None:
        return False
    had, has = set(split(before, ";")), set(split(after, ";"))
    return had <= has and all("?" in partition(member, ":")[0] for member in has - had)


def _union(parts: list[Tokens]) -> Tokens:
    choices = {choice for part in parts for choice in split(part, "|")}
    return joined(sorted(choices, key=lambda part: (part in (("None",), ("undefined",), ("null",)), repr(part))), "|")


def _python(tokens: Tokens, quoting: int) -> Tokens:
    return joined(
        [_union([_python_choice(each, quoting) for each in split(part, "|")]) for part in split(tokens, ",")], ","
    )


def _python_choice(tokens: Tokens, quoting: int) -> Tokens:
    while tokens[1:2] == (".",) and tokens[2:] and tokens[0] in _TYPING_MODULES:
        tokens = tokens[2:]
    first, arguments = tokens[0], inside(tokens[-1], "[")
    if len(tokens) == 1 and isinstance(first, str) and first.startswith('"') and quoting:
        return _python(tokens_of(first[1:-1].replace('\\"', '"'), "python"), quoting - 1)
    if len(tokens) == 1 and (bracketed := inside(first, "(")):
        return _python(bracketed, quoting)
    if arguments is None or first == "Literal":
        return (_PYTHON_NAMES.get(str(first), first), *tokens[1:])
    arguments = _python(arguments, quoting)
    if first in ("Optional", "Union"):
        return _union([*split(arguments, ","), *([("None",)] if first == "Optional" else [])])
    return (*(_PYTHON_NAMES.get(str(token), token) for token in tokens[:-1]), ("[", *arguments))


def _typescript(tokens: Tokens) -> Tokens:
    found: list[str | Tokens] = []
    for token in tokens:
        if isinstance(token, tuple):
            found.append((token[0], *(_members(token[1:]) if token[0] == "{" else _typescript(token[1:]))))
        elif token != "|" or (found and found[-1] not in (":", "=>", ",", "?", "=", "extends")):
            found.append(token)
    is_plain = not {"=>", "extends", ",", ":", "=", "is"}.intersection(found)
    return _union([tuple(found)]) if is_plain else tuple(found)


def _members(tokens: Tokens) -> Tokens:
    """Separate the members of an object type with semicolons, as a line break may have been all that parted them."""
    found: list[str | Tokens] = []
    for index, token in enumerate(tokens):
        starts_member = tokens[index + 1 : index + 2] == (":",) or tokens[index + 1 : index + 3] == ("?", ":")
        if token == "readonly" or (
            starts_member and isinstance(token, str) and token != "?" and found[-1:] not in (["readonly"], ["?"])
        ):
            found.append(";")
        found.append(token)
    return joined([_typescript(member) for member in split(tuple(found), ";", ",")], ";")


def go_parameters(tokens: Tokens) -> list[tuple[str, Tokens]]:
    """Return each parameter's name and type. In `a, b int` both have the type, and in `int, bool` neither a name."""
    parts = split(tokens, ",")
    if not any(len(part) > 1 and _is_go_name(part[0], part[1]) for part in parts):
        return [("", _go(part)) for part in parts]
    found: list[tuple[str, Tokens]] = []
    for part in reversed(parts):
        found.append((str(part[0]), _go(part[1:]) if part[1:] or not found else found[-1][1]))
    return found[::-1]


def _is_go_name(first: "str | Tokens", second: "str | Tokens") -> bool:
    return isinstance(first, str) and first.isidentifier() and first not in _GO_TYPE_WORDS and second != "."


def _go(tokens: Tokens) -> Tokens:
    found: list[str | Tokens] = []
    for token in tokens:
        if token == ("{",) and found[-1:] == ["interface"]:
            found[-1] = "any"
        elif (parameters := inside(token, "(")) is not None:
            found.append(("(", *joined([written for _, written in go_parameters(parameters)], ",")))
        else:
            found.append(token if isinstance(token, str) else (token[0], *_go(token[1:])))
    return tuple(found)
