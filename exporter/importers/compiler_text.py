"""What GCC and Clang print, alone or within a build's log."""

import re

from exporter.importers.reported import Place, Result, Rule, Run
from exporter.importers.scrubbing import without_colours

_DIAGNOSTIC = re.compile(
    r"^(?P<path>(?:[A-Za-z]:)?[^\s:][^:\n]*):(?P<line>\d{1,9}):(?:\d+:)? "
    r"(?P<kind>warning|(?:fatal )?error): (?P<said>.*)",
    re.MULTILINE,
)
_OPTION = re.compile(r"(?: \[CWE-\d+\]){0,20} \[(-[\w=+,#-]+|[a-z][\w+]*[.-][\w.,+-]+)\]$")
_FAILURE = re.compile(
    r"^(?:\S*(?:gcc|g\+\+|cc|c\+\+|cc1|cc1plus|clang|clang\+\+|collect2)(?:-[\d.]+)?(?:\.exe)?: (?:fatal )?error"
    r"|\S.*: internal compiler error): (.*)",
    re.MULTILINE,
)
_CLANG = re.compile(r"^(\d+ (warning|error)s?( and \d+ errors?)? generated|clang\S*: )", re.MULTILINE)


def recognises(text: str) -> bool:
    plain = without_colours(text)
    return bool(_DIAGNOSTIC.search(plain) or _FAILURE.search(plain))


def read(text: str) -> list[Run]:
    plain = without_colours(text)
    failure = _FAILURE.search(plain)
    run = Run("clang" if _CLANG.search(plain) else "gcc", failure=failure[1] if failure else "")
    for line in _DIAGNOSTIC.finditer(plain):
        said, is_error = line["said"].rstrip(), line["kind"] != "warning"
        option = _OPTION.search(said)
        run.results.append(
            Result(
                rule_of(option[1] if option else "", is_error=is_error),
                "error" if is_error else "warning",
                said[: option.start()] if option else said,
                Place(line["path"], int(line["line"])),
            )
        )
    return [run]


def rule_of(option: str, *, is_error: bool) -> Rule:
    """A warning keeps its rule under `-Werror`."""
    named = option.removeprefix("-Werror,").replace("-Werror=", "-W").partition(",")[0]
    return Rule(named or ("error" if is_error else "warning"))
