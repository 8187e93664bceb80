"""Judges every case of `cases.py` in one comparison."""

import pytest

from tests.helpers.repository import Repository
from tests.query_core.compatibility.cases import CASES


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("cases") / "repo")
    before, after = (
        dict(file for number, case in enumerate(CASES) for file in case.files(side, f"case{number}"))
        for side in ("before", "after")
    )
    repo.commit("Before", before)
    repo.commit("After", dict.fromkeys(before) | after)
    return repo.export(base="HEAD~1")("compatibility.get", baseline="base", max_items=1000, max_bytes=10**7)["api"]


@pytest.mark.parametrize("number", range(len(CASES)), ids=[f"{case.language}: {case.title}" for case in CASES])
def test_a_case_gets_its_verdicts(api, number):
    rows = [
        row for row in api["changes"] if (row["before"] or row["after"])["node"]["path"].startswith(f"case{number}/")
    ]
    found = {row["name"] + " (internal)" * row["internal"]: row for row in rows}
    reasons = {name: " ".join(reason["text"] for reason in row["reasons"]) for name, row in found.items()}
    expected = CASES[number].expected

    assert {name: row["impact"] for name, row in found.items()} == {name: each[0] for name, each in expected.items()}, (
        reasons
    )
    assert len(rows) == len(found)
    for name, (_, words) in expected.items():
        assert words in reasons[name]


def test_a_file_that_did_not_parse_is_named(api):
    broken = [number for number, case in enumerate(CASES) if "syntax error" in case.title or "broken" in case.title]

    assert api["notCompared"] == sorted(f"case{number}/api.py" for number in broken)
