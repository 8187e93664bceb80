"""Reads a document's headings, links and terms."""

import html
import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Literal

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from exporter.markdown.facts import DocumentFacts, Link
from exporter.markdown.front_matter import split_front_matter

_WIKI = re.compile(r"\[\[((?:[^\[\]\n]|\[[^\[\]\n]*\])+?)\]\](?!\()")
_CUSTOM_ID = re.compile(r"\{:?(?:/\*)?\s*(?:\.[\w-]+\s+)*#([^\s{}*]+)[^{}]*\}")
_BLOCK_ID = re.compile(r"(?:^|\s)(\^[\w-]+)$", re.MULTILINE)
_HTML_COMMENT = re.compile(r"<!--.*?-->|<(script|style|pre|code)\b.*?</\1>", re.DOTALL | re.IGNORECASE)
_HTML_ID = re.compile(r"""<[A-Za-z][^<>]*?\s(?:id|name)\s*=\s*["']?([^"'\s>]+)""")
_HTML_LINK = re.compile(r"""<(?:a|img)\s(?:[^<>]*?\s)?(?:href|src)\s*=\s*["']([^"']+)""", re.IGNORECASE)
_LABEL = re.compile(r"^\(([^()\s]+)\)=$", re.MULTILINE)
_ACRONYM = re.compile(r"(?<![\w./-])[A-Z][A-Z0-9]{1,7}(?![\w/-]|\.\w)")
_SHOUTED = re.compile(r"(?:\b[A-Z]{2,}\W+){3}")
_HIDDEN = re.compile(r"%%.*?%%|\$\$.*?\$\$", re.DOTALL)
# An admonition's or a component's content is indented, and is no code.
_INDENTS_PROSE = re.compile(r'^(?:!!! |\?\?\?\+? |=== "|import .* from |<[A-Z]\w*[ >])', re.MULTILINE)
_INCLUDES = re.compile(
    r"<!--\s*@include|^\s*(?:-+8<-+|::: \w+\.|import .*\.mdx?['\"]|\{%|\{\{#include|```\{)", re.MULTILINE
)
_MOST_TERMS, _LONGEST_TERM = 200, 60

_Rule = Callable[[StateInline, bool], bool]


def read_document(text: str) -> DocumentFacts:
    front, body = split_front_matter(text)
    reader = _Reader(DocumentFacts(front, [], _LABEL.findall(body), [], [], bool(_INCLUDES.search(body))))
    tokens, line = _parser(indented_code=not _INDENTS_PROSE.search(body)).parse(body), 1
    for previous, token in zip([None, *tokens], tokens, strict=False):
        line = token.map[0] + 1 if token.map else line
        if token.type == "html_block":
            reader.html(token.content, line)
        elif token.type == "inline":
            reader.inline(token, line, is_heading=previous is not None and previous.type == "heading_open")
    reader.facts.terms = [(term, kind, count) for (term, kind), count in reader.terms.most_common(_MOST_TERMS)]
    return reader.facts


class _Reader:
    def __init__(self, facts: DocumentFacts) -> None:
        self.facts = facts
        self.terms = Counter[tuple[str, Literal["wiki", "bold", "acronym"]]]()

    def html(self, markup: str, line: int) -> None:
        markup = _HTML_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), markup)
        self.facts.anchors += _HTML_ID.findall(markup)
        for found in _HTML_LINK.finditer(markup):
            self.facts.links.append(Link(html.unescape(found[1]), line + markup.count("\n", 0, found.start(1)), "html"))

    def inline(self, token: Token, line: int, *, is_heading: bool) -> None:
        children, source = token.children or [], token.content
        hidden = [found.span() for found in _HIDDEN.finditer(source)]
        for place, child in enumerate(children):
            position = child.meta.get("position", 0)
            at = line + source.count("\n", 0, position)
            if child.type in ("link_open", "image", "wiki") and not any(a <= position < b for a, b in hidden):
                target = str(child.attrs.get("href", child.attrs.get("src", "")))
                self.facts.links.append(Link(target, at, "wiki" if child.type == "wiki" else "url"))
                if (
                    child.type == "wiki"
                    and (name := target.partition("#")[0].rpartition("/")[2])
                    and "." not in name[-5:]
                ):
                    self.terms[name[: _LONGEST_TERM + 1], "wiki"] += 1
            elif child.type == "html_inline":
                self.html(child.content, at)
            elif child.type == "text":
                acronyms = () if _SHOUTED.search(child.content) else _ACRONYM.findall(child.content)
                self.terms.update((acronym, "acronym") for acronym in acronyms)
                is_bold = [each.type for each in children[max(0, place - 1) : place + 2 : 2]] == [
                    "strong_open",
                    "strong_close",
                ]
                if is_bold and len(child.content) <= _LONGEST_TERM:
                    self.terms[child.content.strip(" :"), "bold"] += 1
        text = "".join(child.content for child in children if child.type in ("text", "code_inline", "wiki"))
        self.facts.anchors += _CUSTOM_ID.findall(source) + _BLOCK_ID.findall(source)
        if is_heading:
            self.facts.headings.append(_CUSTOM_ID.sub("", text))


@cache
def _parser(*, indented_code: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 40}).enable(["table", "strikethrough"])
    if not indented_code:
        parser.disable("code")
    # Targets stay as they are written, and none is ever put into a page.
    vars(parser).update(normalizeLink=str, validateLink=lambda _: True)
    for name, rule in (
        ("link", rules_inline.link),
        ("image", rules_inline.image),
        ("html_inline", rules_inline.html_inline),
    ):
        parser.inline.ruler.at(name, _with_position(rule))
    parser.inline.ruler.before("link", "wiki", _with_position(_wiki))
    return parser


def _with_position(rule: _Rule) -> _Rule:
    """Inline tokens do not say where they stand."""

    def positioned(state: StateInline, silent: bool) -> bool:
        position, known = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        for token in state.tokens[known:]:
            token.meta.setdefault("position", position)
        return True

    return positioned


def _wiki(state: StateInline, silent: bool) -> bool:
    found = _WIKI.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent:
        target, _, label = found[1].replace("\\|", "|").partition("|")
        token = state.push("wiki", "", 0)
        token.attrs["href"], token.content = target.strip(), label or target
    state.pos = found.end()
    return True
