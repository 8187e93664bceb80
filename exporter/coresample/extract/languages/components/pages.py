"""Reads the scripts of an HTML page. A `src` is an import, and an inline module script is code.

Most HTML files are not the start of an application: they are a server's templates, generated documentation or prose.
So a page is read only if it has such a script and no generator wrote it, and the rest of it stays unparsed text.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from coresample.extract.languages.components.component import Code, MarkupProjection
from coresample.extract.languages.components.markup import TagReader, comment_end, raw_content
from coresample.extract.languages.components.tokens import BrokenMarkupError, Span
from coresample.extract.languages.facts import CodeFacts
from coresample.support.decoding import decode

_LARGEST_PAGE = 300_000
_HEAD = 8000
_NEXT = re.compile(r"<(script|style|textarea|xmp)(?=[\s/>])|<!--", re.IGNORECASE)
_TEMPLATE_MARK = re.compile(r"\{[%#]|\{\{|<[%#]|<\?(?!xml)|\bth:\w|\[\[\$|\A---\n")
_GENERATED = re.compile(
    r"""name=["']?generator\b|<!--\s*(?:generated|created) (?:by|with|using)\b|documentation_options\.js"""
    r"|coverage_html|data-rustdoc|/_next/static/|/_nuxt/|/_app/immutable/|/_astro/",
    re.IGNORECASE,
)
# Any other address is remote, is filled in by a server or a bundler, or is a bundle with a hash in its name.
_LOCAL_FILE = re.compile(r"(?!//|\w+:)([^\s{}<>$%?#*\\]++)(?:[?#].*)?")
_BUNDLE = re.compile(r"[.-](?:(?=\w{0,7}[A-Z])(?=\w{0,7}\d)\w{8}|(?=[a-f]*\d)[0-9a-f]{8,64})\.js$")


class _Script(NamedTuple):
    position: int
    specifier: str
    content: Span
    is_module: bool


def is_page(path: str) -> bool:
    return path.lower().endswith((".html", ".htm"))


@lru_cache(maxsize=1)
def has_scripts(content: bytes) -> bool:
    """Return whether a page has a script that we read."""
    if len(content) > _LARGEST_PAGE:
        return False
    text = decode(content)
    return not _GENERATED.search(text, 0, _HEAD) and any(_scripts(text))


def without_scripts(text: str) -> str:
    """Return a page without the code that we read. Its lines stay where they are."""
    pieces, position = [], 0
    for start, end in (script.content for script in _scripts(text)):
        pieces += [text[position:start], "\n" * text.count("\n", start, end)]
        position = end
    return "".join([*pieces, text[position:]])


def _scripts(text: str) -> Iterator[_Script]:
    tags, position = TagReader(text), 0
    try:
        while found := _NEXT.search(text, position):
            if not found[1]:
                position = comment_end(text, found.start())
                continue
            tag = tags.read(found)
            content, position = raw_content(text, tag)
            kind = tag.text_of("type", text).lower()
            is_module = kind == "module"
            if tag.name.lower() != "script" or not (is_module or not kind or kind.endswith(("javascript", "babel"))):
                continue
            if (source := _LOCAL_FILE.fullmatch(tag.text_of("src", text))) and not _BUNDLE.search(source[1]):
                specifier = source[1] if source[1].startswith(("/", "./", "../")) else f"./{source[1]}"
                yield _Script(tag.start, specifier, Span(content.start, content.start), is_module)
            elif is_module and not tag.get("src") and not _TEMPLATE_MARK.search(text, *content):
                yield _Script(tag.start, "", content, is_module)
    except BrokenMarkupError:
        return  # Browsers accept any page, so this is no syntax error.


class Page(MarkupProjection):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._scripts = list(_scripts(text))
        inline = [script for script in self._scripts if not script.specifier]
        # Each inline script is a module of its own, so blocks keep the names of several apart.
        opening, closing = ("{", "}") if len(inline) > 1 else ("", ";")
        for script in self._scripts:
            code = Code(text)
            if script.specifier:
                code.import_file(script.position, script.specifier)
            else:
                code.write(script.position, opening, script.content, closing)
            self.add(code.pieces)

    def amend(self, facts: CodeFacts) -> None:
        """A server decides what the addresses in a template mean, and where a classic script comes from."""
        is_template = _TEMPLATE_MARK.search(self.text) is not None
        classic = {script.specifier for script in self._scripts if not script.is_module}
        for written in facts.imports:
            written.optional = is_template or written.specifier in classic
        facts.only_loads = all(script.specifier for script in self._scripts)
        if is_template:
            facts.syntax_error_line, facts.syntax_error_lines = None, []
