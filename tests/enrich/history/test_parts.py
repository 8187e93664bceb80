"""ownership.list and trend.list. The expected figures are worked out from the commits."""

import pytest

from tests.helpers.code import function, lines
from tests.helpers.repository import ANN, BOB, CYD, Repository, day
from tests.query_core.helpers import by_node, node_ids, pick

BOT = "dependabot[bot] <bot@example.test>"


@pytest.fixture(scope="module")
def people(tmp_path_factory):
    """Ann leaves after day 3, so by day 400 she is quiet."""
    repo = Repository(tmp_path_factory.mktemp("people") / "repo")
    for number in (1, 2, 3):
        repo.commit(files={"old/a.py": lines(30, f"v{number}")}, author=ANN, date=day(number))
    repo.commit(files={"old/a.py": lines(30, "v4"), "old/b.py": lines(10, "b")}, author=BOB, date=day(390))
    repo.commit(files={"new/c.py": lines(20, "c"), "notes.md": "Notes\n"}, author=CYD, date=day(395))
    repo.commit(files={"new/c.py": lines(20, "bumped")}, author=BOT, date=day(400))
    return repo.export(history="all")


def test_each_part_has_its_people(people):
    answer = people("ownership.list", expand=[])
    old, new = answer["rows"]
    assert node_ids(answer["rows"]) == ["old/", "new/"]
    assert pick(old, "loc", "leftBehindShare") == (40, 0.75)
    assert [pick(main, "author", "active", "commitShare") for main in old["mainAuthors"]] == [
        ("Ann", False, 0.75),
        ("Bob", True, 0.25),
    ]
    assert (old["ask"]["author"], new["ask"]["author"], new["byCommits"]["authors"]) == ("Bob", "Cyd", 1)
    assert pick(answer["whole"], "loc", "leftBehindShare") == (60, 0.5)


def test_a_part_agrees_with_its_own_page(people):
    for row in people("ownership.list", expand=[])["rows"]:
        assert people("ownership.get", id=row["node"]["id"])["summary"] == {
            "byLines": row["byLines"],
            "byCommits": row["byCommits"],
        }


def test_files_are_left_behind_only_while_their_authors_are_quiet(people):
    assert node_ids(people("ownership.list", listing="left_behind")["rows"]) == ["old/a.py"]
    assert people("ownership.list", listing="left_behind", inactive_days=500)["total"] == 0


@pytest.fixture(scope="module")
def trend(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("trend") / "repo")
    files = {
        "worse/a.py": function("f", 10),
        "better/b.py": function("f", 30, tag="b"),
        "mixed/c.py": function("f", 30, tag="c") + function("g", 20),
        "masked/m.py": function("top", 100) + function("second", 30) + function("third", 20),
        "padded/p.py": function("f", 10, tag="p"),
        "diluted/u.py": function("severe", 30) + function("fine", 5),
        "steady/s.py": function("first", 100) + function("next", 30),
        "before/d.py": function("f", 3, tag="d"),
    }
    repo.commit(files=files, date=day(1))
    repo.move("before/d.py", "moved/d.py")
    files = {
        "worse/a.py": function("f", 30),
        "better/b.py": function("f", 5, tag="b"),
        "mixed/c.py": function("f", 34, tag="c") + function("g", 3),
        "masked/m.py": function("top", 100) + function("second", 60) + "".join(function(f"h{n}", 5) for n in range(20)),
        "padded/p.py": function("f", 9, tag="p") + lines(100, "p"),
        "diluted/u.py": function("severe", 30) + function("fine", 5) + function("hard", 20),
        "steady/s.py": function("first", 100) + function("next", 60),
        "new/e.py": function("f", 1, tag="e"),
    }
    repo.commit(files=files, date=day(300))
    return repo.export(base="HEAD~1")


def test_each_part_gets_a_direction_through_moves(trend):
    courses = by_node(trend("trend.list")["rows"], "course")
    assert {part: course["direction"] for part, course in courses.items()} == {
        "worse/": "worse",
        "better/": "better",
        "mixed/": "mixed",
        "masked/": "mixed",
        "moved/": "same",
        "padded/": "same",
        "diluted/": "worse",
        "steady/": "same",
        "new/": "new",
    }
    assert courses["worse/"]["summary"] == (
        "Health fell from 100% to 0%; the share of severe lines rose from 0% to 100%; "
        "the hardest function rose from 10 to 30."
    )
    assert courses["mixed/"]["moved"] == ["health", "severe", "hardest"]
    # The share of severe lines fell only because a hard function was added.
    assert courses["diluted/"]["moved"] == ["health"]
    assert courses["steady/"]["summary"] == "Health stayed at 0%. But the complexity of next rose from 30 to 60."
    # 240 of 564 lines are fine now, and the hardest function is as it was.
    assert courses["masked/"]["summary"].startswith("Health rose from 0% to 42.6%")
    assert courses["masked/"]["summary"].endswith("the complexity of second rose from 30 to 60.")


def test_the_chart_and_the_verdict_have_the_same_figures(repo):
    """A broken link is a finding outside the code, and b.py can be compared only since the second snapshot."""
    repo.commit(files={"a.py": function("f", 30), "b.py": "def (", "README.md": "[x](gone.md)\n"}, date=day(1))
    repo.commit(files={"b.py": function("g", 40)}, date=day(200))
    repo.commit(files={"a.py": function("f", 3)}, date=day(300))
    answers = repo.export(trend=3)
    snapshots = [row["snapshot"]["id"] for row in answers("trend.get")["rows"]]
    for since, findings in ((snapshots[0], [1, 0]), (snapshots[-2], [2, 1])):
        course, chart = answers("trend.list", since=since)["whole"]["course"], answers("trend.get", since=since)
        ends = [chart["rows"][0]["condition"], chart["rows"][-1]["condition"]]
        assert (chart["course"], ends) == (course, [course["before"], course["now"]])
        assert [end["findings"] for end in ends] == findings


def test_a_nodes_own_trend_gives_the_same_course(trend):
    assert trend("trend.get", id="better/")["course"] == by_node(trend("trend.list")["rows"], "course")["better/"]
    assert trend("trend.get", id="worse/a.py#f")["course"]["direction"] == "worse"
    assert trend("trend.get", id="new/")["course"] is None


def test_with_nothing_earlier_there_is_no_course(trend, people):
    for answer in (trend("trend.list", snapshot="base"), people("trend.list")):
        assert pick(answer, "since", "whole", "rows") == (None, None, [])


def test_a_hotspot_that_cools_down_is_no_improvement(repo):
    repo.commit(files={"a.py": function("f", 20)}, date=day(1))
    repo.commit(files={"a.py": function("f", 20) + lines(400, "a")}, date=day(100))
    repo.commit(files={"notes.md": "Later\n"}, date=day(300))
    answer = repo.export(base="HEAD~1")("trend.get", id="a.py")
    assert [row["findings"] for row in answer["rows"]] == [1, 0]
    assert answer["course"]["direction"] == "same"
