"""Encodes a section as msgpack in which long lists are packed columns, and decodes it again.

A packed column is a msgpack extension. Strings are joined with NUL. Integers are stored as byte planes (all first
bytes, then all second bytes), which gives gzip long runs of equal bytes. Integers that mostly rise are first replaced
by their differences. For example, 300, 301, 303 become 300, 1, 2, whose planes are 44, 1, 2 and 1, 0, 0.
"""

import struct
from contextlib import suppress
from functools import partial
from itertools import accumulate, chain
from operator import le, sub
from typing import Any, TypeVar

import msgspec
from msgspec.msgpack import Ext

from query_core.dataset.bounds import ValueCount
from query_core.errors import QueryError

T = TypeVar("T")

_INTEGERS, _STEPS, _COUNTS_OR_NULLS, _STRINGS = range(1, 5)
_SHORTEST_COLUMN = 8
_SAMPLE = 4096
_STRUCT_CODES = {1: "b", 2: "h", 4: "i", 8: "q"}


def encode(section: msgspec.Struct) -> bytes:
    return msgspec.msgpack.encode(_pack(msgspec.to_builtins(section, builtin_types=(bytes,)), ValueCount()))


def decode(encoded: bytes, section_type: type[T]) -> T:
    try:
        plain = msgspec.msgpack.decode(encoded, ext_hook=partial(_unpack, ValueCount()))
        return msgspec.convert(plain, section_type, builtin_types=(bytes,))
    except (msgspec.DecodeError, ValueError, LookupError, struct.error, RecursionError) as error:
        raise QueryError("corrupt_index", f"The {section_type.__name__} section is damaged.") from error


def _pack(value: Any, count: ValueCount) -> Any:
    if isinstance(value, dict):
        return {key: _pack(item, count) for key, item in value.items()}
    if not isinstance(value, list) or len(value) < _SHORTEST_COLUMN:
        return value
    count.add(len(value))
    types = set(map(type, value))
    if types == {int}:
        if _mostly_rises(value):
            return Ext(_STEPS, _planes(list(map(sub, value, chain([0], value)))))
        return Ext(_INTEGERS, _planes(value))
    if types == {int, type(None)} and min(filter(None, value), default=0) >= 0:
        return Ext(_COUNTS_OR_NULLS, _planes([0 if item is None else item + 1 for item in value]))
    if types == {str} and (joined := "\0".join(value)).count("\0") == len(value) - 1:
        return Ext(_STRINGS, joined.encode())
    return value


def _unpack(count: ValueCount, code: int, view: memoryview) -> list[Any]:
    packed = bytes(view)
    if code == _STRINGS:
        count.add(packed.count(0) + 1)
        return packed.decode().split("\0")
    count.add((len(packed) - 1) // max(1, packed[0]))
    if code == _INTEGERS:
        return list(_from_planes(packed))
    if code == _STEPS:
        return list(accumulate(_from_planes(packed)))
    if code == _COUNTS_OR_NULLS:
        return [stored - 1 if stored else None for stored in _from_planes(packed)]
    raise ValueError(f"unknown column type {code}")


def _mostly_rises(values: list[int]) -> bool:
    """Return whether over 80% of neighbouring values do not fall. A long column is sampled at even intervals."""
    stride = len(values) // _SAMPLE + 1
    sample = values[::stride]
    return sum(map(le, sample, values[1::stride])) > len(sample) * 0.8


def _planes(values: list[int]) -> bytes:
    """Pack integers as byte planes of the smallest width that fits. Trying each is faster than `min` and `max`."""
    arguments = tuple(values)
    for width, code in _STRUCT_CODES.items():
        with suppress(struct.error):
            rows = struct.Struct(f"<{len(values)}{code}").pack(*arguments)
            return bytes([width]) + b"".join(rows[plane::width] for plane in range(width))
    raise OverflowError("an integer does not fit into 64 bits")


def _from_planes(packed: bytes) -> tuple[int, ...]:
    width = packed[0]
    code = _STRUCT_CODES[width]
    count = (len(packed) - 1) // width
    rows = bytearray(count * width)
    for plane in range(width):
        rows[plane::width] = packed[1 + plane * count : 1 + (plane + 1) * count]
    return struct.unpack(f"<{count}{code}", rows)
