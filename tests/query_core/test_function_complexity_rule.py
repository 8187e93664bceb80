"""Tests that the default rule names the function that is hard, also beside a snapshot that lacks own complexity."""

import pytest

from query_core.dataset.complexity import LineCosts
from query_core.dataset.sections import SymbolMetrics
from tests.query_core.helpers import Dataset, pick, repository

NEW_METRICS = ("symbol_own_cognitive", "symbol_parameters", "symbol_largest_condition")
CONFIG = """
[[rules]]
id = "function-complexity"
max = 3
exclude = ["*#*Excluded"]

[[rules]]
id = "few-parameters"
type = "metric-max"
metric = "symbol_parameters"
max = 1

[[waivers]]
rule = "function-complexity"
node = "a.js#waivedById"
reason = "Known."

[[waivers]]
rule = "function-complexity"
node = "a.js#*ByGlob"
reason = "Known."
"""


def ifs(count):
    return "if (a) {}\n" * count


def plain(name, cost, parameters="a"):
    return f"function {name}({parameters}) {{\n{ifs(cost)}}}\n"


def factory(name, own, hook):
    """Return a factory whose whole complexity is `own + 2 * hook`, as the hook's branches are one level deep."""
    return f"function {name}(a) {{\n{ifs(own)}return {{ hook(a) {{\n{ifs(hook)}}} }};\n}}\n"


UNCHANGED = (
    factory("hardHook", 0, 4)
    + factory("easyHook", 1, 2)
    + factory("hardItself", 4, 1)
    + plain("wide", 0, "a, b")
    + "".join(factory(name, 0, 4) for name in ("waivedById", "waivedByGlob", "isExcluded"))
)
BASE = plain("crosses", 3) + plain("worse", 4) + plain("mended", 5) + factory("grown", 0, 3) + factory("unknown", 2, 2)
HEAD = plain("crosses", 4) + plain("worse", 6) + plain("mended", 3) + factory("grown", 0, 4) + factory("unknown", 4, 2)
ADDED = factory("addedEasy", 1, 3) + plain("addedWide", 0, "a, b")


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    base = {"coresample.toml": CONFIG, "a.js": UNCHANGED + BASE}
    return repository(tmp_path_factory, base, {"a.js": UNCHANGED + HEAD + ADDED}).export(base="HEAD~1")


@pytest.fixture(scope="module")
def older_base(answers):
    def drop_new_metrics(section):
        for name in NEW_METRICS:
            del section.columns[name]

    dataset = Dataset(answers)
    dataset.manifest.snapshots.reverse()  # `edit` changes the last snapshot.
    dataset.edit(SymbolMetrics, drop_new_metrics)
    del dataset.manifest.snapshots[-1].sections[LineCosts.name]
    dataset.manifest.snapshots.reverse()
    return dataset.open()


def found(answers, field, rule="function-complexity", **args):
    return {row["node"]["id"].partition("#")[2]: row.get(field) for row in answers.findings(rule=[rule], **args)}


def test_the_finding_is_on_the_hook_and_what_covers_the_factory_covers_the_hook(answers):
    expected = {"hardHook.hook": 4, "hardItself": 4, "crosses": 4, "worse": 6, "grown.hook": 4, "unknown": 4}
    assert found(answers, "value") == expected
    assert answers("findings.list")["waived"] == 2


def test_an_older_snapshot_keeps_its_findings_on_whole_complexity(older_base):
    expected = {"hardHook": 8, "easyHook": 5, "hardItself": 6, "worse": 4, "mended": 5, "grown": 6, "unknown": 6}
    assert found(older_base, "value", snapshot="base") == expected
    assert set(found(older_base, "metric", snapshot="base").values()) == {"symbol_cognitive"}


def test_an_older_snapshot_has_no_line_costs(older_base):
    explained = older_base("complexity.explain", id="a.js#worse", snapshot="base")
    assert pick(explained, "complexity", "lines", "missing") == (None, None, "not-measured")


def test_against_an_older_baseline_only_what_changed_is_new_or_resolved(answers, older_base):
    known = {
        **dict.fromkeys(["hardHook.hook", "hardItself"], "carryover"),
        **dict.fromkeys(["crosses", "grown.hook"], "new"),
        "worse": "worsened",
        "mended": "resolved",
    }
    assert found(answers, "status", baseline="base") == known | {"unknown": "new"}
    assert found(older_base, "status", baseline="base") == known | {"unknown": None}


def test_an_older_head_is_compared_by_whole_complexity(older_base):
    assert found(older_base, "status", snapshot="base", baseline="head") == {
        **dict.fromkeys(["hardHook", "easyHook", "hardItself"], "carryover"),
        **dict.fromkeys(["worse", "grown", "unknown"], "improved"),
        **dict.fromkeys(["crosses", "grown.hook"], "resolved"),
        "mended": "new",
    }


def test_a_rule_on_a_metric_that_the_baseline_lacks_calls_only_new_functions_new(older_base):
    assert found(older_base, "status", "few-parameters", baseline="base") == {"wide": None, "addedWide": "new"}


def edited(answers):
    rows = answers("review.get", baseline="base", max_items=50)["change"]["functions"]
    return {row["node"]["id"].partition("#")[2]: pick(row, "complexityBefore", "complexity") for row in rows}


def test_a_review_lists_changed_functions_by_the_complexity_that_both_sides_have(answers, older_base):
    same = {"crosses": (3, 4), "worse": (4, 6), "mended": (5, 3), "addedWide": (None, 0)}
    own = {"grown": (0, 0), "grown.hook": (3, 4), "unknown": (2, 4), "addedEasy": (None, 1)}
    assert edited(answers) == same | own | {"addedEasy.hook": (None, 3)}
    assert edited(older_base) == same | {"grown": (6, 8), "unknown": (6, 8), "addedEasy": (None, 7)}
