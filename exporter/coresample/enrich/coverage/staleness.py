"""Tells whether coverage was measured on a file as it now is.

Hardly any format records a hash of the source, so this looks for what the tool could not have written of this version.
Adding or deleting a line shifts all that follows it. The data then reaches past the end of the file or stops short of
it, counts a blank line, or has a function in the wrong place. An edit that moves no line cannot be seen, and puts no
count on a wrong line either.
"""

import re
import tokenize
from base64 import b64encode
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress
from hashlib import md5
from itertools import islice

from coresample.enrich.coverage.model import FileCoverage
from coresample.enrich.coverage.source_file import SCRIPTS, Function, SourceFile

_MD5_IN_BASE64 = 22
# c8 counts every line. Data that counts this share of the blank lines is taken to be from such a tool.
_NEARLY_ALL = 0.9
_CLOSING = re.compile(r"\s*[}\])]+[;,]?\s*")
_LAST_NAME = re.compile(r"[\w$]+(?=(?:\(.*\))?(?:~\d+)?\Z)")
_CALL = re.compile(r"\s*[\w$.]+\(.*\);")
_STATEMENT = re.compile(r"\s*(?:return|throw|if|for|while|switch|await|const \w+ =)[ (;]")
# Tools are commonly told to leave out such code, and few formats say what they left out.
_OFTEN_EXCLUDED = re.compile(
    r"pragma|no ?cov|(?:istanbul|[cv]8|coverage) (?:ignore|disable)|LCOV_EXCL|Generated|import\.meta\.vitest|__main__"
    r"|TYPE_CHECKING|NotImplemented|AssertionError|assert_never|assert False|Protocol|abstract|overload|ImportError"
    r"|__repr__|__str__|debug|if (?:0|False)\b|sys\.(?:version|platform)|\.\.\.\s*$|\bpass\s*$",
    re.IGNORECASE | re.MULTILINE,
)
_LEAVES = re.compile(r"(\s*)(?:return|raise|continue|break)\b")
_CONSTANT_TEST = re.compile(r"\b(?:if|while) (?:0|False|None|not __debug__):")
_LAYOUT = (tokenize.NL, tokenize.COMMENT, tokenize.INDENT, tokenize.DEDENT, tokenize.ENDMARKER)
_NEVER_COUNTED = ("else", "finally", "try", "global", "nonlocal", "pass", "yield", "...", "case", "(")


def why_stale(file: FileCoverage, lines: dict[int, bool], source: SourceFile) -> str | None:
    """Return why the data cannot be of this version of the file, or None if it may be."""
    numbers = sorted(lines)
    last = max([*numbers[-1:], *file.branches, *(block.end_line for block in file.blocks)], default=0)
    if last > max(1, len(source.lines)):
        return f"The data has line {last}, but the file ends at line {len(source.lines)}."
    if file.checksums and (line := _wrong_checksum(file, source)):
        return f"Line {line} does not have the checksum that the data gives."
    if line := _too_short(file, source) or _counted_without_code(numbers, source) or _counted_bracket(numbers, source):
        return f"The data has code at line {line} that the file does not have."
    if function := _moved_function(file, source) or _uncounted_function(file, numbers, source):
        return f"The data does not have the function at line {function.first} there."
    # Data that names no functions may be meant to cover only a part of the file. That is doubted only after an edit.
    is_whole = file.functions or file.blocks or file.excluded is not None or source.is_edited
    if is_whole and (line := _code_after(file, last if file.blocks else max(numbers, default=0), source)):
        return f"The data ends before the code at line {line}."
    return None


def _wrong_checksum(file: FileCoverage, source: SourceFile) -> int | None:
    for line, checksum in file.checksums.items():
        code, given = source.line(line), checksum.rstrip("=")
        digests = (md5((code + end).encode(), usedforsecurity=False).digest() for end in ("", "\r"))
        is_checkable = len(given) == _MD5_IN_BASE64 and code.isascii()
        if is_checkable and given not in (b64encode(digest).decode().rstrip("=") for digest in digests):
            return line
    return None


def _too_short(file: FileCoverage, source: SourceFile) -> int | None:
    """Find a line that ends before a column of the data. cgo rewrites a file's calls, which moves the columns."""
    if not file.widths or 'import "C"' in source.lines:
        return None
    # No tool counts more columns than a line has bytes, apart from a carriage return or a byte order mark.
    spare = ((line, len(source.line(line).encode(errors="replace")) - width) for line, width in file.widths.items())
    return min((line for line, left in spare if left < (-4 if line == 1 else -1)), default=None)


def _counted_without_code(numbers: list[int], source: SourceFile) -> int | None:
    """The tools of other languages may count the blank lines inside a block."""
    text, language = source.lines, source.language
    if language not in ("python", "ruby", "java", *SCRIPTS):
        return None
    no_code = ("", "#") if language in ("python", "ruby") else ("",)
    counted = [line for line in numbers if line > 1 and text[line - 1].lstrip()[:1] in no_code]
    if not counted:
        return None
    between = sum(line.lstrip()[:1] in no_code for line in text[numbers[0] - 1 : numbers[-1]])
    if len(counted) >= _NEARLY_ALL * between and (language in SCRIPTS or between > 1):
        return None
    is_in_template = language in SCRIPTS and "".join(text[: counted[0]]).count("`") % 2
    return None if is_in_template else counted[0]


