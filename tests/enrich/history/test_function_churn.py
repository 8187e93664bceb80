"""Each function's own churn, with figures worked by hand."""

import pytest

from tests.helpers.code import function, lines
from tests.helpers.repository import BOB, day

# Each has 8 lines and a complexity of 3.
F, G, H = (function(name, 3) for name in "fgh")


def edit(text, times=1):
    """Changes one line: one added and one deleted."""
    return text.replace("return x", f"return x + {times}", 1)


def churn(answers, window="lifetime", **args):
    rows = answers("hotspots.list", grain="function", window=window, limit=500, **args)["rows"]
    return {row["node"]["id"]: row["churn"] for row in rows}


def test_a_change_goes_to_the_function_that_held_those_lines_then(repo):
    repo.commit(files={"a.py": F + G})
    repo.commit(files={"a.py": edit(F) + G})
    repo.commit(files={"a.py": lines(8) + edit(F) + G})
    repo.commit(files={"a.py": lines(8) + edit(F, 2) + H + G})
    answers = repo.export()
    assert churn(answers) == {"a.py#f": 8 + 2 + 2, "a.py#g": 8, "a.py#h": 8}
    listed = answers("hotspots.list", grain="function")
    assert (listed["measuredFiles"], listed["rows"][0]["score"]) == (1, 12 * 3)


def test_a_function_in_a_pages_script_has_its_own_churn(repo):
    page = '<script type="module">\nfunction f(x) {\n  if (x) g()\n  return x\n}\n</script>\n'
    repo.commit(files={"index.html": page})
    repo.commit(files={"index.html": edit(page)})
    assert churn(repo.export()) == {"index.html#f": 4 + 2}


def test_a_window_keeps_its_own_commits(repo):
    repo.commit(files={"a.py": F + G})
    repo.commit(files={"a.py": F + edit(G)}, date=day(50))
    repo.commit(files={"a.py": edit(F) + edit(G)}, date=day(60))
    answers = repo.export()
    assert churn(answers, "9d") == {"a.py#f": 2}
    assert churn(answers, "11d") == {"a.py#f": 2, "a.py#g": 2}


def test_lines_that_were_deleted_count_for_the_function_that_lost_them(repo):
    repo.commit(files={"a.py": function("f", 5) + G})
    repo.commit(files={"a.py": F + G})
    assert churn(repo.export()) == {"a.py#f": 12 + 4, "a.py#g": 8}


def test_an_inner_function_counts_for_both(repo):
    def nested(inner):
        return "def outer():\n" + "".join(f"    {line}\n" for line in inner.splitlines()) + "    return f\n"

    repo.commit(files={"a.py": nested(F)})
    repo.commit(files={"a.py": nested(edit(F))})
    assert churn(repo.export()) == {"a.py#outer": 12, "a.py#outer.f": 10}


MOVES = {
    "a renamed file": ({"a.py": None, "pkg/c.py": edit(F) + G}, "pkg/c.py#f", 0),
    "down its file": ({"a.py": G + edit(F)}, "a.py#f", 0),
    "to another file": ({"a.py": G, "b.py": H + edit(F)}, "b.py#f", 0),
    "to a new file": ({"a.py": G, "c.py": lines(30) + edit(F)}, "c.py#f", 0),
    "out of a file that goes": ({"a.py": None, "b.py": H + edit(F)}, "b.py#f", 0),
    "a new name": ({"a.py": edit(F).replace("def f", "def renamed") + G}, "a.py#renamed", 2),
    "a new name and file": ({"a.py": G, "b.py": H + edit(F).replace("def f", "def moved")}, "b.py#moved", 2),
}


@pytest.mark.parametrize("committed", [True, False])
@pytest.mark.parametrize("move", MOVES)
def test_a_move_loses_no_churn_and_adds_none(repo, move, committed):
    files, now, edited_lines = MOVES[move]
    repo.commit(files={"a.py": F + G, "b.py": H})
    repo.commit(files={"a.py": edit(F) + G})
    repo.write(files)
    if committed:
        repo.commit()
    assert churn(repo.export())[now] == 10 + edited_lines * committed


def test_the_methods_of_a_renamed_class_keep_their_churn(repo):
    def job(name, method):
        return f"class {name}:\n" + "".join(f"    {line}\n" for line in (G + method).splitlines())

    repo.commit(files={"a.py": job("Job", F)})
    repo.commit(files={"a.py": job("Job", edit(F))})
    repo.commit(files={"a.py": job("Task", edit(F))})
    assert churn(repo.export()) == {"a.py#Task.f": 10, "a.py#Task.g": 8}


def test_a_new_function_under_an_old_name_starts_fresh(repo):
    repo.commit(files={"a.py": F})
    repo.commit(files={"a.py": edit(F)})
    repo.commit(files={"a.py": edit(F).replace("def f", "def old")})
    repo.commit(files={"a.py": edit(F).replace("def f", "def old") + function("f", 2, tag="new")})
    assert churn(repo.export()) == {"a.py#old": 12, "a.py#f": 6}


