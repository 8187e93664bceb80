"""Reads a coverage file in whichever format it has."""

from collections.abc import Callable
from pathlib import Path

import msgspec

from coresample.enrich.coverage import coverage_py, go_profile, istanbul, lcov, xml_reports
from coresample.enrich.coverage.model import Report
from coresample.inputs.files import coverage_formats
from coresample.inputs.files.bounded import read_bounded
from coresample.support.decoding import decode
from coresample.support.errors import bad_input, not_found

LARGEST_COVERAGE_FILE = 500_000_000

_READERS: dict[str, Callable[[str], Report]] = {
    coverage_formats.LCOV: lcov.read,
    coverage_formats.COBERTURA: xml_reports.read_cobertura,
    coverage_formats.JACOCO: xml_reports.read_jacoco,
    coverage_formats.GO: go_profile.read,
    coverage_formats.ISTANBUL: istanbul.read,
    coverage_formats.COVERAGE_PY: coverage_py.read,
}


def read_coverage(path: Path) -> Report:
    if path.is_dir():
        raise not_found(f"{path} is a folder; give each coverage file.")
    if not path.exists():
        raise not_found(f"There is no file {path}.")
    text = decode(read_bounded(path, LARGEST_COVERAGE_FILE, "Have the tool write several files, or no contexts."))
    if (name := coverage_formats.coverage_format(text)) is None:
        raise bad_input(f"{path} {coverage_formats.why_no_coverage(text)}")
    try:
        report = _READERS[name](text)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        reason = "it is cut off" if "truncated" in str(error) else str(error).rstrip(".")
        raise bad_input(f"{path} cannot be read as {name}: {reason}.") from error
    report.location = path
    return report
