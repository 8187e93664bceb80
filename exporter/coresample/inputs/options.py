"""Defines the options that every analysis takes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Literal

from coresample.support.errors import bad_input

MAX_TREND_SNAPSHOTS = 52
PIN_NAME = re.compile(r"[A-Za-z][\w./-]*")


def pin_in(revision: str | None) -> str | None:
    """Return the name in a revision of the form `@NAME`, which refers to a pinned snapshot, or else None."""
    return revision[1:] if revision and revision.startswith("@") and PIN_NAME.fullmatch(revision[1:]) else None


@dataclass(frozen=True)
class AnalysisOptions:
    rev: str | None = None
    base: str | None = None
    trend: int = 0
    history: str = "365d"
    rules: Path | None = None
    as_of: str | date | None = None
    store: Path | None = None
    rules_from: Literal["base", "head"] | None = None
    """The side whose config a check uses. If it is None, the working tree's config is used."""
    imports: Sequence[Path] = ()
    base_imports: Sequence[Path] = ()
    coverage: Sequence[Path] = ()
    base_coverage: Sequence[Path] = ()
    use_map: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.trend <= MAX_TREND_SNAPSHOTS:
            raise bad_input(f"--trend takes 0 to {MAX_TREND_SNAPSHOTS} snapshots, not {self.trend}.")
        if not re.fullmatch(r"all|[1-9][0-9]{0,5}d", self.history.lower()):
            raise bad_input(f"--history takes a number of days, such as 365d, or `all`; not {self.history!r}.")
        if self.base_imports and self.base is None:
            raise bad_input("--base-import needs --base, the revision that the tool ran on.")
        if self.base_coverage and self.base is None:
            raise bad_input("--base-coverage needs --base, the revision that the tests ran on.")
        if self.use_map and pin_in(self.rev):
            raise bad_input("--map cannot be added to a saved snapshot. Save one with --map.")

    @property
    def history_days(self) -> int | None:
        return None if self.history.lower() == "all" else int(self.history[:-1])
