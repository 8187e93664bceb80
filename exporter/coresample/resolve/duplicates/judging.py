"""Decides which blocks are worth a reader's time.

Any two lists of fields have the same tokens but for their names, and so have many short functions. So the more two
blocks differ in their names and values, the more logic they must share to count as copies.
"""

import re
from array import array
from collections.abc import Iterable, Iterator
from itertools import compress, pairwise, starmap
from operator import ne
from typing import NamedTuple

from coresample.extract.languages.facts.tokens import NUMBER, STRING
from coresample.extract.languages.tokens.seeds import IS_NAME
from coresample.resolve.duplicates.blocks import MIN_LINES_IF_SLIGHT, SLIGHT, Block, identical_part
from query_core.support.grouping import grouped

_LINES_OF_A_FUNCTION = 10
_MOST_FAMILIES = 8
_LITERALS = bytes(kind in (STRING, NUMBER) for kind in range(256))
_BRANCH = re.compile(rb"[\x01-\x08\x80-\x9f](?!<[^n])")
# A call that takes only literals is a row of a table, and a sum of plain names may be a bound on a type.
_CALL = re.compile(rb"[nm]!?\((?![s0]++\))|[nm\]][-+*/|&]=|[nm)\]][-*/][nm(]|[nm)\]]\+(?:n[m(]|[s0(])")
# Ruby's calls need no brackets. Outside a function, the same tokens are declarations, such as `has_many :orders`.
_BARE_CALL = re.compile(rb"nm(?=n(?!=)|s)")
_TAG = re.compile(rb"(?<![nm\x10\xa0-\xff])<nm?[k>]")
_SMALL_FUNCTION, _LONG_BLOCK = 40, 160


class Logic(NamedTuple):
    variety: int
    """The number of different runs of four kinds of token. A list has few, however long it is."""
    branches: int
    """The number of control words and conditions."""
    calls: int
    """The number of calls and calculations."""
    steps: int
    """The sum of the branches, the calls and the tags of markup."""


def logic_of(shape: bytes, *, has_bare_calls: bool = False) -> Logic:
    variety = len(set(zip(shape, shape[1:], shape[2:], shape[3:], strict=False)))
    branches, calls = len(_BRANCH.findall(shape)), len(_CALL.findall(shape))
    calls += len(_BARE_CALL.findall(shape)) if has_bare_calls else 0
    return Logic(variety, branches, calls, branches + calls + len(_TAG.findall(shape)))


def may_hold_logic(shape: bytes) -> bool:
    return bool(_BRANCH.search(shape) or _CALL.search(shape) or _TAG.search(shape))


def true_copies(block: Block) -> list[Block]:
    """Return the groups worth reading in a block. If its copies differ too much, a part of it may still be one."""
    if block.is_too_short():
        return []
    groups = list(_families(block, block.lines))
    if not any(group.places == block.places for group in groups) and (part := identical_part(block)):
        groups += true_copies(part)
    return groups


def _families(block: Block, lines: int) -> Iterator[Block]:
    """Split the places into families that are like their first member, and yield those with several."""
    shape, (stretch, start) = block.shape, block.places[0]
    logic = logic_of(shape, has_bare_calls=stretch.tokens.family == "ruby" and stretch.is_in_function(start))
    if _is_data(block, logic):
        return
    # A slight block is evidence of copying only if it is long on the page, and the same word for word.
    is_short = block.length < SLIGHT and not (logic.branches >= 2 and lines >= _LINES_OF_A_FUNCTION)
    is_plain = logic.steps < 3 or (logic.variety < 20 and logic.branches < 3)
    is_slight = is_short or is_plain or _is_small_functions(block, logic)
    if is_slight and lines < MIN_LINES_IF_SLIGHT:
        return
    texts = block.texts()
    if not is_slight and len(distinct := dict.fromkeys(texts)) > 1:
        texts = list(map(_Likeness(shape, logic, lines).leaders(distinct).__getitem__, texts))
    for places in grouped(texts, block.places).values():
        if len(places) > 1:
            yield block._replace(places=tuple(places))


def literals_of(shape: bytes, text: bytes) -> tuple[int, ...]:
    return tuple(compress(array("I", text), shape.translate(_LITERALS)))


def _is_data(block: Block, logic: Logic) -> bool:
    """Tables, lists of fields and parameters, and constructors that only store their arguments do next to nothing."""
    stretch, start = block.places[0]
    if stretch.is_in_function(start) or len(block.cuts(0, block.length)) > 2:
        return logic.variety < 12 or (logic.steps < 3 and block.shape.count(b"nm") < 5) or logic.steps == 0
    return logic.variety < 30 or (logic.branches == 0 and logic.calls < 4)


def _is_small_functions(block: Block, logic: Logic) -> bool:
    """Return whether a block is a run of accessors, delegations and the like, which types share with no harm."""
    pieces = [block.shape[start:end] for start, end in pairwise(block.cuts(0, block.length))]
    if len(pieces) == 1 or (block.length >= _LONG_BLOCK and logic.variety >= 70):
        return False
    return all(
        own.steps < 4 or (len(piece) < _SMALL_FUNCTION and own.branches < 4)
        for piece, own in zip(pieces, map(logic_of, pieces), strict=True)
    )


class _Wording(NamedTuple):
    text: bytes
    names: list[int]
    values: list[int]


class _Likeness:
    """Compares the texts of one shape. Each name and each value counts once, however often it is used."""

    def __init__(self, shape: bytes, logic: Logic, lines: int) -> None:
        self._logic, self._lines, self._length = logic, lines, len(shape)
        self._is_name, self._is_value = shape.translate(IS_NAME), shape.translate(_LITERALS)
        self._is_mostly_values = logic.calls < 4 and sum(self._is_value) > len(shape) // 10

    def leaders(self, texts: Iterable[bytes]) -> dict[bytes, bytes]:
        """Map each text to the first member of its family."""
        leaders: list[_Wording] = []
        leader_of = {}
        for text in texts:
            words = array("I", text).tolist()
            own = _Wording(text, list(compress(words, self._is_name)), list(compress(words, self._is_value)))
            leader = next((each for each in leaders if self._are_alike(each, own)), own)
            leader_of[text] = leader.text
            if leader is own and len(leaders) < _MOST_FAMILIES:
                leaders.append(own)
        return leader_of

    def _are_alike(self, one: _Wording, other: _Wording) -> bool:
        logic, values = self._logic, set(zip(one.values, other.values, strict=True))
        changed = sum(starmap(ne, values))
        if self._may_rename_all(len(values), changed):
            return True
        if changed and logic.branches <= 1 and (changed > 2 or self._is_mostly_values) and self._length < _LONG_BLOCK:
            return False  # One pattern is filled in with other values.
        if logic.variety < 28:
            return False
        names = set(zip(one.names, other.names, strict=True))
        return sum(starmap(ne, names)) + changed <= 0.4 * (len(names) + len(values))

    def _may_rename_all(self, values: int, changed: int) -> bool:
        """Return whether the logic and the values that two texts share are evidence enough, whatever their names."""
        logic = self._logic
        if logic.variety >= 40 and (logic.branches >= 2 or logic.calls >= 6):
            return changed <= max(1, values // 3) or (logic.variety >= 60 and logic.branches >= 4)
        is_long = self._lines >= _LINES_OF_A_FUNCTION and logic.steps >= 4
        return not changed and is_long and (logic.variety >= 24 or values >= 3)
