"""Reads a Svelte component, in the syntax of Svelte 4 or 5."""

import re

from coresample.extract.languages.components.component import ANY_VALUE, TEMPLATE, Component
from coresample.extract.languages.components.markup import (
    END_TAG,
    TAG_NAME,
    Attribute,
    OpenElements,
    Tag,
    TagReader,
    comment_end,
    raw_content,
)
from coresample.extract.languages.components.tokens import (
    BrokenMarkupError,
    Span,
    expression_end,
    outer_tokens,
    split_at_commas,
)
from coresample.extract.languages.facts import CodeFacts

_NEXT = re.compile(rf"{TAG_NAME.pattern}|<!--|</|\{{|[^\s<{{](?:\s*+[^\s<{{]++)*+|<")
_BLOCK_END = re.compile(r"\{\s*+/(\w++)\s*+\}")
_KEYWORD = re.compile(r"\s*+(:else\s++if\b|[#:@]\w++|(?:const|let)(?=\s))")
_COMPONENT = re.compile(r"[A-Z][\w$]*+|[\w$]++(?:\.[\w$]++)++")
_EVENT = re.compile(r"on:|on(?!(?:ce|e|ly|line|going)$|board)[A-Za-z]")
_NAME = re.compile(r"(?!\d)[\w$]++(?:\.[\w$]++)*+")
_RUNNING = ("use", "transition", "in", "out", "animate")
_STORE = re.compile(r"""(?<![\w$.'"/])\$([A-Za-z_][\w$]*+)""")
_RUNES = ("state", "derived", "effect", "props", "bindable", "inspect", "host")


def project_svelte(text: str) -> Component:
    return _Reader(text).read()


