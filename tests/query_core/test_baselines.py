import pytest

from query_core.registry import COMMANDS
from tests.helpers.code import function, lines
from tests.helpers.repository import day
from tests.query_core.helpers import (
    at_most,
    by_node,
    entries,
    failed,
    ids,
    judged,
    pick,
    repository,
    rule,
    with_older_baseline,
)


def test_each_finding_has_a_status_and_a_resolved_one_keeps_the_baselines_snapshot(changed):
    answer = changed("findings.list", baseline="base", facets=True)
    assert pick(answer, "snapshotId", "baselineSnapshotId", "comparable", "total") == (2, 1, True, 9)
    assert [pick(row, "id", "status", "snapshotId") for row in answer["rows"]] == [
        ("knotty|src/added.py#fresh", "new", 2),
        ("knotty|src/gone.py#gone", "resolved", 1),
        ("knotty|src/worse.py#f", "worsened", 2),
        ("knotty|src/fixed.py#f", "resolved", 1),
        ("knotty|src/better.py#f", "improved", 2),
        ("knotty|src/same.py#f", "carryover", 2),
        ("knotty|src/slightly.py#f", "worsened", 2),
        ("knotty|src/broken.py#f", "new", 2),
        ("ban|src/same.py|python:os", "carryover", 2),
    ]
    assert answer["facets"]["status"] == {"carryover": 2, "improved": 1, "new": 2, "resolved": 2, "worsened": 2}


def test_findings_are_filtered_by_status_and_resolved_ones_stay_in_their_scope(changed):
    rows = changed.findings(baseline="base", status=["resolved", "improved"], scope="src/")
    assert [row["node"]["path"] for row in rows] == ["src/gone.py", "src/fixed.py", "src/better.py"]


def test_statuses_are_relative_to_the_baseline_even_if_it_is_the_newer(changed):
    statuses = by_node(changed.findings(snapshot="base", baseline="head"), "status")
    assert pick(statuses, "src/worse.py#f", "src/gone.py#gone", "src/added.py#fresh") == ("improved", "new", "resolved")


@pytest.mark.parametrize(("node", "before"), [("worse.py#f", 6), ("broken.py#f", 2), ("added.py#fresh", None)])
def test_a_findings_baseline_value_is_that_of_its_node(changed, node, before):
    assert changed("finding.get", id=f"knotty|src/{node}", baseline="base")["measured"]["baselineValue"] == before


def test_a_finding_without_a_metric_has_no_baseline_value_and_a_resolved_one_is_not_served(changed):
    assert "baselineValue" not in changed("finding.get", id="ban|src/same.py|python:os", baseline="base")["measured"]
    assert failed(changed, "finding.get", id="knotty|src/fixed.py#f", baseline="base") == (66, "not_found")


def test_a_delta_is_now_minus_the_baseline_and_null_if_either_lacks_a_value(changed):
    rows = changed("hierarchy.get", baseline="base", metrics=["loc", "cognitive_max"])["nodes"]
    deltas = {row["id"]: pick(row["deltas"], "loc", "cognitive_max") for row in rows}
    assert pick(deltas, "", "src/", "src/better.py", "src/same.py") == ((-13, 1), (-20, 1), (-4, -2), (0, 0))
    assert pick(deltas, "tests/", "src/added.py", "generated/") == ((5, None), (None, None), (None, None))
    assert "src/gone.py" not in deltas


def test_excluded_roles_leave_the_baseline_too(changed):
    assert changed("hierarchy.get", baseline="base", exclude_roles=["test"])["nodes"][0]["deltas"] == {"loc": -18}


@pytest.mark.parametrize(
    ("node", "metric", "expected"),
    [
        ("src/worse.py", "churn_30d", (16, 10, 6)),
        ("src/fixed.py#f", "symbol_cognitive", (3, 8, -5)),
        ("src/added.py", "loc", (24, None, None)),
        ("src/calm.py", "bus_factor_30d", (1, None, None)),
    ],
)
def test_a_nodes_metric_has_its_baseline_and_delta(changed, node, metric, expected):
    assert pick(changed.metric(node, metric, baseline="base"), "value", "baseline", "delta") == expected


def test_a_hotspot_is_marked_new_or_worsened_whatever_the_cutoff(changed):
    def marks(cutoff):
        rows = changed("hotspots.list", baseline="base", cutoff=cutoff)["rows"]
        return [(row["node"]["name"], row["score"], row["baselineScore"], row.get("mark")) for row in rows]

    assert marks(44) == [
        ("worse.py", 144, 60, "worsened"),
        ("same.py", 70, 70, None),
        ("broken.py", 60, None, "new"),
        ("added.py", 44, None, "new"),
    ]
    assert marks(100) == marks(44)[:1]


