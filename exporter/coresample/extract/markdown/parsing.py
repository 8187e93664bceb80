"""Reads a document's headings, links and terms."""

import html
import re
from bisect import bisect
from collections import Counter
from typing import Literal

from markdown_it.token import Token

from coresample.extract.markdown.directives import ROLES, read_directives, role_target
from coresample.extract.markdown.facts import DocumentFacts, FrontMatter, Link, LinkStyle
from coresample.extract.markdown.front_matter import split_front_matter
from coresample.extract.markdown.tokens import Steps, TooManyStepsError, tokenize

_CUSTOM_ID = re.compile(r"\{:?(?:/\*)?\s*(?:\.[\w-]+\s+)*#([^\s{}*]++)[^{}]*+\}")
_BLOCK_ID = re.compile(r"(?:^|[\s\])])(\^[\w-]+)$", re.MULTILINE)
_HTML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style|pre)\b.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
_HTML_HEADING = re.compile(r"<h[1-6]\b[^<>]*>((?:(?!<h[1-6]).){0,1000}?)</h[1-6]>", re.DOTALL | re.IGNORECASE)
_HTML_TAG = re.compile(r"<[^<>]*>")
_HTML_ID = re.compile(r"""<[A-Za-z][^<>]*?\s(?:id|name)\s*=\s*["']?([^"'\s>]+)""")
_HTML_LINK = re.compile(r"""<(?:a|img)\s(?:[^<>]*?\s)?(?:href|src)\s*=\s*["']([^"']+)""", re.IGNORECASE)
_LABEL = re.compile(r"^[ \t]*+\(([^()\n]+)\)=[ \t]*$", re.MULTILINE)
_ROLE = re.compile(r"\{(?:std:)?(\w+)\}$")
_FRONT_MATTER_LINK = re.compile(r"""^[ \t-]*+(?:link|href): *["']?([^\s"':#]+)""", re.MULTILINE)
_ACRONYM = re.compile(r"(?<![\w./-])[A-Z][A-Z0-9]{1,7}(?![\w/-]|\.\w)")
_ALL_CAPS_TEXT = re.compile(r"(?:\b[A-Z]{2,}\W+){3}")
_COMMENT_OR_FORMULA = re.compile(r"%%.*?%%|\$\$.*?\$\$|(?<![\w$])\$(?=\S)[^$\n]+(?<=[^\s(\[])\$(?!\w)", re.DOTALL)
_FOOTNOTE = re.compile(r"^([ >]*)(?=\[\^[^\[\]\s]+\]:)", re.MULTILINE)
_EMBEDDED_DATA = re.compile(r"(?<=;base64,)[\w+/=]+")
# An admonition's or a component's content is indented, but is not a code block.
_INDENTS_PROSE = re.compile(r'^(?:!!! |\?\?\?\+? |=== "|import .* from |<[A-Z]\w*[ >])', re.MULTILINE)
_INCLUDES = re.compile(
    r"<!--\s*@include|^[ \t]*(?:-+8<-+|import .*\.mdx?['\"]|\{%|\{!|\{\{#include"
    r"|(?:```+|:::+)\{(?!toctree|note|warning|tip|code)"
    r"|::: (?!(?:tip|info|note|important|warning|caution|danger|details|code-group|raw|v-pre)\b)\w)",
    re.MULTILINE,
)
_MOST_TERMS, _LONGEST_TERM, _LONGEST_LINE, _LONGEST_TARGET = 200, 60, 20_000, 1000


def read_document(text: str) -> DocumentFacts:
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    front, body = split_front_matter(text)
    lines = _EMBEDDED_DATA.sub("", body).split("\n")
    for number, written in enumerate(lines):
        if len(written) > _LONGEST_LINE:
            lines[number] = ""
            front.problem = front.problem or (number + 1, f"this line has over {_LONGEST_LINE:,} characters")
    is_generated_in_part = bool(_INCLUDES.search("\n".join(lines)))
    links, labels = read_directives(lines)
    # The home page of a site often has its links in the front matter.
    links += [Link(each, 1, "hint") for each in _FRONT_MATTER_LINK.findall(text, 0, len(text) - len(body.lstrip("\n")))]
    try:
        # Unescaped, `[^1]: Ibid.` would define a link to "Ibid.".
        facts = _read_body(front, _FOOTNOTE.sub(r"\1\\", "\n".join(lines)))
    except TooManyStepsError:
        front.problem = (1, "its text takes too many steps to parse")
        return DocumentFacts(front, [], [], [], [], is_generated_in_part=False, is_unread=True)
    facts.links += [Link(link.target[:_LONGEST_TARGET], link.line, link.style) for link in links]
    facts.anchors += labels
    facts.is_generated_in_part = is_generated_in_part
    return facts


