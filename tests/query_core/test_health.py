"""Checks health.get and the metric `health`. A function of complexity n from `function` has 2n + 2 lines."""

import pytest

from query_core.overview.reference_health import REFERENCES
from tests.formats.keep import KEPT
from tests.helpers.cli import invoke
from tests.helpers.code import function, lines
from tests.helpers.repository import Answers, Repository
from tests.query_core.helpers import node_ids, pick

# The factory has 3 lines of its own and no branch. Its hook has 13 lines and 11 branches.
FACTORY = "function plugin() {\n  function hook(x) {\n" + "    if (x) go();\n" * 11 + "  }\n  return hook;\n}\n"
RUST = "fn one() {\n    go();\n}\n\n#[test]\nfn checks_one() {\n    one();\n}\n"
RULE = '[[rules]]\nid = "healthy"\ntype = "metric-min"\nmetric = "health"\nmin = 0.5\nexcludeRoles = ["test"]\n'


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("health") / "repo")
    files = {
        "edge/limits.py": "".join(function(f"f{n}", n) for n in (10, 11, 25, 26)) + lines(50),
        "web/plugin.js": FACTORY,
        "web/lib.rs": RUST,
        "plain/settings.py": "DEBUG = True\n",
        "tests/test_it.py": function("test_it", 30),
        "fixed/a.py": function("a", 30),
        "hidden/hard.py": function("hard", 30),
        "hidden/moved.py": function("moved", 40),
        "hidden/easy.py": function("easy", 1),
        "big/many.py": "".join(function(f"g{n}", 9) for n in range(40)) + function("big", 99),
        "coresample.toml": RULE,
    }
    repo.commit(files=files)
    repo.move("hidden/moved.py", "examples/moved.py")
    repo.commit(files={"fixed/a.py": function("a", 3) + function("b", 11), "hidden/hard.py": "\0"})
    return repo.export(base="HEAD~1")


@pytest.mark.parametrize(
    ("node", "fine", "hard", "severe"),
    [
        ("edge/limits.py", 22, 24 + 52, 54),
        ("web/plugin.js", 3, 13, 0),
        ("web/lib.rs", 3, 0, 0),
        ("web/", 6, 13, 0),
        ("tests/", 0, 0, 62),
        ("", 22 + 6 + 8 + 4 + 800, 76 + 13 + 24, 54 + 200),
    ],
)
def test_each_function_line_counts_once(shop, node, fine, hard, severe):
    shares, total = shop("health.get", id=node)["shares"], fine + hard + severe
    assert shares["lines"] == {"total": total, "fine": fine, "hard": hard, "severe": severe}
    assert pick(shares, "fine", "hard", "severe") == pytest.approx([n / total for n in (fine, hard, severe)], abs=0.001)
    assert shares["fine"] + shares["hard"] + shares["severe"] == pytest.approx(1)


def test_the_parts_add_up_and_the_one_with_most_hard_lines_is_first(shop):
    answer = shop("health.get", expand=[])
    assert node_ids(answer["rows"]) == ["big/", "edge/", "fixed/", "web/", "hidden/"]
    assert sum(row["shares"]["lines"]["total"] for row in answer["rows"]) == answer["shares"]["lines"]["total"]
    assert shop("health.get", exclude_roles=[])["shares"]["lines"]["severe"] == 54 + 200 + 62 + 82


def test_no_functions_is_not_measured(shop):
    for asked, reason in (({"id": "plain/"}, "No function"), ({"id": "tests/", "exclude_roles": ["test"]}, "roles")):
        answer = shop("health.get", **asked)
        assert pick(answer, "measured", "shares", "standing") == (False, None, None) and reason in answer["reason"]
    assert shop.value("plain/", "health") is None


def test_a_snapshot_from_an_earlier_version_is_not_measured():
    answer = Answers(KEPT / "dataset1-store1/dataset.coresample")("health.get", baseline="base")
    assert pick(answer, "measured", "shares", "change") == (False, None, None) and "earlier version" in answer["reason"]


def test_the_metric_serves_the_map_baselines_and_rules(shop):
    assert shop.value("web/", "health") == round(6 / 19, 3)
    assert pick(shop.metric("fixed/", "health", baseline="base"), "baseline", "delta") == (0, 0.25)
    found = {row["node"]["id"] for row in shop.findings(rule=["healthy"])}
    assert found == {"edge/limits.py", "web/plugin.js", "fixed/a.py", "examples/moved.py"}


def test_a_change_is_measured_against_the_baseline(shop):
    change = shop("health.get", id="fixed/", baseline="base")["change"]
    assert pick(change, "delta", "severeDelta", "leftOutFiles") == (0.25, -1, 0)


def test_code_that_is_hidden_is_no_improvement(shop):
    answer = shop("health.get", id="hidden/", baseline="base")
    assert (answer["unreadFiles"], *pick(answer["change"], "delta", "leftOutFiles")) == (1, 0, 2)
    assert shop.metric("hidden/", "health", baseline="base")["delta"] is None
    tree = shop("hierarchy.get", root="hidden/", metrics=["health"], baseline="base")
    assert tree["nodes"][0]["deltas"] == {"health": None}


def test_only_enough_production_code_has_a_standing(shop):
    lower = sum(fine / (fine + hard + severe) < 0.7995 for *_, fine, hard, severe in REFERENCES)
    assert pick(shop("health.get", id="big/")["standing"], "healthierThan", "of") == (lower, 20)
    assert shop("health.get", id="edge/")["standing"] is None
    assert shop("health.get", exclude_roles=[])["standing"] is None


def test_a_pull_requests_summary_has_a_line_only_if_health_moved(repo):
    repo.commit(files={"a.py": function("f", 3), "b.py": function("g", 3)})
    repo.commit(files={"b.py": function("g", 11)})
    repo.commit(files={"README.md": "# Shop\n"})
    moved, still = (invoke("check", "--base", base, "--format", "markdown", cwd=repo.path) for base in ("@~2", "@~1"))
    assert "Health fell from 100% to 25%." in moved.stdout
    assert "passed" in still.stdout and "Health" not in still.stdout


def test_a_symbol_is_refused(shop):
    assert "folders and files" in str(shop.failure("health.get", id="fixed/a.py#a"))
