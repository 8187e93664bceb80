"""Bounds an answer by items and by bytes, and says what was cut."""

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

MaxItems = Annotated[int, Meta(ge=0, le=1_000_000, description="For each list.")]
MaxBytes = Annotated[int, Meta(ge=1, le=1 << 30, description="For the whole result, as compact JSON in UTF-8.")]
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
    """Each list that holds fewer rows than there are."""


class _Claim(Protocol):
    complete: bool


class _List(NamedTuple):
    field: str
    shown: list[Any]
    rows: list[Any]
    total: int


class Bounds:
    """Makes the lists of one answer, and then fits the answer into its bytes."""

    def __init__(self, args: BoundedArguments) -> None:
        self.max_items, self._max_bytes = args.max_items, args.max_bytes
        self._lists: list[_List] = []
        self._claims: list[tuple[_Claim, bool, str]] = []

    def rows(self, field: str, items: Sequence[T], present: Callable[[T], R]) -> list[R]:
        """Only the items that are kept are presented."""
        return self.first(field, map(present, items), len(items))

    def first(self, field: str, rows: Iterable[R], total: int) -> list[R]:
        """The first of `total` rows. No more are taken, so they may be made as they are."""
        kept = list(islice(rows, self.max_items))
        self._lists.append(_List(field, shown := list(kept), kept, total))
        return shown

    def complete_unless_cut(self, claim: _Claim, fields: str = "") -> None:
        """`claim.complete` turns false if a list is cut whose name starts with `fields`."""
        self._claims.append((claim, claim.complete, fields))

    def fitted(self, result: B) -> B:
        """Where bytes are short, the longest lists are cut first, all to one length."""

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