def test_a_body_that_leaves_a_wrapper_under_its_name_keeps_its_churn(repo):
    repo.commit(files={"a.py": F})
    repo.commit(files={"a.py": edit(F)})
    repo.commit(files={"a.py": edit(F).replace("def f", "def inner") + "def f(x):\n    return x and inner(x)\n"})
    assert churn(repo.export()) == {"a.py#inner": 8 + 2 + 2, "a.py#f": 2}


def test_an_edit_on_a_branch_that_had_not_seen_the_rename_counts(repo):
    repo.commit(files={"a.py": F + G})
    repo.git("checkout", "-q", "-b", "side")
    repo.commit(files={"a.py": edit(F) + G})
    repo.git("checkout", "-q", "main")
    repo.commit(files={"a.py": F.replace("def f", "def renamed") + G})
    repo.git("merge", "-q", "--no-edit", "side", date=day(5))
    assert churn(repo.export()) == {"a.py#renamed": 8 + 2 + 2, "a.py#g": 8}


def test_namesakes_are_told_apart(repo):
    second = function("f", 3, tag="second")
    repo.commit(files={"a.py": F + G + second})
    repo.commit(files={"a.py": F + G + edit(second)})
    assert churn(repo.export()) == {"a.py#f": 8, "a.py#g": 8, "a.py#f~2": 10}


def test_removing_a_setter_does_not_end_the_history_of_its_property(repo):
    getter = "class A:\n    @property\n    def p(x):\n        if x:\n            return x\n    pad = 1\n    other = 2\n"
    setter = "    @p.setter\n    def p(x, value):\n        pass\n"
    repo.commit(files={"a.py": getter})
    repo.commit(files={"a.py": getter + setter})
    repo.commit(files={"a.py": getter})
    assert repo.export()("history.list", id="a.py#A.p")["rows"][-1]["added"] == 3


@pytest.mark.parametrize(
    "saved", [lambda text: text.replace("\n", "\r\n"), lambda text: "\ufeff# é\n" + text, str.rstrip]
)
def test_a_file_as_people_save_it(repo, saved):
    repo.commit(files={"é #1.py": saved(F + G)})
    repo.commit(files={"é #1.py": saved(F + edit(G))})
    assert churn(repo.export()) == {"é %231.py#f": 8, "é %231.py#g": 10}


def test_a_version_with_a_syntax_error_breaks_no_history(repo):
    repo.commit(files={"a.py": F + G})
    repo.commit(files={"a.py": edit(F) + G + "oops = = 1\n"})
    repo.commit(files={"a.py": edit(F, 2) + G})
    assert churn(repo.export()) == {"a.py#f": 12, "a.py#g": 8}


def test_typescript(repo):
    def code(value):
        method = f"  run(x: number) {{\n    if (x) return {value};\n  }}\n"
        return f"export class Job {{\n{method}}}\nexport const stop = (x) => {{\n  if (x) return 0;\n}};\n"

    repo.commit(files={"job.ts": code(1)})
    repo.commit(files={"job.ts": code(2)})
    assert churn(repo.export()) == {"job.ts#Job.run": 5, "job.ts#stop": 3}


def test_an_ignored_commit_adds_nothing_but_its_rename_is_followed(repo):
    repo.commit(files={"a.py": F})
    ignored = repo.commit(files={"a.py": F.replace("def f", "def tidy")})
    repo.commit(files={".git-blame-ignore-revs": ignored})
    assert churn(repo.export()) == {"a.py#tidy": 8}


def test_the_thirty_hottest_files_are_measured_and_the_rest_say_that_they_are_not(repo):
    repo.commit(files={f"m{n:02}.py": function("f", n + 1, tag=n) for n in range(35)})
    repo.commit(date=day(20))
    answers = repo.export()
    assert answers("hotspots.list", grain="function")["measuredFiles"] == 30
    assert sorted(churn(answers)) == [f"m{n:02}.py#f" for n in range(5, 35)]
    assert [answers("history.list", id=f"m{n:02}.py#f")["grain"] for n in (4, 5)] == ["file", "function"]


def test_a_window_past_what_was_read_says_so(repo):
    repo.import_commits([{"a.py": edit(F, n)} for n in range(300)])
    answers = repo.export(history="30d")
    assert churn(answers, "100d") == {"a.py#f": 2 * 101} and not answers.warnings
    assert churn(answers) == {"a.py#f": 2 * 250} and "--history all" in answers.warnings[0]
    assert churn(answers := repo.export(history="all")) == {"a.py#f": 8 + 2 * 299} and not answers.warnings


def test_marks_against_a_baseline_and_a_function_s_own_authors(repo):
    repo.commit(files={"a.py": F + G})
    repo.commit(files={"a.py": edit(F) + G + H}, author=BOB)
    answers = repo.export(base="HEAD~1")
    rows = answers("hotspots.list", grain="function", baseline="base")["rows"]
    assert {row["node"]["name"]: row.get("mark") for row in rows} == {"f": "worsened", "g": None, "h": "new"}
    owners = [answers("ownership.get", id=f"a.py#{name}")["rows"] for name in "fg"]
    assert [[(row["author"], row["lines"]) for row in rows] for rows in owners] == [
        [("Ann", 8), ("Bob", 2)],
        [("Ann", 8)],
    ]
