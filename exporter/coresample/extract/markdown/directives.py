"""Finds the links that site generators add to Markdown and reStructuredText: toctrees, roles and includes."""

import re
from collections.abc import Iterator
from textwrap import dedent
from typing import NamedTuple

from coresample.extract.markdown.facts import Link, LinkStyle

_FENCE = re.compile(r"[ \t]*+(`{3,}+(?=[^`]*$)|~{3,}+|:{3,}+)[ \t]*+(?:\{([\w:-]+)\})?(.*)")
_OPTION = re.compile(r"\s*:([\w-]+):(.*)")
_HOLDS_PROSE = re.compile(
    r"admonition|attention|caution|danger|error|hint|important|note|seealso|tip|warning|todo|topic|sidebar|margin|only"
    r"|container|div|dropdown|card|grid(-item(-card)?)?|tabs?|tab-(set|item)|group-tab|(list-)?table|figure|glossary"
    r"|version(added|changed|removed)|deprecated"
)
_ARGUMENTS: dict[str, LinkStyle] = {
    "include": "include",
    "literalinclude": "include",
    "image": "hint",
    "figure": "hint",
}
_CODE_SPAN = re.compile(r"`[^`]*`")
_VITEPRESS_INCLUDE = re.compile(r"<!--\s*+@include:\s*+([^\s{#]+?)(?:[{#\s]|-->)")
_MDBOOK_INCLUDE = re.compile(r"(?<!\\)\{\{\s*+#(?:include|rustdoc_include|playground)\s++([^\s:{}]+)")
_HINT = re.compile(
    r"""(?:-8<-+\s+|\{!>?\s*|\{%-?\s*include[\w-]*\s+|\bfrom\s+(?=["'][^"']{1,300}\.mdx?["'])"""
    r"""|(?<!<a)\s:?(?:to|link|href|url)=(?=["']))["']?([^\s"'!:#]+)"""
)
_RST_DIRECTIVE = re.compile(r"([ \t]*+)\.\. ++([\w:-]+)::(.*)")
_RST_LABEL = re.compile(r"^[ \t]*+(?:\.\. _`?([^:`\n]+)`?:|:(?:name|label): ++(.+))", re.MULTILINE)
_RST_ROLE = re.compile(r":(doc|ref|numref|any):`([^`]{1,500})`")
ROLES: dict[str, LinkStyle] = {"doc": "doc", "ref": "ref", "numref": "ref", "any": "hint", "download": "include"}


class Directives(NamedTuple):
    links: list[Link]
    labels: list[str]


class _Block(NamedTuple):
    fence: str
    name: str
    start: int


def role_target(text: str) -> str:
    """Return the target of `target` or of `Title <target>`."""
    text = " ".join(text.split())
    return text[:-1].rpartition("<")[2] if text.endswith(">") and "<" in text else text


def read_directives(lines: list[str]) -> Directives:
    """Read a Markdown document's directives. The fences around prose are blanked, so that it is parsed as Markdown."""
    found = Directives([], [])
    around: list[str] = []
    literal: _Block | None = None
    for index, line in enumerate([*lines]):
        fence = _FENCE.match(line)
        if literal and _closes(fence, literal.fence):
            _read_block(literal, lines[literal.start : index], found)
            literal = None
        elif literal:
            found.links.extend(Link(each, index + 1, "book_include") for each in _MDBOOK_INCLUDE.findall(line))
        elif around and _closes(fence, around[-1]):
            around.pop()
            lines[index] = ""
        elif fence and (fence[2] or fence[1][0] != ":"):
            name = fence[2] or ""
            found.links.extend(_argument(name, fence[3], index + 1))
            if _HOLDS_PROSE.fullmatch(name):
                around.append(fence[1])
                lines[index] = ""
            else:
                literal = _Block(fence[1], name, index + 1)
        else:
            _read_prose(line, index + 1, found, is_in_directive=bool(around))
    if literal:
        _read_block(literal, lines[literal.start :], found)
    return found


def read_rst(text: str, first_line: int = 1) -> Directives:
    """Read only the toctrees, includes, roles and labels of reStructuredText."""
    found = Directives([], [(label or name).strip() for label, name in _RST_LABEL.findall(text)])
    lines, index = text.splitlines(), 0
    while index < len(lines):
        directive, start = _RST_DIRECTIVE.match(lines[index]), index + 1
        index = start
        if directive and directive[2] in ("toctree", "code", "code-block", "sourcecode"):
            while index < len(lines) and not lines[index][: len(directive[1]) + 1].strip():
                index += 1
            found.links.extend(_toctree(lines[start:index], first_line + start) if directive[2] == "toctree" else ())
        elif directive:
            found.links.extend(_argument(directive[2], directive[3], first_line + start - 1))
    line, position = first_line, 0
    for role in _RST_ROLE.finditer(text):
        line, position = line + text.count("\n", position, role.start()), role.start()
        found.links.append(Link(role_target(role[2]), line, ROLES[role[1]]))
    return found


def _closes(fence: re.Match[str] | None, opening: str) -> bool:
    return fence is not None and fence[1].startswith(opening) and not fence[2] and not fence[3].strip()


def _argument(directive: str, argument: str, line: int) -> list[Link]:
    return [Link(argument.strip(), line, _ARGUMENTS[directive])] if directive in _ARGUMENTS and argument.strip() else []


def _read_prose(text: str, line: int, found: Directives, *, is_in_directive: bool) -> None:
    if is_in_directive and (option := _OPTION.match(text)):
        found.labels.extend([option[2].strip()] if option[1] in ("name", "label") else ())
        found.links.extend([Link(option[2].strip(), line, "hint")] if option[1] == "link" else ())
    text = _CODE_SPAN.sub("", text)
    found.links.extend(Link(each, line, "include") for each in _VITEPRESS_INCLUDE.findall(text))
    found.links.extend(Link(each, line, "book_include") for each in _MDBOOK_INCLUDE.findall(text))
    found.links.extend(Link(each, line, "hint") for each in _HINT.findall(text))


def _read_block(block: _Block, lines: list[str], found: Directives) -> None:
    if block.name == "eval-rst":
        links, labels = read_rst(dedent("\n".join(lines)), block.start + 1)
        found.links.extend(links)
        found.labels.extend(labels)
    elif block.name:
        found.labels.extend(re.findall(r"(?m)^[ \t]*+:?(?:name|label): ++(.*\S)", "\n".join(lines)))
        found.links.extend(_toctree(lines, block.start + 1) if block.name == "toctree" else ())


def _toctree(lines: list[str], first_line: int) -> Iterator[Link]:
    """Yield a toctree's entries. Its options come first, either as `:name: value` or as YAML between `---` lines."""
    is_in_yaml = has_globs = False
    for line, entry in enumerate(map(str.strip, lines), first_line):
        if entry == "---":
            is_in_yaml = not is_in_yaml
        elif is_in_yaml or entry.startswith(":"):
            has_globs |= entry.lstrip(":").startswith("glob:")
        elif entry:
            is_glob = has_globs and not entry.endswith(">") and any(mark in entry for mark in "*?[")
            yield Link(role_target(entry), line, "toctree_glob" if is_glob else "toctree")
