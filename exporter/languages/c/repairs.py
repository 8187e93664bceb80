"""Hides what the preprocessor would have removed, where it keeps a file from parsing. No position changes."""

import re
from bisect import bisect_left

from tree_sitter import Node

from exporter.languages.syntax import blanked, errors

_MACRO = rb"(?:[A-Z][A-Z0-9]*_[A-Z0-9_]+|WINAPI|APIENTRY|CALLBACK|EXPORT|__\w+)"
_ARGUMENTS = rb"\((?:[^(){};]|\((?:[^(){};]|\([^(){};]*\))*\))*\)"
_DIRECTIVE = re.compile(rb"^[ \t]*#[ \t]*(\w*)(?:[^\n\\]+|\\.)*", re.MULTILINE | re.DOTALL)
_KEYWORD = (
    rb"(?:auto|void|int|bool|char|static|inline|const|constexpr|explicit|friend|template|struct|class|extern|using)"
)

_MACRO_ALONE = re.compile(rb"(?m)^[ \t]*%s[ \t]*(?=(?://.*)?$)(?!\s*[,)=;(|&?:+])" % _MACRO)
_MACRO_AS_TRY = rb"(?m)(?:^[ \t]+|\} )(%s(?:\(\.\.\.\))?)(?= \{)" % _MACRO
_MACRO_AFTER_A_PARAMETER = rb"[&*] ?\w+ (%s)(?=[,)])" % _MACRO
# Valid C++ that the grammar lacks.
_INSTANTIATION = rb"(?m)^[ \t]*((?:extern )?template +[A-Za-z][^;{}]*;)"
_TYPENAME_IN_A_CALL = rb"\b(typename) +[\w:]+\(\)"
_ENUM_TYPE = rb"\benum(?: class)?(?: \w+)? (: (?:unsigned|signed|long|short)[\w ]*)\{"
_OPERATOR_CALL = re.compile(rb"(?<=\.)operator\[\](?=\()|\boperator\(\)(?=<)")
_SIZED_CAST = re.compile(rb"(?<=[( ])(?:unsigned|signed|long|short)(?=\(\w)")
_THROW_AS_AN_ARGUMENT = rb"\(\s*(throw) "
_MACRO_OF_TYPES = (
    rb"(?m)^ *(%s\((?=[^;]*\b(?:w?char\w*|int|long|short|unsigned|void|bool|size_t|float|double)\b[,)])"
    rb"[\w\s,:*&<>()]*\);)" % _MACRO
)
_MEMBER_POINTER = re.compile(rb"(?<=[\w)])(?:->|\.)\*(?=[\w(])")
_MACRO_BEFORE_A_TYPE = (
    rb"(?<![\w#])(?<!define )(?<!def )(%s)"
    rb"(?=\s+(?:%s\b|%s\s|~|[A-Za-z_][\w:]*(?:<[^;{}()]*>)?[ *&]+[A-Za-z_~(]|\w+\s*[:{]))" % (_MACRO, _KEYWORD, _MACRO)
)
_MACRO_AFTER_A_TYPE = (
    rb"(?<!define)(?<!return)(?<!else)"
    rb"(?:(?<=[\w>]) +|(?<=[*&]) *)(%s)(?= +\*?\w+\s*\()|\((%s)(?= *\*\s*\w*\))"
    % (
        _MACRO,
        _MACRO,
    )
)
_MACRO_BEFORE_A_CONSTRUCTOR = rb"(?m)^[ \t]+(%s)(?= +(?:operator\b|[A-Za-z_]\w*\())" % _MACRO
_MACRO_AFTER_PARAMETERS = rb"(?:\)|\bconst)\s+(%s(?:%s)?)(?=\s*(?:[;{=]|->|%s))" % (_MACRO, _ARGUMENTS, _MACRO)
_MACRO_AS_A_PARAMETER = rb"(,\s*%s%s)(?=\s*>)" % (_MACRO, _ARGUMENTS)
_MACRO_AS_A_STATEMENT = rb"(?m)^[ \t]*(%s%s)[ \t]*(?://.*)?$(?!\s*[{;,.)<:|&+-])" % (_MACRO, _ARGUMENTS)
_MACRO_AFTER_A_KEYWORD = rb"\bif +(%s) *\(|\b(?:class|struct) +(%s%s)(?= \w)" % (_MACRO, _MACRO, _ARGUMENTS)
_MACRO_AROUND_A_TYPE = re.compile(rb"(?m)^((?:extern +)?%s\()([\w \t*]+)\)(?=\s*\*?\w+ *\()" % _MACRO)
_MACRO_AS_A_HEADER = re.compile(rb"(?m)^[A-Z][A-Z0-9_]{3,}\([^(){};\n]*\)(?=\s*\{)")
_DEFAULT_BRACES = rb"[\w&*] (= \{\})(?=[,)])"
_STARTS_A_BLOCK = re.compile(rb"(?m)^[ \t]+(?!(?:if|for|while|switch|catch)\b)\w+%s(\s)(?=\s*\{)" % _ARGUMENTS)


def _outside_directives(source: bytes, changed: bytes) -> bytes:
    if changed == source:
        return source
    repaired = bytearray(changed)
    for directive in _DIRECTIVE.finditer(source):
        repaired[slice(*directive.span())] = directive[0]
    return bytes(repaired)


