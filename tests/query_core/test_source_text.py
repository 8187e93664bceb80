"""Tests where the text of `source.get` and of excerpts comes from, and why there may be none."""

import shutil

import pytest

from tests.helpers.code import function, lines
from tests.helpers.repository import Answers
from tests.query_core.helpers import at_most, failed, judged, pick, rules_file, span
from tests.query_core.shop import CART

EVERY_FILE = at_most("loc", -1)


def test_a_file_is_served_whole_and_a_final_newline_adds_no_line(shop):
    answer = shop("source.get", id="app/cart.py")
    assert answer["windows"] == [{**span(1, 17), "text": CART.removesuffix("\n")}]
    assert pick(answer, "language", "lineCount", "complete") == ("python", 17, True)
    assert "missing" not in answer


def test_a_symbol_is_served_by_its_span(shop):
    (window,) = shop("source.get", id="app/cart.py#Cart._clear")["windows"]
    assert window == {**span(16, 17), "text": "    def _clear(self):\n        return None"}


@pytest.mark.parametrize(("node", "code"), [("app/", 65), ("app/none.py", 66), ("python:os", 66)])
def test_only_files_and_symbols_have_source(shop, node, code):
    assert failed(shop, "source.get", id=node)[0] == code


def served(answers, file):
    """Return an excerpt's origin and text, or the reason why there is none, and check that `source.get` agrees."""
    report, source = answers("finding.get", id=f"r|{file}"), answers("source.get", id=file)
    assert report.get("excerptMissing") == source.get("missing")
    if report["excerpt"] is None:
        return report["excerptMissing"]
    assert [window["text"] for window in source["windows"]] == [report["excerpt"]["text"]]
    return pick(report["excerpt"], "origin", "text")


def test_a_live_source_serves_commits_always_and_the_working_tree_while_it_is_unchanged(repo):
    repo.commit("Start", {"kept.py": "a = 1\n", "edited.py": "b = 1\n", "image.png": b"\x89PNG\0\0"})
    repo.write({"edited.py": "b = 2\n", "new.py": "c = 1\n"})
    repo.export()
    live = judged(repo, EVERY_FILE)
    assert served(live, "edited.py") == ("worktree", "b = 2")
    assert served(live, "image.png") == "not-a-source-file"
    repo.write({"kept.py": "a = 2\n", "edited.py": "b = 3\n", "new.py": None})
    assert served(live, "kept.py") == ("commit", "a = 1")
    assert served(live, "edited.py") == "changed-since-snapshot"
    assert served(live, "new.py") == "unreadable"


def test_a_store_without_its_repository_has_no_source(repo, tmp_path):
    repo.commit("Start", {"a.py": "a = 1\n"})
    rules = rules_file(repo, EVERY_FILE)
    export = repo.export(store=tmp_path / "store", rules=rules)
    shutil.rmtree(repo.path)
    assert served(Answers(tmp_path / "store", rules=rules), "a.py") == "no-source"
    assert served(export, "a.py") == ("export", "a = 1")


def test_an_export_without_source_says_so(repo):
    repo.commit("Start", {"a.py": "a = 1\n"})
    export = repo.export(source="none", rules=rules_file(repo, EVERY_FILE))
    assert served(export, "a.py") == "not-in-export"
    assert export("api.describe")["capabilities"]["excerpts"] == "none"


def test_an_export_of_windows_serves_what_it_holds_and_says_that_there_is_more(repo):
    text = lines(100) + function("flagged", 0) + lines(100) + "class Other: ...\n"
    repo.commit("Start", {"a.py": text})
    export = repo.export(source_budget=0, rules=rules_file(repo, at_most("symbol_loc", 1)))
    answer = export("source.get", id="a.py")
    assert pick(answer, "lineCount", "complete", "missing") == (203, False, "not-in-export")
    assert answer["windows"] == [{**span(81, 122), "text": "\n".join(text.splitlines()[80:122])}]
    assert export("source.get", id="a.py#flagged")["complete"] is True
    assert pick(export("source.get", id="a.py#Other"), "windows", "missing") == ([], "not-in-export")
