"""Matches the symbols of one file by name. Namesakes are numbered and labelled anew when one comes or goes."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from itertools import chain

from query_core.dataset.sections import ANONYMOUS, TEST, Fingerprints, Symbols
from query_core.grouping import grouped
from query_core.model.snapshot import Snapshot
from query_core.names import unlabelled, unnumbered

_SIGNATURE_AND_BODY, _SIGNATURE, _BODY, _NOTHING = slice(0, 2), slice(0, 1), slice(1, 2), slice(0)


def match_namesakes(head: Snapshot, rows: range, base: Snapshot, base_rows: range) -> dict[int, int]:
    """First under their labels, and what is left without them."""
    now, then = _with_labels(head.tree.symbols, rows), _with_labels(base.tree.symbols, base_rows)
    matched = _match_names(head, now, base, then)
    if len(matched) < min(len(rows), len(base_rows)) and ")" in "".join([*now.values(), *then.values()]):
        now = _left(_without_labels(head.tree.symbols, now), set(matched))
        then = _left(_without_labels(base.tree.symbols, then), set(matched.values()))
        matched |= _match_names(head, now, base, then)
    return matched


def _match_names(head: Snapshot, now: dict[int, str], base: Snapshot, then: dict[int, str]) -> dict[int, int]:
    """`now` and `then` give each row's name."""
    repeated = {name for side in (now, then) for name, count in Counter(side.values()).items() if count > 1}
    single = {name: row for row, name in then.items() if name not in repeated}
    matched = {row: single[name] for row, name in now.items() if name in single}
    earlier = _rows_named(then, repeated)
    for name, rows in _rows_named(now, repeated).items():
        matched.update(_pairs(head, rows, base, earlier.get(name, [])))
    return matched


def _pairs(head: Snapshot, now: list[int], base: Snapshot, then: list[int]) -> Iterator[tuple[int, int]]:
    """Those with the same code pair off first, then those with the same signature or body. The rest pair in order."""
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
    return dict(zip(rows, map(unnumbered, symbols.names[rows.start : rows.stop]), strict=True))


def _without_labels(symbols: Symbols, written: dict[int, str]) -> dict[int, str]:
    """Also without those of their scopes. The brackets of `items.map()` and of `TEST(Job,Runs)` are no label."""
    plain: dict[int, str] = {}
    for row, name in written.items():
        parent = row - symbols.parent_steps[row]
        name = name if symbols.flags[row] & (ANONYMOUS | TEST) else unlabelled(name)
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