def _unless_an_operand(macro: re.Match[bytes]) -> bytes:
    before = macro.string[max(0, macro.start() - 200) : macro.start()].rstrip()
    is_operand = (
        before.endswith((b",", b"(", b"=", b"+", b"|", b"&", b"?", b"return"))
        and b"//" not in before.rpartition(b"\n")[2]
    )
    return macro[0] if is_operand else b" " * len(macro[0])


def end_loop_macros(source: bytes, root: Node) -> bytes:
    """`for_each(item, list) {` becomes a call and a block."""
    broken = sorted(node.start_byte for node in errors(root))
    repaired = bytearray(source)
    for found in _STARTS_A_BLOCK.finditer(source):
        place = bisect_left(broken, found.start())
        gap = source.find(b" ", found.start(1), source.find(b"{", found.start(1)))
        if gap >= 0 and broken[place:] and broken[place] <= found.end():
            repaired[gap] = ord(";")
    return bytes(repaired)


def keep_first_branches(source: bytes, root: Node) -> bytes:
    """Keeps the first branch of each conditional that splits a statement."""
    repaired, open_groups = bytearray(source), list[list[re.Match[bytes]]]()
    broken = sorted(at for node in errors(root) for at in node.byte_range)
    for directive in _DIRECTIVE.finditer(source):
        if directive[1].startswith(b"if"):
            open_groups.append([directive])
        elif directive[1].startswith(b"el") and open_groups:
            open_groups[-1].append(directive)
        elif directive[1] == b"endif" and open_groups:
            group = [*open_groups.pop(), directive]
            is_near = any(bisect_left(broken, each.start() - 2) < bisect_left(broken, each.end() + 3) for each in group)
            if is_near or _splits_a_statement(source, group):
                is_off = re.search(rb"if\s+0\b", group[0][0]) and len(group) > 2
                kept = group[1:3] if is_off else group[:2]
                for start, end in ((group[0].start(), kept[0].end()), (kept[1].start(), directive.end())):
                    repaired[start:end] = re.sub(rb"[^\n]", b" ", source[start:end])
    return bytes(repaired)


def _splits_a_statement(source: bytes, group: list[re.Match[bytes]]) -> bool:
    branch = re.sub(
        rb"(?s)//[^\n]*|/\*.*?\*/", b"", _DIRECTIVE.sub(b"", source[group[0].end() : group[1].start()])
    ).strip()
    return branch.count(b"{") != branch.count(b"}") or branch.startswith(b"else") or branch[-1:] not in b";}"


def _without_comments_in_macros(source: bytes, _: Node) -> bytes:
    """The grammar ends a macro at a comment."""
    return _DIRECTIVE.sub(
        lambda found: re.sub(rb"(?s)/\*.*?\*/", lambda comment: re.sub(rb"[^\n\\]", b" ", comment[0]), found[0]), source
    )


_MACRO_PATTERNS = (
    _MACRO_AFTER_A_KEYWORD,
    _MACRO_AS_TRY,
    _MACRO_AFTER_A_PARAMETER,
    _INSTANTIATION,
    _ENUM_TYPE,
    _THROW_AS_AN_ARGUMENT,
    _TYPENAME_IN_A_CALL,
    _MACRO_BEFORE_A_TYPE,
    _MACRO_AFTER_A_TYPE,
    _MACRO_BEFORE_A_CONSTRUCTOR,
    _MACRO_AFTER_PARAMETERS,
    _MACRO_AS_A_PARAMETER,
    _MACRO_AS_A_STATEMENT,
    _DEFAULT_BRACES,
)


def hide_macros(source: bytes, root: Node) -> bytes:
    source = _MACRO_AROUND_A_TYPE.sub(lambda found: b" " * len(found[1]) + found[2] + b" ", source)
    source = _OPERATOR_CALL.sub(b"operator__", source)
    source = _SIZED_CAST.sub(lambda found: b"int".rjust(len(found[0])), source)
    source = _MEMBER_POINTER.sub(lambda found: b"+".rjust(len(found[0])), source)
    source = _outside_directives(source, _MACRO_ALONE.sub(_unless_an_operand, source))
    for pattern in _MACRO_PATTERNS:
        source = _outside_directives(source, blanked(pattern, source))
    return _without_comments_in_macros(source, root)


def hide_macros_of_types(source: bytes, root: Node) -> bytes:
    """Only where they do not parse as calls."""
    broken = sorted(node.start_byte for node in errors(root))
    repaired = bytearray(source)
    for found in re.finditer(_MACRO_OF_TYPES, source):
        if bisect_left(broken, found.start()) < bisect_left(broken, found.end()):
            repaired[slice(*found.span())] = re.sub(rb"[^\n]", b" ", found[0])
    return _outside_directives(source, bytes(repaired))


def name_macro_functions(source: bytes, _: Node) -> bytes:
    """C has no function without a type, so `TEST(a, b) {` gets one. The dialect reads the name as it was written."""
    return _MACRO_AS_A_HEADER.sub(lambda found: b"T " + b"f" * (len(found[0]) - 4) + b"()", source)
