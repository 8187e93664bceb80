"""Rewrites valid C and C++ that the grammars reject."""

import re

from coresample.extract.languages.c.repairs.text import DIRECTIVE

# Each lookbehind follows the first word, since `re` is quick to find a pattern that starts with plain text.
_INSTANTIATION = rb"(?m)^[ \t]*+((?:extern )?template +[A-Za-z][^;{}]{0,2000}+;)"
_ENUM_TYPE = rb"enum(?<!\wenum)(?: class)?(?: \w+)? (: (?:unsigned|signed|long|short)[\w ]*)\{"
_THROW_AS_AN_ARGUMENT = rb"\(\s*(throw) "
_TYPENAME_IN_A_CALL = rb"(typename)(?<!\wtypename) +[\w:]+\(\)"
_DEFAULT_BRACES = rb" (?<=[\w&*] )(= \{\})(?=[,)])"
UNKNOWN_SYNTAX = (_INSTANTIATION, _ENUM_TYPE, _THROW_AS_AN_ARGUMENT, _TYPENAME_IN_A_CALL, _DEFAULT_BRACES)
"""Patterns for rejected code. Blanking the group of each leaves code that parses."""

_OPERATOR_CALL = re.compile(rb"operator(?:(?<=\.operator)\[\](?=\()|(?<!\woperator)\(\)(?=<))")
_SIZED_CAST = re.compile(rb"([( ])(unsigned|signed|long|short)(?=\(\w)")
_MEMBER_POINTER = re.compile(rb"(?:->(?<=[\w)]->)|\.(?<=[\w)]\.))\*(?=[\w(])")
_COMMENT = re.compile(rb"(?s)/\*.*?(?:\*/|\Z)")


def respelled(source: bytes) -> bytes:
    """Replace rejected code with code of the same length that parses, in the cases where blanking it would not help."""
    source = _OPERATOR_CALL.sub(b"operator__", source)
    source = _SIZED_CAST.sub(lambda found: found[1] + b"int".rjust(len(found[2])), source)
    return _MEMBER_POINTER.sub(lambda found: b"+".rjust(len(found[0])), source)


def without_comments_in_macros(source: bytes) -> bytes:
    """Blank the comments inside directives, because the grammar ends a macro at its first comment."""
    return DIRECTIVE.sub(lambda directive: _COMMENT.sub(_blank_comment, directive[0]), source)


def _blank_comment(comment: re.Match[bytes]) -> bytes:
    """Blank a comment, unless it continues past the end of the directive."""
    return re.sub(rb"[^\n\\]", b" ", comment[0]) if comment[0].endswith(b"*/") else comment[0]
