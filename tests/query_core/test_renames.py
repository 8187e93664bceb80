"""Tests that moved code keeps its identity. Each kind of move happens in a folder of its own, in one commit."""

import pytest

from tests.helpers.code import function, lines
from tests.helpers.repository import Repository, day
from tests.query_core.helpers import at_most, by_node, forbid, judged, pick, repository, rule, rules_file

RULES = [
    at_most("symbol_cognitive", 5),
    at_most("loc", 40, "size"),
    forbid("**", "banned", "ban"),
    rule("no-import-cycles", "cycle"),
]


def body(tag, name="f", branches=6):
    """Return a function that shares only its last line with the function of any other tag."""
    return function(name, branches, tag=tag).replace("x ==", f"x.{tag} ==")


def method(tag, owner):
    return f"class {owner}:\n" + "".join(f"    {line}\n" for line in body(tag).splitlines())


def ring(folder):
    return {
        f"{folder}/one.py": "from . import two\n" + body("one"),
        f"{folder}/two.py": "from . import one\nfrom . import banned\n" + body("two"),
        f"{folder}/banned.py": lines(41, "banned"),
    }


BEFORE = {
    "file/old.py": body("file") + lines(30),
    "edited/old.py": body("edited") + lines(30, "edited"),
    **ring("folder/old"),
    "function/from.py": body("moved") + lines(20, "stays"),
    "function/to.py": lines(2),
    "named/a.py": body("named", "old"),
    "both/from.py": body("both", "old") + lines(20, "both"),
    "owner/a.py": method("owner", "Old"),
    "reused/a.py": body("first") + lines(20, "first"),
    "replaced/a.py": body("earlier", "old"),
    "copied/a.py": body("copied"),
    "deleted/old.py": body("deleted") + lines(25, "deleted"),
}
AFTER = {
    "file/old.py": None,
    "file/new.py": BEFORE["file/old.py"],
    "edited/old.py": None,
    "edited/new.py": body("edited", branches=7) + lines(30, "edited"),
    **dict.fromkeys(ring("folder/old")),
    **ring("folder/new"),
    "function/from.py": lines(20, "stays"),
    "function/to.py": lines(2) + body("moved"),
    "named/a.py": body("named", "new"),
    "both/from.py": lines(20, "both"),
    "both/to.py": body("both", "new"),
    "owner/a.py": method("owner", "New"),
    "reused/a.py": None,
    "reused/b.py": BEFORE["reused/a.py"],
    "replaced/a.py": body("later", "new"),
    "copied/b.py": body("copied"),
    "deleted/old.py": None,
    "deleted/new.py": lines(25, "deleted"),
}


@pytest.fixture(scope="module")
def moved_repo(tmp_path_factory):
    repo = repository(tmp_path_factory, BEFORE, AFTER)
    repo.commit("Reuse a path", {"reused/a.py": body("second")})
    return repo


@pytest.fixture(scope="module")
def moved(moved_repo):
    return moved_repo.export(base="HEAD~2", rules=rules_file(moved_repo, *RULES))


def fates(answers, scope="", baseline="base"):
    rows = answers.findings(baseline=baseline, scope=scope)
    return {(row["node"]["id"], row["status"], row["node"].get("renamedFrom")) for row in rows}


@pytest.mark.parametrize(
    ("scope", "moves"),
    [
        ("file/", {"new.py": "old.py", "new.py#f": "old.py#f"}),
        ("function/", {"to.py#f": "from.py#f"}),
        ("named/", {"a.py#new": "a.py#old"}),
        ("both/", {"to.py#new": "from.py#old"}),
        ("owner/", {"a.py#New.f": "a.py#Old.f"}),
    ],
)
def test_a_pure_move_carries_its_findings_over_and_names_the_old_id(moved, scope, moves):
    assert fates(moved, scope) == {(scope + new, "carryover", scope + old) for new, old in moves.items()}


def test_a_moved_folder_keeps_its_cycle_its_forbidden_import_and_its_size(moved):
    rows = moved.findings(baseline="base", scope="folder/")
    assert sorted(row["rule"] for row in rows) == ["ban", "cycle", "r", "r", "size"]
    assert {row["status"] for row in rows} == {"carryover"}
    folder = moved("hierarchy.get", root="folder/new/", baseline="base")["nodes"][0]
    assert pick(folder, "renamedFrom", "deltas") == ("folder/old/", {"loc": 0})


def test_a_file_that_was_moved_and_made_worse_is_worsened(moved):
    assert fates(moved, "edited/") == {
        ("edited/new.py", "worsened", "edited/old.py"),
        ("edited/new.py#f", "worsened", "edited/old.py#f"),
    }
    assert pick(moved.metric("edited/new.py", "loc", baseline="base"), "baseline", "delta") == (44, 2)


def test_a_new_file_at_the_old_path_is_new(moved):
    assert fates(moved, "reused/") == {("reused/a.py#f", "new", None), ("reused/b.py#f", "carryover", "reused/a.py#f")}


def test_another_body_or_a_copy_is_no_move(moved):
    assert fates(moved, "replaced/") == {("replaced/a.py#new", "new", None), ("replaced/a.py#old", "resolved", None)}
    assert fates(moved, "copied/") == {("copied/a.py#f", "carryover", None), ("copied/b.py#f", "new", None)}


def test_a_function_deleted_from_a_moved_file_is_resolved_under_the_new_path(moved):
    assert fates(moved, "deleted/new.py") == {("deleted/old.py#f", "resolved", None)}


def test_a_moved_file_keeps_its_hotspot_score_and_is_not_added(moved):
    (row,) = moved("hotspots.list", baseline="base", scope="file/", window="lifetime")["rows"]
    assert (row["score"], row["baselineScore"], "mark" in row) == (44 * 6, 44 * 6, False)
    added = by_node(moved("changes.get", baseline="base")["files"]["added"], "score")
    assert set(added) == {"both/to.py", "copied/b.py", "reused/a.py"}


def test_the_store_matches_as_the_export_does(moved_repo, moved):
    assert fates(judged(moved_repo, *RULES)) == fates(moved)


def test_a_move_that_is_not_committed_is_followed(repo):
    repo.commit("Start", {"old.py": body("file")})
    repo.move("old.py", "src/new.py")
    answers = repo.export(base="HEAD", rules=rules_file(repo, *RULES))
    assert fates(answers) == {("src/new.py#f", "carryover", "old.py#f")}


def test_without_git_a_moved_file_is_known_by_its_content(tmp_path):
    folder = Repository(tmp_path / "plain", init=False)
    folder.write({"old.py": body("file") + lines(30)})
    folder.export(as_of=day(0)[:10])
    folder.move("old.py", "new.py")
    folder.export(as_of=day(1)[:10])
    assert fates(judged(folder, *RULES), baseline=1) == {
        ("new.py", "carryover", "old.py"),
        ("new.py#f", "carryover", "old.py#f"),
    }


def test_symbols_of_one_name_keep_their_own_findings_when_one_is_put_before_them(repo):
    """The second `f` becomes the third, as happens to anonymous callbacks and to `@register def _`."""
    first, second = body("first", branches=1), body("second")
    repo.commit("Start", {"a.py": first + second})
    repo.commit("Insert", {"a.py": body("third", branches=2) + first + second})
    answers = repo.export(base="HEAD~1", rules=rules_file(repo, *RULES))
    assert fates(answers) == {("a.py#f~3", "carryover", "a.py#f~2")}
    removed = answers.findings(snapshot="base", baseline="head")
    assert [pick(row, "id", "status") for row in removed] == [("r|a.py#f~2", "carryover")]
