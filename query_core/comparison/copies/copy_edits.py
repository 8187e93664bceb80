"""Follows one copy of the baseline into the head, and lists the edits that changed what it does."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from query_core.comparison.copies.alignment import Gap, gaps_between
from query_core.comparison.copies.lexer import NAME, Tokens
from query_core.comparison.copies.renames import is_same, renames
from query_core.comparison.copies.versions import Revision, Versions, enclosing, run_keys
from query_core.dataset.copy_changes import Block
from query_core.model.nodes import FILE, SYMBOL, Node

_LEAST_KEPT_SHARE = 0.6
_LEAST_EXTRACTED = 15
_LEAST_MOVED = 4
_BRACKETS = frozenset("(){}")
_MODIFIERS = frozenset(("export", "final", "internal", "override", "private", "protected", "pub", "public", "readonly"))
_FUNCTION_WORDS = frozenset(("def", "function"))


class Edit(NamedTuple):
    old: range
    """The tokens that it replaces, counted from the start of the copy. For an insertion, the range is empty."""
    added: tuple[str, ...]
    lines: Block
    """Where it is in the head."""
    starts_line: bool


class Followed(NamedTuple):
    now: Block
    edits: list[Edit]
    ends_symbol: bool = False


def follow(versions: Versions, copy: Block) -> Followed | None:
    """Return None for a copy that was deleted, rewritten, or replaced by a call, even in part."""
    base = versions.base
    node = enclosing(base.snapshot, copy)
    ends_symbol = node.table == SYMBOL and base.snapshot.tree.span(node.row).end_line == copy.end_line
    if copy.file not in versions.changed_then:
        same = base.counterpart(Node(FILE, copy.file))
        return Followed(Block(same.row, copy.start_line, copy.end_line), [], ends_symbol) if same else None
    if (new_node := base.counterpart(node)) is None:
        return None
    revision = versions.revision(node, new_node)
    indexes = revision.old.on_lines(copy.start_line, copy.end_line)
    renamed = renames(versions, revision, indexes)
    kept = [(i, revision.pairs[i]) for i in indexes if i in revision.pairs and is_same(revision, i, renamed)]
    if not kept or len(kept) < _LEAST_KEPT_SHARE * len(indexes):
        return None
    whole = _with_margins(revision, indexes, kept, ends_symbol)
    gaps = [
        gap for gap in gaps_between(kept, whole) if not (_is_layout(revision, gap) or _only_declares(revision, gap))
    ]
    if _is_extraction(revision, indexes, gaps):
        return None
    file, lines = versions.head.snapshot.tree.file_of(new_node), revision.new.lines
    edits = [_edit(revision, gap, indexes.start, file) for gap in _without_moves(versions, revision, gaps)]
    return Followed(Block(file, lines[whole.new.start], lines[whole.new.stop - 1]), edits, ends_symbol)


def _with_margins(revision: Revision, indexes: range, kept: list[tuple[int, int]], ends_symbol: bool) -> Gap:
    """Return the copy on both sides. It takes in whole lines, and what was appended to a function that it ends."""
    new = revision.new
    whole_lines = new.on_lines(new.lines[kept[0][1]], new.lines[kept[-1][1]])
    start = max(whole_lines.start, revision.pairs.get(indexes.start - 1, -1) + 1)
    stop = min(whole_lines.stop, revision.pairs.get(indexes.stop, len(new.lines)))
    return Gap(indexes, range(start, len(new.lines) if ends_symbol else stop))


def _texts(tokens: Tokens, indexes: range) -> list[str]:
    return tokens.texts[indexes.start : indexes.stop]


def _is_layout(revision: Revision, gap: Gap) -> bool:
    """Return whether an edit only adds or removes a bracket at the end or the start of a line, as formatters do."""
    tokens, indexes = (revision.old, gap.old) if gap.old else (revision.new, gap.new)
    if (gap.old and gap.new) or not _BRACKETS.issuperset(_texts(tokens, indexes)):
        return False
    around = tokens.lines[max(0, indexes.start - 1) : indexes.stop + 1]
    texts = tokens.texts
    is_parameter = "=>" in texts[indexes.stop : indexes.stop + 3]
    return around[0] != around[-1] or is_parameter


def _only_declares(revision: Revision, gap: Gap) -> bool:
    """Return whether an edit only changes an access modifier, or adds a type to the first line of a function."""
    new, added = revision.new, _texts(revision.new, gap.new)
    if _MODIFIERS.issuperset([*_texts(revision.old, gap.old), *added]):
        return True
    if gap.old or added[0] not in (":", "->") or "=" in added:
        return False
    line = new.lines[gap.new.start]
    return not _FUNCTION_WORDS.isdisjoint(_texts(new, new.on_lines(line, line)[:3]))


def _is_extraction(revision: Revision, indexes: range, gaps: list[Gap]) -> bool:
    """Return whether a good part of the copy gave way to less code, which uses a name that the copy did not."""
    removed, added = sum(len(gap.old) for gap in gaps), [index for gap in gaps for index in gap.new]
    if removed < _LEAST_EXTRACTED or 3 * len(added) > 2 * removed:
        return False
    known, new = set(_texts(revision.old, indexes)), revision.new
    return any(new.shapes[index] == NAME and new.texts[index] not in known for index in added)


def _without_moves(versions: Versions, revision: Revision, gaps: list[Gap]) -> Iterable[Gap]:
    """Leave out the code that moved within the copy, and that which moved out of it."""

    def contents(tokens: Tokens, indexes: range) -> tuple[str, ...]:
        return tuple(sorted(_texts(tokens, indexes)))

    removed = Counter(contents(revision.old, gap.old) for gap in gaps if len(gap.old) >= _LEAST_MOVED and not gap.new)
    moved = removed & Counter(contents(revision.new, gap.new) for gap in gaps if not gap.old)
    for gap in gaps:
        keys = list(run_keys(revision.old.part(gap.old)))
        is_elsewhere = keys and 2 * sum(versions.growth[key] >= 0 for key in keys) > len(keys)
        if not (is_elsewhere or contents(revision.old, gap.old) in moved or contents(revision.new, gap.new) in moved):
            yield gap


def _edit(revision: Revision, gap: Gap, origin: int, file: int) -> Edit:
    old, new = revision.old, revision.new
    start, stop, first = gap.new.start, gap.new.stop, gap.old.start
    if not gap.old:
        # An inserted statement that begins as the next one does is found too late, so move it to its line's start.
        back = start - new.on_lines(new.lines[start], new.lines[start]).start
        if 0 < back <= first - origin and new.texts[start - back : start] == new.texts[stop - back : stop]:
            start, stop, first = start - back, stop - back, first - back
    if not gap.new:
        is_inside_line = 0 < first < len(old.lines) and old.lines[first - 1] == old.lines[first]
        line = new.lines[max(0, min(start - is_inside_line, len(new.lines) - 1))]
        lines = Block(file, line, line)
    else:
        lines = Block(file, new.lines[start], new.lines[stop - 1])
    replaced = range(first - origin, first - origin + len(gap.old))
    starts_line = bool(gap.new) and (start == 0 or new.lines[start - 1] != new.lines[start])
    return Edit(replaced, tuple(new.texts[start:stop]), lines, starts_line)
