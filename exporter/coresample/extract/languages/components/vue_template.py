"""Turns a Vue template into the statements of a function."""

import re
from collections.abc import Callable

from coresample.extract.languages.components.component import ANY_VALUE, Code
from coresample.extract.languages.components.markup import Attribute, Tag
from coresample.extract.languages.components.tokens import Span, split_at_commas
from coresample.extract.languages.components.vue_script import is_variable_name

_NATIVE_AND_BUILT_IN_TAGS = """
    a abbr address area article aside audio b base bdi bdo big blockquote body br button canvas caption center cite code
    col colgroup data datalist dd del details dfn dialog div dl dt em embed fieldset figcaption figure font footer form
    h1 h2 h3 h4 h5 h6 head header hgroup hr html i iframe img input ins kbd label legend li link main map mark math menu
    meta meter nav noscript object ol optgroup option output p param picture pre progress q rp rt ruby s samp script
    section select small source span strong style sub summary sup table tbody td template textarea tfoot th thead time
    title tr track u ul var video wbr svg animate animateMotion animateTransform circle clipPath defs desc ellipse
    filter foreignObject g image line linearGradient marker mask metadata mpath path pattern polygon polyline
    radialGradient rect set stop switch symbol text textPath tspan use view component slot transition transition-group
    keep-alive teleport suspense Component Transition TransitionGroup KeepAlive Teleport Suspense
"""
_NOT_COMPONENTS = frozenset(_NATIVE_AND_BUILT_IN_TAGS.split())
_SVG_FILTER = re.compile(r"fe[A-Z]")
_DIRECTIVE = re.compile(r"(v-[\w-]++:?|[:.@#])(\[[^\]]*+\]|[^.]*+)")
_SHORTHANDS = {":": "bind", ".": "bind", "@": "on", "#": "slot"}
_WITHOUT_CODE = frozenset({"else", "once", "cloak", "pre"})
_BUILT_IN = frozenset({"bind", "on", "model", "show", "text", "html", "memo"})
_STRUCTURAL = frozenset({"if", "else-if", "for", "slot"})
_LOOP = re.compile(r"(?<=[\s)\]}])(?:in|of)(?=[\s(\[{])")
_PARENTHESISED = re.compile(r"\s*+\((.*)\)\s*+", re.DOTALL)
_BRANCHES = {"v-if": "if", "v-else-if": "else if"}


def camel_case(name: str) -> str:
    return re.sub(r"-(\w)", lambda found: found[1].upper(), name)


def pascal_case(name: str) -> str:
    return name[:1].upper() + camel_case(name[1:])


class TemplateWriter:
    def __init__(self, code: Code, variable_of: Callable[[str], str]) -> None:
        """`variable_of` gives the name in the script of the component with a given tag."""
        self._code, self._text, self._variable_of = code, code.text, variable_of

    def open(self, tag: Tag) -> str:
        """Write what a start tag does, and return the code for the end of its element.

        A condition comes before a loop, as in Vue 3. A slot's variables are seen only by the element's content.
        """
        ending = self._branch(tag) + self._loop(tag.get("v-for"))
        slots = [each for each in tag.attributes if each.name.startswith(("#", "v-slot")) or each.name == "slot-scope"]
        self._render(tag)
        for attribute in tag.attributes:
            if found := _DIRECTIVE.match(attribute.name):
                self._directive(tag, attribute, found)
        for slot in slots:
            if value := self._value(slot):
                self._code.write(slot.start, "{")
                self._declare(split_at_commas(self._text, value))
                ending += "}"
        return ending

    def _value(self, attribute: Attribute | None) -> Span | None:
        return (
            attribute.value if attribute and attribute.value and self._text[slice(*attribute.value)].strip() else None
        )

    def _branch(self, tag: Tag) -> str:
        for attribute in tag.attributes:
            if attribute.name in _BRANCHES:
                self._code.write(attribute.start, f"{_BRANCHES[attribute.name]} (", attribute.value or "", ") {")
                return "}"
            if attribute.name == "v-else":
                self._code.write(attribute.start, "else {")
                return "}"
        return ""

    def _loop(self, attribute: Attribute | None) -> str:
        if attribute is None or attribute.value is None:
            return ""
        start, end = attribute.value
        keyword = _LOOP.search(self._text, start, end)
        variables, source = (
            (Span(start, keyword.start()), Span(keyword.end(), end)) if keyword else (attribute.value, "")
        )
        if inside := _PARENTHESISED.fullmatch(self._text, *variables):
            variables = Span(*inside.span(1))
        item, *others = split_at_commas(self._text, variables)
        is_named = self._text[slice(*item)].strip()
        self._code.write(attribute.start, "for (let ", item if is_named else "$$item", " of ", source, ") {")
        self._declare(others)
        return "}"

    def _declare(self, patterns: list[Span]) -> None:
        for pattern in patterns:
            if written := self._text[slice(*pattern)].strip():
                self._code.write(pattern.start, "let ", pattern, ";" if written.isidentifier() else f" = {ANY_VALUE};")

    def _render(self, tag: Tag) -> None:
        name, chosen = tag.name, tag.text_of("is", self._text)
        if chosen and (name.lower() == "component" or chosen.startswith("vue:")):
            name = chosen.removeprefix("vue:")
        if name not in _NOT_COMPONENTS and not _SVG_FILTER.match(name):
            variable = self._variable_of(name)
            if all(part.replace("$", "_").isidentifier() for part in variable.split(".")):
                self._code.write(tag.start, f"{variable}({ANY_VALUE});")

    def _directive(self, tag: Tag, attribute: Attribute, found: re.Match[str]) -> None:
        code, value, argument = self._code, self._value(attribute), found[2]
        kind = _SHORTHANDS.get(found[1]) or found[1][2:].rstrip(":")
        if argument.startswith("["):
            code.evaluate(Span(attribute.start + found.start(2) + 1, attribute.start + found.end(2) - 1))
        if kind in _STRUCTURAL or kind in _WITHOUT_CODE:
            return
        if kind not in _BUILT_IN:
            code.write(attribute.start, f"v{pascal_case(kind).replace('-', '')};")
        is_component = (kind, argument, tag.name.lower()) == ("bind", "is", "component")
        if value is None:
            if kind == "bind" and is_variable_name(name := camel_case(argument)):
                code.write(attribute.start, f"{name}({ANY_VALUE});" if is_component else f"{name};")
        elif is_component or (kind == "on" and argument and code.is_path(value)):
            code.call(value)
        elif kind == "on" and argument:
            code.write(value.start, "{", value, "}")
        else:
            code.evaluate(value)