def test_the_overview_counts_statuses_and_weighs_new_findings_more(changed):
    answer = changed("overview.get", baseline="base", weights={"findings": {"cap": 99}})
    assert answer["kpis"]["findings"] == {"open": 7, "new": 2, "carryover": 5, "resolved": 2}
    assert answer["signals"][1]["penalty"] == 8 * 2 + 3 * 5


REQUIRED = {
    "node.get": {"id": "src/worse.py"},
    "finding.get": {"id": "knotty|src/worse.py#f"},
    "diff.get": {"id": "src/worse.py"},
    "paths.impact": {"paths": ["src/worse.py"]},
}
COMPARING = [name for name, command in COMMANDS.items() if "baseline" in command.arguments.__struct_fields__]
WITHHELD = {"delta", "deltas", "mark", "baseline", "baselineScore", "baselineValue", "renamedFrom", "inBaseline"}


@pytest.mark.parametrize("command", COMPARING)
def test_snapshots_of_two_index_versions_are_not_compared(changed, command):
    args = REQUIRED.get(command, {})
    assert changed(command, baseline="base", **args)["comparable"] is True
    answer = with_older_baseline(changed)(command, baseline="base", **args)
    assert pick(answer, "snapshotId", "baselineSnapshotId", "comparable") == (2, 1, False)
    shown = [(key, value) for key, value in entries(answer) if value not in (None, "indexed")]
    assert [key for key, _ in shown if key in {*WITHHELD, "status"}] == []


def test_without_a_comparison_no_finding_is_resolved_or_counted_as_new(changed):
    apart = with_older_baseline(changed)
    assert apart.findings(baseline="base") == changed.findings()
    assert apart("overview.get", baseline="base")["kpis"]["findings"] == {"open": 7}


@pytest.fixture(scope="module")
def later(tmp_path_factory):
    """Add `young.py` just before the baseline, and change `faded.py` long before it. Neither changes afterwards."""
    ring = {"a.py": "import b\n", "b.py": "import c\n", "c.py": "import a\nimport b\n"}
    pair = {"x.py": "import y\n", "y.py": "import x\n", "z.py": "import x\n"}
    sizes = {"1.txt": lines(1), "2.txt": lines(6), "3.txt": lines(9), "shrunk.md": lines(4), "emptied.md": lines(4)}
    repo = repository(tmp_path_factory, {"faded.py": function("f", 3)} | ring | pair | sizes)
    base = repo.commit("Baseline", {"young.py": function("f", 4)}, date=day(25))
    edits = {"c.py": "import b\n", "y.py": "import z\n", "2.txt": lines(2), "shrunk.md": lines(2), "emptied.md": ""}
    repo.commit("Head", edits, date=day(40))
    repo.export(base=base)
    return repo


def test_both_windows_end_at_the_newer_snapshot_so_time_alone_changes_nothing(later):
    answers = judged(later, rule("metric-product-max", metrics=["churn_30d", "cognitive_max", "recency_30d"], max=5))
    assert ids(answers.findings(snapshot="base")) == ["r|faded.py"]
    assert [pick(row, "id", "value", "status") for row in answers.findings(baseline="base")] == [
        ("r|young.py", 10 * 4 * 0.5, "carryover")
    ]
    assert pick(answers.metric("faded.py", "churn_30d", baseline="base"), "baseline", "delta") == (0, 0)
    assert answers.metric("young.py", "file_age_days", baseline="base")["delta"] == 0
    assert ids(answers.findings(snapshot="base")) == ["r|faded.py"]


def test_a_cycle_inside_an_earlier_one_is_improved_and_one_that_grew_is_new(later):
    rows = judged(later, rule("no-import-cycles")).findings(baseline="base")
    assert sorted((row["node"]["id"], row["value"], row["status"]) for row in rows) == [
        ("b.py", 2, "improved"),
        ("x.py", 2, "resolved"),
        ("x.py", 3, "new"),
    ]


def test_a_minimum_worsens_as_its_value_falls_and_a_null_excess_carries_over(later):
    statuses = by_node(judged(later, rule("metric-min", metric="loc", min=5)).findings(baseline="base"), "status")
    assert pick(statuses, "shrunk.md", "emptied.md") == ("worsened", "carryover")
    assert by_node(judged(later, at_most("loc", 0)).findings(baseline="base"), "status")["2.txt"] == "carryover"


def test_an_unchanged_outlier_carries_over_though_its_threshold_moved(later):
    outlier = rule("metric-outlier", metric="loc", kind="file", percentile=50, minSample=3, exclude=[".py", ".md"])
    answers = judged(later, outlier)
    assert by_node(answers.findings(snapshot="base"), "threshold") == {"3.txt": 6}
    assert [pick(row, "threshold", "status") for row in answers.findings(baseline="base")] == [(2, "carryover")]
