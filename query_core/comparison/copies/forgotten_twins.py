"""Finds the copies that a change edited, and the twins that did not get the edit.

1. Follow each copy of the baseline into the head, and list its edits (`copy_edits.py`).
2. Align the copy with a twin, as both were. An edit applies to the twin if the two agreed where it was made.
3. The twin was forgotten if it is still there, and was not edited. An author who edited it has seen it.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from query_core.comparison.copies.alignment import align
from query_core.comparison.copies.copy_edits import Edit, Followed, follow
from query_core.comparison.copies.lexer import LITERAL, Tokens
from query_core.comparison.copies.relevance import MOST_OTHERS, nearest
from query_core.comparison.copies.versions import Versions
from query_core.dataset.copy_changes import Block, CopyChange

_Follower = Callable[[Block], Followed | None]


def forgotten_twins(versions: Versions, groups: Sequence[Sequence[Block]]) -> list[CopyChange]:
    """Take the baseline's groups that have a copy in a changed file. An edit in several groups is reported once."""
    followed = cache(partial(follow, versions))
    found = [change for group in groups for change in _in_group(versions, group, followed)]
    kept: list[CopyChange] = []
    reported: dict[Block, CopyChange] = {}
    for change in sorted(found, key=lambda change: (-change.copy.line_count, change.copy)):
        if known := next(filter(None, map(reported.get, change.edits)), None):
            further = [twin for twin in change.others if not any(map(twin.shared_lines, known.others))]
            known.has_more |= change.has_more or len(known.others) + len(further) > MOST_OTHERS
            known.others = [*known.others, *further][:MOST_OTHERS]
        else:
            kept.append(change)
        reported |= dict.fromkeys(change.edits, known or change)
    return kept


def _in_group(versions: Versions, group: Sequence[Block], followed: _Follower) -> Iterator[CopyChange]:
    edited = {
        copy: own for copy in group if copy.file in versions.changed_then and (own := followed(copy)) and own.edits
    }
    untouched = {copy: own for copy in group if edited and copy not in edited and (own := followed(copy))}
    if not untouched:
        return
    base, candidates = versions.base, sorted(untouched)
    for copy, own in edited.items():
        twins = nearest(candidates, copy)
        base.load(twin.file for twin in twins)
        missed = {twin: _applicable(base.block(copy), own, base.block(twin), untouched[twin]) for twin in twins}
        if others := [untouched[twin].now for twin, edits in missed.items() if edits]:
            lines = sorted({edit.lines for edits in missed.values() for edit in edits})
            yield CopyChange(own.now, others, lines, len(untouched) > MOST_OTHERS)


def _applicable(copy: Tokens, own: Followed, twin: Tokens, theirs: Followed) -> list[Edit]:
    pairs = align(copy, twin)
    return [
        edit
        for edit in own.edits
        if (_replaces_shared(copy, twin, pairs, edit) if edit.old else _is_in_shared(copy, twin, pairs, edit, theirs))
    ]


def _replaces_shared(copy: Tokens, twin: Tokens, pairs: dict[int, int], edit: Edit) -> bool:
    """Return whether the twin has the replaced tokens too. Where its names differ, punctuation does not count."""
    if not all(index in pairs for index in edit.old):
        return False
    same = [index for index in edit.old if copy.texts[index] == twin.texts[pairs[index]]]
    return len(same) == len(edit.old) or any(copy.texts[index] not in "()[]{}.,:=" for index in same)


def _is_in_shared(copy: Tokens, twin: Tokens, pairs: dict[int, int], edit: Edit, theirs: Followed) -> bool:
    """Return whether the tokens around an insertion are neighbours in the twin too, and no literal of them differs."""
    place, length = edit.old.start, len(copy.texts)
    if place == length and edit.starts_line and not theirs.ends_symbol:
        return False
    before = pairs.get(place - 1) if place else -1
    after = pairs.get(place) if place < length else len(twin.texts)
    if before is None or after != before + 1:
        return False
    beside = () if edit.starts_line else (index for index in (place - 1, place) if index in pairs)
    return not any(copy.shapes[index] == LITERAL and copy.texts[index] != twin.texts[pairs[index]] for index in beside)
