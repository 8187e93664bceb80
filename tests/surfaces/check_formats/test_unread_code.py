"""A verdict says nothing about code that was not read, and names each changed file that left the gate."""

import json
import re
import shlex

import pytest

import coresample
from tests.helpers.cli import invoke
from tests.helpers.code import function, lines
from tests.helpers.repository import Answers

OLD = function("old", 30)
# The parser finds no function after this line.
BROKEN = "value = 1 +* 2\n" + OLD
HUGE = OLD + "# padding\n" * 510_000
FORMATS = ("text", "json", "markdown", "github", "sarif", "gitlab")
SCRIPT = "function tangle(x) {\n" + "".join(f"  if (x == {n}) {{ x += {n}; }}\n" for n in range(30)) + "}\n"
MINIFIED = "".join(f"function f{n}(a,b){{return a>{n}?b+{n}:a-b}};" for n in range(200))

# Each hides `old`, which breaks the default rule on main: the edit, the file to name, and a word of the reason.
HIDINGS = {
    "syntax error": ({"old.py": BROKEN}, "old.py", "could not parse"),
    "attributes": ({".gitattributes": "old.py linguist-vendored\n"}, "old.py", ".gitattributes"),
    "comment": ({"old.py": "# @generated\n" + OLD}, "old.py", "comment"),
    "generated folder": ({"old.py": None, "generated/old.py": OLD}, "generated/old.py", "path"),
    "test folder": ({"old.py": None, "tests/old.py": OLD}, "tests/old.py", "role test"),
    "no longer code": ({"old.py": None, "old.txt": OLD}, "old.txt", "no longer analysed"),
    "excluded folder": ({"old.py": None, "attic/old.py": OLD + "# moved\n"}, "attic/old.py", "excludes"),
}


def in_every_format(branch, tmp_path, *flags):
    outputs = [flag for name in FORMATS for flag in ("--output", f"{name}={tmp_path / name}")]
    done = branch.check(*outputs, *flags)
    return done.returncode, {name: (tmp_path / name).read_text(encoding="utf-8") for name in FORMATS}


@pytest.mark.parametrize(("edit", "path", "reason"), HIDINGS.values(), ids=HIDINGS)
def test_hiding_a_finding_resolves_nothing_and_every_format_names_the_file(branch_with, tmp_path, edit, path, reason):
    branch = branch_with({"coresample.toml": 'exclude = ["attic/"]\n'})
    branch.commit(files=edit)
    status, written = in_every_format(branch, tmp_path)
    review = json.loads(written["json"])["data"]
    assert (status, review["counts"]["resolved"], review["counts"]["unconfirmed"]) == (0, 0, 1)
    assert path in review["message"]
    assert review["change"]["counts"]["functions"] == 0
    for text in written.values():
        assert path in text and reason in text
    # The platforms would close an alert that a run does not repeat.
    assert [result["ruleId"] for result in json.loads(written["sarif"])["runs"][0]["results"]] == [
        "function-complexity"
    ]

    store = Answers(branch.path)
    assert store("changes.get", baseline="base")["counts"]["resolved"] == 0
    for course in (store("trend.list", since="base")["whole"]["course"], store("trend.get")["course"]):
        assert course["direction"] == "same" and "leaves out 1 file" in course["summary"]


def test_a_real_fix_and_a_deletion_are_still_resolved(branch_with):
    branch = branch_with({"gone.py": function("gone", 40)})
    branch.commit(files={"old.py": function("old", 3), "gone.py": None})
    _, review = branch.review()
    assert (review["counts"]["resolved"], review["message"], review["notAnalysed"]) == (2, "No new errors.", [])
    assert Answers(branch.path)("trend.get")["course"]["direction"] == "better"


def test_code_that_moves_into_a_file_that_does_not_parse_is_not_resolved(branch):
    branch.commit(files={"old.py": lines(3), "fine.py": function("fine", 2) + BROKEN})
    assert branch.review()[1]["counts"]["resolved"] == 0


def test_a_cycle_and_a_broken_link_are_not_resolved_by_hiding_their_files(branch_with):
    branch = branch_with({"a.py": "import b\n", "b.py": "import a\n", "doc.md": "[x](nowhere.md)\n"})
    branch.commit(files={"b.py": "from (a import\n", ".gitattributes": "doc.md linguist-generated\n"})
    counts = branch.review()[1]["counts"]
    assert (counts["resolved"], counts["unconfirmed"]) == (0, 2)


