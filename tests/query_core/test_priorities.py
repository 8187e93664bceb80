"""The ranking of what to fix first, on histories whose figures are worked by hand."""

import json
import zlib
from textwrap import indent

import pytest

from query_core.dataset.file import read_dataset_file
from tests.formats.keep import KEPT
from tests.helpers.cli import invoke
from tests.helpers.code import function
from tests.helpers.repository import Answers, Repository, day

BOT = "renovate[bot] <bot@example.test>"
TODAY = 730


def hard(name, version=0):
    """Return a function of complexity 16 and 34 lines. Each version differs from the others in one line."""
    return function(name, 16).replace("return x", f"return x + {version}")


def factory(version):
    return hard("factory").replace("    return x", indent(hard("hook", version), "    ") + "    return x")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("priorities") / "repo")
    names = ("fixed", "grown", "stale", "bumped", "tidied", "swept", "untouched", "renamed")
    files = {f"{name}.py": hard(name) for name in names} | {"tests/test_a.py": hard("check"), "notes.txt": "Notes\n"}
    files |= {"plugin.py": factory(0), "easy.py": function("easy", 1), "old.py": hard("moved") + function("stays", 1)}
    repo.commit("Start", files, date=day(0))
    repo.commit("Extend it", {"stale.py": hard("stale", 1)}, date=day(0))
    repo.commit("Fix the zebra case", {"fixed.py": hard("fixed", 1)}, date=day(365))
    repo.commit("Add a feature", {"young.py": hard("young")}, date=day(TODAY - 3))
    repo.move("renamed.py", "other_name.py")
    for subject, changed in [
        ("Fix the layout", {"old.py": function("stays", 1), "new.py": hard("moved", 1)}),
        ("fix: another case", {"fixed.py": hard("fixed", 2), "tests/test_a.py": hard("check", 1)}),
        ("Extend both", {"grown.py": hard("grown", 1), "fixed.py": hard("fixed", 3)}),
        ("Extend both again", {"grown.py": hard("grown", 2), "plugin.py": factory(1)}),
        ("Fix the feature", {"young.py": hard("young", 1), "easy.py": function("easy", 2)}),
        ("Fix a typo", {"tidied.py": hard("tidied", 1)}),
        ("Fix all files", {"swept.py": hard("swept", 1), **{f"data/{n}.txt": f"{n}\n" for n in range(60)}}),
    ]:
        repo.commit(subject, changed, date=day(TODAY))
    repo.commit("fix(deps): bump", {"bumped.py": hard("bumped", 1)}, author=BOT, date=day(TODAY))
    return repo


@pytest.fixture(scope="module")
def ranked(project):
    return project.export()


def rows_by_id(answers, **args):
    return {row["node"]["id"]: row for row in answers("priorities.list", limit=500, **args)["rows"]}


def test_only_hard_functions_that_people_came_back_to_are_ranked(ranked):
    assert [(node, row["rework"]) for node, row in rows_by_id(ranked).items()] == [
        ("fixed.py#fixed", 3 / 2 + 3 + 1),
        ("grown.py#grown", 2),
        ("plugin.py#factory.hook", 1),
        ("stale.py#stale", 1 / 4),
        ("young.py#young", 3),
    ]
    assert ranked("priorities.list")["measured"] and not ranked.warnings


def test_a_ranking_that_rests_on_two_commits_says_so(ranked):
    assert "caveat" not in ranked("priorities.list") and "prioritiesCaveat" not in ranked("summary.get")
    assert "weak evidence" in ranked("priorities.list", scope="grown.py")["caveat"]


def test_a_row_gives_its_factors_and_reasons(ranked):
    rows = rows_by_id(ranked)
    fixed, young = rows["fixed.py#fixed"], rows["young.py#young"]
    assert [fixed[key] for key in ("score", "complexity", "commits", "fixes", "ageDays")] == [16 * 5.5, 16, 3, 2, 730]
    assert fixed["reasons"] == [
        "Complexity 16 in 34 lines.",
        "Reworked in 3 commits in the last year, 2 of them fixes.",
    ]
    assert young["score"] == 16 * 3 * 3 / 60 and young["reasons"][2] == "It is 3 days old, which lowers its score."
    assert rows["stale.py#stale"]["reasons"][1] == "Last reworked on 2020-01-01."


def test_every_code_file_has_a_row(project, ranked):
    rows = rows_by_id(ranked, grain="file")
    assert sorted(rows) == project.git("ls-files", "*.py").split()
    assert (next(iter(rows)), rows["fixed.py"]["score"]) == ("fixed.py", pytest.approx((16 + 34 / 5) * (1 + 5.5)))
    assert {rows[f"{name}.py"]["rework"] for name in ("bumped", "tidied", "swept", "other_name", "new")} == {0}
    assert rows["tests/test_a.py"]["score"] == 0 and "its role is test" in rows["tests/test_a.py"]["reasons"][0]


def test_scope_roles_and_paging(ranked):
    assert list(rows_by_id(ranked, scope="plugin.py")) == ["plugin.py#factory.hook"]
    assert "tests/test_a.py" not in rows_by_id(ranked, grain="file", exclude_roles=["test"])
    page = ranked("priorities.list", offset=1, limit=1)
    assert (page["total"], [row["node"]["name"] for row in page["rows"]]) == (5, ["grown"])
    assert "was reworked" in ranked("priorities.list", scope="untouched.py")["whyEmpty"]
    assert "supported language" in ranked("priorities.list", scope="data/")["whyEmpty"]
    assert ranked.failure("priorities.list", scope="nowhere/")["reason"] == "not_found"


