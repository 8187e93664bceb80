"""The answers that a report opens with. They are embedded, so that its views work while the engine starts."""

from dataclasses import dataclass
from typing import Any

from query_core.engine import Engine
from query_core.errors import QueryError
from query_core.model.selection import SET_ASIDE

SET_ASIDE_ROLES = sorted(SET_ASIDE)
PAGE_SIZE = 25
MOST_HOTSPOTS = 500
MOST_SNAPSHOTS = 500
CHANGES_LISTED = FUNCTIONS_LISTED = 3
REVIEW_BOUNDS = {"max_items": 30, "max_bytes": 1 << 30}


@dataclass(frozen=True)
class Opening:
    window: str
    answers: list[dict[str, Any]]

    def data(self, command: str) -> Any:
        """None for a command that was not asked."""
        return next((answer["envelope"]["data"] for answer in self.answers if answer["command"] == command), None)


def opening_queries(window: str, snapshot: int, baseline: int | None) -> list[tuple[str, dict[str, Any]]]:
    """What each view asks first (web/src/queries.ts). A browser test fails if the two drift apart."""
    moments = {"snapshot": snapshot} | ({"baseline": baseline} if baseline else {})
    scored = {**moments, "window": window, "exclude_roles": SET_ASIDE_ROLES}
    hotspots = {**scored, "grain": "file", "scope": "", "offset": 0}
    tree = {**moments, "root": "", "depth": 8, "metrics": ["loc", "cognitive_max"], "code_only": True}
    filters = {"scope": "", "rule": [], "severity": [], "tool": [], "status": []}
    findings = {**moments, **filters, "sort": "severity", "order": "desc", "facets": True}
    compared: list[tuple[str, dict[str, Any]]] = [
        ("review.get", moments | REVIEW_BOUNDS),
        ("snapshot.diff", moments | REVIEW_BOUNDS),
        ("changes.get", {**scored, "limit": CHANGES_LISTED}),
    ]
    return [
        ("api.describe", {}),
        ("snapshot.list", {"limit": MOST_SNAPSHOTS}),
        ("overview.get", scored),
        *(compared if baseline else []),
        ("hierarchy.get", {**tree, "exclude_roles": SET_ASIDE_ROLES}),
        ("hotspots.list", {**hotspots, "limit": MOST_HOTSPOTS}),
        ("hotspots.list", {**hotspots, "limit": PAGE_SIZE}),
        ("hotspots.list", {**hotspots, "grain": "function", "limit": FUNCTIONS_LISTED}),
        ("findings.list", {**findings, "offset": 0, "limit": PAGE_SIZE}),
    ]


def documents_queries(snapshot: int, *, has_links: bool) -> list[tuple[str, dict[str, Any]]]:
    """What the Docs view asks first (web/src/views/docs/), for a report that opens on it."""
    moment = {"snapshot": snapshot}
    graph = {**moment, "include_isolates": not has_links}
    return [("docs.meta", moment), ("docs.maintenance", moment), ("docs.clusters", graph)]


def answer_opening(engine: Engine) -> Opening:
    """Opens compared with the ref `base`, if there is one, and on a window that has something to show."""
    overview = _succeeded(engine.query("overview.get", {"exclude_roles": SET_ASIDE_ROLES}))["data"]
    snapshots = _succeeded(engine.query("snapshot.list", {"limit": MOST_SNAPSHOTS}))["data"]["snapshots"]
    baseline = next((snapshot["id"] for snapshot in snapshots if "base" in snapshot["refs"]), None)
    window = overview["suggestedWindow"]
    queries = opening_queries(window, overview["snapshotId"], baseline)
    if _succeeded(engine.query("api.describe", {}))["data"]["capabilities"]["onlyDocuments"]:
        links = _succeeded(engine.query("docs.meta", {}))["data"]["edgeCount"]
        queries += documents_queries(overview["snapshotId"], has_links=links > 0)
    answers = [
        {"command": command, "arguments": arguments, "envelope": _succeeded(engine.query(command, arguments))}
        for command, arguments in queries
    ]
    return Opening(window, answers)


def _succeeded(envelope: dict[str, Any]) -> dict[str, Any]:
    if not envelope["ok"]:
        raise QueryError(envelope["reason"], envelope["error"])
    return envelope
