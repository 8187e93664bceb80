"""Hides or rewrites the macros that appear where the grammar allows no name."""

import re

from tree_sitter import Node

from coresample.extract.languages.c.repairs.grammar_gaps import UNKNOWN_SYNTAX, respelled, without_comments_in_macros
from coresample.extract.languages.c.repairs.text import DIRECTIVE, Errors, blank, restored
from coresample.extract.languages.syntax import blanked

_MACRO = rb"(?:[A-Z][A-Z0-9]*+_[A-Z0-9_]+|WINAPI|APIENTRY|CALLBACK|EXPORT|__\w+)"
_ARGUMENTS = rb"\((?:[^(){};]++|\((?:[^(){};]++|\([^(){};]*+\))*+\))*+\)"
_KEYWORD = (
    rb"(?:auto|void|int|bool|char|static|inline|const|constexpr|explicit|friend|template|struct|class|extern|using)"
)


def _pattern(template: bytes) -> bytes:
    return template.replace(b"<macro>", _MACRO).replace(b"<arguments>", _ARGUMENTS).replace(b"<keyword>", _KEYWORD)


# The group of each pattern is blanked, in this order. Each comment shows code that the pattern below it matches.
_MODIFIERS = tuple(
    map(
        _pattern,
        (
            # if LIB_CONSTEXPR (a), and class LIB_ALIGN(8) A
            rb"if(?<!\wif) +(<macro>) *\(|(?:class(?<!\wclass)|struct(?<!\wstruct)) +(<macro><arguments>)(?= \w)",
            # LIB_TRY {
            rb"(?m)(?:^[ \t]++|\} )(<macro>(?:\(\.\.\.\))?)(?= \{)",
            # char *p LIB_UNUSED,
            rb"[&*] ?\w+ (<macro>)(?=[,)])",
            # LIB_API int f
            rb"(?=[A-Z_])(?<![\w#])(?<!define )(?<!def )(<macro>)"
            rb"(?=\s+(?:<keyword>\b|<macro>\s|~|[A-Za-z_][\w:]*(?:<[^;{}()]*>)?[ *&]+[A-Za-z_~(]|\w+\s*[:{]))",
            # int LIB_CALL f(, and int (LIB_CALL *f)
            rb"(?=[ A-Z_(])(?:(?:(?<=[\w>]) ++|(?<=[*&]) *+)(?=[A-Z_])"
            rb"(?<!define )(?<!return )(?<!else )(<macro>)(?= +\*?\w+\s*\()|\((<macro>)(?= *\*\s*\w*\)))",
            # LIB_CONSTEXPR A(int a)
            rb"(?m)^[ \t]++(<macro>)(?= +(?:operator\b|[A-Za-z_]\w*\())",
            # f() LIB_NOEXCEPT;
            rb"(?:\)|const(?<!\wconst))\s++(<macro>(?:<arguments>)?)(?=\s*(?:[;{=]|->|<macro>))",
            # template <typename T, LIB_ENABLE_IF(a)>
            rb"(,\s*+<macro><arguments>)(?=\s*>)",
            # LIB_DECLARE(a, b), on a line of its own
            rb"(?m)^[ \t]*+(<macro><arguments>)[ \t]*(?://.*)?$(?!\s*[{;,.)<:|&+-])",
        ),
    )
)
_ALONE = re.compile(_pattern(rb"(?m)^[ \t]*+<macro>[ \t]*(?=(?://.*)?$)(?!\s*[,)=;(|&?:+])"))
_AROUND_A_TYPE = re.compile(_pattern(rb"(?m)^((?:extern +)?<macro>\()([\w \t*]+)\)(?=\s*\*?\w+ *\()"))
_OF_TYPES = re.compile(
    _pattern(
        rb"(?m)^ *+(<macro>\("
        rb"(?=[^;]{0,2000}\b(?:w?char\w*|int|long|short|unsigned|void|bool|size_t|float|double)\b[,)])"
        rb"[\w\s,:*&<>()]{0,2000}\);)"
    )
)
_AS_A_LOOP = re.compile(_pattern(rb"(?m)^[ \t]++(?!(?:if|for|while|switch|catch)\b)\w+<arguments>(\s)(?=\s*\{)"))
_AS_A_HEADER = re.compile(rb"(?m)^[A-Z][A-Z0-9_]{3,}\([^(){};\n]*\)(?=\s*\{)")
_BEFORE_AN_OPERAND = (b",", b"(", b"=", b"+", b"|", b"&", b"?", b"return")


def hide_modifiers(source: bytes, _: Node) -> bytes:
    """Blank macros that act as modifiers, such as `LIB_API`.

    The grammar's gaps are handled here too, since each repair costs a parse.
    """
    source = respelled(_AROUND_A_TYPE.sub(lambda found: blank(found[1]) + found[2] + b" ", source))
    directives = list(DIRECTIVE.finditer(source))
    source = restored(_ALONE.sub(_unless_an_operand, source), directives)
    for pattern in (*UNKNOWN_SYNTAX, *_MODIFIERS):
        if (changed := blanked(pattern, source)) != source:
            source = restored(changed, directives)
    return without_comments_in_macros(source)


def hide_macros_of_types(source: bytes, root: Node) -> bytes:
    """Blank macro calls that take types, such as `CHECK(unsigned char *, int);`, where they cause an error."""
    errors = Errors(root)
    changed = _OF_TYPES.sub(lambda found: blank(found[0]) if errors.within(*found.span()) else found[0], source)
    return restored(changed, DIRECTIVE.finditer(source))


def end_loops(source: bytes, root: Node) -> bytes:
    """Turn a loop macro such as `for_each(item, list) {` into a call and a block, by inserting a semicolon."""
    repaired, errors = bytearray(source), Errors(root)
    for found in _AS_A_LOOP.finditer(source):
        gap = source.find(b" ", found.start(1), source.find(b"{", found.start(1)))
        if gap >= 0 and errors.within(found.start(), found.end() + 1):
            repaired[gap] = ord(";")
    return bytes(repaired)


def name_functions(source: bytes, _: Node) -> bytes:
    """Give `TEST(a, b) {` a return type, which C requires. The dialect still reads the name from the original text."""
    return _AS_A_HEADER.sub(lambda found: b"T " + b"f" * (len(found[0]) - 4) + b"()", source)


def _unless_an_operand(macro: re.Match[bytes]) -> bytes:
    before = macro.string[max(0, macro.start() - 200) : macro.start()].rstrip()
    is_operand = before.endswith(_BEFORE_AN_OPERAND) and b"//" not in before.rpartition(b"\n")[2]
    return macro[0] if is_operand else blank(macro[0])
