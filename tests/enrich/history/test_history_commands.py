"""coupling.list, ownership.get, history.list and trend.get, on one history that can be checked by hand."""

import pytest

from tests.helpers.code import function, lines
from tests.helpers.repository import ANN, BOB, CYD, Repository, day, export_of

BOT = "dependabot[bot] <bot@example.test>"
HEADS = {"app/a.py": "from app import b\n", "app/b.py": "", "lib/c.py": "from lib import d\n", "lib/d.py": ""}
# Day, author, and the lines that each file gains. Day 0 is Wednesday, 2020-01-01.
COMMITS = [
    (0, ANN, {"app/a.py": 9, "app/b.py": 10, "lib/c.py": 9, "lib/d.py": 10}),
    (100, ANN, {"app/a.py": 20, "app/b.py": 1}),
    (390, BOB, {"app/a.py": 6, "lib/c.py": 1}),
    (391, BOB, {"app/a.py": 2, "app/b.py": 1, "lib/c.py": 1}),
    (398, BOT, {"app/a.py": 50}),
    (400, CYD, {"app/a.py": 12, "lib/c.py": 1}),
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    repo, texts = Repository(tmp_path_factory.mktemp("history") / "repo"), dict(HEADS)
    for number, author, gains in COMMITS:
        texts |= {path: texts[path] + lines(count, f"{path} {number}") for path, count in gains.items()}
        repo.commit(f"Day {number} <b>", texts, author=author, date=day(number))
    return repo


@pytest.fixture(scope="module")
def answers(project):
    return project.export(base="HEAD~3")


def pairs(answers, **args):
    return [(row["a"]["name"], row["b"]["name"], row["count"]) for row in answers("coupling.list", **args)["rows"]]


def test_pairs_with_each_side_s_share(answers):
    listed = answers("coupling.list")
    assert pairs(answers) == [("a.py", "c.py", 3), ("a.py", "b.py", 2)]
    figures = [[row[key] for key in ("aCommits", "bCommits", "aShare", "bShare", "hidden")] for row in listed["rows"]]
    assert figures == [[5, 3, 0.6, 1, True], [5, 2, 0.4, 1, False]]
    assert listed["thresholds"] == {"minCount": 2, "maxFilesPerCommit": 50}


def test_pairs_by_window_scope_strength_and_hiddenness(answers):
    assert pairs(answers, window="9d") == [("a.py", "c.py", 2)]
    assert pairs(answers, window="lifetime") == [("a.py", "c.py", 4), ("a.py", "b.py", 3), ("b.py", "c.py", 2)]
    for only in ({"scope": "lib/"}, {"hidden_only": True}, {"min_count": 3}):
        assert pairs(answers, **only) == [("a.py", "c.py", 3)]


def test_pairs_against_a_baseline(answers):
    rows = answers("coupling.list", window="lifetime", baseline="base")["rows"]
    assert [(row["baselineCount"], row.get("mark")) for row in rows] == [(2, None), (2, None), (None, "new")]


def test_a_sweeping_commit_is_skipped_and_counted(repo):
    for number, count in enumerate([51, 50, 2]):
        repo.commit(files={f"f{n:02}.txt": str(number) for n in range(count)})
    answers = repo.export()
    assert pairs(answers) == [("f00.txt", "f01.txt", 2)]
    assert answers("coupling.list")["skippedCommits"] == 1


def test_owners_by_lines_in_the_window_and_by_commits_over_all_of_history(answers):
    owned = answers("ownership.get", id="app/a.py")
    keys = ("author", "lines", "lineShare", "commits", "commitShare", "active")
    assert [[row[key] for key in keys] for row in owned["rows"]] == [
        ["Ann", 20, 0.5, 2, 0.4, False],
        ["Cyd", 12, 0.3, 1, 0.2, True],
        ["Bob", 8, 0.2, 2, 0.4, True],
        ["dependabot[bot]", 50, None, 1, None, True],
    ]
    assert owned["rows"][0]["lastChange"] == "2020-04-10T12:00:00Z"
    assert owned["summary"] == {
        "byLines": {"amount": 40, "authors": 3, "busFactor": 1, "topShare": 0.5, "inactiveShare": 0.5},
        "byCommits": {"amount": 5, "authors": 3, "busFactor": 2, "topShare": 0.4, "inactiveShare": 0.4},
    }


def test_a_folder_counts_a_commit_once_and_agrees_with_its_metrics(answers):
    owned = answers("ownership.get", id="app/", window="45d", inactive_days=5)
    assert {row["author"]: (row["commits"], row["active"]) for row in owned["rows"] if not row["bot"]} == {
        "Cyd": (1, True),
        "Bob": (2, False),
        "Ann": (2, False),
    }
    by_lines = owned["summary"]["byLines"]
    assert by_lines["topShare"] == answers.value("app/", "top_author_share_45d") == round(12 / 21, 3)
    assert by_lines["busFactor"] == answers.value("app/", "bus_factor_45d") == 1


def test_ownership_as_the_baseline_had_it(answers):
    assert answers("ownership.get", id="app/a.py", baseline="base")["baseline"]["byLines"]["amount"] == 26


def test_commits_are_those_of_git_log(project, answers):
    rows = answers("history.list", id="app/", window="lifetime", baseline="base")["rows"]
    logged = project.git("log", "--abbrev=12", "--format=%h %an %s", "--", "app").splitlines()
    assert [f"{row['hash']} {row['author']} {row['subject']}" for row in rows] == logged
    assert [(row["added"], row["files"]) for row in rows] == [(12, 1), (50, 1), (3, 2), (6, 1), (21, 2), (20, 2)]
    assert [row.get("mark") for row in rows] == ["new"] * 3 + [None] * 3
    assert answers("history.list", id="lib/d.py")["total"] == 0


def test_hidden_authors_are_numbered_and_have_no_subjects(project):
    rows = project.export(authors="hidden")("history.list", limit=2)["rows"]
    assert [(row["author"], row["subject"]) for row in rows] == [("Author 4", None), ("Bot 3", None)]


def test_commits_older_than_the_counted_ones_have_no_lines_and_say_why(repo):
    repo.import_commits([{"a.txt": f"{n}\n"} for n in range(1020)])
    answers = repo.export()
    oldest = answers("history.list", window="lifetime", offset=999, limit=2)["rows"]
    assert [(bool(row["hash"]), row["added"]) for row in oldest] == [(True, 1), (False, None)]
    assert "--history all" in answers.warnings[0]
    weeks = answers("trend.get", window="lifetime")["weeks"]
    assert (weeks[1]["commits"], weeks[1]["added"], weeks[5]["added"]) == (7, None, 7)


def test_churn_by_week_from_monday_with_the_quiet_weeks(answers):
    assert answers("trend.get", id="app/", window="20d")["weeks"] == [
        {"start": "2021-01-11", "commits": 0, "added": 0, "deleted": 0},
        {"start": "2021-01-18", "commits": 0, "added": 0, "deleted": 0},
        {"start": "2021-01-25", "commits": 2, "added": 9, "deleted": 0},
        {"start": "2021-02-01", "commits": 2, "added": 62, "deleted": 0},
    ]


def test_a_trend_follows_a_function_through_a_move_and_shows_when_it_did_not_exist(repo):
    repo.commit(files={"other.py": lines(3)})
    repo.commit(files={"a.py": function("f", 24)}, date=day(100))
    repo.commit(files={"a.py": None, "b.py": function("f", 25)}, date=day(200))
    repo.commit(files={"b.py": function("f", 26)}, date=day(300))
    rows = repo.export(trend=3)("trend.get", id="b.py#f")["rows"]
    assert [
        (row["node"] and row["node"]["id"], row["values"]["symbol_cognitive"], row["findings"]) for row in rows
    ] == [
        (None, None, None),
        ("a.py#f", 24, 0),
        ("b.py#f", 25, 0),
        ("b.py#f", 26, 1),
    ]


@pytest.mark.parametrize("command", ["coupling.list", "ownership.get", "history.list", "trend.get"])
def test_without_git_nothing_is_measured(tmp_path, command):
    Repository(tmp_path / "plain", init=False).write({"a.py": function("f", 2)})
    answers = export_of(tmp_path / "plain")
    assert answers(command)["measured"] is False
    assert "no git history" in answers.warnings[0]
