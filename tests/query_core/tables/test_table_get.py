"""Tests the tables and their questions on cases that were worked by hand, or against git."""

from random import Random

import pytest

from query_core.metrics.catalogue import STANDARD_NAMES
from tests.helpers.code import function
from tests.helpers.repository import export_of
from tests.query_core.tables.sample import FORMULA

NAMES = ["files", "functions", "folders", "findings", "imports", "calls", "commits", "changes", "authors"]


def values(answers, table, columns, **question):
    rows = answers("table.get", table=table, columns=columns, **question)["rows"]
    return [tuple(row[name.strip()] for name in columns.split(",")) for row in rows]


def files(answers, where, **question):
    return [row["id"] for row in answers("table.get", table="files", where=where, **question)["rows"]]


def test_the_complex_files_that_one_person_changed_this_quarter(shop):
    page = shop("table.get", table="files", where="cognitive_max >= 15 and churn_90d_authors = 1")

    row = {"id": "app/hard.py", "role": "source", "language": "python", "loc": 44, "cognitive_max": 21}
    assert (page["total"], page["rows"], shop.warnings) == (1, [row | {"churn_90d_authors": 1}], [])


def test_every_listed_column_has_its_type_and_every_metric_is_a_column(shop):
    types = {"integer": int, "number": int | float, "boolean": bool}
    tables, asked = shop("table.list", window="45d")["tables"], set()
    assert [table["name"] for table in tables] == NAMES
    for table in tables:
        names = [column["name"] for column in table["columns"]]
        rows = shop("table.get", table=table["name"], columns=["*", *names])["rows"]
        assert len({row["id"] for row in rows}) == len(rows) > 0
        asked |= rows[0].keys()
        for column in table["columns"]:
            known = [row[column["name"]] for row in rows if row[column["name"]] is not None]
            assert all(isinstance(value, types.get(column["type"], str)) for value in known), column
    assert asked >= set(STANDARD_NAMES)


def test_the_rows_of_each_table(shop):
    assert values(shop, "functions", "name, symbol_cognitive, churn_90d, file_loc", where="file = 'app/shared.py'") == [
        ("both", 18, 4, 38)
    ]
    assert values(shop, "folders", "id, parent, file_count, cognitive_max, churn_90d_authors", where="depth = 1") == [
        ("app/", "", 4, 30, 2),
        ("tools/", "", 1, None, 0),
    ]
    assert values(shop, "findings", "node, value", limit=1) == [("app/old.py#idle", 30)]
    assert values(shop, "imports", "file, line, target, package", order_by="line") == [
        ("app/deep/main.py", 1, None, "python:json"),
        ("app/deep/main.py", 2, "app/hard.py", None),
    ]
    assert values(shop, "calls", "caller, line, name, callee, state", order_by="name") == [
        ("app/deep/main.py#main", 6, "dumps", None, "outside"),
        ("app/deep/main.py#main", 6, "knot", "app/hard.py#knot", "in_tree"),
    ]
    assert values(shop, "authors", "name, bot, commits, churn_90d, last_commit", order_by="name") == [
        ("Ann", False, 2, 2, "2021-05-15"),
        ("Bob", False, 2, 8, "2021-04-05"),
        ("dependabot[bot]", True, 1, 2, "2021-04-15"),
    ]


def test_commits_and_changes_are_those_of_git(shop, shop_repo):
    logged = shop_repo.git("log", "--format=%h|%as|%an|%s", "--abbrev=12").splitlines()
    counted = shop_repo.git("log", "--format=", "--numstat", "-4").splitlines()

    assert values(shop, "commits", "hash, date, author, subject") == [
        *(tuple(line.split("|")) for line in logged[:4]),
        (None, "2020-01-01", "Ann", None),
    ]
    changes = values(shop, "changes", "added, deleted, file", where="date > '2020-01-01'")
    assert sorted("\t".join(map(str, change)) for change in changes) == sorted(counted)