def _read_body(front: FrontMatter, body: str) -> DocumentFacts:
    steps = Steps(body)
    reader = _Reader(DocumentFacts(front, [], _LABEL.findall(body), [], [], is_generated_in_part=False), steps)
    tokens, line = tokenize(body, steps, indented_code=not _INDENTS_PROSE.search(body)), 1
    for previous, token in zip([None, *tokens], tokens, strict=False):
        line = token.map[0] + 1 if token.map else line
        if token.type == "html_block":
            reader.html(token.content, line)
        elif token.type == "inline":
            is_heading = previous is not None and previous.type == "heading_open"
            reader.inline(token, line, is_heading=is_heading)
            # A note that takes its title from its file name may have sections, and the first of those is not its title.
            if previous and is_heading and not reader.facts.title and (previous.tag == "h1" or previous is tokens[0]):
                reader.facts.title = "".join(reader.facts.headings[-1:]).strip()
    if "<!-- ALL-CONTRIBUTORS-LIST" in body:  # That table's badges lead nowhere by design.
        reader.facts.links = [link for link in reader.facts.links if (link.style, link.target[:1]) != ("html", "#")]
    reader.facts.terms = [(term, kind, count) for (term, kind), count in reader.terms.most_common(_MOST_TERMS)]
    return reader.facts


class _Reader:
    def __init__(self, facts: DocumentFacts, steps: Steps) -> None:
        self.facts = facts
        self._steps = steps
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
            self._add_link(html.unescape(found[1]), line + bisect(breaks, found.start(1)), "html")

    def inline(self, token: Token, line: int, *, is_heading: bool) -> None:
        children, source = token.children or [], token.content
        is_unpaired = source.count("%%") % 2 == 1
        if self._is_in_comment or (is_unpaired and source.startswith("%%")):
            self._is_in_comment ^= is_unpaired
            return
        breaks = _line_starts(source)
        hidden_edges = [edge for found in _COMMENT_OR_FORMULA.finditer(source) for edge in found.span()]
        for index, child in enumerate(children):
            position = child.meta.get("position", 0)
            if child.type in ("link_open", "image", "wiki") and bisect(hidden_edges, position) % 2 == 0:
                self._link(child, line + bisect(breaks, position))
            elif child.type == "html_inline":
                self.html(child.content, line + bisect(breaks, position))
            elif child.type == "code_inline" and index:
                self._role(children[index - 1], child, line + bisect(breaks, position))
            elif child.type == "text":
                around = [each.type for each in children[max(0, index - 1) : index + 2 : 2]]
                self._words(child.content, is_bold=around == ["strong_open", "strong_close"])
        self.facts.anchors += _CUSTOM_ID.findall(source) + _BLOCK_ID.findall(source)
        if is_heading:
            text = "".join(child.content for child in children if child.type in ("text", "code_inline", "wiki"))
            self.facts.headings.append(_CUSTOM_ID.sub("", text) if source.endswith("}") else text)

    def _role(self, before: Token, code: Token, line: int) -> None:
        role = _ROLE.search(before.content[-20:]) if before.type == "text" else None
        if role and role[1] in ROLES:
            self._add_link(role_target(code.content), line, ROLES[role[1]])

    def _link(self, token: Token, line: int) -> None:
        target = str(token.attrs.get("href", token.attrs.get("src", "")))[:_LONGEST_TARGET]
        is_by_name = token.type == "wiki" and not token.meta["defined"]
        self._add_link(token.meta.get("defined") or target, line, "wiki" if is_by_name else "url")
        name = target.partition("#")[0].rpartition("/")[2]
        if token.type == "wiki" and name and "." not in name[-5:]:
            self.terms[name[: _LONGEST_TERM + 1], "wiki"] += 1

    def _add_link(self, target: str, line: int, style: LinkStyle) -> None:
        """Record a link and charge steps for its length.

        Many short links can share one long definition, and each is stored and resolved.
        """
        target = target[:_LONGEST_TARGET]
        self._steps.take(len(target) // 20)
        self.facts.links.append(Link(target, line, style))

    def _words(self, text: str, *, is_bold: bool) -> None:
        if not _ALL_CAPS_TEXT.search(text):
            self.terms.update((acronym, "acronym") for acronym in _ACRONYM.findall(text))
        if is_bold and len(text) <= _LONGEST_TERM:
            self.terms[text.strip(" :"), "bold"] += 1


def _line_starts(text: str) -> list[int]:
    return [found.end() for found in re.finditer("\n", text)]
