import gzip
from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from query_core.dataset import columns
from query_core.dataset.chunks import MANIFEST, compress, decompress
from query_core.dataset.manifest import FORMAT_VERSION
from query_core.dataset.patches import Patch, make_patch
from query_core.errors import QueryError
from tests.query_core.helpers import Dataset, failed


class Table(msgspec.Struct):
    numbers: list[int | float | None] = []
    words: list[str] = []
    flags: list[bool] = []
    hashes: list[bytes] = []
    named: dict[str, list[int]] = {}


def column(values):
    return st.lists(values, min_size=7, max_size=40)


INTEGERS = st.integers(-(2**61), 2**61)
NUMBERS = st.one_of(
    column(INTEGERS),
    column(INTEGERS).map(sorted),
    column(st.none() | st.integers(0, 300)),
    column(st.none() | st.integers(-2, 2)),
    column(st.none() | st.integers(0, 9) | st.floats(allow_nan=False)),
)
TABLES = st.builds(
    Table,
    numbers=NUMBERS,
    words=column(st.text("a\0é😀", max_size=2) | st.just("")) | column(st.text("ab", max_size=2)),
    flags=column(st.booleans()),
    hashes=column(st.binary(max_size=2)),
    named=st.dictionaries(st.text("ab"), column(st.integers(-200, 200)), max_size=2),
)


@given(TABLES)
def test_columns_come_back_with_their_values_and_types(table):
    assert repr(columns.decode(columns.encode(table), Table)) == repr(table)


@pytest.mark.parametrize(("last", "width"), [(127, 1), (-129, 2), (2**15, 4), (-(2**31) - 1, 8)])
def test_a_long_column_takes_the_width_of_its_widest_value_or_of_its_steps(last, width):
    falling, rising = [*range(99, -1, -1)] * 100 + [last], list(range(0, 1_000_000, 100))
    for numbers, expected in ((falling, width), (rising, 1)):
        encoded = columns.encode(Table(numbers=numbers))
        assert (len(encoded) // len(numbers), columns.decode(encoded, Table).numbers) == (expected, numbers)


@pytest.mark.parametrize("bits", [7, 8, 15, 16, 31, 32])
def test_integers_at_the_edge_of_each_width_come_back(bits):
    for edge in (2**bits - 1, 2**bits, -(2**bits), -(2**bits) - 1):
        for numbers in ([edge, 0] * 8, [0] * 15 + [edge], [edge, None] * 8):
            assert columns.decode(columns.encode(Table(numbers)), Table).numbers == numbers


def test_a_rising_column_packs_to_almost_nothing():
    assert len(compress(columns.encode(Table(list(range(10**9, 10**9 + 5000)))))) < 200


@given(TABLES, st.data())
def test_a_cut_section_is_corrupt(table, data):
    encoded = columns.encode(table)
    with pytest.raises(QueryError) as raised:
        columns.decode(encoded[: data.draw(st.integers(0, len(encoded) - 1))], Table)
    assert raised.value.reason == "corrupt_index"


@pytest.mark.parametrize(("code", "packed"), [(99, b"\1\1"), (1, b""), (1, b"\3abc"), (2, b"\0"), (4, b"\xff")])
def test_a_malformed_column_is_corrupt(code, packed):
    with pytest.raises(QueryError) as raised:
        columns.decode(msgspec.msgpack.encode({"numbers": msgspec.msgpack.Ext(code, packed)}), Table)
    assert raised.value.reason == "corrupt_index"


BLOCKS = [b"", b"x", b"\0" * 100, b"ab" * 30, *(Random(size).randbytes(size) for size in (23, 24, 25, 300, 9000))]
SECTIONS = st.lists(st.sampled_from(BLOCKS), max_size=12).map(b"".join)


@given(SECTIONS, SECTIONS)
def test_a_patch_turns_its_base_into_its_target(base, target):
    assert columns.decode(columns.encode(make_patch(base, target)), Patch).apply(base) == target


def test_a_patch_holds_only_what_is_new():
    base = Random(1).randbytes(100_000)
    patch = make_patch(base, base[70_000:] + b"inserted" + base[:30_000] + base[30_500:70_000])
    assert patch.literals == b"inserted"


def test_a_chunk_is_plain_gzip():
    assert gzip.decompress(compress(b"section")) == decompress(gzip.compress(b"section")) == b"section"


DAMAGES = {
    "cut short": lambda chunk: chunk[:-9],
    "a flipped byte": lambda chunk: chunk[:20] + bytes([chunk[20] ^ 0xFF]) + chunk[21:],
    "empty": lambda chunk: b"",
    "other content": lambda chunk: compress(decompress(chunk).replace(b"worse", b"wirse")),
}


@pytest.mark.parametrize("damage", [*DAMAGES, "missing"])
def test_a_damaged_chunk_fails_the_commands_that_need_it_and_no_others(changed, damage):
    dataset = Dataset(changed)
    name = dataset.manifest.snapshots[-1].sections["files"]
    chunk = dataset.chunks.pop(name)
    if damage in DAMAGES:
        dataset.chunks[name] = DAMAGES[damage](chunk)
    damaged = dataset.open()
    assert failed(damaged, "hierarchy.get") == (65, "corrupt_index")
    assert damaged("snapshot.list") == changed("snapshot.list")


def test_an_earlier_snapshot_is_held_as_patches_and_a_wrong_base_is_noticed(changed):
    dataset = Dataset(changed)
    base, head = (record.sections for record in dataset.manifest.snapshots)
    assert dataset.manifest.patched_from[base["inputs"]] == head["inputs"]
    for wrong in (head["files"], base["inputs"], "nothing", MANIFEST):
        dataset.manifest.patched_from[base["inputs"]] = wrong
        assert failed(dataset.open(), "source.get", id="src/worse.py", snapshot="base") == (65, "corrupt_index")


def test_another_format_is_incompatible_and_both_versions_are_named(changed):
    dataset = Dataset(changed)
    dataset.manifest.format_version = 99
    envelope = dataset.open().failure("api.describe")
    assert (envelope["code"], envelope["reason"]) == (65, "incompatible_index")
    assert "format 99" in envelope["error"]
    assert f"format {FORMAT_VERSION}" in envelope["error"]