class _SvelteComponent(Component):
    instance: Span | None = None
    """The script that runs for each instance."""

    def amend(self, facts: CodeFacts) -> None:
        """What that script exports is a member of the instance, which a parent reaches through `bind:this`."""
        super().amend(facts)
        if self.instance:
            first, last = map(self.line_at, self.instance)
            for symbol in facts.symbols:
                if symbol.exported and not symbol.invoked and first <= symbol.start_line <= last:
                    symbol.exposure = "value"


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tags = TagReader(text, lambda start: expression_end(text, start + 1) + 1)
        self._plain_tags = TagReader(text)
        self._component = _SvelteComponent(text)
        self._code, self._open = self._component.template, OpenElements()

    def read(self) -> Component:
        component, position = self._component, 0
        try:
            while found := _NEXT.search(self._text, position):
                position = self._read_next(found)
            if any(block in self._open for block in ("#if", "#each", "#await", "#key", "#snippet")):
                raise BrokenMarkupError(position - 1)
        except BrokenMarkupError as error:
            component.error_line = component.line_at(error.position)
        last = len(self._text.rstrip())
        component.markup = component.markup or Span(last, last)
        self._code.write(component.markup.end - 1, self._open.close())
        self._subscribe()
        return component.finish()

    def _read_next(self, found: re.Match[str]) -> int:
        text, start, end = self._text, found.start(), found.end()
        if found[0] == "<!--":
            return comment_end(text, start)
        if found[1] in ("script", "style") and not self._open:
            return self._block(self._plain_tags.read(found))
        if found[1] in ("script", "style"):
            end = raw_content(text, self._tags.read(found))[1]
        elif found[1] == "svelte:options":
            return self._tags.read(found).end
        elif found[1]:
            end = self._start_tag(self._tags.read(found))
        elif end_tag := END_TAG.match(text, start):
            self._code.write(start, self._open.close(end_tag[1]))
            end = end_tag.end()
        elif found[0] == "{":
            end = self._braces(start)
        self._component.extend_markup(start, end)
        return end

    def _block(self, tag: Tag) -> int:
        component = self._component
        content, end = raw_content(self._text, tag)
        if source := tag.text_of("src", self._text):
            component.script(Span(tag.start, tag.start)).import_file(tag.start, source)
        if tag.name == "script" and component.accepts(tag):
            component.script(content).write(content.start, content)
            if not (tag.get("module") or tag.get("context")):
                component.instance = content
            if generics := tag.get("generics"):
                component.type_parameters = generics.value
        elif tag.name == "script":
            component.unread[content] = tag.text_of("lang", self._text) or tag.text_of("type", self._text)
        return end

    def _subscribe(self) -> None:
        """Use each store that `$store` reads. It is the component that subscribes, wherever the name is written."""
        stores = {found[1]: found.start() for found in reversed(list(_STORE.finditer(self._text)))}
        if not stores:
            return
        names = set(re.findall(r"(?<![\w$])[\w$]++", self._text))
        imported = set(re.findall(r"[\w$]++", " ".join(re.findall(r"\bimport\s[^'\"]{0,2000}+", self._text))))
        for name, position in reversed(stores.items()):
            if name in (imported if name in _RUNES else names):
                self._code.write(position, f"{name};")

    def _start_tag(self, tag: Tag) -> int:
        code, is_component = self._code, _COMPONENT.fullmatch(tag.name) is not None
        # A slot's variables are seen by the attributes of the element that fills it, but not by a component's own.
        slots = [each for each in tag.attributes if each.name.startswith("let:")]
        has_scope = is_component or bool(slots) or tag.name.startswith("svelte:")
        code.write(tag.start, "{" * has_scope)
        if is_component or tag.name == "svelte:self":
            code.write(tag.start, f"{tag.name if is_component else TEMPLATE}({ANY_VALUE});")
        if not is_component:
            self._declare_slots(slots)
        for attribute in tag.attributes:
            self._attribute(tag, attribute)
        has_inner_scope = is_component and bool(slots)
        if has_inner_scope:
            code.write(tag.end, "{")
            self._declare_slots(slots)
        self._open.open(tag.name, "}" * (has_scope + has_inner_scope))
        code.write(tag.end, self._open.close(tag.name) if tag.is_empty else "")
        return tag.end

    def _declare_slots(self, slots: list[Attribute]) -> None:
        for slot in slots:
            pattern = slot.expressions[0] if slot.expressions else Span(slot.start + 4, slot.start + len(slot.name))
            self._code.write(slot.start, "let ", pattern, f" = {ANY_VALUE};")

    def _attribute(self, tag: Tag, attribute: Attribute) -> None:
        code = self._code
        kind, _, name = attribute.name.partition("|")[0].partition(":")
        if kind in _RUNNING and _NAME.fullmatch(name):
            code.write(attribute.start, f"{name}({ANY_VALUE});")
        elif kind in ("bind", "class", "style") and attribute.value is None and _NAME.fullmatch(name):
            code.write(attribute.start, f"{name};")
        for expression in attribute.expressions if kind != "let" else ():
            keyword = _KEYWORD.match(self._text, *expression)
            expression = Span(keyword.end(), expression.end) if keyword else expression
            runs = keyword or _EVENT.match(attribute.name or self._text[slice(*expression)])
            if (runs and code.is_path(expression)) or (tag.name, kind) == ("svelte:component", "this"):
                code.call(expression)
            else:
                code.evaluate(expression)

    def _braces(self, start: int) -> int:
        if block_end := _BLOCK_END.match(self._text, start):
            self._code.write(start, self._end_block(start, f"#{block_end[1]}"))
            return block_end.end()
        end = expression_end(self._text, start + 1)
        if found := _KEYWORD.match(self._text, start + 1, end):
            self._keyword(start, " ".join(found[1].split()), Span(found.end(), end))
        else:
            self._code.evaluate(Span(start + 1, end))
        return end + 1

    def _end_block(self, position: int, name: str) -> str:
        if name not in self._open:
            raise BrokenMarkupError(position)
        return self._open.close(name)

    def _keyword(self, position: int, keyword: str, rest: Span) -> None:
        code = self._code
        match keyword:
            case "#if":
                code.write(position, "if (", rest, ") {")
            case "#each":
                self._each(position, rest)
            case "#await":
                settled = next(iter(outer_tokens(self._text, rest, "then", "catch")[-1:]), Span(rest.end, rest.end))
                is_member = self._text[settled.start - 1] == "."
                code.write(position, "if (", rest if is_member else Span(rest.start, settled.start), ") {")
                self._declare(Span(rest.end if is_member else settled.end, rest.end))
            case "#key":
                code.write(position, "(", rest, "); {")
            case "#snippet":
                # A snippet directly inside a component is passed to it.
                name = _NAME.search(self._text, *rest) if _COMPONENT.fullmatch(self._open.innermost) else None
                code.write(position, f"{name[0]};" if name else "", "function ", rest, " {")
            case "@const" | "const" | "let":
                code.write(position, "let ", rest, ";")
            case ":else" | ":else if" | ":then" | ":catch":
                self._next_branch(position, keyword, rest)
            case _:
                code.evaluate(rest)
        if keyword.startswith("#"):
            self._open.open(keyword, "}" if keyword in ("#if", "#each", "#await", "#key", "#snippet") else "")
        if keyword in ("#if", "#each", "#await"):
            self._open.open(":branch")

    def _next_branch(self, position: int, keyword: str, rest: Span) -> None:
        code = self._code
        code.write(position, self._end_block(position, ":branch"), "}")
        if self._open.innermost == "#each":
            code.write(position, "if (0) {")
        elif keyword == ":else if":
            code.write(position, "else if (", rest, ") {")
        else:
            code.write(position, "else {" if keyword == ":else" else "else if (0) {")
            self._declare(rest)
        self._open.open(":branch")

    def _each(self, position: int, rest: Span) -> None:
        """Write `items as item, index (key)`, of which only the first part is required."""
        keywords = outer_tokens(self._text, rest, "as")
        if not keywords:
            items, *indexes = split_at_commas(self._text, rest)
            item: Span | str = "$$item"
            key = Span(rest.end, rest.end)
        else:
            items, after = Span(rest.start, keywords[-1].start), Span(keywords[-1].end, rest.end)
            key = Span(next((each.start for each in outer_tokens(self._text, after, "(")), rest.end), rest.end)
            item, *indexes = split_at_commas(self._text, Span(after.start, key.start))
        self._code.write(position, "for (let ", item, " of ", items, ") {")
        for index in indexes:
            self._declare(index)
        self._code.evaluate(key)

    def _declare(self, pattern: Span) -> None:
        if self._text[slice(*pattern)].strip():
            self._code.write(pattern.start, "let ", pattern, f" = {ANY_VALUE};")
