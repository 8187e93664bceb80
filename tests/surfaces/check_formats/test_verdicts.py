"""What passes, what fails, and what cannot be judged."""

import pytest

from tests.helpers.cli import invoke
from tests.helpers.code import function, lines
from tests.helpers.repository import Answers

WAIVER = "[[waivers]]\nrule = 'function-complexity'\nnode = '{}'\nreason = 'A parser.'\n"


def failing(review):
    return [finding["node"]["id"] for finding in review["findings"]["failing"]]


def test_each_level_of_fail_on(branch):
    def statuses(*levels):
        return [branch.check("--fail-on", level).returncode for level in levels]

    assert statuses("new", "worsened", "any") == [0, 0, 1]
    branch.commit(files={"old.py": function("old", 31), "long.py": lines(1001)})
    assert statuses("new", "worsened") == [0, 1]
    branch.commit(files={"fine.py": function("fine", 26)})
    assert statuses("none") == [0]
    status, review = branch.review()
    assert (status, review["message"], failing(review)) == (1, "1 new error.", ["fine.py#fine"])


def test_without_a_baseline_any_error_fails(branch):
    status, review = branch.review(base=None)
    assert (status, failing(review), review["change"]) == (1, ["old.py#old"], None)
    assert Answers(branch.path)("snapshot.list")["total"] == 1


def test_a_branch_is_not_blamed_for_what_main_did_since_or_for_a_move(branch):
    branch.move("old.py", "pkg/moved.py")
    branch.commit()
    branch.git("checkout", "-q", "main")
    branch.commit(files={"old.py": function("old", 3), "later.py": function("later", 40)})
    branch.git("checkout", "-q", "topic")
    status, review = branch.review("--fail-on", "worsened")
    assert (status, review["counts"]["open"], review["counts"]["new"]) == (0, 1, 0)


def test_a_branch_is_not_blamed_for_making_another_file_the_outlier(branch_with):
    rule = "[[rules]]\nid = 'big'\ntype = 'metric-outlier'\nmetric = 'loc'\nkind = 'file'\n"
    rule += "percentile = 90\nminSample = 2\n"
    branch = branch_with({"coresample.toml": rule, "huge.py": lines(500)})
    branch.commit(files={"huge.py": lines(5)})
    status, review = branch.review()
    assert [row["node"]["id"] for row in review["findings"]["open"] if row["status"] == "new"] == ["old.py"]
    assert (status, review["findings"]["other"]) == (0, [])


def test_failing_to_analyse_is_never_a_pass(branch, tmp_path):
    branch.commit(files={"fine.py": "def broken(:\n"})
    status, review = branch.review()
    assert (status, review["notAnalysed"][0]["node"]["id"]) == (0, "fine.py")
    assert branch.check("--require-complete").returncode == 69
    branch.commit(files={"fine.py": None, "old.py": None, "README": "Nothing."})
    assert branch.check("--fail-on", "none").returncode == 69


def test_a_shallow_clone_cannot_be_judged_against_a_base_that_it_lacks(branch, tmp_path):
    branch.commit(files={"fine.py": function("fine", 3)})
    clone, outputs = (
        branch.clone(tmp_path / "clone", "--depth=1"),
        [f"--output={f}={tmp_path}/out.{f}" for f in ("markdown", "sarif")],
    )
    done = invoke("check", "--base", "origin/main", "--format", "github", *outputs, cwd=clone.path)
    assert (done.returncode, done.stdout[:8]) == (69, "::error ")
    assert "fetch-depth: 0" in done.stderr and "could not judge" in (tmp_path / "out.markdown").read_text()
    assert not (tmp_path / "out.sarif").exists()
    assert invoke("check", "--fail-on", "none", "--require-complete", cwd=clone.path).returncode == 69


@pytest.mark.parametrize("flags", [("--output", "pdf=x"), ("--output", "json"), ("--rules", "missing.json")])
def test_a_mistake_in_the_flags_is_no_pass(branch, flags):
    assert branch.check(*flags).returncode == 69


LOOSENINGS = {
    "[[rules]]\nid = 'function-complexity'\nmax = 99\n": "Changes the rule function-complexity: max 25 → 99.",
    "[[rules]]\nid = 'function-complexity'\nenabled = false\n": "Removes the rule function-complexity.",
    WAIVER.format("fine.py"): "Adds a waiver of function-complexity on fine.py: A parser.",
    "exclude = ['fine.py']\n": "Changes which files are excluded.",
    "[roles]\ntest = ['fine.py']\n": "Changes which files have which role.",
}


@pytest.mark.parametrize("config", LOOSENINGS)
def test_a_branch_that_loosens_the_config_is_named_and_can_be_held_to_the_bases(branch, config):
    branch.commit(files={"fine.py": function("fine", 40), "coresample.toml": config})
    (own, review), (held, _) = branch.review(), branch.review("--rules-from", "base")
    assert (own, held, review["ruleChanges"][1:]) == (0, 1, [LOOSENINGS[config]])


def test_a_comment_in_the_config_is_no_change_of_the_rules(branch_with):
    branch = branch_with({"coresample.toml": "exclude = ['a/']\n[roles]\nlab = ['b/']\n"})
    branch.commit(files={"coresample.toml": "# Why.\r\nexclude = ['a/']\r\n[roles]\r\nlab = ['b/']\r\n"})
    assert branch.review()[1]["ruleChanges"] == []


def test_a_commit_that_is_not_checked_out_is_judged_by_its_own_config(branch):
    branch.commit(files={"fine.py": function("fine", 40), "coresample.toml": WAIVER.format("fine.py#fine")})
    branch.git("checkout", "-q", "main")
    assert branch.check("--rev", "topic").returncode == 0


def test_waivers_are_counted_hold_up_to_their_limit_and_are_named_when_stale(branch_with):
    config = WAIVER.format("old.py#old") + "max = 30\n" + WAIVER.format("gone/**")
    branch = branch_with({"coresample.toml": config})
    status, review = branch.review("--fail-on", "any")
    assert (status, review["counts"]["waived"], [waiver["node"] for waiver in review["staleWaivers"]]) == (
        0,
        1,
        ["gone/**"],
    )
    listed = Answers(branch.path)("findings.list")
    assert (listed["total"], listed["waived"]) == (0, 1)
    branch.commit(files={"old.py": function("old", 31)})
    assert branch.check().returncode == 1


@pytest.mark.parametrize("reason", ["", "reason = ' '"])
def test_a_waiver_needs_a_reason(branch, reason):
    branch.write({"coresample.toml": f"[[waivers]]\nrule = 'nesting'\nnode = 'old.py'\n{reason}\n"})
    done = branch.check()
    assert done.returncode == 69 and "waiver 1: reason" in done.stderr
