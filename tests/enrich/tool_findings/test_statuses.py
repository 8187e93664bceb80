import pytest

import coresample
from tests.enrich.tool_findings.shapes import APP, export, imported, result, sarif, statuses, written
from tests.helpers.cli import run
from tests.helpers.repository import Answers

BUY, SELL = "app.py#Shop.buy", "app.py#sell"


@pytest.fixture
def branch(repo):
    """Two lines come first, and the last is edited."""
    repo.commit(files={"app.py": APP})
    repo.commit(files={"app.py": "# Shop\n\n" + APP.replace("return order", "return eval(order)")})
    return repo


def test_without_its_baseline_a_finding_is_new_only_on_a_changed_line(branch):
    answers = export(branch, sarif(result(line=8), result(line=12), result(line=13), result("gone.py")), base="HEAD~1")
    assert statuses(answers) == [
        ("carryover", "", 0),
        ("carryover", BUY, 8),
        ("carryover", SELL, 12),
        ("new", SELL, 13),
    ]
    assert [row["node"]["id"] for row in answers("review.get", baseline="base")["findings"]["failing"]] == [SELL]
    assert [row["node"]["id"] for row in answers("changes.get", baseline="base")["findings"]["new"]] == [SELL]


def test_its_baseline_decides_wherever_the_finding_sits(branch):
    before = sarif(result(line=6), result(line=11), result(line=1, rule="fixed"))
    answers = export(
        branch, sarif(result(line=8), result(line=13), result(line=9, rule="R2")), base_imports=[before], base="HEAD~1"
    )
    assert statuses(answers) == [
        ("carryover", BUY, 8),
        ("carryover", SELL, 13),
        ("new", BUY, 9),
        ("resolved", "app.py", 1),
    ]


def test_another_tool_or_category_neither_resolves_nor_blames(branch):
    before = [sarif(result(), name="other"), sarif(result(line=1), automationDetails={"id": "javascript/"})]
    now = sarif(result(line=8), automationDetails={"id": "python/"})
    assert statuses(export(branch, now, base_imports=before, base="HEAD~1")) == [("carryover", BUY, 8)]


def test_of_two_equal_lines_the_added_one_is_new(repo):
    repo.commit(files={"app.py": "a = 1\nb = 2\neval(x)\n"})
    repo.commit(files={"app.py": "eval(x)\na = 1\nb = 2\neval(x)\n"})
    answers = export(repo, sarif(result(line=1), result(line=4)), base_imports=[sarif(result(line=3))], base="HEAD~1")
    assert statuses(answers) == [("carryover", "app.py", 4), ("new", "app.py", 1)]
    assert len({row["id"] for row in imported(answers)}) == 2


def test_an_id_survives_shifted_lines_and_a_renamed_file(repo):
    repo.commit(files={"app.py": APP, "twin.py": APP + "x = 1\n"})
    before = sarif(result(), result("twin.py"))
    ids = [row["id"] for row in imported(export(repo, before))]
    repo.move("app.py", "z/shop.py")
    repo.commit(files={"z/shop.py": "\n\n" + APP})
    now = sarif(result("z/shop.py", 8), result("twin.py"))
    for base_imports in ([before], []):
        rows = imported(export(repo, now, base_imports=base_imports, base="HEAD~1"), baseline="base")
        assert [(row["id"], row["status"]) for row in rows] == [(ids[1], "carryover"), (ids[0], "carryover")]


def test_saved_snapshots_keep_their_imports_and_diff_shows_them(branch):
    def command(*arguments):
        done = run(*arguments, cwd=branch.path)
        assert done.returncode == 0, done.stderr
        return done.stdout

    before, now = (
        written(branch, sarif(result(line=n, text=f"At {n}."), result(line=m))) for n, m in [(1, 6), (13, 8)]
    )
    command("snapshot", "save", "--rev", "HEAD~1", "--ref", "main", "--import", before)
    listed = command("diff", "--base", "@main", "--import", now).partition("Other tools' findings")[2]
    assert [line.split() for line in listed.split("\n")[1:3]] == [
        ["+", "app.py:13", "lint/R1", "At", "13."],
        ["-", "app.py:1", "lint/R1", "At", "1."],
    ]
    assert "baseline as snapshot 2" in command("snapshot", "save", "--base", "HEAD~1", "--base-import", before)
    command("snapshot", "save", "--rev", "HEAD~1")
    command("snapshot", "save", "--import", now)
    rows = imported(Answers(branch.path), snapshot=5, baseline=4)
    assert [(row["node"]["id"], row["status"]) for row in rows] == [(BUY, "carryover"), (SELL, "new")]


def test_a_waiver_covers_one_tools_findings_and_is_stale_only_if_that_ran(repo):
    waivers = [("Lint", "R1", "app.py#Shop"), ("lint", "R2", "app.py"), ("absent", "R1", "app.py")]
    config = "".join(f"[[waivers]]\ntool='{t}'\nrule='{r}'\nnode='{n}'\nreason='Known'\n" for t, r, n in waivers)
    repo.commit(files={"app.py": APP, "coresample.toml": config})
    review = export(repo, sarif(result()), sarif(result(), name="other"))("review.get")
    assert [row["tool"] for row in review["findings"]["failing"]] == ["other"]
    assert review["counts"]["waived"] == 1
    assert [waiver["rule"] for waiver in review["staleWaivers"]] == ["R2"]


def test_verify_lists_imports_as_not_replayed(branch):
    answers = export(branch, sarif(result(), result("gone.py")), base_imports=[sarif(results=None)], base="HEAD~1")
    for target in (answers.path, None):
        verified = coresample.verify(target, branch.path)
        assert verified["verdict"] == "matched", verified
        assert any("imported findings" in line for line in verified["notReplayed"])