def test_a_file_that_did_not_parse_says_so_on_its_own_page(branch):
    branch.commit(files={"old.py": lines(2) + BROKEN})
    answers = branch.export(base="main")
    assert answers("node.get", id="old.py")["node"]["syntaxErrorLine"] == 3
    assert "syntaxErrorLine" not in answers("node.get", id="fine.py")["node"]
    assert answers.metric("old.py", "cognitive_sum", baseline="base")["delta"] is None
    assert [row["condition"]["findings"] for row in answers("trend.get")["rows"]] == [0, 0]
    assert answers("trend.get", id="old.py")["course"]["direction"] == "unknown"
    assert "We could not parse line 3" in invoke("show", "old.py", cwd=branch.path).stdout


@pytest.mark.parametrize("before", [BROKEN, "# @generated\n" + OLD], ids=["syntax error", "generated"])
def test_an_error_that_the_base_did_not_look_for_is_not_new(branch_with, before):
    branch = branch_with({"old.py": before})
    branch.commit(files={"old.py": OLD})
    status, review = branch.review()
    assert (status, review["counts"]["new"], review["counts"]["undated"]) == (0, 0, 1)
    [finding] = Answers(branch.path).findings(baseline="base", status=["unknown"])
    assert finding["node"]["id"] == "old.py#old" and "status" not in finding


def test_a_syntax_error_that_both_sides_have_does_not_switch_the_gate_off(branch_with):
    gap = "def odd((x):\n    pass\n"
    branch = branch_with({"fine.py": gap + function("fine", 2)})
    branch.commit(files={"fine.py": lines(2) + gap + function("fine", 2) + function("tangle", 30)})
    status, review = branch.review()
    assert (status, review["message"]) == (1, "1 new error. We could not parse 1 changed file: fine.py.")


def test_a_type_that_we_cannot_parse_is_named_but_does_not_stop_a_gate(branch):
    branch.commit(files={"a.ts": "type A = B %% C;\nexport function f() {}\n"})
    status, review = branch.review("--require-complete")
    assert (status, review["message"]) == (0, "No new errors. We could not parse 1 changed file: a.ts.")
    source = Answers(branch.path)("overview.get")["completeness"]["source"]
    assert source["state"] == "complete" and "unparsed_type" in {note["code"] for note in source["notes"]}

    branch.commit(files={"a.ts": "export function f( {}\n"})
    assert branch.review("--require-complete")[1]["verdict"] == "unable"


def in_c(name, branches):
    return f"int {name}(int x) {{\n" + "".join(f"  if (x == {n}) x += {name}{n};\n" for n in range(branches)) + "}\n"


@pytest.mark.parametrize("grown", [in_c("small", 20) + in_c("tangle", 30), in_c("small", 27)], ids=["added", "grown"])
def test_editing_a_line_that_the_grammar_rejects_excuses_no_other_function(branch_with, grown):
    valid = "void take(list all) {\n  for_each(all, text) total += text;\n}\n"
    branch = branch_with({"a.c": valid + in_c("small", 20)})
    branch.commit(files={"a.c": valid.replace("text", "other") + grown})
    status, review = branch.review()
    assert (status, review["notAnalysed"][0]["code"]) == (1, "syntax_error")
    assert [(row["rule"], row["status"]) for row in review["findings"]["failing"]] == [("function-complexity", "new")]


def test_a_file_that_is_replaced_by_a_link_resolves_nothing(branch):
    branch.write({"old.py": None, "old.txt": function("other", 60)})
    (branch.path / "old.py").symlink_to("old.txt")
    for _ in ("uncommitted", "committed"):
        review = branch.review()[1]
        assert (review["counts"]["resolved"], review["notAnalysed"][0]["path"]) == (0, "old.py")
        branch.commit()


@pytest.mark.parametrize(
    "config",
    [
        'exclude = ["new.py"]',
        '[roles]\nfixture = ["new.py"]',
        '[[rules]]\nid = "function-complexity"\nexclude = ["new.py"]',
        '[[rules]]\nid = "function-complexity"\nexcludeRoles = ["source"]',
    ],
)
def test_a_changed_file_that_the_branchs_config_hides_is_named(branch, tmp_path, config):
    branch.commit(files={"new.py": function("new", 30), "coresample.toml": config})
    status, written = in_every_format(branch, tmp_path, "--output", f"html={tmp_path / 'data.coresample'}")
    assert status == 0
    assert all("new.py" in text and "branch's config" in text for text in written.values())
    assert coresample.verify(tmp_path / "data.coresample", branch.path)["verdict"] == "matched"


@pytest.mark.parametrize(
    "edit",
    [
        {"fine.py": function("fine", 30), ".gitattributes": "* linguist-generated\n"},
        {"fine.py": "# @generated\n" + function("fine", 30)},
        {"long.py": None, "tests/long.py": lines(200) + function("tangle", 30)},
    ],
    ids=["attributes", "comment", "move"],
)
def test_under_the_bases_rules_an_existing_file_keeps_its_role(branch_with, edit):
    branch = branch_with({"long.py": lines(200)})
    branch.commit(files=edit)
    assert (branch.check().returncode, branch.check("--rules-from", "base").returncode) == (0, 1)
    assert coresample.verify(None, branch.path)["verdict"] == "matched"


