"""Reads lines such as `m.c:2:7: warning: unused [-Wunused]`, which GCC, Clang, mypy and many other tools print."""

import re
from collections.abc import Collection, Iterator
from posixpath import splitext

from coresample.enrich.tool_findings.model import LOCATION, Location, Result, Rule

_DIAGNOSTIC = re.compile(
    rf"[ \t]*+{LOCATION}: (?P<kind>warning|(?:fatal )?error)(?:: |\[(?P<code>[\w:-]+)\]:? )(?P<text>.*)"
)
_OPTION = re.compile(r"(?: \[CWE-\d+\]){0,20} \[(-[\w=+,#-]+|[a-z][\w+]*[.-][\w.,+-]+|[A-Za-z]\w{2,})\]$")
_MYPY_CODE = re.compile(r"(?:^ ?|  )\[[a-z][a-z-]+\]$")
_MAX_WRAPPED_LINES = 20
_FROM_CLANG = re.compile(r"\d+ (warning|error)s?( and \d+ errors?)? generated|clang\S*: ")
_FROM_A_C_COMPILER = re.compile(r"In file included from |.*: (In \w|At top level|At global scope)")
_C_FAMILY = {
    ".c", ".h", ".cc", ".cpp", ".cxx", ".c++", ".cppm", ".hh", ".hpp", ".hxx", ".inl", ".ipp", ".tcc", ".m", ".mm",
    ".i", ".ii", ".s", ".cu", ".ino", ".adb", ".ads", ".f", ".f90",
}  # fmt: skip
_PYTHON = {".py", ".pyi", ".ipynb"}
_COMPILERS = {".java": "javac", ".rs": "rustc", ".swift": "swiftc", ".kt": "kotlinc", ".mk": "make"}


def take_findings(lines: list[str], expected: Collection[str]) -> Iterator[tuple[str, Result]]:
    """Yield each finding with its tool, and blank its lines. `expected` has the tools that are known to have run."""
    compiler = "clang" if any(map(_FROM_CLANG.match, lines)) else "gcc"
    is_c_build = any(map(_FROM_A_C_COMPILER.match, lines))
    for number, line in enumerate(lines):
        if not (found := _DIAGNOSTIC.match(line)):
            continue
        lines[number], location, text = "", Location.from_match(found), found["text"]
        extension = splitext(location.path)[1].lower()
        if extension in _PYTHON and not found["code"] and ("mypy" in expected or _MYPY_CODE.search(text)):
            text, tool = _unwrapped(text, lines, number + 1), "mypy"
        elif extension in _PYTHON and found["code"]:
            tool = next((tool for tool in ("ty", "ruff") if tool in expected), "unknown")
        else:
            tool = ""
        suffix = None if found["code"] else _OPTION.search(text)
        option, is_error = found["code"] or (suffix[1] if suffix else ""), found["kind"] != "warning"
        message = text[: suffix.start()].rstrip() if suffix else text
        result = Result(rule_of(option, is_error=is_error), "error" if is_error else "warning", message, location)
        yield tool or _tool_of(location.path, option, compiler, is_c_build=is_c_build), result


def rule_of(option: str, *, is_error: bool) -> Rule:
    """Return the rule that a compiler option names. `-Werror=unused` gives the same rule as `-Wunused`."""
    named = option.removeprefix("-Werror,").replace("-Werror=", "-W").partition(",")[0]
    return Rule(named or ("error" if is_error else "warning"))


def _tool_of(path: str, option: str, compiler: str, *, is_c_build: bool) -> str:
    """Infer the tool from the file's extension and the rule's spelling, because this format does not name it."""
    extension = splitext(path)[1].lower()
    if extension in _COMPILERS:
        return _COMPILERS[extension]
    if path.lower().endswith("makefile"):
        return "make"
    if re.fullmatch(r"SC\d{4}", option):
        return "shellcheck"
    if option.startswith("-") or (not option and (extension in _C_FAMILY or is_c_build) and extension not in _PYTHON):
        return compiler
    # The checks of clang-tidy have a group in their names, as `bugprone-branch-clone` has.
    return "clang" if extension in _C_FAMILY and "-" in option else "unknown"


def _unwrapped(text: str, lines: list[str], start: int) -> str:
    """Join a message that `mypy --pretty` wrapped, which ends at its error code, and blank the joined lines."""
    if _MYPY_CODE.search(text):
        return text
    for end, line in enumerate(lines[start : start + _MAX_WRAPPED_LINES], start + 1):
        if not line[:2].strip() or _DIAGNOSTIC.match(line):
            break
        if _MYPY_CODE.search(line):
            text, lines[start:end] = " ".join([text, *lines[start:end]]), [""] * (end - start)
            break
    return text
