"""Reads LCOV's tracefile, as `geninfo(1)` describes it. Several may be joined end to end."""

import re

from coresample.enrich.coverage.model import FileCoverage, Report
from coresample.inputs.files.coverage_formats import LCOV

_JOINED = re.compile(r"end_of_record(?=TN:|SF:)")


def read(text: str) -> Report:
    report, test = Report(LCOV), ""
    file: FileCoverage | None = None
    ran: dict[tuple[str, str], list[int]] = {}
    lines: list[int] = []
    for number, line in enumerate(_JOINED.sub(r"\g<0>\n", text).split("\n"), 1):
        kind, _, value = line.strip().partition(":")
        try:
            if kind == "DA" and file:
                _add_line(file, value.split(","), lines)
            elif kind == "TN":
                test = value.strip().removesuffix(",diff")
            elif kind in ("SF", "KF") and not file:
                file = report.file(value.strip())
                lines = ran.setdefault((file.path, test), [])
            elif kind == "end_of_record":
                file = None
            elif kind in ("DA", "BRDA", "SF", "KF"):
                _add_branch(file if kind == "BRDA" else None, value)
            elif kind == "FN" and file:
                _add_function(file, value)
        except (ValueError, IndexError) as error:
            raise ValueError(f"line {number} is damaged, or a record before it is cut off") from error
    if file or text.rstrip().rpartition("\n")[2].startswith(("T", "S")):
        raise ValueError("it is cut off, as its last record has no `end_of_record`")
    if any(name for _, name in ran):
        _add_contexts(report, ran)
    return report


def _add_line(file: FileCoverage, fields: list[str], ran: list[int]) -> None:
    line, has_run = int(fields[0]), float(fields[1]) > 0
    file.add_line(line, has_run)
    if has_run:
        ran.append(line)
    if len(fields) > 2:
        file.checksums[line] = fields[2]


def _add_branch(file: FileCoverage | None, value: str) -> None:
    if file is None:
        raise ValueError("the entry is out of place")
    line, _, rest = value.partition(",")
    key, taken = rest.rsplit(",", 1)
    # A block that starts with U holds a branch that was declared unreachable.
    if "U" not in key.partition(",")[0]:
        file.add_branch(int(line), key, taken != "-" and float(taken) > 0)


def _add_function(file: FileCoverage, value: str) -> None:
    """The entry is `start,name` or `start,end,name`."""
    start, _, name = value.partition(",")
    end, _, rest = name.partition(",")
    if start.isdecimal():
        file.functions.append((rest if end.isdecimal() else name, int(start)))


def _add_contexts(report: Report, ran: dict[tuple[str, str], list[int]]) -> None:
    contexts: dict[str, dict[int, list[str]]] = {}
    for (path, test), lines in ran.items():
        of_file = contexts.setdefault(path, {})
        for line in lines:
            of_file.setdefault(line, []).append(test)
    for path, of_file in contexts.items():
        report.files[path].contexts.update(of_file)
