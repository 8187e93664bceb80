"""Answers the queries that a report's views open with. The answers are embedded, so the views work before the engine.

The queries are listed once, in opening_queries.json. The views build their arguments from the same file (see
web/src/queries.ts), and find an embedded answer by its command and arguments.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import msgspec

from query_core.engine import Engine
from query_core.errors import QueryError

Condition = Literal["always", "baseline", "notes", "notes with links", "notes without links"]


class OpeningQuery(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    command: str
    arguments: dict[str, Any]
    """The arguments that are the same in every report, until the reader changes a control."""
    context: list[Literal["snapshot", "baseline", "window", "exclude_roles"]]
    """The names of the arguments that are filled in from what the report is showing."""
    when: Condition = "always"
    """The kind of report that embeds the answer."""


class OpeningQueries(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="camel"):
    excluded_roles: list[str]
    """The roles of the files that the views leave out by default."""
    window: str
    """The history window that the views open on."""
    queries: dict[str, OpeningQuery]


_OPENING = msgspec.json.decode(Path(__file__).with_name("opening_queries.json").read_bytes(), type=OpeningQueries)


@dataclass(frozen=True)
class Opening:
    """The answers to a report's opening queries."""

    answers: list[dict[str, Any]]

    def data(self, command: str) -> Any:
        """Return the data of the first answer to a command, or None if the command was not run."""
        return next((answer["envelope"]["data"] for answer in self.answers if answer["command"] == command), None)


def answer_opening(engine: Engine) -> Opening:
    """Run the opening queries for the head snapshot. The baseline is the ref `base`, if there is one."""
    snapshots = _query(engine, "snapshot.list", _OPENING.queries["snapshots"].arguments)["data"]["snapshots"]
    baseline = next((snapshot["id"] for snapshot in snapshots if "base" in snapshot["refs"]), None)
    context = {
        "snapshot": next((snapshot for snapshot in snapshots if "head" in snapshot["refs"]), snapshots[0])["id"],
        "baseline": baseline,
        "window": _OPENING.window,
        "exclude_roles": _OPENING.excluded_roles,
    }
    conditions = _conditions_met(engine, has_baseline=baseline is not None)
    answers = [_answer(engine, query, context) for query in _OPENING.queries.values() if query.when in conditions]
    return Opening(answers)


def _conditions_met(engine: Engine, *, has_baseline: bool) -> set[Condition]:
    conditions: set[Condition] = {"always", "baseline"} if has_baseline else {"always"}
    if _query(engine, "api.describe", {})["data"]["capabilities"]["onlyDocuments"]:
        has_links = _query(engine, "docs.meta", {})["data"]["edgeCount"] > 0
        conditions |= {"notes", "notes with links" if has_links else "notes without links"}
    return conditions


def _answer(engine: Engine, query: OpeningQuery, context: dict[str, Any]) -> dict[str, Any]:
    arguments = query.arguments | {name: context[name] for name in query.context if context[name] is not None}
    return {"command": query.command, "arguments": arguments, "envelope": _query(engine, query.command, arguments)}


def _query(engine: Engine, command: str, arguments: dict[str, Any]) -> dict[str, Any]:
    """Run a command and return its envelope, or raise its error. That a snapshot lacks some data is an answer too."""
    envelope = engine.query(command, arguments)
    if not envelope["ok"] and envelope["reason"] != "not_computed":
        raise QueryError(envelope["reason"], envelope["error"])
    return envelope
