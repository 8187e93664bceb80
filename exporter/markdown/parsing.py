"""Reads a document's headings, links and terms."""

import html
import re
from bisect import bisect
from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Literal

from markdown_it import MarkdownIt, rules_inline
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from exporter.markdown.facts import DocumentFacts, Link
from exporter.markdown.front_matter import split_front_matter

_WIKI = re.compile(r"\[\[((?:[^\[\]\n]|\[[^\[\]\n]*\])+?)\]\](?!\(|\[[^\[^])")
_CUSTOM_ID = re.compile(r"\{:?(?:/\*)?\s*(?:\.[\w-]+\s+)*#([^\s{}*]++)[^{}]*+\}")
_BLOCK_ID = re.compile(r"(?:^|[\s\])])(\^[\w-]+)$", re.MULTILINE)
_HTML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style|pre)\b.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
_HTML_HEADING = re.compile(r"<h[1-6]\b[^<>]*>(.{0,1000}?)</h[1-6]>", re.DOTALL | re.IGNORECASE)
_HTML_TAG = re.compile(r"<[^<>]*>")
_HTML_ID = re.compile(r"""<[A-Za-z][^<>]*?\s(?:id|name)\s*=\s*["']?([^"'\s>]+)""")
_HTML_LINK = re.compile(r"""<(?:a|img)\s(?:[^<>]*?\s)?(?:href|src)\s*=\s*["']([^"']+)""", re.IGNORECASE)
_LABEL = re.compile(r"^\(([^()\s]+)\)=$", re.MULTILINE)
_ACRONYM = re.compile(r"(?<![\w./-])[A-Z][A-Z0-9]{1,7}(?![\w/-]|\.\w)")
_SHOUTED = re.compile(r"(?:\b[A-Z]{2,}\W+){3}")
_COMMENT_OR_FORMULA = re.compile(r"%%.*?%%|\$\$.*?\$\$|(?<![\w$])\$(?=\S)[^$\n]+(?<=[^\s(\[])\$(?!\w)", re.DOTALL)
_FOOTNOTE = re.compile(r"^([ >]*)(?=\[\^[^\[\]\s]+\]:)", re.MULTILINE)
_EMBEDDED_DATA = re.compile(r"(?<=;base64,)[\w+/=]+")
# An admonition's or a component's content is indented, and is no code.
_INDENTS_PROSE = re.compile(r'^(?:!!! |\?\?\?\+? |=== "|import .* from |<[A-Z]\w*[ >])', re.MULTILINE)
_INCLUDES = re.compile(
    r"<!--\s*@include|^[ \t]*(?:-+8<-+|import .*\.mdx?['\"]|\{%|\{!|\{\{#include|```\{"
    r"|::: (?!(?:tip|info|note|important|warning|caution|danger|details|code-group|raw|v-pre)\b)\w)",
    re.MULTILINE,
)
_MOST_TERMS, _LONGEST_TERM, _LONGEST_LINE = 200, 60, 20_000

_Rule = Callable[[StateInline, bool], bool]


def read_document(text: str) -> DocumentFacts:
    front, body = split_front_matter(re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))
    lines = _EMBEDDED_DATA.sub("", body).split("\n")
    for number, written in enumerate(lines):
        if len(written) > _LONGEST_LINE:
            lines[number] = ""
            front.problem = front.problem or (number + 1, f"this line has over {_LONGEST_LINE:,} characters")
    # Unescaped, `[^1]: Ibid.` would define a link to "Ibid.".
    body = _FOOTNOTE.sub(r"\1\\", "\n".join(lines))
    reader = _Reader(DocumentFacts(front, [], _LABEL.findall(body), [], [], bool(_INCLUDES.search(body))))
    tokens, line = _parser(indented_code=not _INDENTS_PROSE.search(body)).parse(body), 1
    for previous, token in zip([None, *tokens], tokens, strict=False):
        line = token.map[0] + 1 if token.map else line
        if token.type == "html_block":
            reader.html(token.content, line)
        elif token.type == "inline":
            is_heading = previous is not None and previous.type == "heading_open"
            reader.inline(token, line, is_heading=is_heading)
            # A note that is named by its file may well have sections, and the first is not its title.
            if previous and is_heading and not reader.facts.title and (previous.tag == "h1" or previous is tokens[0]):
                reader.facts.title = "".join(reader.facts.headings[-1:]).strip()
    if "<!-- ALL-CONTRIBUTORS-LIST" in body:  # That table's badges lead nowhere by design.
        reader.facts.links = [link for link in reader.facts.links if (link.style, link.target[:1]) != ("html", "#")]
    reader.facts.terms = [(term, kind, count) for (term, kind), count in reader.terms.most_common(_MOST_TERMS)]
    return reader.facts


