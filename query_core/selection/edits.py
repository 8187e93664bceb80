"""Finds, for each edit to a file, the lines that a test must have run if the edit is to matter to it.

An edit inside a function's body matters only to the tests that entered the function. If it rewrites whole statements in
place, it matters only to those that reached them. Any other edit may change what loading the file does.

For example, `return a` becoming `return b` gives that line. A new line `b = 1` gives the function's whole body, because
it makes `b` local there. A new default value or decorator gives nothing that coverage can answer.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from query_core.dataset.diff import StoredHunk
from query_core.dataset.suites import Bodies
from query_core.model.runs import starts
from query_core.model.snapshot import Snapshot
from query_core.support.memoization import memoized

_STATEMENT_START = re.compile(
    r"\s+((return|raise|throw|assert)\b|(if|elif|while)\b(?=.*[:{]$)|((const|let) )?[\w.]+ [-+*/|&]?= )"
)
_REACHES_FURTHER = re.compile(r"\b(yield|await|var)\b|:=|#|//|/\*|`|\"\"\"|'''|;.| = .* = |([,\\+*&|?.-]|\b(and|or))$")


class Body(NamedTuple):
    lines: range
    kind: int


class Block(NamedTuple):
    """A run of deleted and added lines. The range of an empty side starts at the line that follows."""

    old: range
    new: range
    in_place: bool


class Site(NamedTuple):
    """Where an edit lies in one version of the file."""

    body: range
    lines: range
    in_place: bool


@memoized
def _first_bodies(snapshot: Snapshot) -> list[int]:
    return starts(snapshot.sections[Bodies].counts)


def bodies_of(snapshot: Snapshot, file: int) -> list[Body]:
    table, first = snapshot.sections[Bodies], _first_bodies(snapshot)
    return [
        Body(range(table.start_lines[row], table.start_lines[row] + table.line_counts[row]), table.kinds[row])
        for row in range(first[file], first[file + 1])
    ]


def sites_of(hunks: list[StoredHunk], before: list[Body], after: list[Body]) -> list[tuple[Site, Site]] | None:
    """Return each edit's site in the base and in the head, or None if some edit is outside every function's body."""
    blocks = [block for hunk in hunks for block in _blocks(hunk)]
    by_start = {body.lines.start: body.lines for body in after}
    innermost_first = sorted((body.lines for body in before), key=len)
    sites = []
    for block in blocks:
        for old in innermost_first:
            if not _holds(old, block.old):
                continue
            shift = sum(len(each.new) - len(each.old) for each in blocks if each.old.start < old.start)
            new = by_start.get(old.start + shift)
            if new is not None and _holds(new, block.new):
                sites.append((Site(old, block.old, block.in_place), Site(new, block.new, block.in_place)))
                break
        else:
            return None
    return sites


def _holds(body: range, lines: range) -> bool:
    return body.start <= lines.start and lines.stop <= body.stop


def _blocks(hunk: StoredHunk) -> Iterator[Block]:
    old, new = hunk.old_start + (not hunk.old_lines), hunk.new_start + (not hunk.new_lines)
    for is_context, run in groupby(hunk.text.split("\n"), key=lambda line: line[0] == " "):
        lines = list(run)
        deleted, added = ([line[1:].rstrip() for line in lines if line[0] in (sign, " ")] for sign in "-+")
        if not is_context:
            in_place = len(deleted) == len(added) and all(map(_is_same_statement, deleted, added))
            yield Block(range(old, old + len(deleted)), range(new, new + len(added)), in_place)
        old, new = old + len(deleted), new + len(added)


def _is_same_statement(old: str, new: str) -> bool:
    """Return whether both lines are whole statements of one kind, which bind the same name or none."""
    first, second = _STATEMENT_START.match(old), _STATEMENT_START.match(new)
    if not first or not second or first[0] != second[0] or _REACHES_FURTHER.search(old) or _REACHES_FURTHER.search(new):
        return False
    opened = [sum(map(line.count, "([{")) - sum(map(line.count, ")]}")) for line in (old, new)]
    return opened == [0, 0] or (opened == [1, 1] and old[-1] == new[-1] == "{")