def test_hidden_authors_keep_the_ranking_and_give_away_no_subject(project, ranked):
    hidden = project.export(authors="hidden")
    assert rows_by_id(hidden) == rows_by_id(ranked)

    def unpacked(answers):
        return b"".join(zlib.decompress(chunk, 31) for chunk in read_dataset_file(answers.path.read_bytes()).values())

    assert b"zebra" in unpacked(ranked) and b"zebra" not in unpacked(hidden)


@pytest.mark.parametrize(("depth", "measured"), [(1, False), (8, True)])
def test_a_shallow_clone_says_so(project, tmp_path, depth, measured):
    answers = project.clone(tmp_path / "clone", f"--depth={depth}").export()
    listed = answers("priorities.list")
    assert listed["measured"] == measured and any("shallow" in warning for warning in answers.warnings)
    assert (listed["rows"][0]["commits"] is not None) == measured


def test_code_that_left_and_edits_in_passing_do_not_count(repo):
    def long(version):
        return hard("split", version) + "    x = 0\n" * 100

    others = [f"user{number}.py" for number in range(6)]
    repo.commit(files={"a.py": long(0), "b.py": hard("passed"), "c.py": hard("rewritten")})
    repo.commit("Fix the long one", {"a.py": long(1)})
    repo.commit("Split it", {"a.py": hard("split", 1)})
    repo.commit("Extend it", {"a.py": hard("split", 2)})
    wide = {"b.py": hard("passed", 1), "c.py": function("rewritten", 16, tag="new"), **dict.fromkeys(others, "X = 1\n")}
    repo.commit("Fix a name everywhere", wide)
    answers = repo.export()
    functions, files = rows_by_id(answers), rows_by_id(answers, grain="file")
    assert [(row["commits"], row["fixes"]) for row in functions.values()] == [(1, 1), (1, 0)]
    assert list(functions) == ["c.py#rewritten", "a.py#split"]
    assert [files[path]["commits"] for path in ("a.py", "b.py", "c.py")] == [1, 0, 1]
    assert "moved out or deleted" in functions["a.py#split"]["reasons"][2]


def test_without_git_the_ranking_is_by_complexity_alone(tmp_path):
    folder = Repository(tmp_path / "plain", init=False)
    folder.write({"a.py": function("less", 11) + function("more", 20)})
    answers = folder.export()
    listed = answers("priorities.list")
    assert answers("summary.get")["prioritiesCaveat"] == listed["method"]
    assert not listed["measured"] and "complexity alone" in listed["method"]
    assert [(row["node"]["name"], row["history"], row["fixes"]) for row in listed["rows"]] == [
        ("more", "none", None),
        ("less", "none", None),
    ]


def test_an_old_snapshot_is_not_measured():
    answers = Answers(KEPT / "dataset1-store1/dataset.coresample")
    listed = answers("priorities.list", grain="file")
    assert (listed["measured"], listed["rows"]) == (False, []) and listed["whyEmpty"].startswith("Not measured")
    assert answers("summary.get")["priorities"] is None


def test_the_top_file_is_followed_and_carried_though_it_is_no_hotspot(repo):
    names = [f"m{number:02}" for number in range(80)]
    repo.import_commits(
        [{f"{name}.py": hard(name) for name in names} | {"small.py": function("small", 11)}]
        + [{f"{name}.py": hard(name, 1)} for name in names]
    )
    for version in (1, 2):
        repo.commit("Fix it", {"small.py": function("small", 11).replace("return x", f"return {version}")})
    answers = repo.export()
    assert answers("hotspots.list", limit=500, window="lifetime")["rows"][-1]["node"]["id"] == "small.py"
    first, *others = rows_by_id(answers).values()
    assert (first["node"]["name"], first["history"], first["fixes"]) == ("small", "own", 2)
    assert answers("source.get", id="small.py#small")["complete"]
    estimated = [row for row in others if row["history"] == "file"]
    assert estimated and all(row["commits"] is None and "not followed" in row["reasons"][1] for row in estimated)


def test_the_ranking_leads_the_summaries_and_next_prints_it(project, ranked, tmp_path):
    assert ranked("summary.get")["priorities"] == ranked("priorities.list", limit=5)["rows"]
    summary = invoke("export", "-o", tmp_path / "out.coresample", cwd=project.path).stdout.splitlines()
    assert summary[1:3] == ["Fix first:", "  fixed  fixed.py:1"]

    def printed(*arguments):
        return invoke("next", *arguments, "--from", ranked.path, cwd=tmp_path).stdout

    assert printed("-n", "1").splitlines()[:5] == [
        "Fix first",
        "1. fixed  fixed.py:1",
        "   Complexity 16 in 34 lines. Reworked in 3 commits in the last year, 2 of them fixes.",
        "   First step: Extract lines 2–13 into a function, which lowers the complexity from 16 to 10.",
        "1 of 5. --limit shows more.",
    ]
    assert printed("--files").splitlines()[1] == " 1. fixed.py"
    assert printed("untouched.py").startswith("No function here")
    assert json.loads(printed("--json"))["data"] == ranked("priorities.list")
