import pytest

from tests.helpers.code import lines
from tests.query_core.helpers import node_ids, pick, repository


def penalties(answer):
    return [signal["penalty"] for signal in answer["signals"]]


def test_the_key_figures(hot):
    # The findings: `hot` and `cold` are too complex, and `hot.py` is a hotspot. Three people share `plain.py`.
    assert hot("overview.get")["kpis"] == {
        "hotspotsOverCutoff": 1,
        "maxComplexity": 35,
        "knowledgeSilos": 5,
        "findings": {"open": 3},
    }
    assert hot("overview.get", cutoff=200)["kpis"]["hotspotsOverCutoff"] == 3
    assert hot("overview.get", window="lifetime")["kpis"]["maxComplexity"] == 40


def test_each_figure_equals_the_list_behind_it(hot):
    asked = {"window": "365d", "exclude_roles": ["source"]}
    answer = hot("overview.get", **asked)
    people = hot("ownership.list", **asked)["whole"]["byLines"]

    # The findings and the commits are listed for files of every role, and the people for the selected code.
    assert answer["kpis"]["findings"] == {"open": 0}
    assert answer["figures"] == {
        "findings": {"open": 3},
        "commits": hot("history.list", window="365d")["total"],
        "authors": people["authors"],
        "busFactor": people["busFactor"],
    }
    assert hot("findings.list")["total"] == 3


def test_figures_that_need_history_are_null_without_it(shop_without_git):
    assert pick(shop_without_git("overview.get")["figures"], "commits", "authors", "busFactor") == (None, None, None)


def test_signals_come_in_a_fixed_order_and_are_combined_only_when_asked(hot):
    answer = hot("overview.get")
    # Of the 6 pairs among four files, 3 are joined by imports.
    assert [pick(signal, "key", "penalty", "cap", "measured") for signal in answer["signals"]] == [
        ("hotspots", 10, 30, True),
        ("findings", 3 * 3, 20, True),
        ("complexity", 35 - 30, 15, True),
        ("hidden-coupling", 2 * 3, 10, True),
    ]
    assert "combined" not in answer
    assert hot("overview.get", combined=True)["combined"] == 100 - 30


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        ({"cutoff": 0}, [30, 9, 5, 6]),
        ({"weights": {"hotspots": {"each": 2.5}, "findings": {"cap": 4}}}, [2.5, 4, 5, 6]),
        ({"weights": {"findings": {"each_new": 99, "each_carry": 1}, "hidden_coupling": {"each": 4}}}, [10, 3, 5, 10]),
        ({"weights": {"complexity": {"budget": 36}}}, [10, 9, 0, 6]),
        ({"weights": {"complexity": {"each": 4}}}, [10, 9, 15, 6]),
    ],
)
def test_each_weight_defaults_on_its_own_and_a_penalty_stops_at_its_cap(hot, args, expected):
    assert penalties(hot("overview.get", **args)) == expected


def test_the_combined_figure_stops_at_zero(hot):
    assert hot("overview.get", combined=True, weights={"hotspots": {"each": 500, "cap": 500}})["combined"] == 0


def test_excluded_rules_change_the_findings_signal_only(hot):
    plain, answer = hot("overview.get"), hot("overview.get", exclude_rules=["function-complexity", "hotspot"])
    assert penalties(answer) == [10, 0, 5, 6]
    assert answer | {"signals": None} == plain | {"signals": None}


def test_excluded_roles_leave_every_part(hot):
    answer = hot("overview.get", cutoff=200, exclude_roles=["test"], reading_limit=50)
    assert pick(answer["kpis"], "hotspotsOverCutoff", "knowledgeSilos") == (2, 4)
    assert penalties(answer) == [20, 9, 5, 2]
    assert "tests/test_hot.py" not in node_ids(answer["readingOrder"] + answer["lookFirst"])


def test_a_pair_is_not_hidden_if_one_file_has_no_import_edge_in_the_repository(tmp_path_factory):
    start = {"a.py": "import shared\n", "b.py": "import shared\n", "c.py": "import os\n", "notes.md": ""}
    commits = [{path: text + lines(count) for path, text in start.items()} for count in (1, 2)]
    answers = repository(tmp_path_factory, {"shared.py": ""}, *commits).export()
    assert penalties(answers("overview.get"))[3] == 2


def test_the_files_to_look_at_first_are_the_top_hotspots_with_reasons(hot):
    def reasons(**args):
        return [row["reasons"] for row in hot("overview.get", **args)["lookFirst"]]

    factors = ("node", "score", "churn", "complexity", "recency")
    first, hottest = hot("overview.get")["lookFirst"], hot("hotspots.list")["rows"]
    assert [pick(row, *factors) for row in first] == [pick(row, *factors) for row in hottest]
    assert reasons(look_limit=2) == [["over-cutoff", "findings"], ["churn-complexity"]]
    assert reasons(look_limit=2, cutoff=200) == [["over-cutoff", "findings"], ["over-cutoff"]]
    # The only finding of `cold.py` is on its function.
    assert reasons(look_limit=2, cutoff=9999, window="lifetime") == [["findings"], ["findings"]]


def test_the_reading_order_has_six_files_unless_told_otherwise(hot):
    assert [len(hot("overview.get", **args)["readingOrder"]) for args in ({}, {"reading_limit": 50})] == [6, 7]
    assert node_ids(hot("overview.get", reading_limit=1)["readingOrder"]) == ["src/hot.py"]


def test_signals_that_need_history_are_unmeasured_without_it(shop_without_git):
    answer = shop_without_git("overview.get")
    assert [signal["measured"] for signal in answer["signals"]] == [False, True, False, False]
    assert (penalties(answer), answer["kpis"]["maxComplexity"], answer["lookFirst"]) == ([0, 0, 0, 0], 0, [])


def test_what_only_tests_import_does_not_lead_a_reading_order_without_tests(tmp_path_factory):
    tests = {f"tests/test_{number}.py": "import kit\n" for number in range(5)}
    answers = repository(
        tmp_path_factory, {"kit.py": "", "core.py": '"""The core."""\n', "app.py": "import core\n", **tests}
    ).export()
    assert answers("overview.get")["readingOrder"][0]["node"]["id"] == "kit.py"
    first = answers("overview.get", exclude_roles=["test"])["readingOrder"][0]
    assert (first["node"]["id"], first["importers"], first["purpose"]) == ("core.py", 1, "The core.")
    rows = answers("overview.get", exclude_roles=["test"])["readingOrder"]
    assert [pick(row, "importers", "fanIn") for row in rows if row["node"]["id"] == "kit.py"] == [(0, 5)]
