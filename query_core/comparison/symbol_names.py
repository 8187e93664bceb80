"""Matches the symbols of two versions of one file by name.

A name alone does not identify a symbol. Symbols of one name are numbered (`f`, `f~2`) and overloads are labelled
(`run(int)`), and both suffixes change when another symbol of that name is added or deleted.

1. Drop the numbers, and match the names that occur once on each side.
2. Pair the symbols that share a name by their code, then by signature, then by body, and last in source order.
3. Drop the labels too, and repeat both steps for the symbols that are left.

For example, when a new `f` is put before an old one, the old one becomes `f~2`, and its code still matches it to `f`.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from itertools import chain

from query_core.dataset.sections import ANONYMOUS, TEST, Fingerprints, Symbols
from query_core.model.snapshot import Snapshot
from query_core.support.grouping import grouped
from query_core.support.names import without_label, without_number

_SIGNATURE_AND_BODY, _SIGNATURE, _BODY, _NOTHING = slice(0, 2), slice(0, 1), slice(1, 2), slice(0)


def match_symbol_names(head: Snapshot, rows: range, base: Snapshot, base_rows: range) -> dict[int, int]:
    """Map the head's rows to the baseline's, first by names with their overload labels, and then without them."""
    now, then = _with_labels(head.tree.symbols, rows), _with_labels(base.tree.symbols, base_rows)
    matched = _match_names(head, now, base, then)
    if len(matched) < min(len(rows), len(base_rows)) and ")" in "".join([*now.values(), *then.values()]):
        now = _left(_without_labels(head.tree.symbols, now), set(matched))
        then = _left(_without_labels(base.tree.symbols, then), set(matched.values()))
        matched |= _match_names(head, now, base, then)
    return matched


def _match_names(head: Snapshot, now: dict[int, str], base: Snapshot, then: dict[int, str]) -> dict[int, int]:
    """Match symbols by name. `now` and `then` map the rows of the head and of the baseline to their names."""
    repeated = {name for side in (now, then) for name, count in Counter(side.values()).items() if count > 1}
    single = {name: row for row, name in then.items() if name not in repeated}
    matched = {row: single[name] for row, name in now.items() if name in single}
    earlier = _rows_named(then, repeated)
    for name, rows in _rows_named(now, repeated).items():
        matched.update(_pairs(head, rows, base, earlier.get(name, [])))
    return matched


def _pairs(head: Snapshot, now: list[int], base: Snapshot, then: list[int]) -> Iterator[tuple[int, int]]:
    """Pair symbols of one name: first those with equal code, then with an equal signature or body, then in order."""
    for parts in (_SIGNATURE_AND_BODY, _SIGNATURE, _BODY, _NOTHING):
        if not now or not then:
            return
        waiting: dict[tuple[int, ...], deque[int]] = defaultdict(deque)
        for row in then:
            waiting[_fingerprint(base, row, parts)].append(row)
        pairs = {row: alike.popleft() for row in now if (alike := waiting[_fingerprint(head, row, parts)])}
        yield from pairs.items()
        now, then = [row for row in now if row not in pairs], sorted(chain.from_iterable(waiting.values()))


def _with_labels(symbols: Symbols, rows: range) -> dict[int, str]:
    return dict(zip(rows, map(without_number, symbols.names[rows.start : rows.stop]), strict=True))


def _without_labels(symbols: Symbols, written: dict[int, str]) -> dict[int, str]:
    """Remove the overload labels from names and their scopes. `items.map()` and `TEST(Job,Runs)` have no label."""
    plain: dict[int, str] = {}
    for row, name in written.items():
        parent = row - symbols.parent_steps[row]
        name = name if symbols.flags[row] & (ANONYMOUS | TEST) else without_label(name)
        is_inside = parent != row and name.startswith(f"{written[parent]}.")
        plain[row] = plain[parent] + name.removeprefix(written[parent]) if is_inside else name
    return plain


def _left(names: dict[int, str], taken: set[int]) -> dict[int, str]:
    return {row: name for row, name in names.items() if row not in taken}


def _rows_named(names: dict[int, str], wanted: set[str]) -> dict[str, list[int]]:
    rows = [row for row, name in names.items() if name in wanted]
    return grouped(map(names.__getitem__, rows), rows)


def _fingerprint(snapshot: Snapshot, row: int, parts: slice) -> tuple[int, ...]:
    table = snapshot.sections[Fingerprints]
    return tuple([table.signatures[row], table.bodies[row]][parts])
