"""Reads an Astro component: its front matter, its markup with the expressions in it, and its client scripts.

Markup is a value in Astro, so it becomes a list of what it evaluates: `{a && <B c={d} />}` gives `(a && [B(), (d)])`.
"""

import re

from tree_sitter import Node

from coresample.extract.languages.components.component import ANY_VALUE, TEMPLATE, Component
from coresample.extract.languages.components.markup import (
    END_TAG,
    TAG_NAME,
    OpenElements,
    Tag,
    TagReader,
    comment_end,
    raw_content,
)
from coresample.extract.languages.components.tokens import BrokenMarkupError, Span, Tokens
from coresample.extract.languages.javascript.expressions import unwrapped
from coresample.extract.languages.origin import Origin
from coresample.extract.languages.syntax import ParsedFile
from coresample.extract.languages.typescript import TYPESCRIPT

_OPENING_FENCE = re.compile(r"(?:\s++|<!--(?:[^-]++|-(?!->))*+-->)*+---")
_NEXT = re.compile(rf"{TAG_NAME.pattern}|<!--|</|<>|\{{")
_MARKUP = re.compile(r"\s*+(?=<(?:[A-Za-z>]|!--))")
_TYPE_PARAMETERS = re.compile(r"<\w++(?:\s*+,|\s++extends\s)")
_COMPONENT = re.compile(r"(?!Fragment$)[A-Z][\w$]*+|[\w$]++(?:\.[\w$]++)++")
_IS_PLAIN = re.compile(r"\s*+(?!\.\.\.|/|\})")
_BUNDLED = re.compile(r"(?!\w+:|/(?!src/))[^{`]")
_DEEPEST = 60
"""The limit on expressions inside markup inside expressions."""


def project_astro(text: str) -> Component:
    return _Reader(text).read()


class _AstroComponent(Component):
    def adjust(self, file: ParsedFile) -> None:
        """Score what chooses or repeats markup as the branches and loops of other templates are scored."""
        captures, origin = file.captures, self.origin
        guards = {node for node in captures["boolean"] if _is_markup(node.child_by_field_name("right"), origin)}
        captures["boolean"] = [node for node in captures["boolean"] if node not in guards]
        choices: set[Node] = set()
        for node in sorted(captures["ternary"], key=lambda node: -node.start_byte):
            branches = [unwrapped(node.child_by_field_name(name)) for name in ("consequence", "alternative")]
            if any(branch in choices or _is_markup(branch, origin) for branch in branches):
                choices.add(node)
                captures["else_if"] += [branches[1]] if branches[1] in choices else []
        captures["ternary"] = [node for node in captures["ternary"] if node not in choices]
        captures["if"] += [*guards, *choices]
        captures["loop"] += [
            node
            for node in captures["function"]
            if _is_markup(node.child_by_field_name("body"), origin) and _is_mapped(file, node)
        ]
        super().adjust(file)


def _is_markup(node: Node | None, origin: Origin) -> bool:
    node = unwrapped(node)
    return node is not None and node.type == "array" and not origin.is_written(node.children[0])


def _is_mapped(file: ParsedFile, callback: Node) -> bool:
    return file.source[max(0, callback.start_byte - 80) : callback.start_byte].rstrip().endswith((b".map(", b"Map("))


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tags = TagReader(text, self._expression, {"`": self._template_string})
        self._component = _AstroComponent(text)
        self._code, self._depth = self._component.template, 0

    def read(self) -> Component:
        text, component, code = self._text, self._component, self._code
        component.host = TYPESCRIPT
        last = start = len(text.rstrip())
        try:
            after = self._front_matter()
            start = min(last, len(text) - len(text[after:].lstrip()))
            self._markup(start, is_value=False)
        except BrokenMarkupError as error:
            component.error_line = component.line_at(error.position)
            code.pieces.clear()
        component.markup = Span(start, last)
        return component.finish()

    def _front_matter(self) -> int:
        if not (opening := _OPENING_FENCE.match(self._text)):
            return 0
        tokens = Tokens(self._text, opening.end())
        for token in tokens:
            if token == "-" and tokens.depth <= 0 and self._text.startswith("---", tokens.start):
                end = tokens.start
                break
        else:
            # The script has a bracket that is never closed, which its parser will report.
            if (end := self._text.find("\n---", opening.end()) + 1) == 0:
                raise BrokenMarkupError(opening.end())
        content = Span(opening.end(), end)
        self._component.script(content).write(content.start, content)
        return end + len("---")

    def _markup(self, position: int, *, is_value: bool) -> int:
        """Write the markup up to the end of the file, or that of one value. Return the position after it."""
        text, start, elements = self._text, position, OpenElements()
        self._code.write(position, "[")
        while found := _NEXT.search(text, position):
            position = self._read_next(found, elements)
            if is_value and not elements and not _MARKUP.match(text, position):
                break
        else:
            if is_value:
                raise BrokenMarkupError(start)
        self._code.write(max(start, position - 1), "]")
        return position

    def _read_next(self, found: re.Match[str], elements: OpenElements) -> int:
        if found[1]:
            if _COMPONENT.fullmatch(found[1]):
                self._code.write(found.start(), f"{TEMPLATE if found[1] == 'Astro.self' else found[1]}({ANY_VALUE}),")
            return self._element(self._tags.read(found), elements)
        if end_tag := END_TAG.match(self._text, found.start()):
            elements.close(end_tag[1])
            return end_tag.end()
        if found[0] == "<>":
            elements.open("")
            return found.end()
        return self._expression(found.start()) if found[0] == "{" else comment_end(self._text, found.start())

    def _element(self, tag: Tag, elements: OpenElements) -> int:
        if tag.name not in ("script", "style") and not tag.get("is:raw"):
            if not tag.is_empty:
                elements.open(tag.name)
            return tag.end
        content, end = raw_content(self._text, tag)
        if tag.name == "script" and self._component.accepts(tag):
            # A client script is a module of its own, so a block keeps its names apart from those of the front matter.
            code = self._component.script(content)
            code.write(content.start, "{", content, "}")
            # Astro bundles only a script that has no other attribute. Any other `src` is an address.
            if len(tag.attributes) == 1 and _BUNDLED.match(source := tag.text_of("src", self._text)):
                code.import_file(tag.start, source)
        return end

    def _expression(self, start: int) -> int:
        """Write the expression whose brace is at a position, and return the position after it."""
        text, code, copied = self._text, self._code, start + 1
        if (depth := self._depth + 1) > _DEEPEST:
            raise BrokenMarkupError(start)
        self._depth = depth
        opening, closing = "()" if _IS_PLAIN.match(text, copied) else "[]"
        code.write(start, opening)
        tokens = Tokens(text, copied)
        for token in tokens:
            if token == "}" and tokens.depth < 0:
                code.write(copied, Span(copied, tokens.start), f"{closing},")
                self._depth -= 1
                return tokens.position
            is_markup = token == "<" and tokens.expects_value and _MARKUP.match(text, tokens.start)
            if is_markup and not _TYPE_PARAMETERS.match(text, tokens.start):
                code.write(copied, Span(copied, tokens.start))
                copied = tokens.position = self._markup(tokens.start, is_value=True)
        raise BrokenMarkupError(start)

    def _template_string(self, start: int) -> int:
        tokens = Tokens(self._text, start)
        for token in tokens:
            if token == "``" and tokens.depth == 0:
                self._code.write(start, Span(start, tokens.position), ",")
                return tokens.position
        raise BrokenMarkupError(start)
