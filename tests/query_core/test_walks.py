"""Tests that sorting only the levels that a walk shows changes neither its rows nor its counts."""

import pytest

from tests.query_core.helpers import node_ids, repository

FILES = {
    "core.py": "def target(thing):\n    return thing.spin() + thing.spin() + thing.target()\n",
    "near.py": "from core import target\n\n\ndef step():\n    return target(1)\n",
    "far.py": "from near import step\n\n\ndef leap():\n    return step()\n",
    "tests/test_a.py": "from far import leap\n\n\ndef test_far():\n    leap()\n",
    "tests/test_b.py": "from core import target\n\n\ndef test_near():\n    target(1)\n    target(2)\n",
    "tests/test_c.py": "from near import step\n\n\ndef test_one():\n    step()\n\n\ndef test_two():\n    step()\n",
}
TARGET = "core.py#target"


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    return repository(tmp_path_factory, FILES).export()


def test_tests_come_nearest_first_and_their_files_by_count_and_path(ask):
    impact = ask("impact.get", id=TARGET)
    names = [node_id.partition("#")[2] for node_id in node_ids(impact["tests"])]
    assert names == ["test_near", "test_one", "test_two", "test_far"]
    assert impact["tests"][-1]["chain"] == ["tests/test_a.py#test_far", "far.py#leap", "near.py#step", TARGET]
    assert node_ids(impact["testFiles"]) == ["tests/test_c.py", "tests/test_a.py", "tests/test_b.py"]


@pytest.mark.parametrize("most", [0, 1, 2, 3])
def test_a_cut_list_is_the_start_of_the_whole_one_and_keeps_its_total(ask, most):
    whole, short = ask("impact.get", id=TARGET), ask("impact.get", id=TARGET, max_items=most)
    totals = {cut["field"]: cut["total"] for cut in short["cuts"]}
    for field in ("callers", "tests", "entries", "importers"):
        assert short[field] == whole[field][:most]
        assert totals.get(field, len(short[field])) == len(whole[field])
    assert short["dependents"] == 2


def test_each_unknown_call_counts_once_even_in_both_lists_or_beside_an_equal_one(ask):
    entity = ask("entity.get", id=TARGET)
    names = [[call["name"] for call in entity[field]] for field in ("unplacedCallers", "unplacedCallees")]
    assert (names, entity["unplaced"]) == ([["target"], ["spin", "spin", "target"]], 3)


@pytest.mark.parametrize("most", [1, 50])
def test_the_most_called_go_by_callers_and_then_by_calls(ask, most):
    rows = [
        (row["node"]["id"], row["callers"], row["calls"]) for row in ask("summary.get", max_items=most)["mostCalled"]
    ]
    assert rows == [("near.py#step", 3, 3), (TARGET, 2, 3), ("far.py#leap", 1, 1)][:most]
