"""Turns the lines of an IPython cell into as many lines of Python.

A magic that runs a statement keeps it, so `%time fit(x)` becomes `fit(x)`. Any other magic, shell command or request
for help becomes `pass`, or `...` where its result is assigned.
"""

import re
from collections.abc import Callable, Iterator

# The rest of a cell with one of these magics is Python.
PYTHON_CELL_MAGICS = frozenset({"capture", "debug", "ipytest", "prun", "pypy", "python", "python3", "time", "timeit"})
# IPython runs these line magics without their `%`.
LINE_MAGICS = """
    alias alias_magic autoawait autocall automagic bookmark cd code_wrap colors conda config debug dhist dirs
    doctest_mode edit env gui history killbgscripts load load_ext loadpy logoff logon logstart logstate logstop lsmagic
    macro magic mamba matplotlib micromamba notebook page pastebin pdb pdef pdoc pfile pinfo pinfo2 pip popd pprint
    precision prun psearch psource pushd pwd pycat pylab quickref recall rehashx reload_ext rerun reset reset_selective
    run save sc set_env sx system tb time timeit unalias unload_ext who who_ls whos xdel xmode
""".split()  # noqa: SIM905

_ALIASES = ("cat", "clear", "cp", "less", "ll", "ls", "man", "mkdir", "more", "mv", "rm", "rmdir", "uv")
_PROFILERS = {"memit", "mprun", "lprun", "snakeviz", "pyinstrument"}
_AUTOMAGIC = re.compile(rf"(?=(?:{'|'.join([*LINE_MAGICS, *_ALIASES])}) +[^\s=(])")
_PROMPT = re.compile(r"(?:>>>|In \[\d+\]:|\s*\.{3,}:?)(?: |$)")
_CELL_MAGIC = re.compile(r"\s*%%(\S+)")
_MAGIC = re.compile(r"(\s*+)([\w.,*()\[\]\"' \t]++=\s*+)?(?:%{1,2}(\w*+)|!)\s*+(.*)")
_HELP = re.compile(r"(\s*+)(?:\?.*|[\w.*\[\]()-]++\?{1,2}\s*)")
_TIMING_OPTIONS = re.compile(r"(?:-[nrplsTDfi] *\S+\s+|--?[a-z-]+\s+)*+")
_RUN_OPTIONS = re.compile(r"(?:-[Nb] *\S+\s+|-[a-ln-zA-Z]+\s+)*+")
_RUN_TARGET = re.compile(r"""(-m\s+)?(?:"([^"]+)"|'([^']+)'|(\S+))""")
_TOKEN = re.compile(r"""\\.|#|[()\[\]{}]|"{3}|'{3}|["']""")

ModuleFor = Callable[[str], str]
"""A function that gives the name under which to import the file that `%run` names."""


def readings(lines: list[str], module_for: ModuleFor) -> Iterator[list[str]]:
    """Yield the ways to read a cell as Python, likeliest first. There is none for a cell such as `%%bash`."""
    first = next((line for line in lines if line.strip() and not line.lstrip().startswith("#")), "")
    if (magic := _CELL_MAGIC.match(first)) and magic[1] not in PYTHON_CELL_MAGICS and magic[1] not in _PROFILERS:
        return
    indent = first[: len(first) - len(first.lstrip())]
    lines = [line.removeprefix(indent) for line in lines]
    if _PROMPT.match(first) and not first.lstrip().startswith("."):
        lines = [line[prompt.end() :] if (prompt := _PROMPT.match(line)) else line for line in lines]
    yield list(_translated(lines, module_for, keeps_statements=True))
    marked = ["%" + line if _AUTOMAGIC.match(line) else line for line in lines]
    yield list(_translated(marked, module_for, keeps_statements=True))
    yield list(_translated(marked, module_for, keeps_statements=False))


def is_closed(lines: list[str]) -> bool:
    """Return whether the lines close every bracket and string that they open."""
    depth, quote, is_continued = 0, "", False
    for line in lines:
        depth, quote, is_continued = _state_after(line, depth, quote)
    return not (depth or quote or is_continued)


def _translated(lines: list[str], module_for: ModuleFor, *, keeps_statements: bool) -> Iterator[str]:
    """Only a line that starts a statement can be a magic. Inside brackets, `% 2` is an operator."""
    depth, quote, is_continued, is_dropped = 0, "", False, False
    for line in lines:
        code = line
        if is_dropped:
            code = ""
        elif not (depth or quote or is_continued):
            code = _statement(line, module_for, keeps_statements=keeps_statements)
        is_dropped = line.endswith("\\") and not code.endswith("\\")
        depth, quote, is_continued = _state_after(code, depth, quote)
        yield code


def _state_after(line: str, depth: int, quote: str) -> tuple[int, str, bool]:
    """Return the number of open brackets, the open quote, and whether a backslash continues the line."""
    for token in _TOKEN.findall(line):
        if quote:
            quote = "" if token.startswith(quote) else quote
        elif token == "#":
            return depth, "", False
        elif token[0] in "\"'":
            quote = token
        elif token[0] != "\\":
            depth = max(0, depth + (1 if token in "([{" else -1))
    is_continued = line.endswith("\\")
    return depth, quote if len(quote) == 3 or is_continued else "", is_continued


def _statement(line: str, module_for: ModuleFor, *, keeps_statements: bool) -> str:
    if asked := _HELP.fullmatch(line):
        return f"{asked[1]}pass"
    if not (magic := _MAGIC.fullmatch(line)):
        return line
    indent, assignment, name, arguments = magic.groups("")
    if assignment and not is_closed([assignment]):
        return line  # The sign is inside a string or a call, as in `print("a=%d" % a)`.
    code = _code_of(name, arguments, module_for) if keeps_statements else ""
    return indent + assignment + (code or ("..." if assignment else "pass"))


def _code_of(magic: str, arguments: str, module_for: ModuleFor) -> str:
    if magic in ("time", "timeit", "prun", *_PROFILERS):
        return _TIMING_OPTIONS.sub("", f"{arguments} ", count=1).rstrip()
    if magic == "aimport" and arguments[:1].isalpha():
        return f"import {arguments}"
    target = _RUN_TARGET.match(_RUN_OPTIONS.sub("", arguments, count=1)) if magic == "run" else None
    path = next(filter(None, target.groups()[1:])) if target else ""
    if not target or "$" in path or "{" in path:
        return ""
    return f"from {path if target[1] else module_for(path)} import *"