def test_what_was_not_measured_is_null_and_warns(shop):
    assert values(shop, "files", "function_count, loc", where="id in ('logo.png', 'tools/build.lua')") == [
        (None, None),
        (None, 3),
    ]
    assert values(shop, "files", "churn_365d, churn_lifetime", where="name = 'old.py'") == [(0, None)]
    assert "Changed lines are counted back to" in shop.warnings[0]
    assert (files(shop, "churn_lifetime_commits = 3"), shop.warnings) == (["app/shared.py"], [])
    assert files(shop, "line_coverage < 0.5 or not line_coverage < 0.5") == []
    assert "`line_coverage` was not measured" in shop.warnings[0]
    assert (files(shop, "language = null"), "`is null`" in shop.warnings[0]) == ([], True)


def test_partial_coverage_and_unparsed_code_warn(repo, tmp_path):
    lua = "local function build()\n  return 1\nend\n"
    repo.commit(files={"a.py": function("f", 0), "b.py": function("g", 0), "c.lua": lua})
    (tmp_path / "lcov.info").write_text("SF:a.py\nDA:1,1\nDA:2,0\nend_of_record\n")
    answers = repo.export(coverage=tmp_path / "lcov.info")

    assert files(answers, "line_coverage <= 0.5", columns="loc") == ["a.py"]
    assert answers.warnings == ["`line_coverage` was not measured for 1 of 2 source files, and is null there."]
    assert files(answers, "cognitive_max = 0") == ["a.py", "b.py"]
    assert "Lua" in answers.warnings[0]


def test_a_folder_without_git_has_no_count_of_commits(tmp_path):
    (tmp_path / "plain").mkdir()
    (tmp_path / "plain/a.py").write_text(function("f", 1))
    plain = export_of(tmp_path / "plain")

    page = plain("table.get", table="commits", columns="count(*), max(date)")

    assert (page["measured"], page["rows"]) == (False, [])
    assert "no git history" in plain.warnings[0]
    assert values(plain, "files", "churn_90d, last_changed") == [(None, None)]
    assert "no git history" in plain.warnings[0]


def test_hidden_authors_stay_hidden(shop_repo):
    hidden = shop_repo.export(authors="hidden", source="none")

    everything = str([hidden("table.get", table=name, columns="*") for name in NAMES])

    assert "Author 1" in everything
    assert [secret for secret in ("Ann", "Bob", "dependabot", "Fix the knot") if secret in everything] == []


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("COGNITIVE_MAX Between 18 AND 21", ["app/hard.py", "app/shared.py"]),
        ("not cognitive_max > 1", [FORMULA, "app/deep/main.py"]),
        ("cognitive_max not in (1, null)", []),
        ("cognitive_max > 25 or path = 'logo.png'", ["app/old.py", "logo.png"]),
        (
            "not (cognitive_max > 0 and path like 'app/%') and language is null",
            ["README.md", "logo.png", "tools/build.lua"],
        ),
        ("path like 'app/___.py' or path ilike 'readme%'", ["README.md", "app/old.py"]),
        ("path like '%ee_/%' or path ilike '%GO.%'", ["app/deep/main.py", "logo.png"]),
        ("path like '=SUM(_).%'", [FORMULA]),
        ("loc - 2 * cognitive_max == 2 and -loc < -60", ["app/old.py"]),
        ("loc / 0 is not null", []),
        ("\"last_changed\" >= date '2021-05-01'", ["app/shared.py"]),
        ("path like '" + "%_" * 500 + "x'", []),
    ],
)
def test_conditions(shop, where, expected):
    assert files(shop, where) == expected


@pytest.mark.parametrize("order_by", ["-cognitive_max", "cognitive_max DESC, id", ["cognitive_max desc", "id asc"]])
def test_each_spelling_of_an_order_puts_nulls_last(shop, order_by):
    assert files(shop, "", order_by=order_by, offset=1, limit=2) == ["app/hard.py", "app/shared.py"]


