"""Limits the size of an answer, in rows and in bytes, and records which lists were cut."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Annotated, Any, NamedTuple, Protocol, TypeVar

import msgspec
from msgspec import Meta

from query_core.contract.arguments import SnapshotArguments
from query_core.contract.results import Result
from query_core.errors import invalid_arguments

T = TypeVar("T")
R = TypeVar("R")
B = TypeVar("B", bound="Bounded")

MaxItems = Annotated[int, Meta(ge=0, le=1_000_000, description="The maximum length of each list.")]
MaxBytes = Annotated[int, Meta(ge=1, le=1 << 30, description="The maximum size of the result as compact JSON.")]
Depth = Annotated[int, Meta(ge=1, le=8, description="How many calls away to look.")]


class BoundedArguments(SnapshotArguments, kw_only=True):
    max_items: MaxItems = 50
    max_bytes: MaxBytes = 65_536


class CutList(Result, kw_only=True):
    field: str
    kept: int
    total: int


class Bounded(Result, kw_only=True):
    snapshot_id: int
    cuts: list[CutList]
    """The lists that were cut short, each with its full length."""


class _Claim(Protocol):
    complete: bool


class _List(NamedTuple):
    field: str
    shown: list[Any]
    rows: list[Any]
    total: int


class Bounds:
    """Builds the lists of one answer, and then shortens them until the answer fits into `max_bytes`."""

    def __init__(self, args: BoundedArguments) -> None:
        self.max_items, self._max_bytes = args.max_items, args.max_bytes
        self._lists: list[_List] = []
        self._claims: list[tuple[_Claim, bool, str]] = []

    def rows(self, field: str, items: Sequence[T], present: Callable[[T], R]) -> list[R]:
        """Build a list of at most `max_items` rows. `present` is called only for the items that are kept."""
        return self.first(field, map(present, items), len(items))

    def first(self, field: str, rows: Iterable[R], total: int) -> list[R]:
        """Build a list from the first of `total` rows. `rows` may be lazy, as no more than `max_items` are taken."""
        kept = list(islice(rows, self.max_items))
        self._lists.append(_List(field, shown := list(kept), kept, total))
        return shown

    def complete_unless_cut(self, claim: _Claim, fields: str = "") -> None:
        """Have `fitted` set `claim.complete` to False if it cuts a list whose name starts with `fields`."""
        self._claims.append((claim, claim.complete, fields))

    def fitted(self, result: B) -> B:
        """Fit the answer into `max_bytes` by cutting all lists to the greatest common length that fits."""

        def size(longest: int) -> int:
            for listed in self._lists:
                listed.shown[:] = listed.rows[:longest]
            result.cuts = [
                CutList(field=listed.field, kept=len(listed.shown), total=listed.total)
                for listed in self._lists
                if len(listed.shown) < listed.total
            ]
            for claim, complete, fields in self._claims:
                claim.complete = complete and not any(cut.field.startswith(fields) for cut in result.cuts)
            return len(msgspec.json.encode(result))

        longest, allowed = max((len(listed.rows) for listed in self._lists), default=0), self._max_bytes
        if size(longest) > allowed:
            fitting = max(0, bisect_right(range(longest), allowed, key=size) - 1)
            if (needed := size(fitting)) > allowed:
                raise invalid_arguments(f"max_bytes: this answer takes {needed} even with all of its lists empty")
        return result
