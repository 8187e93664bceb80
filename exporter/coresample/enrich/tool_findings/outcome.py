"""Decides whether a run failed or was cut short, from the lines of its log that are not findings.

A log has no exit status, so this relies on the messages that shells, build tools, linkers and runtimes print.
"""

import re
from collections.abc import Sequence

from coresample.enrich.tool_findings.scrubbing import without_colours

_SCANNED_WIDTH = 2000
_LINE_START = r"[ \t]*+"

_COMPILER = r"(?:\S*[/\\-])?(?:cc|c\+\+|gcc|g\+\+|clang|clang\+\+|clang-tidy|gfortran|rustc)(?:-[\d.]+)?(?:\.exe)?"
_MAKE = r"\S*make(?:\.exe)?(?:\[\d+\])?"
_CARGO_AT_WORK = r" +(?:Compiling|Checking|Fresh) \S+ v\d"
_CARGO_FINISHED = r" +Finished .*target\(s\) in "
# These lines show that a build or a scan ran.
_STEPS = (
    rf"(?:(?:s?ccache|distcc|libtool: \w+:) +)?{_COMPILER}(?: +[^\s:]\S*)* +(?:-\w|\S+\.(?:c|cc|cpp|cxx|o|rs)\b)",
    r"\[ *\d+(?:%|/\d+)\] ",
    r"\[?(?:CC|CXX|CCLD|CXXLD|LD|AR|LINK)\]? +\S",
    rf"{_MAKE}: (?:(?:Entering|Leaving) directory |Nothing to be done |.* is up to date)",
    r"ninja: no work to do",
    r"\d+ warnings? generated\.|Suppressed \d+ warnings",
    r"Run `joern --for-input-path ",
)
_STEP = re.compile(rf"{_CARGO_AT_WORK}|{_CARGO_FINISHED}|{_LINE_START}(?:{'|'.join(_STEPS)})")

# These lines say nothing about the outcome, whatever words are in them.
_HARMLESS = re.compile(
    _LINE_START
    + "(?:{})".format(
        "|".join(
            (
                r"\[\]\s*$|Content-(?:Length|Type): ",
                r"(?:\S.*?: )?(?:note|remark|help|info): |= (?:note|help|warning): |::: ",
                r"(?:[^\s:]+: )?warning: (?!No Python files found|Failed to lint)",
                r"\S.*?: (?:In \w|At top level|At global scope)|\S+:\d+:\d+:  +\S",
                r"(?:In file included |inlined )?from \S",
                r"-- (?!Configuring incomplete)|checking .*\.\.\. ",
                rf"{_MAKE}: \[.*\(ignored\)$|\S+:\d+: \S+\.d: No such file",
                r"(?:rm|rmdir|mkdir): |fatal: (?:not a git repository|No names found)",
                r"(?:rm|mkdir|cp|mv|ln|ar|ranlib|cd|touch|echo|printf|test|if|for|sed|install) (?!:)",
            )
        )
    )
)
# This matches a file location on a line that none of the readers understood.
_UNREAD = re.compile(r"\w\.[A-Za-z]\w*+(?::cell[ _]\d+)?(?::\d+(?::\d+)?(?::| -|$)(?!\S)|\(\d+(?:,\d+)?\) ?: )")
_FAILURE = re.compile(
    "|".join(
        (
            # Build tools and compiler drivers.
            r": \*\*\* |^\*\*\* Error|^ninja: build stopped|^CMake Error|Configuring incomplete|(?i:build fail)",
            r"(?i:(?:^[ \t]*+|: |\] )(?:fatal |internal (?:compiler )?)?(?:error|fatal|panic)(?:\[\w+\]| \w+\d)?:)",
            r"^\[?(?:ERROR|FATAL|FAIL|FAILED|FAILURE)\b|^npm (?:ERR!|error)|^Error while |^compilation terminated",
            r"^\w+ failed\b|^warning: (?:No Python files found|Failed to lint)",
            r"\b(?:exit|exited with)(?: exit)? (?:code|status):? [1-9]|\b(?:timed out|was cancell?ed)\b",
            # Linkers.
            r"undefined reference to|multiple definition of|^Undefined symbols|\bld(?:\.\w+)?: (?:can|.*not found)",
            # Runtimes.
            r"^[ \t]*+Traceback \(most|^[\w.]*(?:Error|Exception|Interrupt)(?::|$)|^Exception in thread| panicked at ",
            r"^Stack dump:|^PLEASE submit a bug report|^terminate called|^Usage: |^usage: |: No module named ",
            # Shells and the operating system.
            r"Segmentation fault|core dumped|Bus error|Illegal instruction|Floating point exception",
            r"(?:^|: |\d )(?:Killed|Aborted|Terminated|Hangup)\b|(?i:out of memory|memory exhausted|cannot allocate)",
            r"command not found|: not found$|is not recognized as|cannot execute|Exec format error",
            r"No such file or directory|Permission denied|No space left|error while loading shared",
        )
    )
)
_STOPPED_BY_MAKE = re.compile(rf"(?:{_MAKE}|\S+:\d+): \*\*\* ")
_PROGRESS = re.compile(r"\[ *(\d{1,9})(?:%|/(\d{1,9}))\] |ninja: no work to do")
_DIRECTORY = re.compile(rf"{_MAKE}: (Entering|Leaving) directory ")
_CARGO = re.compile(rf"({_CARGO_AT_WORK})|{_CARGO_FINISHED}")
_COMPLETE_LINE = re.compile(r"(?:[\]^~.'’!)]|\d ?m?s|source files?|diagnostics?)$|^\[(?:100%|(\d+)/\1)\] |^Result: ")
_INTRODUCTION = re.compile(r"(?:^In file included from |: In \w|: At top level).*[:,]$")

