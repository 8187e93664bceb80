"""Tests refs, `snapshot.list` and `api.describe`."""

import re
from datetime import datetime

import pytest

from query_core.dataset.sections import FileMetrics
from query_core.registry import COMMANDS
from tests.helpers.code import lines
from tests.helpers.repository import Answers, day
from tests.query_core.helpers import Dataset, failed, ids, judged, pick, repository, with_older_baseline


@pytest.fixture(scope="module")
def growing(tmp_path_factory):
    return repository(tmp_path_factory, *({"a.py": lines(count)} for count in (1, 2, 3)))


@pytest.fixture(scope="module")
def export(growing):
    """Export twice, so that the commits of 1, 2 and 3 lines are stored as snapshots 1 (head), 2 (base) and 3 (head)."""
    growing.export(rev="HEAD~2")
    return growing.export(base="HEAD~1")


@pytest.fixture(scope="module")
def store(growing, export):
    return Answers(growing.path)


@pytest.mark.parametrize(("ref", "loc"), [(1, 1), ("1", 1), (2, 2), ("base", 2), ("head", 3), (None, 3)])
def test_a_ref_is_an_id_a_digit_string_or_the_newest_of_a_name(store, ref, loc):
    assert store.value("a.py", "loc", snapshot=ref) == loc
    assert store("hierarchy.get", snapshot=ref)["snapshotId"] == loc


def test_without_a_ref_the_head_is_meant_or_else_the_newest(export):
    dataset = Dataset(export)
    dataset.manifest.refs = {"head": 1}
    assert dataset.open()("hierarchy.get")["snapshotId"] == 1
    dataset.manifest.refs = {}
    assert dataset.open()("hierarchy.get")["snapshotId"] == 2


@pytest.mark.parametrize("field", ["snapshot", "baseline"])
def test_an_unknown_ref_is_not_found_and_a_malformed_one_is_invalid(store, field):
    for unknown in (9, "9", "main", "HEAD", "9" * 30, 10**30):
        assert failed(store, "hierarchy.get", **{field: unknown}) == (66, "not_found")
    for malformed in (0, -1, "", 1.5, True, [1]):
        assert failed(store, "hierarchy.get", **{field: malformed}) == (65, "invalid_input")


def test_all_commands_but_four_take_a_snapshot():
    without = {name for name, command in COMMANDS.items() if "snapshot" not in command.arguments.__struct_fields__}
    assert without == {"api.describe", "api.schema", "snapshot.list", "snapshot.save"}


def test_snapshots_are_listed_newest_first_with_their_commits(growing, store):
    snapshots = store("snapshot.list")["snapshots"]
    assert [pick(row, "id", "ref", "dirty") for row in snapshots] == [
        (3, "head", False),
        (2, "base", False),
        (1, "head", False),
    ]
    assert [row["commit"] for row in snapshots] == growing.git("rev-list", "HEAD").split()
    assert datetime.fromisoformat(snapshots[0]["takenAt"]) == datetime.fromisoformat(day(2))
    assert len({row["digest"] for row in snapshots}) == 3


def test_an_export_numbers_its_snapshots_from_one(export):
    assert [pick(row, "id", "ref") for row in export("snapshot.list")["snapshots"]] == [(2, "head"), (1, "base")]


@pytest.mark.parametrize(
    ("args", "expected"), [({"ref": "head"}, [3, 1]), ({"ref": "hea"}, []), ({"limit": 2}, [3, 2])]
)
def test_the_list_is_narrowed_by_an_exact_ref_and_a_limit(store, args, expected):
    assert ids(store("snapshot.list", **args)["snapshots"]) == expected


def test_the_description_names_the_contract_the_commands_and_the_newest_snapshot(store):
    described = store("api.describe")
    assert re.fullmatch(r"\d+\.\d+\.\d+", described["api"])
    assert described["commands"] == sorted(COMMANDS)
    assert described["newest"] == store("snapshot.list")["snapshots"][0]
    assert described["indexVersions"] == [described["newest"]["indexVersion"]]


def test_index_versions_are_distinct_and_newest_first(export):
    (current,) = export("api.describe")["indexVersions"]
    assert with_older_baseline(export)("api.describe")["indexVersions"] == [current, "0"]


