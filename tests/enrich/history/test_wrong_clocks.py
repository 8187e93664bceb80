"""A commit made with a wrong clock does not redate the others. The expected times are worked out by hand."""

import pytest

from coresample.enrich.history.timeline import Timeline
from coresample.inputs.git.commits import Commit
from tests.helpers.code import function
from tests.helpers.repository import day

YEAR = 31_556_952
WRONG_DATES = ["@0 +0000", "2001-01-01T00:00:00Z", "2099-01-01T00:00:00Z"]


def seconds(year):
    return round((year - 1970) * YEAR)


def timeline(years, parents=None, authored=None):
    """Commits are named by their places. Each follows the one before, unless `parents` says otherwise."""
    commits = {
        str(place): Commit(
            [str(parent) for parent in (parents or {}).get(place, [place - 1][:place])],
            seconds(year),
            seconds((authored or {}).get(place, year)),
            *"abc",
        )
        for place, year in enumerate(years)
    }
    return Timeline(str(len(years) - 1), commits, set())


def years_behind(history, tip=None):
    times = history.ancestor_times(tip or history.tip)
    return [round(1970 + times[commit] / YEAR, 1) for commit in sorted(times, key=int)]


@pytest.mark.parametrize(
    ("dates", "expected"),
    [
        ([2020, 2021, 1970], [2020, 2021, 2021]),
        ([2020, 2021, 2099], [2020, 2021, 2021]),
        ([2020, 2021, 2038], [2020, 2021, 2021]),
        ([2020, 2021, 2015], [2020, 2021, 2021]),
        ([2020, 1970], [2020, 2020]),
        ([2020, 2099, 2099.1, 2099.2], [2020] * 4),
        ([2020, 1970, 1970.1, 1970.2], [2020] * 4),
        ([2020, 2000, 2000.1, 2000.2], [2020] * 4),
        ([2020, 2099, 1970], [2020] * 3),
        ([1970, 2020, 2021], [2020, 2020, 2021]),
        ([2019, 2030, 2020, 2021], [2019, 2020, 2020, 2021]),
        ([2019, 2020, 2010, 2021], [2019, 2020, 2020, 2021]),
        ([1970, 2099], [2099, 2099]),
    ],
    ids=str,
)
def test_a_wrong_date_takes_a_neighbours_time(dates, expected):
    assert years_behind(timeline(dates)) == expected


@pytest.mark.parametrize(
    "dates",
    [
        [2007, 2008, 2027],
        [1991, 1995, 2026],
        [2040, 2041, 2049],
        [1970, 1972, 1979, 1985],
        [2020, 2020.3, 2020.2, 2021],
    ],
    ids=str,
)
def test_long_pauses_old_imports_and_small_skews_keep_their_dates(dates):
    assert years_behind(timeline(dates)) == dates


def test_a_sound_author_date_stands_in_for_a_wrong_commit_date():
    assert years_behind(timeline([2020, 2021, 2099], authored={2: 2022})) == [2020, 2021, 2022]


def test_a_wrongly_dated_merge_is_as_late_as_its_latest_parent():
    assert years_behind(timeline([2020, 2021, 2022, 1970], {2: [0], 3: [1, 2]})) == [2020, 2021, 2022, 2022]


def test_a_wrong_date_on_a_merged_branch_does_not_redate_the_mainline():
    history = timeline([2020, 2021, 2010, 2022], {2: [0], 3: [1, 2]})
    assert years_behind(history) == [2020, 2021, 2020, 2022]
    assert years_behind(history, "2") == [2020, 2020]


@pytest.mark.parametrize("date", WRONG_DATES)
def test_windows_the_base_and_the_trend_ignore_a_wrong_clock(repo, date):
    repo.commit(files={"a.py": function("f", 2)}, date=day(0))
    repo.commit(files={"a.py": function("f", 2) + "A = 1\n"}, date=day(300))
    repo.commit(files={"b.txt": "1\n"}, date=date)
    repo.commit(files={"b.txt": "2\n"}, date=date)

    answers = repo.export(base="HEAD~1", trend=2)

    for snapshot in ("head", "base"):
        assert answers.value("a.py", "churn_30d", snapshot=snapshot) == 1
        assert answers.value("a.py", "file_age_days", snapshot=snapshot) == 300
    assert {row["takenAt"][:10] for row in answers("snapshot.list")["snapshots"]} == {day(0)[:10], day(300)[:10]}
    assert [(note["code"], note["count"]) for note in answers.completeness()["history"]["notes"]] == [
        ("redated_commits", 2)
    ]
