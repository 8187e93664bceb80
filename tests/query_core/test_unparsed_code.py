"""Tests that the code in languages which we do not parse is named with its share. Lines are counted by hand."""

import pytest

from coresample.extract.unparsed import read_unparsed
from tests.helpers.cli import invoke
from tests.query_core.helpers import repository

FILES = {
    "app/user.rb": "class User\n"
    + "".join(f"  def {name}\n  end\n" for name in ("admin?", "admin", "badge", "story"))
    + "end\n",
    "app/tool.py": "def deploy(): ...\n" + "x = 1\n" * 19,
    "app/views/a.html.erb": '<p class="story">A story</p>\n<% if\n  @story.admin? %>\n<%= badge %>\n<% end %>\n',
    "app/views/b.html.erb": "<%= badge(1) %>\n",
    "bin/release": "#!/usr/bin/env bash\n\nset -e\npython -m tool deploy\necho done\n",
    "README.md": "Prose about a badge.\n" * 50,
    "app/site.css": "a {}\n" * 50,
    "db/structure.sql": "-- PostgreSQL database dump\n" + "CREATE TABLE a ();\n" * 50,
    "third_party/x.lua": "x = 1\n" * 50,
    "tests/fixtures/x.scala": "val x = 1\n" * 50,
}
MESSAGE = "25% of the code was not analysed, as we do not parse its languages: ERB 15%, Shell 10%."


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return repository(tmp_path_factory, FILES)


@pytest.fixture(scope="module")
def ask(project):
    return project.export()


def test_the_share_counts_only_written_code(ask):
    unparsed = ask("overview.get")["unparsed"]
    assert ask("summary.get")["unparsed"] == unparsed
    assert [tuple(row.values()) for row in unparsed["languages"]] == [("ERB", 2, 6, 0.15), ("Shell", 1, 4, 0.1)]
    assert (unparsed["share"], unparsed["message"]) == (0.25, MESSAGE)
    assert ask("health.get", id="app/")["unparsed"]["share"] == round(6 / 36, 4)


@pytest.mark.parametrize(
    ("node", "places"),
    [
        ("app/user.rb#User.admin?", [("app/views/a.html.erb", 3)]),
        ("app/user.rb#User.badge", [("app/views/a.html.erb", 4), ("app/views/b.html.erb", 1)]),
        ("app/user.rb#User.admin", []),
        ("app/user.rb#User.story", []),
        ("app/tool.py#deploy", [("bin/release", 4)]),
    ],
)
def test_answers_about_callers_list_the_files_with_the_name(ask, node, places):
    for command in ("calls.callers", "impact.get", "entity.get"):
        answer = ask(command, id=node)
        assert [(row["node"]["id"], row["line"]) for row in answer["unparsedMentions"]] == places
        assert ("unparsed_file" in {spot["code"] for spot in answer["blindSpots"]}) == bool(places)
        assert not answer["complete"]


def test_the_terminal_and_the_first_screen_say_it(project, tmp_path):
    done = invoke("export", "-o", str(tmp_path / "report.html"), cwd=project.path)
    assert MESSAGE in done.stdout + done.stderr
    assert f'<p class="notice notice-warning">{MESSAGE}</p>' in (tmp_path / "report.html").read_text()
    assert "app/views/b.html.erb:1" in invoke("callers", "app/user.rb#User.badge", cwd=project.path).stdout


def test_a_passed_check_names_the_changed_files_that_it_did_not_check(repo):
    repo.commit(files={"a.py": "x = 1\n" * 19, "b.lua": "x = 1\n"})
    assert repo.export()("overview.get")["unparsed"]["message"] is None  # It is exactly 5%.
    repo.commit(files={"b.lua": "x = 1\n" * 6, "notes.txt": "Prose.\n"})
    said = invoke("check", "--base", "HEAD~1", cwd=repo.path).stdout
    assert "passed: No new errors. 1 changed file could not be checked" in said
    assert "We do not parse Lua, so it was not checked." in said
    assert "24% of the code was not analysed, as we do not parse Lua." in said


@pytest.mark.parametrize(
    ("path", "text", "is_parsed", "language"),
    [
        ("A.SCALA", "val x = 1", False, "Scala"),
        ("a.vue", "<template/>", False, "Vue"),
        ("a.vue", "<template/>", True, ""),
        ("a.blade.php", "@if ($a)", True, "Blade"),
        ("a.html", "{% if a %}", True, "HTML templates"),
        ("a.html", "<p>Prose</p>", False, ""),
        ("a.m", '#import "a.h"', False, "Objective-C"),
        ("a.m", "function y = f(x)", False, "MATLAB"),
        ("en.ftl", "hello = Hello", False, ""),
        ("a.sql", "SELECT 1;", False, "SQL"),
        ("a.sql", "\nINSERT INTO a VALUES (1);", False, ""),
        ("a.mdx", "Prose\n```\nimport a from 'a'\n```", True, ""),
        ("a.mdx", "Prose\n<Chart />", True, "MDX"),
    ],
)
def test_a_language_is_told_by_name_and_content(path, text, is_parsed, language):
    found = read_unparsed(path, text, 1, "", is_parsed=is_parsed)
    assert (found.language if found else "") == language