def test_an_empty_index_is_described_and_listed_without_an_error(repo):
    nothing = Answers(repo.path)
    assert pick(nothing("api.describe"), "newest", "indexVersions", "metrics") == (None, [], [])
    assert nothing("snapshot.list")["snapshots"] == []


def test_capabilities_say_what_the_source_has(growing, store, export, shop, shop_without_git):
    def has(answers, *names):
        return pick(answers("api.describe")["capabilities"], *names)

    assert [answers("api.describe")["dataset"] for answers in (store, export)] == ["live", "static"]
    assert has(store, "verdicts", "themes", "feedback", "embeddings") == (False, False, False, None)
    assert has(store, "findings", "cochange", "sourceAtCommit", "excerpts") == ("check-rules", True, True, "any")
    assert has(export, "sourceAtCommit", "excerpts") == (False, "flagged")
    assert has(shop, "excerpts") == ("any",)
    assert has(shop_without_git, "cochange") == (False,)
    assert has(judged(growing), "findings") == ("none",)


# The columns are kinds, direction, rollup, absent and unit. F is a file, S a symbol, M a module or external.
CATALOGUE = {
    "loc": "F H sum 0 lines",
    "function_count class_count": "F N sum 0 count",
    "cyclomatic_max cognitive_max max_nesting_depth": "F H max X count",
    "cyclomatic_sum cognitive_sum": "F H sum 0 count",
    "symbol_cyclomatic symbol_cognitive symbol_max_nesting": "S H max X count",
    "symbol_own_cognitive symbol_largest_condition": "S H max X count",
    "symbol_parameters": "S N max X count",
    "health": "F L none X ratio",
    "duplicated_share": "F H none X ratio",
    "symbol_loc": "S H max X lines",
    "fan_in": "FM N none 0 count",
    "fan_out": "FM H none 0 count",
    "instability": "FM N none X ratio",
    "utilization": "FMS N none 0 count",
    "churn_{w}": "F N sum 0 lines",
    "churn_{w}_commits churn_{w}_authors": "F N none 0 count",
    "recency_{w}": "F N none X ratio",
    "file_age_days": "F N max X days",
    "bus_factor_{w}": "F L none X count",
    "top_author_share_{w}": "F H none X ratio",
    "linked_test_count": "F L none 0 count",
}
LETTERS = {"file": "F", "module": "M", "external": "M", "symbol": "S", "zero": "0", "exclude": "X"}


def test_the_catalogue_describes_each_metric_in_each_standard_window(shop):
    def summary(metric):
        kinds = "".join(sorted({LETTERS[kind] for kind in metric["appliesTo"]}))
        direction, absent = metric["direction"][0].upper(), LETTERS[metric["absent"]]
        return metric["name"], f"{kinds} {direction} {metric['rollup']} {absent} {metric['unit']}", metric.get("window")

    expected = {
        (name.format(w=window), row, window if "{w}" in name else None)
        for names, row in CATALOGUE.items()
        for name in names.split()
        for window in ("30d", "90d", "180d", "365d", "lifetime")
    }
    assert list(map(summary, shop("api.describe")["metrics"])) == sorted(expected)


def test_a_metrics_provenance_names_the_engine_and_the_index_version(shop):
    described = shop("api.describe")
    for metric in described["metrics"]:
        assert metric["provenance"]["kind"] == "measured"
        assert re.fullmatch(rf"coresample@{described['indexVersions'][0]}/[a-z]+", metric["provenance"]["source"])


def test_a_stored_metric_outside_the_catalogue_is_still_served(shop):
    altered = Dataset(shop).edit(FileMetrics, lambda table: table.columns.update(smell=[None, 4, 1, 1, 1, 1])).open()
    (smell,) = [metric for metric in altered("api.describe")["metrics"] if metric["name"] == "smell"]
    assert pick(smell, "rollup", "direction", "absent") == ("none", "neutral", "exclude")
    assert smell["provenance"]["source"].endswith("/uncatalogued")
    assert altered.value("app/cart.py", "smell") == 4
    assert [altered.metric(node, "smell")["missing"] for node in ("README.md", "app/")] == ["not-measured", "no-rollup"]
