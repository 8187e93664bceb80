"""Seeded damage to bytes and to nested values.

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
    """A generator of its own for each, so that a longer run starts as the short one does."""
    return (random.Random(f"{_SEED}/{number}") for number in range(count * _TIMES))


@contextmanager
def showing(given):
    """Puts the input beside a failure."""
    try:
        yield
    except BaseException as error:
        error.add_note(f"The input: {given!r:.3000}")
        raise


def damaged(chance, data):
    """As by a disk, a download or an editor."""
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 1, 2, 5])):
        at, length = chance.randrange(len(data) + 1), chance.choice([1, 2, 8, 64, 512])
        match chance.randrange(9):
            case 0:
                del data[at:]
            case 1:
                del data[at : at + length]
            case 2:
                data[at:at] = data[(start := chance.randrange(len(data) + 1)) : start + length]
            case 3:
                data[at : at + length] = bytes(length)
            case 4:
                data[at : at + length] = chance.randbytes(length)
            case 5:
                data[at:at] = chance.choice(_ODD_BYTES)
            case _ if used := re.compile(b"[^\0]").search(data, at):  # Much of a database is empty.
                data[used.start()] ^= 1 << chance.randrange(8)
    return bytes(data)


def altered(chance, document):
    """With a value gone, or replaced by an odd one or by another of the document's."""
    holder = [copy.deepcopy(document)]
    for _ in range(chance.choice([1, 1, 2, 3])):
        places = list(_places(holder))
        (parent, key), (other_parent, other_key) = chance.choice(places), chance.choice(places)
        if parent is not holder and chance.random() < 0.2:
            del parent[key]
        else:
            alike = _ODD_TEXTS if isinstance(parent[key], str) else _ODD_VALUES
            options = [chance.choice(alike), chance.choice(_ODD_TEXTS + _ODD_VALUES), other_parent[other_key]]
            parent[key] = copy.deepcopy(chance.choice(options))
    return holder[0]


def _places(parent):
    for key, value in parent.items() if isinstance(parent, dict) else enumerate(parent):
        yield parent, key
        if isinstance(value, dict | list):
            yield from _places(value)