def _counted_bracket(numbers: list[int], source: SourceFile) -> int | None:
    """Inside a function, Istanbul counts no line that only closes a block, and V8 counts nearly all of them."""
    if source.language not in SCRIPTS:
        return None
    inside = {line for function in source.functions for line in range(function.first + 1, function.last + 1)}
    closing = {line for line in inside if _CLOSING.fullmatch(source.line(line))}
    counted = closing.intersection(numbers)
    return min(counted) if counted and 2 * len(counted) <= len(closing) else None


def _moved_function(file: FileCoverage, source: SourceFile) -> Function | None:
    """Find a name that both sides have, and that the data never puts where the file has it."""
    recorded: dict[str, list[int]] = {}
    for name, line in file.functions:
        recorded.setdefault(_last_name(name), []).append(line)
    declared: dict[str, list[Function]] = {}
    for function in source.functions if recorded else ():
        declared.setdefault(_last_name(function.name), []).append(function)

    for name, functions in declared.items():
        if (
            name
            and name in recorded
            and not any(_is_at(source, each, at) for at in recorded[name] for each in functions)
        ):
            return functions[0]
    return None


def _is_at(source: SourceFile, function: Function, line: int) -> bool:
    """Return whether a tool could have given this line for the function."""
    text, above = source.line(line), source.line(line - 1).rstrip()
    if line == function.first or _last_name(function.name) in text:
        return True
    if not function.first <= line <= function.last:
        return False
    if source.language in SCRIPTS:
        # These tools give the line of the name, or that of an expression which is assigned to the name.
        return "function" in text or "=>" in text or above.endswith(("=", "(", ":"))
    # Others may give the line of the first statement.
    return not (line == function.last and text.strip() == "}" and above.endswith(";") and source.language == "java")


def _last_name(name: str) -> str:
    found = _LAST_NAME.search(name[-200:])
    return found[0] if found else ""


def _uncounted_function(file: FileCoverage, numbers: list[int], source: SourceFile) -> Function | None:
    """Go measures every function with a body. Python counts the `def` of every function whose body counts."""
    starts = sorted(block.start_line for block in file.blocks) or numbers
    if not file.blocks and not (source.language == "python" and any("def " in source.line(line) for line in numbers)):
        return None

    def is_uncounted(function: Function) -> bool:
        inside = starts[bisect_left(starts, function.first) : bisect_right(starts, function.last)]
        if file.blocks:
            return not inside and source.line(function.last).startswith("}") and _last_name(function.name) != "_"
        defs = [line for line in source.header(function) if "def " in source.line(line)] if inside else []
        return bool(defs) and not any(line in inside or line in (file.excluded or ()) for line in defs)

    return next(filter(is_uncounted, source.functions), None)


def _code_after(file: FileCoverage, last: int, source: SourceFile) -> int | None:
    """Return the line of a statement after the data's last, unless the tool may have been told to leave it out."""
    if source.language == "python":
        after = (line for line in _python_statements(source, last) if line > last)
        found = list(islice((line for line in after if line not in (file.excluded or ())), 2))
        if found and _is_dead(source, last, found[0]):
            return None
        if file.excluded is not None:
            return found[0] if found else None
    elif source.language in ("go", "java", *SCRIPTS) and last:
        inside = (range(max(last, each.first) + 1, each.last + 1) for each in source.functions if each.last > last)
        found = sorted(line for lines in inside for line in lines if _starts_statement(source, line))[:1]
    else:
        return None
    around = "\n".join(source.lines[max(0, last - 2) : found[-1] + 1]) if found else ""
    return found[0] if found and not _OFTEN_EXCLUDED.search(around) else None


def _starts_statement(source: SourceFile, line: int) -> bool:
    follows_one = source.line(line - 1).rstrip().endswith(";")
    return bool(_STATEMENT.match(source.line(line)) or (follows_one and _CALL.fullmatch(source.line(line))))


def _is_dead(source: SourceFile, last: int, line: int) -> bool:
    """Return whether Python's compiler may have dropped the statement at `line`, which follows the one at `last`."""
    before, depth = source.line(last), len(source.line(line)) - len(source.line(line).lstrip())
    leaves = _LEAVES.match(before)
    is_constant = _CONSTANT_TEST.search("\n".join(source.lines[max(0, last - 1) : line]))
    return bool(is_constant or (leaves and depth >= len(leaves[1])))


def _python_statements(source: SourceFile, start: int) -> Iterator[int]:
    """Yield the first line of each statement that is sure to be counted, beginning with the one at `start`."""
    skipped = max(0, start - 1)
    lines = (f"{line.lstrip()}\n" for line in source.lines[skipped:])
    statement: list[tokenize.TokenInfo] = []
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(lines.__next__):
            if token.type == tokenize.NEWLINE and statement:
                first, is_annotation = statement[0], [each.string for each in statement[1:2]] == [":"]
                if not (first.type == tokenize.STRING or first.string in _NEVER_COUNTED or is_annotation):
                    yield skipped + first.start[0]
                statement = []
            elif token.type not in (tokenize.NEWLINE, *_LAYOUT):
                statement.append(token)
