import pytest

import coresample
from query_core.settings.rules import MetricMax
from tests.helpers.code import function, lines
from tests.helpers.repository import Answers, day
from tests.query_core.helpers import Dataset, at_most, forbid, ids, judged, pick, repository, rule, rules_file


def outlier(**fields):
    return rule("metric-outlier", **{"metric": "loc", "kind": "file", "percentile": 90} | fields)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ([at_most("loc", 1, "")], "id"),
        ([{"type": "no-import-cycles"}], "id"),
        ([{"id": "r"}], "type: missing"),
        ([rule("metric-mean")], "metric-mean"),
        ([at_most("loc", 1), at_most("loc", 2)], "two rules have the id 'r'"),
        ([at_most("loc", 1, colour="red")], "colour"),
        ([at_most("lines", 1)], "'lines'"),
        ([at_most("churn_0d", 1)], "churn_0d"),
        ([at_most("loc", 1, kind="folder")], "kind: "),
        ([at_most("loc", 1, kind="symbol")], "kind: "),
        ([at_most("loc", 1, excludeRoles=["tests"])], "excludeRoles: "),
        ([at_most("loc", 1, severity="info")], "severity: "),
        ([at_most("loc", "1")], "max: "),
        ([at_most("loc", True)], "max: "),
        ([at_most("loc", 1, exclude="app/")], "exclude: "),
        ([at_most("loc", 1, enabled="no")], "enabled: "),
        ([rule("metric-min", metric="loc")], "min: missing"),
        ([rule("metric-product-max", metrics=["loc"], max=1)], "metrics: "),
        ([rule("metric-product-max", metrics=["loc", "symbol_loc"], max=1)], "kind: "),
        ([rule("metric-outlier", metric="loc", percentile=90)], "kind: missing"),
        ([outlier(percentile=49.9)], "percentile: "),
        ([outlier(percentile=101)], "percentile: "),
        ([outlier(floor=-1)], "floor: "),
        ([forbid("a", "")], "to: "),
        ([forbid("a", "b", **{"except": [""]})], "except: "),
        ([rule("layered-deps", layers=[["a"]])], "layers: "),
        ([rule("layered-deps", layers=[["a"], []])], "layers: "),
        ([rule("layered-deps", layers=[["a"], ["a/"]])], "layers: "),
        ([rule("no-internal-only-barrels", packageRoots=[])], "packageRoots: "),
        ([rule("no-import-cycles", includeDeferred=1)], "includeDeferred: "),
    ],
)
def test_a_bad_rule_fails_the_load_and_names_the_cause(shop_store, rules, cause):
    envelope = judged(shop_store, *rules).failure("findings.list")
    assert envelope["code"] == 65
    assert cause in envelope["error"]


def test_every_bad_rule_is_named_at_once_and_stops_an_export(shop_store, tmp_path):
    rules = rules_file(shop_store, at_most("lines", 1, "first"), rule("metric-mean", "second"))
    with pytest.raises(coresample.Error, match=r"'first'.*'second'"):
        coresample.export(shop_store.path, tmp_path / "out.coresample", rules=rules)


def test_a_rule_is_an_error_by_default_and_dollar_keys_are_ignored(shop_store):
    (described,) = judged(shop_store, at_most("loc", 1, **{"$comment": 1}))("api.describe")["rules"]
    assert pick(described, "id", "type", "severity") == ("r", "metric-max", "error")


def test_keys_may_have_any_case_or_style(shop_store):
    written = {"ID": "r", "Type": "metric-max", "metric": "loc", "MAX": 19, "exclude-roles": ["test"]}
    assert ids(judged(shop_store, written).findings()) == ["r|app/pay.py"]


def nested(depth):
    branches = "".join(f"{'    ' * level}if x:\n" for level in range(1, depth + 1))
    return f"def f(x):\n{branches}{'    ' * (depth + 1)}return x\n"


@pytest.fixture(scope="module")
def limits(tmp_path_factory):
    """Put code at each default limit in `at/`, and just over it in `over/` and in folders of non-production code."""
    over = {
        "complex.py": function("f", 26),
        "deep.py": nested(6),
        "long.py": lines(1001),
        "itself.ts": "import './itself'\n",
        "hot.py": function("f", 10),
    }
    folders = ("over", "tests", "fixtures", "generated")
    files = {f"{folder}/{name}": text for folder in folders for name, text in over.items()}
    files |= {"at/complex.py": function("f", 25), "at/deep.py": nested(5), "at/long.py": lines(1000)}
    repo = repository(tmp_path_factory, files | {"at/hot.py": function("f", 10), "over/long.txt": lines(1001)})
    edits = {f"{folder}/hot.py": function("f", 10) + lines(301) for folder in folders}
    repo.commit("Heat", edits | {"at/hot.py": function("f", 10) + lines(300)}, date=day(40))
    repo.export()
    return repo


def summary(answers):
    return [pick(row, "id", "severity", "value") for row in answers.findings() if row["rule"] != "import-cycle"]


def test_the_default_rules_fire_just_over_their_limits_on_own_code(limits):
    answers = Answers(limits.path)
    assert summary(answers) == [
        ("function-complexity|over/complex.py#f", "error", 26),
        ("nesting|over/deep.py#f", "warning", 6),
        ("hotspot|over/hot.py", "warning", 3010),
        ("file-size|over/long.py", "warning", 1001),
    ]
    (cycle,) = answers.findings(rule=["import-cycle"])
    assert (cycle["node"]["id"], cycle["severity"]) == ("over/itself.ts", "warning")


def test_a_default_rule_is_changed_replaced_or_disabled_by_its_id(limits):
    changes = [
        {"id": "file-size", "max": 999, "severity": "error"},
        {"id": "nesting", "enabled": False},
        at_most("fan_out", 9, "hotspot"),
    ]
    assert summary(judged(limits, *changes, defaults=True)) == [
        ("function-complexity|over/complex.py#f", "error", 26),
        ("file-size|over/long.py", "error", 1001),
        ("file-size|at/long.py", "error", 1000),
    ]


def test_a_live_source_follows_its_rules_in_old_snapshots_and_an_export_keeps_its_own(repo):
    repo.commit("Start", {"a.py": lines(3)})
    repo.commit("Grow", {"a.py": lines(5)})
    rules = rules_file(repo, at_most("loc", 4))
    export, live = repo.export(base="HEAD~1", rules=rules), Answers(repo.path, rules=rules)
    assert live.findings(snapshot="base") == []
    rules_file(repo, at_most("loc", 2, "renamed")).replace(rules)
    assert ids(live.findings(snapshot="base")) == ["renamed|a.py"]
    assert [pick(row, "id", "status") for row in live.findings(baseline="base")] == [("renamed|a.py", "worsened")]
    assert [pick(row, "id", "status") for row in export.findings(baseline="base")] == [("r|a.py", "new")]


def test_a_rule_that_cannot_run_is_reported(shop_without_git):
    assert "hotspot" in [row["rule"] for row in shop_without_git("findings.list")["rulesNotRun"]]


def test_a_datasets_rule_on_a_metric_that_this_version_lacks_is_reported_as_not_run(shop):
    dataset = Dataset(shop)
    dataset.manifest.rules = [MetricMax(id="later", metric="future_metric", max=1)]
    [not_run] = dataset.open()("findings.list")["rulesNotRun"]
    assert not_run["rule"] == "later"
    assert "'future_metric' is not a metric that coresample measures" in not_run["reason"]
