"""Damages bytes and nested values at random, with a fixed seed.

`FUZZ_TIMES=100 FUZZ_SEED=7 pytest tests/bad_days -k fuzz` runs the tests 100 times as long, on other inputs.
"""

import copy
import os
import random
import re
from contextlib import contextmanager

_TIMES, _SEED = int(os.environ.get("FUZZ_TIMES", "1")), os.environ.get("FUZZ_SEED", "0")

_ODD_BYTES = [
    *(bytes([byte]) for byte in b"\0\xff\x80\r\n\t \\\"'[]{}<>*#:=,./-"),
    b"\xef\xbb\xbf",
    b"9" * 30,
    b"\\ud800",
]
_ODD_TEXTS = [
    "",
    " ",
    "\0",
    "\ud800",
    "é🙂",
    "a" * 300,
    "../..",
    "/",
    "\\",
    "C:\\a",
    "file://",
    "%ff",
    "{0}{9}",
    "**/[",
    "nan",
]
_ODD_VALUES = [
    None,
    True,
    0,
    -1,
    -2,
    1.5,
    2**31,
    2**64,
    10**400,
    float("inf"),
    float("nan"),
    [],
    {},
    [[]],
    [None],
    [{}],
]


def rounds(count):
    """Yield a separately seeded random generator for each round, so that a longer run extends a shorter one."""
    return (random.Random(f"{_SEED}/{number}") for number in range(count * _TIMES))


@contextmanager
def note_input_on_failure(given):
    """Add the fuzzed input to any exception that the block raises."""
    try:
        yield
    except BaseException as error:
        error.add_note(f"The input: {given!r:.3000}")
        raise


def damaged(rng, data):
    """Return the bytes with the kinds of damage that a disk, a download or an editor can cause."""
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 1, 2, 5])):
        at, length = rng.randrange(len(data) + 1), rng.choice([1, 2, 8, 64, 512])
        match rng.randrange(9):
            case 0:
                del data[at:]
            case 1:
                del data[at : at + length]
            case 2:
                data[at:at] = data[(start := rng.randrange(len(data) + 1)) : start + length]
            case 3:
                data[at : at + length] = bytes(length)
            case 4:
                data[at : at + length] = rng.randbytes(length)
            case 5:
                data[at:at] = rng.choice(_ODD_BYTES)
            case _ if used := re.compile(b"[^\0]").search(data, at):  # Much of a database is empty.
                data[used.start()] ^= 1 << rng.randrange(8)
    return bytes(data)


def altered(rng, document):
    """Return a copy in which a few values are deleted, or replaced by odd values or by others from the document."""
    holder = [copy.deepcopy(document)]
    for _ in range(rng.choice([1, 1, 2, 3])):
        slots = list(_slots(holder))
        (parent, key), (other_parent, other_key) = rng.choice(slots), rng.choice(slots)
        if parent is not holder and rng.random() < 0.2:
            del parent[key]
        else:
            alike = _ODD_TEXTS if isinstance(parent[key], str) else _ODD_VALUES
            options = [rng.choice(alike), rng.choice(_ODD_TEXTS + _ODD_VALUES), other_parent[other_key]]
            parent[key] = copy.deepcopy(rng.choice(options))
    return holder[0]


def _slots(parent):
    for key, value in parent.items() if isinstance(parent, dict) else enumerate(parent):
        yield parent, key
        if isinstance(value, dict | list):
            yield from _slots(value)
