"""Tests the list of copied code, its ranking and its metric, on a repository whose copies and commits are known."""

from zlib import crc32

import pytest

from query_core.dataset.duplicates import Duplicates
from tests.formats.keep import KEPT
from tests.helpers.cli import invoke
from tests.helpers.copies import SETTLE, renamed
from tests.helpers.repository import Answers
from tests.helpers.unpacking import everything_in, found
from tests.query_core.helpers import repository

DRAIN = """\
def drain(queue, sink):
    try:
        with queue.lock() as held:
            while held.items:
                item = held.items.pop()
                if item is None or (item.stale and (sink.full or (sink.closed and (held.a or held.b)))):
                    continue
                sink.write(item.encode("zebra_literal"), flush=True if held else None)
    except OSError as zebra_variable:
        raise Failure(queue.name) from zebra_variable
    return 0
"""
FILES = {
    "app/a.py": SETTLE + "".join(f"x{n} = {n}\n" for n in range(13)),
    "app/b.py": "# A copy.\n" + renamed(SETTLE).replace("!= 3", "!= 4"),
    "lib/c.py": DRAIN,
    "lib/d.py": DRAIN,
    "lib/d.gen.py": DRAIN,
    "third_party/e.py": DRAIN,
    "tests/test_a.py": SETTLE,
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = repository(tmp_path_factory, FILES)
    for value in (1, 2, 3):
        text = DRAIN.replace("return 0", f"return {value}")
        project.commit(files={"lib/c.py": text, "lib/d.py": text})
    return project


@pytest.fixture(scope="module")
def ask(project):
    return project.export()


def places(answer):
    return [
        [(copy["path"], copy["startLine"], copy["endLine"]) for copy in each["copies"]] for each in answer["groups"]
    ]


def test_a_shorter_block_that_was_edited_together_comes_first(ask):
    answer = ask("duplicates.list")
    assert places(answer) == [[("lib/c.py", 1, 11), ("lib/d.py", 1, 11)], [("app/a.py", 1, 13), ("app/b.py", 2, 14)]]
    fields = ("kind", "valuesDiffer", "lines", "editedTogether", "history", "cost")
    assert [tuple(map(group.get, fields)) for group in answer["groups"]] == [
        ("exact", False, 11, 3, "function", 33),
        ("renamed", True, 13, 0, "function", 13),
    ]
    assert [copy["symbol"]["id"] for copy in answer["groups"][1]["copies"]] == [
        "app/a.py#settle",
        "app/b.py#other_settle",
    ]


def test_scope_roles_and_limits(ask):
    assert places(ask("duplicates.list", scope="app/a.py#settle")) == [[("app/a.py", 1, 13), ("app/b.py", 2, 14)]]
    assert ask("duplicates.list", scope="tests/")["total"] == 0
    with_tests = ask("duplicates.list", scope="tests/", exclude_roles=[], max_copies=2)
    assert places(with_tests) == [[("app/a.py", 1, 13), ("tests/test_a.py", 1, 13)]]
    assert with_tests["groups"][0]["totalCopies"] == 3
    assert len(ask("duplicates.list", scope="lib/", exclude_roles=[])["groups"][0]["copies"]) == 2


def test_the_share_of_a_folder_is_that_of_its_lines(ask):
    for node, share in {"app/a.py": 13 / 26, "app/": 26 / 39, "lib/": 1, "third_party/e.py": None}.items():
        (reading,) = ask("node.get", id=node, metrics=["duplicated_share"])["metrics"]
        assert reading["value"] == (share and pytest.approx(share, abs=0.001))


def test_fix_first_gives_the_copy_as_a_reason(ask):
    def reasons(**asked):
        return ask("priorities.list", **asked)["rows"][0]["reasons"]

    assert "Lines 1–11 are in a block that has a copy at lib/d.py:1." in reasons(scope="lib/c.py")
    assert "100% of its code is in copied blocks." in reasons(scope="lib/c.py", grain="file")


def test_an_older_export_is_not_measured():
    older = Answers(KEPT / "dataset1-store1" / "dataset.coresample")
    answer = older("duplicates.list")
    assert (answer["measured"], answer["duplicatedShare"], answer["groups"]) == (False, None, [])
    assert older("node.get", id="", metrics=["duplicated_share"])["metrics"][0]["value"] is None


def test_an_export_without_source_lists_the_same_copies_and_holds_no_token(project, tmp_path):
    output = tmp_path / "bare.coresample"
    invoke("export", "--source", "none", "-o", str(output), cwd=project.path)
    content, tokens = everything_in(output), ["zebra_literal", "zebra_variable"]
    assert not found(tokens, content)
    assert not any(crc32(token.encode()).to_bytes(4, "little")[1:] in content for token in tokens)
    assert set(Duplicates.__annotations__.values()) == {list[int], list[bool]}
    printed = invoke("duplicates", "--from", str(output), cwd=project.path).stdout
    assert "2 exact copies of 11 lines. Their functions changed together in 3 commits." in printed
    assert "app/b.py:2-14  other_settle" in printed