CUT_SHORT = "Its output ends before the run did."


def failure_in(lines: Sequence[str]) -> str:
    """Return why the run cannot be relied on, or an empty string. The lines of findings must already be blank."""
    unread = ""
    for number, line in enumerate(lines, 1):
        line = line[:_SCANNED_WIDTH].rstrip()
        if not line or _STEP.match(line) or _HARMLESS.match(line):
            continue
        # A diagnostic is not quoted, because it may be about a file whose source is withheld.
        if _UNREAD.search(line) and not _STOPPED_BY_MAKE.match(line):
            unread = (
                unread
                or f"Line {number} of its output names a file and a line, in a format that coresample cannot read."
            )
        elif _FAILURE.search(line):
            return line.strip()
    return unread or (CUT_SHORT if _is_unfinished([line[:_SCANNED_WIDTH] for line in lines if line]) else "")


def shows_a_run(lines: Sequence[str]) -> bool:
    """Return whether a log without findings comes from a build. Such a log may also hold unrelated text."""
    starts = [line[:_SCANNED_WIDTH] for line in lines if line.strip()]
    return any(map(_STEP.match, starts)) or all(map(_HARMLESS.match, starts))


def ends_abruptly(text: str) -> bool:
    """Return whether the text stops in the middle of a line, or after the line that introduces a diagnostic.

    A missing final line break alone is no sign of that, because a shell's `$(...)` drops it too.
    """
    last = without_colours(text[-_SCANNED_WIDTH:]).rstrip().rpartition("\n")[2]
    is_ended = text.rstrip(" \t").endswith("\n") or not last or _COMPLETE_LINE.search(last)
    return not is_ended or bool(_INTRODUCTION.search(last))


def _is_unfinished(lines: list[str]) -> bool:
    """Return whether a build tool's progress messages stop before the end.

    Ninja and CMake count their steps, make leaves each folder that it enters, and cargo says when it has finished.
    """
    progress = [found for found in map(_PROGRESS.match, lines) if found and found[1] != "0"]
    if progress and progress[-1][1] and int(progress[-1][1]) < int(progress[-1][2] or 100):
        return True
    moves = [found[1] for found in map(_DIRECTORY.match, lines) if found]
    cargo = [found[1] for found in map(_CARGO.match, lines) if found]
    return moves.count("Entering") > moves.count("Leaving") or bool(cargo and cargo[-1])
