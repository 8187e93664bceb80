"""Builds maps in the test's own process, and reads them as plain JSON."""

import json

from coresample.enrich.language_servers.building import BuildOptions
from coresample.enrich.language_servers.project import MappedProject
from coresample.support.progress import Progress


def build(repo, *, refresh=False, languages=(), **options):
    [summary] = MappedProject(repo.path, list(languages), Progress()).build(BuildOptions(**options), refresh=refresh)
    return summary


def written(repo, language):
    return json.loads((repo.path / ".codemap" / f"{language}.json").read_text(encoding="utf-8"))


def edges(codemap):
    return {(edge["caller"][5:], edge["callee"][5:]) for edge in codemap["call_edges"]}


def resolved_by_server(answers, caller):
    rows = answers("calls.callees", id=caller)["rows"]
    return {row["node"]["id"] for row in rows if row["via"] == "lsp"}
