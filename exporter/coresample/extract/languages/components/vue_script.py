"""Finds the names that a Vue component's scripts give its template, other than those that they declare."""

import re
from collections.abc import Iterator

from coresample.extract.languages.components.component import OPTIONS, Code
from coresample.extract.languages.components.tokens import Span, Tokens

_OPTIONS = re.compile(
    r"\b(?:export\s+default\s*+(?:[\w$.]++\s*+\(\s*+)?|(?:defineComponent|Vue\.extend|@Component|@Options)\(\s*+)(?=\{)"
)
_CLASS = re.compile(r"\bexport\s+default\s+class\s+([\w$]++)[^{]{0,500}+(?=\{)")
_PROPS = re.compile(r"\bdefineProps\s*+(?:[<(]\s*+(?=[{\[])|<\s*+([\w$]++))")
_WORD = re.compile(r"(?<![\w$])(?!\d)[\w$]++")
_THIS_MEMBER = re.compile(r"\bthis\.([\w$]++)")
_AFTER_KEY = frozenset({":", "?", "!", "(", "<", "=", ",", ";", "}", "]"})
_MODIFIERS = frozenset({"async", "get", "set", "*", "readonly", "public", "private", "protected"})
_KEYWORDS = """
    await break case catch class const continue debugger default delete do else enum export extends false finally for
    function if import in instanceof let new null return static super switch this throw true try typeof undefined var
    void while with yield
"""
_RESERVED = frozenset(_KEYWORDS.split())

Members = dict[str, Span]
"""The rest of each member after its key, by that key."""


def is_variable_name(name: str) -> bool:
    return _WORD.fullmatch(name) is not None and name not in _RESERVED


def words_in(text: str, span: Span) -> set[str]:
    return set(_WORD.findall(text, *span)) - _RESERVED


def declared_props(text: str, script: Span) -> list[str]:
    """Return the names in `defineProps`, if this script spells them out."""
    found = _PROPS.search(text, *script)
    if found and found[1]:
        named = rf"\b(?:interface|type)\s+{re.escape(found[1])}\b[^{{;]{{0,500}}+(?=\{{)"
        found = re.compile(named).search(text, *script)
    members = _members(text, Span(found.end(), script.end), by_line=True) if found else {}
    return list(filter(is_variable_name, members))


class Options:
    """The object or class that a script exports in the style of the Options API."""

    def __init__(self, text: str, script: Span) -> None:
        self._text, self._script = text, script
        found = _OPTIONS.search(text, *script)
        self._start = found.end() if found else None
        self._statement = found.start() if found and found[0].startswith("export") else script.start
        """A position before the object at which a statement may start."""
        self._groups = _members(text, Span(found.end(), script.end)) if found else {}

    def write_script(self, code: Code) -> None:
        """Write the script with a variable for the object, and with its methods where `this` finds them."""
        start, end = self._script
        if self._start is None:
            code.write(start, self._script)
            return
        code.write(start, Span(start, self._statement), f";var {OPTIONS};", Span(self._statement, self._start))
        code.write(self._start, f" {OPTIONS} = ", Span(self._start, end), ";")
        holders = [OPTIONS, *(f"{OPTIONS}.{group}" for group in ("computed", "watch") if group in self._groups)]
        for name in sorted(self._group("methods").keys() & _THIS_MEMBER.findall(self._text, start, end)):
            code.write(end, *(f"{holder}.{name} = " for holder in holders), f"{OPTIONS}.methods.{name};")

    def components(self) -> dict[str, str]:
        """Return the variable that holds each registered component, by the name that it is registered under."""
        values = {
            key: self._text[slice(*rest)].strip(": \t\n") or key for key, rest in self._group("components").items()
        }
        return {key: value for key, value in values.items() if is_variable_name(value)}

    def declarations(self, used: set[str]) -> Iterator[str]:
        """Yield statements that declare the members that the template uses."""
        sources = dict.fromkeys((*self._group("props"), *self._group("inject"), *self._returned("data")), "{}")
        for group in ("filters", "computed", "methods"):
            sources |= dict.fromkeys(self._group(group), f"{OPTIONS}.{group}")
        sources |= dict.fromkeys(self._returned("setup"), f"{OPTIONS}.setup()")
        if found := _CLASS.search(self._text, *self._script):
            members = _members(self._text, Span(found.end(), self._script.end), by_line=True)
            sources |= dict.fromkeys(members, f"{found[1]}.prototype")
        for source in dict.fromkeys(sources.values()):
            if names := [name for name in sources if sources[name] == source and name in used]:
                yield f"let {{ {', '.join(names)} }} = {source};"

    def _group(self, name: str) -> Members:
        start, end = self._groups.get(name, (0, 0))
        opening = re.compile(r"\s*+:\s*+(?=[{\[])").match(self._text, start, end)
        return _members(self._text, Span(opening.end(), end)) if opening else {}

    def _returned(self, name: str) -> Members:
        """Return the members of the object that a function in the options returns."""
        start, end = self._groups.get(name, (0, 0))
        tokens, before = Tokens(self._text, start, end), ("", "")
        for token in tokens:
            if token == "{" and tokens.depth == 1 and (before[1] == "return" or before == ("=>", "(")):
                return _members(self._text, Span(tokens.start, end))
            before = before[1], token
        return {}


def _members(text: str, span: Span, *, by_line: bool = False) -> Members:
    """Read the object, list of strings, type or class body whose bracket opens the span.

    With `by_line`, a line end may separate members too.
    """
    tokens = Tokens(text, span.start + 1, span.end)
    members: Members = {}
    separators = (",", ";", ")") if by_line else (",",)  # A decorator's arguments may come before a member.
    key, latest, may_be_key, previous_end = "", "", True, span.start
    for token in tokens:
        if tokens.depth > 0:
            continue
        if key and token in _AFTER_KEY:
            members[latest := key] = Span(tokens.start, span.end)
        if latest and (token in (",", ";") or tokens.depth < 0):
            members[latest], latest = Span(members[latest].start, tokens.start), ""
        if tokens.depth < 0:
            break
        may_be_key = may_be_key or (by_line and "\n" in text[previous_end : tokens.start])
        key = token.strip("\"'") if may_be_key else ""
        may_be_key = token in separators or (may_be_key and token in _MODIFIERS)
        previous_end = tokens.position
    return members
