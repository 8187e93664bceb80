"""Tests who knows what. The expected figures are worked by hand from `make_team`, or come from git."""

import gzip
from pathlib import Path

import pytest

from coresample.operations.open_source import read_export
from tests.formats.keep import KEPT
from tests.helpers.repository import Answers
from tests.helpers.team import make_team


@pytest.fixture(scope="module")
def team(tmp_path_factory):
    return make_team(tmp_path_factory.mktemp("team") / "repo")


@pytest.fixture(scope="module")
def export(team):
    return team.export()


def next_best(answer):
    return {row["node"]["id"]: row["nextBest"] and row["nextBest"]["person"] for row in answer["rows"]}


def test_commits_agree_with_git_shortlog(team, export):
    counted = (line.strip().split("\t") for line in team.git("shortlog", "-s", "--no-merges", "HEAD").split("\n"))
    rows = export("people.list")["rows"]
    assert {row["person"]: row["commits"] for row in rows if row["commits"]} == {name: int(n) for n, name in counted}
    assert {row["person"]: row["coAuthored"] for row in rows if row["coAuthored"]} == {"Deedee": 1, "Claude": 1}
    table = export("table.get", table="authors", columns=["commits", "co_authored"])["rows"]
    assert {tuple(row.values()) for row in table} == {
        (row["person"], row["commits"], row["coAuthored"]) for row in rows
    }
    assert [row["person"] for row in rows if row["bot"]] == ["Copilot", "Claude"]


def test_co_authors_share_a_commit_and_no_total_grows(export):
    owners = export("ownership.get", id="app/pair.py")
    shares = [(row["person"], row["lines"], row["commitShare"]) for row in owners["rows"]]
    assert shares == [("Ann", 5, 0.5), ("Deedee", 5, 0.5), ("Claude", 0, None)]
    assert [owners["summary"][measure]["amount"] for measure in ("byLines", "byCommits")] == [10, 1]
    assert [export.value("app/pair.py", f"churn_30d{name}") for name in ("", "_commits", "_authors")] == [10, 1, 2]
    assert export("history.list", id="app/pair.py")["rows"][0]["coAuthors"] == ["Deedee", "Claude"]


def test_a_small_edit_or_a_reformatting_is_not_knowledge(export):
    ann = export("person.get", person="ann")
    assert (ann["knows"], ann["onlyTheyKnow"]) == ({"files": 3, "loc": 70}, {"files": 1, "loc": 40})
    assert ann["rows"][0]["nextBest"] == {"person": "Bob", "knows": False, "commits": 1, "folder": None}
    assert next_best(export("person.get", person="Bob", listing="known")) == {"app/shared.py": "Ann"}


def test_what_is_lost_when_several_people_leave(export):
    answer = export("departure.get", people=["Ann", "Bob"], with_fates=True)
    lines = {name: extent["loc"] for name, extent in answer["outcome"].items()}
    assert lines == {"code": 105, "lost": 60, "alreadyLost": 30, "kept": 10, "unknown": 5}
    assert next_best(answer) == {"app/solo.py": "Deedee", "app/shared.py": "Deedee"}
    assert answer["rows"][0]["nextBest"]["folder"]["id"] == "app/"
    assert [answer["fates"][node] for node in ("app/", "app/pair.py", "old/")] == ["lost", "kept", "already_lost"]
    assert set(next_best(export("departure.get", people=["Ann", "Bob", "Deedee"])).values()) == {None}
    assert export("departure.get", people=["Cyd"])["total"] == 0
    assert export("departure.get", people=["Cyd"], inactive_days=400)["total"] == 1
    assert "Did you mean 'Deedee'?" in export.failure("departure.get", people=["deed"])["error"]


def unpacked(path):
    chunks = read_export(Path(path)).values()
    return b"".join(gzip.decompress(chunk) if chunk[:2] == b"\x1f\x8b" else chunk for chunk in chunks)


def test_no_address_is_exported_and_hidden_authors_include_co_authors(team, export):
    hidden = team.export(authors="hidden")
    assert b"Deedee" in unpacked(export.path) and b"example.test" not in unpacked(export.path)
    assert not any(text in unpacked(hidden.path) for text in (b"Deedee", b"Claude", b"Copilot", b"example.test"))
    assert next_best(hidden("departure.get", people=["Author 2", "Author 3"]))["app/solo.py"] == "Author 4"


def test_all_of_history_is_said_only_of_all_of_it(team, export, tmp_path):
    def period(answers, node):
        return answers("history.list", id=node, window="lifetime")["period"]

    assert period(export, "app/solo.py") == {"phrase": "in all of history", "since": None, "leftOut": []}
    assert period(export, "")["phrase"] == "in the history of today’s files"
    assert period(export, "")["leftOut"][-1] == "Of the repository’s 7 commits, 1 count for none of today’s files."
    shallow = team.clone(tmp_path / "shallow", "--depth=4")
    shallow.write({".git-blame-ignore-revs": team.git("rev-parse", "HEAD~2")})
    cut = period(shallow.export(), "app/solo.py")
    assert (cut["phrase"], cut["leftOut"]) == ("since 2020-10-28", ["Commits in .git-blame-ignore-revs are left out."])


def test_lines_and_functions_say_where_their_counting_stops(repo):
    repo.import_commits({"a.py": f"def f(x):\n    if x:\n        return {number}\n"} for number in range(1010))
    export = repo.export(history="30d")
    of_file = export("ownership.get", id="a.py", window="lifetime")
    phrases = [of_file[period]["phrase"] for period in ("linesPeriod", "commitsPeriod")]
    assert phrases == ["since 2020-01-11", "in all of history"]  # Lines are counted in the last 1,000 commits.
    of_function = export("history.list", id="a.py#f", window="lifetime")
    assert (of_function["total"], of_function["period"]["phrase"]) == (250, "since 2022-01-30")


def test_namesakes_can_be_told_apart(repo):
    for number in (1, 2):
        repo.commit(files={f"m{number}.py": "x = 1\n"}, author=f"alex <alex@{number}.test>")
    assert list(next_best(repo.export()("person.get", person="alex (2)"))) == ["m2.py"]


def test_an_old_dataset_did_not_measure_co_authors():
    rows = Answers(KEPT / "dataset1-store1" / "dataset.coresample")("people.list")["rows"]
    assert {row["coAuthored"] for row in rows} == {None}
