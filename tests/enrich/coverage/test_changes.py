"""The coverage of a change, from the command to the verdict. The expected lines were worked by hand."""

import json

import pytest

import coresample
from tests.enrich.coverage.shop import lcov, ranges
from tests.helpers.cli import invoke
from tests.helpers.repository import Answers, Repository

BEFORE = "def half(x):\n    return x / 2\n"
AFTER = (
    "def half(x):\n    if x < 0:\n        # Not allowed.\n        log(x)\n        raise ValueError\n    return x / 2\n"
)
RAN = {"pay.py": {1: 1, 2: 1, 4: 0, 5: 0, 6: 1}}


def config(minimum, more=""):
    return f'[[rules]]\nid = "tested"\ntype = "changed-coverage-min"\nmin = {minimum}\n{more}'


@pytest.fixture(scope="module")
def branch(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("branch") / "repo")
    repo.commit(
        files={"old.py": BEFORE + "\n\n" + "# Padding, so that git sees a rename.\n" * 9, "other.py": "x = 1\n"}
    )
    repo.git("checkout", "--quiet", "-b", "change")
    repo.commit(files={"old.py": None, "pay.py": AFTER + "\n\n" + "# Padding, so that git sees a rename.\n" * 9})
    for name, files in {"head": RAN, "base": {"old.py": {1: 1, 2: 1}}, "stale": {"pay.py": {1: 1, 2: 1, 3: 1}}}.items():
        (repo.path.parent / f"{name}.info").write_text(lcov(files))
    (repo.path.parent / "other.info").write_text(lcov({"other.py": {1: 1}}))
    return repo


def check(branch, rules, *flags):
    branch.write({"coresample.toml": rules})
    return invoke("check", "--base", "main", *flags, cwd=branch.path)


def test_changed_lines_are_known_even_without_source(branch):
    folder = branch.path.parent
    ask = branch.export(base="main", coverage=folder / "head.info", base_coverage=folder / "base.info", source="none")
    answer = ask("coverage.get", baseline="base")
    changed = answer["changed"]
    assert (changed["covered"], changed["total"], ranges(changed), changed["complete"]) == (1, 3, [(4, 5)], True)
    assert (answer["share"], answer["before"]["share"]) == (0.6, 1)
    assert [row["condition"]["coverage"] for row in ask("trend.get")["rows"]] == [1, 0.6]
    assert [ask.value(name, "line_coverage") for name in ("", "pay.py#half", "other.py")] == [0.6, 0.5, None]
    other = ask("coverage.get", id="other.py")
    assert (other["state"], other["covered"], other["total"]) == ("not_measured", None, None)
    assert coresample.verify(ask.path, branch.path)["verdict"] == "matched"


def test_a_shortfall_fails_and_names_its_lines(branch):
    done = check(branch, config(0.5), "--coverage", "../head.info", "--format", "markdown")
    assert done.returncode == 1
    assert "Coverage: tests run 1 of 3 changed lines (33.3%)" in done.stdout
    assert "`pay.py:4`: no test runs lines 4–5" in done.stdout


@pytest.mark.parametrize("rules", [config(0.33), config(0.5, "min_lines = 4"), config(0.5, 'exclude = ["pay.py"]')])
def test_enough_coverage_passes(branch, rules):
    assert check(branch, rules, "--coverage", "../head.info").returncode == 0


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ((), "none was imported"),
        (("--coverage", "../stale.info"), "Its coverage is stale"),
        (("--coverage", "../other.info"), "does not mention it"),
    ],
)
def test_the_rule_never_passes_without_data(branch, flags, reason):
    done = check(branch, config(0), *flags)
    assert (done.returncode, reason in " ".join(done.stdout.split())) == (69, True)


def test_old_gaps_are_not_new_just_because_the_baseline_was_not_measured(branch):
    rules = '[[rules]]\nid = "covered"\ntype = "metric-min"\nmetric = "line_coverage"\nmin = 0.8\n'
    assert check(branch, rules, "--coverage", "../head.info").returncode == 0
    assert check(branch, rules, "--coverage", "../head.info", "--base-coverage", "../base.info").returncode == 1


def test_the_store_keeps_coverage_only_until_a_run_without_it(branch):
    branch.write({"coresample.toml": "", "lcov.info": lcov(RAN)})
    assert "Tests run 3 of 5 lines (60%)" in invoke("coverage", "--coverage", "lcov.info", cwd=branch.path).stdout
    assert "Tests miss 2 of its 4 lines: lines 4–5." in invoke("coverage", "pay.py", cwd=branch.path).stdout
    branch.export()
    assert json.loads(invoke("coverage", "--json", cwd=branch.path).stdout)["data"]["state"] == "not_measured"

    ask = Answers(branch.path)
    base = ask("snapshot.save", rev="main")["snapshotId"]
    head = ask("snapshot.save", coverage=["lcov.info"])["snapshotId"]
    assert ranges(ask("coverage.get", snapshot=head, baseline=base)["changed"]) == [(4, 5)]
    assert "inside the repository" in ask.failure("snapshot.save", coverage=["../head.info"])["error"]


def test_hard_untested_code_comes_first_and_gets_tests_before_refactoring(repo, tmp_path):
    def hard(name):
        return f"def {name}(x):\n" + "".join(f"    if x == {n}:\n        return {n}\n" for n in range(12))

    repo.commit(files={"a.py": hard("tested"), "b.py": hard("bare"), "c.py": "def easy():\n    return 1\n"})
    lines = {
        "a.py": dict.fromkeys(range(1, 26), 1),
        "b.py": {n: int(n < 6) for n in range(1, 26)},
        "c.py": {1: 1, 2: 0},
    }
    (file := tmp_path / "lcov.info").write_text(lcov(lines))
    ask = repo.export(coverage=file)
    assert [row["node"]["name"] for row in ask("coverage.list")["rows"]] == ["bare", "easy"]
    steps = {row["node"]["name"]: row["firstStep"] for row in ask("priorities.list")["rows"]}
    assert (steps["tested"]["testsFirst"], steps["bare"]["testsFirst"]) == (False, True)
    assert steps["bare"]["text"].startswith("Write tests for lines 6–25 before refactoring. Then ")