def test_a_file_that_is_minified_now_is_named_and_cannot_pass_under_the_bases_rules(branch_with):
    branch = branch_with({"app.js": SCRIPT})
    branch.commit(files={"app.js": MINIFIED})
    status, review = branch.review()
    assert (status, review["counts"]["resolved"], review["notAnalysed"][0]["code"]) == (0, 0, "minified")
    assert branch.check("--rules-from", "base").returncode == 69


@pytest.mark.parametrize(
    "files", [{"src/.codemap/new.js": SCRIPT}, {"new.js": "/* coresample chunk */\n" + SCRIPT}], ids=list
)
def test_code_that_looks_like_our_own_output_is_judged(branch, files):
    branch.commit(files=files)
    assert branch.check().returncode == 1


@pytest.mark.parametrize("content", [HUGE, OLD + "\0" * len(OLD)], ids=["too large", "binary"])
def test_a_changed_file_that_cannot_be_read_on_either_side_gets_no_verdict(branch, content):
    branch.commit(files={"old.py": content})
    status, review = branch.review()
    assert (status, review["counts"]["resolved"]) == (69, 0)
    assert review["message"].startswith("old.py ") and "`exclude`" in review["message"]

    branch.commit(files={"fine.py": function("fine", 3)})
    assert branch.check(base="HEAD~").returncode == 0, "An unchanged one is no obstacle."

    branch.commit(files={"old.py": OLD})
    status, review = branch.review(base="HEAD~")
    assert (status, review["counts"]["new"]) == (69, 0) and "at the baseline" in review["message"]

    branch.commit(files={"coresample.toml": 'exclude = ["old.py"]'})
    assert branch.check(base="HEAD~2").returncode == 0, "The way out works."


def test_without_a_base_every_code_file_must_be_read(branch):
    branch.commit(files={"old.py": "\0", "image.png": b"\0", "tests/fixtures/odd.py": "\0"})
    status, review = branch.review(base=None)
    assert (status, review["message"].partition(". ")[0]) == (69, "old.py holds binary data")
    branch.commit(files={"old.py": None})
    assert (branch.check(base=None).returncode, branch.check(base="HEAD~").returncode) == (0, 0)


@pytest.mark.parametrize("leaving_out", ["blob:none", "tree:0"])
@pytest.mark.parametrize(
    ("edit", "verdict"),
    [
        ({"old.py": OLD + "# comment\n"}, 0),
        ({"old.py": None, "moved.py": OLD + "# comment\n"}, 0),
        ({"pyproject.toml": "[project]\nversion = '2'\n", "fine.py": function("fine", 30)}, 1),
    ],
    ids=["comment", "move", "config"],
)
def test_a_partial_clone_gets_a_command_that_leads_to_the_right_verdict(
    branch_with, tmp_path, leaving_out, edit, verdict
):
    origin = branch_with({"pyproject.toml": "[project]\nversion = '1'\n"})
    origin.commit(files=edit)
    origin.git("config", "uploadpack.allowFilter", "true")
    clone = origin.clone(tmp_path / "clone", f"--filter={leaving_out}")
    refused = invoke("check", "--base", "origin/main", cwd=clone.path)
    assert refused.returncode == 69
    clone.git(*shlex.split(re.findall("`git ([^`]+)`", refused.stdout + refused.stderr)[-1]))
    assert invoke("check", "--base", "origin/main", cwd=clone.path).returncode == verdict


@pytest.mark.parametrize(
    "hiding",
    [
        ["config", "core.ignoreStat", "true"],
        *(["update-index", f"--{bit}", "fine.py"] for bit in ("assume-unchanged", "skip-worktree")),
    ],
    ids=lambda words: words[1],
)
def test_an_edit_that_git_is_told_to_pass_over_is_judged(branch, hiding):
    branch.git(*hiding)
    branch.commit(files={"fine.py": function("fine", 3)})
    branch.write({"fine.py": function("fine", 30)})
    index = (branch.path / ".git/index").read_bytes()
    assert branch.git("status", "--porcelain") == ""
    assert branch.check(base="HEAD").returncode == 1
    assert (branch.path / ".git/index").read_bytes() == index


def test_the_github_format_has_no_control_character(branch):
    branch.commit(files={"e\x1b[31m\x07.py": function("new", 30), "\x9b.py": BROKEN})
    written = branch.check("--format", "github").stdout
    assert "\\x1b[31m" in written and not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f]", written)
