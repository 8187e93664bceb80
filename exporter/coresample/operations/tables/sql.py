"""Runs a SQL query with polars. It first scans the query's words, so as to build only the columns that it names."""

import re
from typing import NamedTuple

import polars as pl

from coresample.operations.tables.frames import TableSource, series
from coresample.support.errors import bad_input
from query_core.model.snapshot import Snapshot
from query_core.tables.catalogue import TABLES, TableReader, describe_unknown_column, find_column, table_named
from query_core.tables.definition import Column

MAX_LENGTH, MAX_OPERATORS = 100_000, 500

_TOKEN = re.compile(r"""--[^\n]*|/\*.*?(?:\*/|\Z)|'(?:[^']|'')*+'?|"[^"]*"?|`[^`]*`?|\w+|\S""", re.DOTALL)
_CLAUSES = {"select", "from", "where", "group", "having", "order", "limit", "window", "qualify", "with"}
_BEFORE_ALL_COLUMNS = {"select", "distinct", "all", ",", "."}
_OPERATORS = {*"+-*/%|&^(", "and", "or", "not", "union", "join"}
_UNKNOWN_COLUMN = re.compile(r"""unable to find column "(.+?)"|no column named '(.+?)'""")
_UNKNOWN_TABLE = re.compile(r"relation '(.+?)' was not found")


class SqlAnswer(NamedTuple):
    frame: pl.DataFrame
    warnings: list[str]


class Query:
    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise bad_input(f"The query has {len(text):,} characters, and the limit is {MAX_LENGTH:,}.")
        self._text = text
        self._tokens = [token for token in _TOKEN.finditer(text) if not token[0].startswith(("--", "/*"))]
        self._words = [token[0].lower() for token in self._tokens]
        if next((word for word in self._words if word != "("), "") not in ("select", "with", "from", "values"):
            raise bad_input("The query must start with SELECT or WITH. `coresample sql --list` shows the tables.")
        # polars recurses over a chain of operators, and a very long one would end the process.
        if sum(word in _OPERATORS for word in self._words) > MAX_OPERATORS:
            raise bad_input(f"The query has more than {MAX_OPERATORS} operators. Write a long `or` as `in (...)`.")

    @property
    def texts(self) -> list[str]:
        """Return the quoted texts, among which are the paths of any files that the query reads."""
        return [token[0][1:-1].replace("''", "'") for token in self._tokens if token[0].startswith("'")]

    def run(self, source: TableSource) -> SqlAnswer:
        with source.reading() as (context, snapshot):
            frames = {name: self._frame(TableReader(context, snapshot, TABLES[name])) for name in self._tables()}
            known = {column for frame in frames.values() for column in frame.columns}
            try:
                return SqlAnswer(pl.SQLContext(frames).execute(self._rewritten(known)).collect(), context.warnings)
            except (pl.exceptions.PolarsError, pl.exceptions.PanicException, UnicodeError) as error:
                raise bad_input(_explained(str(error), snapshot, list(frames))) from None

    def _tables(self) -> list[str]:
        """List the tables that stand in a FROM clause. Elsewhere, a word such as `commits` is a column or an alias."""
        clauses, found = [""], []
        for before, word in zip(["", *self._words], self._words, strict=False):
            name = word.strip('"`')
            if name in TABLES and (before in ("from", "join") or (before in ("(", ",") and clauses[-1] == "from")):
                found.append(name)
            elif word == "(":
                clauses.append(clauses[-1] if before in ("from", "join", ",", "(") else "")
            elif word == ")":
                clauses = clauses[:-1] or [""]
            elif word in _CLAUSES:
                clauses[-1] = word
        return list(dict.fromkeys(found))

    def _needs_all_columns(self) -> bool:
        for before, word, after in zip(["", *self._words], self._words, [*self._words[1:], ""], strict=False):
            is_star = word == "*" and (before in _BEFORE_ALL_COLUMNS or after == "from")
            if is_star or word in ("natural", "columns") or word.startswith('"^'):
                return True
        return self._words[0] == "from"

    def _frame(self, reader: TableReader) -> pl.DataFrame:
        reader.open()
        named = map(reader.find, dict.fromkeys(["id", *(word.strip('"`') for word in self._words)]))
        wanted = [*(reader.columns() if self._needs_all_columns() else ()), *filter(None, named)]
        columns: dict[str, Column] = {column.name: column for column in wanted}
        for column in columns.values():
            reader.check(column)
        return pl.DataFrame([series(column, reader.values(column)) for column in columns.values()])

    def _rewritten(self, columns: set[str]) -> str:
        """Let a column's name have any letter case, and sort nulls last unless the query says otherwise.

        polars puts nulls first in a descending order, so the top ten would be ten rows that were not measured.
        """
        pieces, end = [], 0
        for token, word, after in zip(self._tokens, self._words, [*self._words[1:], ""], strict=True):
            pieces += [self._text[end : token.start()], word if word in columns else token[0]]
            pieces.append(" NULLS LAST" if word == "desc" and after != "nulls" else "")
            end = token.end()
        return "".join(pieces)


def _explained(message: str, snapshot: Snapshot, tables: list[str]) -> str:
    """Shorten an error of polars, which goes on to print its plan. For an unknown name, suggest the nearest."""
    if (column := _UNKNOWN_COLUMN.search(message)) and tables:
        name = column[1] or column[2]
        # A column that one of the tables has is missing only from an alias or a subquery.
        if not any(find_column(snapshot, table, name) for table in tables):
            return describe_unknown_column(snapshot, tables, name).replace("`table.list`", "`coresample sql --list`")
    if (table := _UNKNOWN_TABLE.search(message)) and table[1] not in TABLES:
        table_named(table[1])
    reason = " ".join(message.split("\n\n")[0].split()).partition("; valid columns")[0]
    return f"The query failed: {reason.removeprefix('sql parser error: ').rstrip('.')}."
