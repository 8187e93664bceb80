"""Parses a date in any of the ways that people write one."""

import warnings
from datetime import UTC, date, datetime, time

from coresample.support.errors import bad_input


def seconds_of(moment: str | date) -> int:
    """Return seconds since 1970. A time is UTC unless it names an offset, and a bare date means the end of that day."""
    if isinstance(moment, str):
        moment = parse_date(moment.strip())
    if not isinstance(moment, datetime):
        moment = datetime.combine(moment, time(23, 59, 59))
    if not 1970 <= moment.year < 9999:
        raise bad_input(f"The year {moment.year} is out of range.")
    return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())


def parse_date(text: str) -> datetime | date:
    """Parse twice with different conventions and defaults. Any part that differs was ambiguous or missing."""
    from dateutil import parser  # Most runs have no date to read.

    year_first = text[:4].isdigit()
    try:
        with warnings.catch_warnings(action="error"):
            first = parser.parse(text, default=datetime(2000, 1, 1, 0))
            second = parser.parse(text, default=datetime(2004, 3, 3, 1), dayfirst=not year_first)
    except (ValueError, OverflowError, parser.UnknownTimezoneWarning) as error:
        raise bad_input(f"{text!r} is not a date. Write it like 2024-12-31, or 2024-12-31T18:00+01:00.") from error
    if first.date() != second.date():
        raise bad_input(f"{text!r} can be read as more than one date. Write it like 2024-12-31.")
    return first if first.hour == second.hour else first.date()
