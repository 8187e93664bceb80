"""Collects the names in each top-level function and type of a Go file, for finding unused code."""

import re

from coresample.extract.languages.facts import Symbol
from coresample.extract.languages.facts.name_uses import NameUses, Part

_KINDS = ("function", "method", "record", "interface", "type_alias")
_STRING_OR_COMMENT = re.compile(
    r"""(//[^\n]*+|/\*.*?(?:\*/|\Z)|`[^`]*+`?|"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?)""", re.DOTALL
)
_WORD = re.compile(r"\w+")
_MEMBER = re.compile(r"\.\s*+(\w+)")
_DIRECTIVE = re.compile(r"//(?:go:(?:linkname|generate|wasmexport)|export |\s*+(?:@\w|swagger:|\+\w))[^\n]*")
_MARKS_A_USE = re.compile(r"//(?:go:|export |nolint|lint:|encore:|\s*+(?:@\w|swagger:|\+\w|nolint))")
_ONLY_FOR_TOOLS = re.compile(
    r"^// ?(?:go:|\+)build .*(?<!!)\b(?:mage|ruleguard|tools|ignore|gofuzz|wireinject)\b", re.MULTILINE
)


def read_name_uses(text: str, symbols: list[Symbol]) -> NameUses:
    """A variable's value may have effects, so variables and constants belong to the top level."""
    lines, parts, end = text.split("\n"), [], 0
    outside = list(lines)
    for symbol in symbols:
        own = lines[symbol.start_line - 1 : symbol.end_line]
        if symbol.kind in _KINDS and symbol.start_line > end and own and own[0].startswith(("func ", "type ")):
            start = symbol.start_line - 1
            while start > end and lines[start - 1].startswith("//"):
                start -= 1
            part = _part(Part(symbol.name, symbol.kind, start + 1, symbol.end_line, "", ""), "\n".join(own), symbol)
            has_no_body = own[0].startswith("func ") and "{" not in "".join(own)
            part.has_effects = has_no_body or any(map(_MARKS_A_USE.search, lines[start : symbol.start_line]))
            parts.append(part)
            outside[symbol.start_line - 1 : symbol.end_line] = [""] * len(own)
            end = symbol.end_line
    top = _part(Part("", "file", 0, 0, "", ""), "\n".join(outside), None)
    top.members += " " + " ".join(sorted(set(_WORD.findall(" ".join(_DIRECTIVE.findall(text))))))
    is_read_by_tool = bool(_ONLY_FOR_TOOLS.search(text))
    is_program = any(part.symbol == "main" for part in parts)
    return NameUses([top, *parts], "", [], is_program, False, inspects_itself=is_read_by_tool, lists_modules=False)


def _part(part: Part, text: str, symbol: Symbol | None) -> Part:
    pieces = _STRING_OR_COMMENT.split(text)
    code = " ".join(pieces[::2])
    names = _WORD.findall(code)
    # Two types may each have a method of one name, and the one does not use the other by declaring it.
    if symbol and (own := symbol.name.rpartition(".")[2].partition("~")[0]) in names:
        names.remove(own)
    part.names, part.members = " ".join(sorted(set(names))), " ".join(sorted(set(_MEMBER.findall(code))))
    return part
