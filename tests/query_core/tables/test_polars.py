"""Tests `coresample sql` and `coresample.tables`, and that polars and `table.get` agree."""

import csv
import json
import subprocess
import sys
from datetime import date, datetime
from random import Random

import polars as pl
import pytest

import coresample
from coresample.operations.open_source import SourceAt
from coresample.operations.tables.frames import TableSource
from coresample.operations.tables.sql import Query
from tests.helpers.cli import invoke
from tests.query_core.tables.sample import FORMULA

NUMERIC = ("integer", "number")


def sql(shop, query, *options):
    return invoke("sql", query, "--from", shop.path, *options)


def literal(value):
    return "'" + value.replace("'", "''") + "'" if isinstance(value, str) else json.dumps(value)


def random_test(random, types, rows):
    name = random.choice([name for name in types if types[name] != "timestamp"])
    known = [row[name] for row in rows if row[name] is not None]
    sign, negated = random.choice(["=", "<>", "<", "<=", ">", ">="]), random.choice(["", "not "])
    forms = [f"{name} is {negated}null"]
    if known and types[name] == "boolean":
        forms += [name, f"{name} = false"]
    elif known:
        one, other = (literal(random.choice(known)) for _ in range(2))
        forms += [f"{name} {sign} {one}", f"{name} {negated}between {one} and {other}"]
        forms += [f"{name} {negated}in ({one}, {other}{random.choice(['', ', null'])})"]
    if known and types[name] == "text":
        pattern = "".join(
            random.choice([letter] * 6 + ["_", "%", letter.upper()]) for letter in random.choice(known)[:7]
        )
        forms += [f"{name} {negated}{random.choice(['like', 'ilike'])} {literal(pattern + '%')}"] * 2
    if types[name] in NUMERIC:
        second = random.choice([name for name in types if types[name] in NUMERIC])
        forms += [f"{name} {random.choice('+-*')} 2 {sign} {second}", f"({name} - 9) {random.choice('/%')} 4 {sign} -1"]
    return random.choice(forms)


def random_condition(random, types, rows, depth=2):
    if not depth or random.random() < 0.3:
        return random_test(random, types, rows)
    left, right = (random_condition(random, types, rows, depth - 1) for _ in range(2))
    return random.choice(["{} and {}", "{} or {}", "not ({} or {})", "not {} and ({})"]).format(left, right)


def as_json(value):
    if isinstance(value, datetime):
        return value.isoformat().replace("+00:00", "Z")
    return value.isoformat() if isinstance(value, date) else pytest.approx(value) if type(value) is float else value


def test_table_get_and_polars_agree_on_random_questions(shop):
    random, source, telling = Random(7), TableSource(SourceAt(shop.path), None), 0
    for table in shop("table.list", window="45d")["tables"]:
        name, types = table["name"], {column["name"]: column["type"] for column in table["columns"]}
        rows = shop("table.get", table=name, columns=list(types))["rows"]
        for _ in range(40):
            where, (key, shown) = random_condition(random, types, rows), random.sample(list(types)[1:], 2)
            question = {"columns": f"id, {key}, {shown}", "order_by": f"{key} {random.choice(['asc', 'desc'])}, id"}
            if random.random() < 0.3:
                number = random.choice([name for name in types if types[name] in NUMERIC])
                aggregates = f"count(*) as n, count({shown}) as known, sum({number}) as s, avg({number}) as a"
                question = {"columns": f"{key}, {aggregates}, max({shown}) as m", "group_by": key, "order_by": key}
            grouping = f"group by {key}" if "group_by" in question else ""
            query = f"select {question['columns']} from {name} where {where} {grouping} order by {question['order_by']}"

            ours = shop("table.get", table=name, where=where, **question)["rows"]

            theirs = Query(query).run(source).frame.to_dicts()
            assert ours == [{name: as_json(value) for name, value in row.items()} for row in theirs], query
            telling += 0 < len(ours) < len(rows)
    assert telling > 100


