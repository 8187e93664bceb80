"""Reads a Vue single-file component: its blocks, and what its scripts give its template."""

import re

from coresample.extract.languages.components.component import Component
from coresample.extract.languages.components.markup import (
    END_TAG,
    TAG_NAME,
    OpenElements,
    Tag,
    TagReader,
    comment_end,
    raw_content,
)
from coresample.extract.languages.components.tokens import BrokenMarkupError, Span
from coresample.extract.languages.components.vue_script import Options, declared_props, words_in
from coresample.extract.languages.components.vue_template import TemplateWriter, camel_case, pascal_case

_BLOCK = re.compile(rf"{TAG_NAME.pattern}|<!--")
_IN_TEMPLATE = re.compile(rf"{TAG_NAME.pattern}|<!--|</|\{{\{{")
_DECLARED = re.compile(r"\b(?:import|const|let|var|function|as)\s++([\w$]++)|\bimport\s*+\{([^{}]*+)\}")

_Event = Tag | Span | re.Match[str]
"""A start tag, an interpolated expression or an end tag."""


def project_vue(text: str) -> Component:
    return _Reader(text).read()


class _Reader:
    def __init__(self, text: str) -> None:
        self._text, self._tags = text, TagReader(text)
        self._component = Component(text, has_entities=True)
        self._events: list[_Event] = []
        self._options: Options | None = None
        self._setup: Span | None = None
        self._declared: set[str] = set()

    def read(self) -> Component:
        component, position = self._component, 0
        try:
            while found := _BLOCK.search(self._text, position):
                position = self._block(self._tags.read(found)) if found[1] else comment_end(self._text, found.start())
        except BrokenMarkupError as error:
            component.error_line = component.line_at(error.position)
        if component.markup is None and self._setup:
            component.markup = Span(self._setup.end, self._setup.end)
        if component.markup:
            self._write_template(component.markup)
        return component.finish()

    def _block(self, tag: Tag) -> int:
        text, component = self._text, self._component
        source = tag.text_of("src", text) if tag.name in ("template", "script", "style") else ""
        if source:
            component.script(Span(tag.start, tag.start)).import_file(tag.start, source)
        is_template = tag.name == "template" and component.markup is None
        if is_template and not (source or tag.is_empty) and tag.text_of("lang", text).lower() in ("", "html"):
            component.markup = Span(tag.start, len(text.rstrip()))
            component.markup = Span(tag.start, self._scan_template(tag))
            return component.markup.end
        content, end = raw_content(text, tag)
        if is_template:
            component.markup = Span(tag.start, end)
            if source or not tag.is_empty:
                component.unread[component.markup] = tag.text_of("lang", text) or "html"
        elif tag.name == "script" and component.accepts(tag):
            self._script(tag, content)
        elif tag.name == "script":
            component.unread[content] = tag.text_of("lang", text) or tag.text_of("type", text)
        return end

    def _script(self, tag: Tag, content: Span) -> None:
        code = self._component.script(content)
        for name, listed in _DECLARED.findall(self._text, *content):
            self._declared.update([name], listed.replace(",", " ").split())
        if not tag.get("setup"):
            self._options = Options(self._text, content)
            self._options.write_script(code)
            return
        self._setup = content
        self._component.type_parameters = generic.value if (generic := tag.get("generic")) else None
        code.write(content.start, content)
        # A prop is no free name, and the script's own declaration of that name wins over it.
        for name in declared_props(self._text, content):
            code.write(content.end, "" if name in self._declared else f";var {name};")

    def _scan_template(self, template: Tag) -> int:
        """Collect the template's events, and return the position after it."""
        text, position, depth = self._text, template.end, 1
        while depth:
            found = _IN_TEMPLATE.search(text, position)
            if found is None:
                raise BrokenMarkupError(template.start)
            if found[1]:
                tag = self._tags.read(found)
                position = self._start_tag(tag)
                depth += tag.name == "template" and not tag.is_empty and position == tag.end
            elif end_tag := END_TAG.match(text, found.start()):
                self._events.append(end_tag)
                position, depth = end_tag.end(), depth - (end_tag[1] == "template")
            elif found[0] == "<!--":
                position = comment_end(text, found.start())
            elif (end := text.find("}}", found.end())) >= 0:
                self._events.append(Span(found.end(), end))
                position = end + 2
            else:
                raise BrokenMarkupError(found.start())
        return position

    def _start_tag(self, tag: Tag) -> int:
        if tag.name in ("script", "style"):
            return raw_content(self._text, tag)[1]
        if not tag.get("v-pre"):
            self._events.append(tag)
            return tag.end
        position, depth = tag.end, int(not tag.is_empty)
        same_name = re.compile(rf"</?({re.escape(tag.name)})(?=[\s/>])")
        while depth:
            if not (found := same_name.search(self._text, position)):
                raise BrokenMarkupError(tag.start)
            inner = self._tags.read(found)
            position, depth = inner.end, depth + (-1 if found[0].startswith("</") else not inner.is_empty)
        return position

    def _write_template(self, markup: Span) -> None:
        code, options, elements = self._component.template, self._options, OpenElements()
        registered = {pascal_case(key): value for key, value in options.components().items()} if options else {}
        words = words_in(self._text, markup)
        if markup in self._component.unread:
            # TypeScript would drop an import that only this template uses.
            code.write(markup.start, *(f"{name};" for name in sorted(words & self._declared)))
        elif options:
            code.write(markup.start, *options.declarations(words))

        def variable_of(tag: str) -> str:
            """A component that the script does not declare is a free name, as it would be in JSX."""
            pascal, camel = pascal_case(tag), camel_case(tag)
            is_camel = pascal not in self._declared and ("." in tag or (self._setup and camel in self._declared))
            return registered.get(pascal) or (camel if is_camel else pascal)

        writer = TemplateWriter(code, variable_of)
        for event in self._events:
            if isinstance(event, Tag):
                elements.open(event.name, writer.open(event))
                code.write(event.end, elements.close(event.name) if event.is_empty else "")
            elif isinstance(event, Span):
                code.evaluate(event)
            else:
                code.write(event.start(), elements.close(event[1]))
        code.write(markup.end - 1, elements.close())