class _Reader:
    def __init__(self, facts: DocumentFacts) -> None:
        self.facts = facts
        self.terms = Counter[tuple[str, Literal["wiki", "bold", "acronym"]]]()
        self._is_in_comment = False

    def html(self, markup: str, line: int) -> None:
        markup = _HTML_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), markup)
        self.facts.anchors += _HTML_ID.findall(markup)
        self.facts.headings += [html.unescape(_HTML_TAG.sub("", text)) for text in _HTML_HEADING.findall(markup)]
        if not self.facts.title and "<h1" in markup:
            self.facts.title = "".join(self.facts.headings[:1]).strip()
        breaks = _line_starts(markup)
        for found in _HTML_LINK.finditer(markup):
            self.facts.links.append(Link(html.unescape(found[1]), line + bisect(breaks, found.start(1)), "html"))

    def inline(self, token: Token, line: int, *, is_heading: bool) -> None:
        children, source = token.children or [], token.content
        is_unpaired = source.count("%%") % 2 == 1
        if self._is_in_comment or (is_unpaired and source.startswith("%%")):
            self._is_in_comment ^= is_unpaired
            return
        breaks = _line_starts(source)
        hidden_edges = [edge for found in _COMMENT_OR_FORMULA.finditer(source) for edge in found.span()]
        for place, child in enumerate(children):
            position = child.meta.get("position", 0)
            if child.type in ("link_open", "image", "wiki") and bisect(hidden_edges, position) % 2 == 0:
                self._link(child, line + bisect(breaks, position))
            elif child.type == "html_inline":
                self.html(child.content, line + bisect(breaks, position))
            elif child.type == "text":
                around = [each.type for each in children[max(0, place - 1) : place + 2 : 2]]
                self._words(child.content, is_bold=around == ["strong_open", "strong_close"])
        self.facts.anchors += _CUSTOM_ID.findall(source) + _BLOCK_ID.findall(source)
        if is_heading:
            text = "".join(child.content for child in children if child.type in ("text", "code_inline", "wiki"))
            self.facts.headings.append(_CUSTOM_ID.sub("", text) if source.endswith("}") else text)

    def _link(self, token: Token, line: int) -> None:
        target = str(token.attrs.get("href", token.attrs.get("src", "")))
        is_by_name = token.type == "wiki" and not token.meta["defined"]
        self.facts.links.append(Link(token.meta.get("defined") or target, line, "wiki" if is_by_name else "url"))
        name = target.partition("#")[0].rpartition("/")[2]
        if token.type == "wiki" and name and "." not in name[-5:]:
            self.terms[name[: _LONGEST_TERM + 1], "wiki"] += 1

    def _words(self, text: str, *, is_bold: bool) -> None:
        if not _SHOUTED.search(text):
            self.terms.update((acronym, "acronym") for acronym in _ACRONYM.findall(text))
        if is_bold and len(text) <= _LONGEST_TERM:
            self.terms[text.strip(" :"), "bold"] += 1


def _line_starts(text: str) -> list[int]:
    return [found.end() for found in re.finditer("\n", text)]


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
        # Foam writes a definition for each wiki link, and a citation such as `[[1]]` has one.
        token.meta["defined"] = state.env.get("references", {}).get(normalizeReference(found[1]), {}).get("href")
    state.pos = found.end()
    return True
