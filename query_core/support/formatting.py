"""Formats counts and dates for messages."""

from datetime import UTC, datetime, timedelta

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def counted(count: float, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def percent(share: float) -> str:
    """Format a share with at most one decimal, such as `61.2%` or `80%`."""
    return f"{round(100 * share, 1):g}%"


def file_size(size: int) -> str:
    """Format a number of bytes, such as `2.5 MB` or `800 kB`."""
    if size < 1000:
        return counted(size, "byte")
    return f"{round(size / 1e6, 2):g} MB" if size >= 10**6 else f"{round(size / 1e3, 1):g} kB"


def iso_time(seconds: int) -> str:
    return (_EPOCH + timedelta(seconds=seconds)).isoformat().replace("+00:00", "Z")


def iso_date(seconds: int) -> str:
    return iso_time(seconds)[:10]