def test_groups_have_a_count_and_aggregates(shop):
    page = shop(
        "table.get",
        table="changes",
        columns=["sum(added) as lines", "count(distinct file)", "max(date)"],
        where="not bot and time > '2021-01-01'",
        group_by="author",
        order_by="-lines",
    )

    assert page["rows"] == [
        {"author": "Bob", "lines": 8, "count(distinct file)": 3, "max(date)": "2021-04-05", "count": 3},
        {"author": "Ann", "lines": 2, "count(distinct file)": 1, "max(date)": "2021-05-15", "count": 1},
    ]
    assert shop("table.get", table="files", columns="sum(loc)", where="false")["rows"] == [
        {"sum(loc)": None, "count": 0}
    ]


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ({"table": "file"}, "Did you mean `files`?"),
        ({"where": "loc > 1 and cognitve_max > 1"}, "where, at character 13: There is no column `cognitve_max`"),
        ({"columns": "churn_45d_autors"}, "Did you mean `churn_45d_authors`?"),
        ({"order_by": "complexity"}, "Did you mean `cognitive_max`?"),
        ({"group_by": "author"}, "It is a column of `commits` and `changes`."),
        ({"where": 'role = "source"'}, "put it in single quotes"),
        ({"where": "role = 'source"}, "character 8: this text has no closing quote"),
        ({"where": "(loc > 1"}, "expected `)`, and found the end"),
        ({"where": "loc > '1'"}, "a number cannot be compared with text"),
        ({"where": "last_changed > 2021-01-01"}, "Write a date in quotes"),
        ({"where": "last_changed > '2021-13-01'"}, "is not a date"),
        ({"where": "loc"}, "needs a condition"),
        ({"where": "max(loc) > 1"}, "works on groups"),
        ({"where": "__import__('os')"}, "there is no function"),
        ({"where": "loc > 1 --1"}, "character 9"),
        ({"where": "(" * 50 + "true" + ")" * 50}, "nested more than 40 deep"),
        ({"where": "loc" + " + 1" * 50 + " > 0"}, "nested more than 40 deep"),
        ({"where": "true or " * 600 + "true"}, "the limit is 4,000"),
        ({"columns": "loc", "group_by": "role"}, "`max(loc)`"),
        ({"columns": "loc as id"}, "two columns are named `id`"),
        ({"columns": "(" + "loc > 1 or " * 200 + "true) as a", "order_by": "a," * 99}, "too long"),
    ],
)
def test_errors_say_where_and_what(shop, question, message):
    failure = shop.failure("table.get", **{"table": "files"} | question)

    assert (failure["reason"], message in failure["error"]) == ("invalid_input", True), failure["error"]


def test_fuzzed_questions_get_an_answer_or_a_clear_error(shop):
    random, reasons = Random(23), []
    values = "loc path health last_changed count 1 0 .5 1e999 999999999999999999 null true 'a%' '2021-01-01' sum(loc)"
    signs = "= < >= + - * / % and or like , between is in not"
    noise = [*"()'\"`,*;\\\0é\ud800²", "as x", "desc", "nulls", "distinct", "date", "min(", "9" * 5000, "count(*)"]
    for _ in range(2000):
        words = [
            random.choice((signs if index % 2 else values).split()) for index in range(random.choice([1, 3, 3, 5]))
        ]
        for _ in range(random.choice([0, 0, 1, 3])):
            words.insert(random.randrange(len(words) + 1), random.choice(noise))
        question = dict.fromkeys(random.sample(["where", "columns", "group_by", "order_by"], random.choice([1, 2])))
        answer = shop.engine.query("table.get", dict.fromkeys(question, " ".join(words)), table="files")
        assert answer["ok"] or answer["reason"] == "invalid_input", (question, words)
        reasons.append(answer["ok"])
    assert 100 < sum(reasons) < 1900