def test_frames_are_typed_and_keep_their_nulls(shop):
    tables = coresample.tables(shop.path, windows=["45d"])

    with pytest.warns(UserWarning, match="`--history all`"):
        frames = dict(tables)

    old = frames["files"].filter(id="app/old.py").select("loc", "line_coverage", "last_changed", "churn_45d")
    assert (old.dtypes, old.rows()) == ([pl.Int64, pl.Float64, pl.Date, pl.Int64], [(62, None, date(2020, 1, 1), 0)])
    assert frames["commits"].select("time", "bot", "id").dtypes == [pl.Datetime("us", "UTC"), pl.Boolean, pl.String]
    for bad in ({"path": shop.path.with_name("absent.html")}, {"path": shop.path, "windows": ["a week"]}):
        with pytest.raises(coresample.Error):
            coresample.tables(**bad)


def test_a_join_reads_only_what_it_names(shop):
    done = sql(
        shop,
        "SELECT f.ID, count(*) AS calls FROM files f, changes c JOIN authors a ON a.id = c.author "
        "WHERE c.file = f.id AND NOT a.bot GROUP BY f.id ORDER BY calls DESC LIMIT 1;",
    )

    assert (done.stdout.split(), done.stderr) == (["id", "calls", "app/shared.py", "3"], "")
    assert "`line_coverage` was not measured" in sql(shop, "select * from files").stderr


def test_each_format_holds_the_rows_and_csv_holds_no_formula(shop, tmp_path):
    query = "select file as \"=file\", subject, -added as lost from changes where author = 'Bob' order by file"
    expected = [(FORMULA, "Fix the knot", -4), ("app/hard.py", "Fix the knot", -2)]
    expected += [("app/shared.py", "@everyone, it's shared", -2)]
    for name in ("out.CSV", "out.parquet", "out.json"):
        assert sql(shop, query, "-o", tmp_path / name).returncode == 0

    assert pl.read_parquet(tmp_path / "out.parquet").rows() == expected
    assert [tuple(row.values()) for row in json.loads((tmp_path / "out.json").read_bytes())] == expected
    assert list(csv.reader((tmp_path / "out.CSV").read_text().splitlines())) == [
        ["'=file", "subject", "lost"],
        [f"'{FORMULA}", "Fix the knot", "-4"],
        ["app/hard.py", "Fix the knot", "-2"],
        ["app/shared.py", "'@everyone, it's shared", "-2"],
    ]


def test_an_input_is_never_overwritten(shop, tmp_path):
    dataset, teams = tmp_path / "shop.json", tmp_path / "teams.csv"
    dataset.write_bytes(shop.path.read_bytes())
    teams.write_text("name\nAnn\n")

    refused = [
        invoke("sql", "select id from files", "--from", dataset, "-o", dataset),
        sql(shop, f"select 1 as one from read_csv('{teams}')", "-o", teams),
    ]

    assert [(done.returncode, "not overwritten" in done.stderr) for done in refused] == [(65, True)] * 2
    assert (dataset.read_bytes(), teams.read_text()) == (shop.path.read_bytes(), "name\nAnn\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["select f.cognitve_max from files f"], "Did you mean `cognitive_max`?"),
        (["select * from comits"], "Did you mean `commits`?"),
        (["select id from files where"], "The query failed: Expected: an expression"),
        (["drop table files"], "must start with SELECT"),
        (["select 1" + "+1" * 9000], "more than 500 operators"),
        (["select id from files", "-o", "out.xlsx"], ".csv, .parquet, .json"),
    ],
)
def test_a_bad_query_gets_one_clear_line(shop, arguments, message):
    done = sql(shop, *arguments)

    assert (done.returncode, message in done.stderr, done.stderr.count("\n")) == (65, True, 1), done.stderr


def test_the_columns_can_be_listed(shop):
    assert "symbol_own_cognitive" in sql(shop, "functions", "--list").stdout


def test_an_export_does_not_import_polars(shop_repo, tmp_path):
    script = (
        "import sys; from coresample.surfaces.cli.app import app\n"
        "for arguments in (['--help'], sys.argv[1:]): app(arguments, standalone_mode=False)\n"
        "sys.exit('polars' in sys.modules)"
    )

    done = subprocess.run([sys.executable, "-c", script, "export", shop_repo.path, "-o", tmp_path / "a.html"])

    assert (done.returncode, (tmp_path / "a.html").exists()) == (0, True)
