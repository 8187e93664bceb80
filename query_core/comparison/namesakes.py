"""Matches the symbols of one file by name. Namesakes are numbered and labelled anew when one comes or goes."""

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import chain

from query_core.dataset.sections import ANONYMOUS, TEST, Fingerprints, Symbols
from query_core.model.snapshot import Snapshot
from query_core.names import unlabelled, unnumbered

_SIGNATURE_AND_BODY, _SIGNATURE, _BODY, _NOTHING = slice(0, 2), slice(0, 1), slice(1, 2), slice(0)


def match_namesakes(head: Snapshot, rows: range, base: Snapshot, base_rows: range) -> dict[int, int]:
    """First under their labels, and what is left without them."""
    matched: dict[int, int] = {}
    for names_of in (_with_labels, _without_labels):
        if len(matched) < min(len(rows), len(base_rows)):
            earlier = _grouped(names_of(base.tree.symbols, base_rows), set(matched.values()))
            for name, now in _grouped(names_of(head.tree.symbols, rows), set(matched)).items():
                then = earlier.get(name, [])
                if len(now) == len(then) == 1:
                    matched[now[0]] = then[0]
                elif then:
                    matched.update(_pairs(head, now, base, then))
    return matched


def _pairs(head: Snapshot, now: list[int], base: Snapshot, then: list[int]) -> Iterator[tuple[int, int]]:
    """Those with the same code pair off first, then those with the same signature or body. The rest pair in order."""
    for parts in (_SIGNATURE_AND_BODY, _SIGNATURE, _BODY, _NOTHING):
        waiting: dict[tuple[int, ...], deque[int]] = defaultdict(deque)
        for row in then:
            waiting[_fingerprint(base, row, parts)].append(row)
        pairs = {row: alike.popleft() for row in now if (alike := waiting[_fingerprint(head, row, parts)])}
        yield from pairs.items()
        now, then = [row for row in now if row not in pairs], sorted(chain.from_iterable(waiting.values()))


def _with_labels(symbols: Symbols, rows: range) -> dict[int, str]:
    return {row: unnumbered(symbols.names[row]) for row in rows}


def _without_labels(symbols: Symbols, rows: range) -> dict[int, str]:
    """Also without those of their scopes. The brackets of `items.map()` and of `TEST(Job,Runs)` are no label."""
    written, plain = _with_labels(symbols, rows), dict[int, str]()
    for row, name in written.items():
        parent = row - symbols.parent_steps[row]
        name = name if symbols.flags[row] & (ANONYMOUS | TEST) else unlabelled(name)
        is_inside = parent != row and name.startswith(f"{written[parent]}.")
        plain[row] = plain[parent] + name.removeprefix(written[parent]) if is_inside else name
    return plain


def _grouped(names: dict[int, str], taken: set[int]) -> dict[str, list[int]]:
    groups = defaultdict(list)
    for row, name in names.items():
        if row not in taken:
            groups[name].append(row)
    return groups


def _fingerprint(snapshot: Snapshot, row: int, parts: slice) -> tuple[int, ...]:
    table = snapshot.sections[Fingerprints]
    return tuple([table.signatures[row], table.bodies[row]][parts])
