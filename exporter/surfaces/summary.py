"""The few lines that an export ends with."""

from typing import Any

from exporter.dataset.disclosure import carried_source, withheld_files
from exporter.export import Exported
from query_core.engine import Engine
from query_core.model.history import in_words
from query_core.prose import counted

_TOP_HOTSPOTS = 3
_NAMED_FILES = 3
_SET_ASIDE = ["test", "fixture"]


def summary(exported: Exported) -> list[str]:
    source, engine = exported.chunks.source, exported.chunks.core
    asked = {"exclude_roles": _SET_ASIDE, "look_limit": _TOP_HOTSPOTS, "reading_limit": 0}
    if "base" in source.manifest.refs:
        asked["baseline"] = "base"
    overview = engine.query("overview.get", asked)["data"]
    if overview["suggestedWindow"] != overview["window"]:
        overview = engine.query("overview.get", {**asked, "window": overview["suggestedWindow"]})["data"]
    wrote, embedded = written(exported)
    if engine.query("api.describe", {})["data"]["capabilities"]["onlyDocuments"]:
        return [
            wrote,
            *_documents(engine),
            *_findings(overview, engine),
            *_incomplete(overview["completeness"]),
            *_beside_the_notes(overview["completeness"]),
            embedded,
        ]
    return [
        wrote,
        *_hotspots(overview),
        *_findings(overview, engine),
        *_left_out(overview["completeness"]),
        *_imports(overview["completeness"]["imports"]),
        embedded,
    ]


def written(exported: Exported) -> tuple[str, str]:
    """Where it went, and how much source it gives away."""
    size = f"{exported.size / 1e6:.1f} MB" if exported.size >= 1e5 else f"{exported.size / 1e3:.0f} kB"
    dataset = exported.chunks.source
    lines, files = carried_source(dataset) if exported.engine else (0, 0)
    embedded = f"Source embedded: {counted(lines, 'line')}"
    if lines:
        embedded += f" of {counted(files, 'file')}"
    if withheld := withheld_files(dataset):
        embedded += f" ({counted(len(withheld), 'file')} withheld)"
    return f"Wrote {exported.path} ({size})", embedded


def _documents(engine: Engine) -> list[str]:
    meta, totals = engine.query("docs.meta", {})["data"], engine.query("docs.maintenance", {})["data"]["totals"]
    care = [counted(totals["brokenLinks"], "broken link"), counted(totals["orphans"], "orphan")]
    if totals["notChecked"]:
        care.insert(1, f"{totals['notChecked']:,} not checked")
    if root := meta["defaultRoot"]:
        care.append(f"{totals['unreachable']:,} out of reach from {root['path']}")
    return [
        f"{counted(meta['nodeCount'], 'document')}, with {counted(meta['edgeCount'], 'link')} between them",
        f"Needs care: {', '.join(care)}",
    ]


def _hotspots(overview: dict[str, Any]) -> list[str]:
    rows = overview["lookFirst"]
    if not rows:
        return ["Hotspots: none. They need code that has branches, and commits that changed it."]
    width = max(len(row["node"]["path"]) for row in rows)
    return [
        f"Top hotspots {in_words(overview['window']).replace('its', 'all')}:",
        *(
            f"  {row['node']['path']:<{width}}  score {row['score']:,}: "
            f"{counted(row['churn'], 'line')} changed, complexity {row['complexity']}"
            for row in rows
        ),
    ]


def _findings(overview: dict[str, Any], engine: Engine) -> list[str]:
    if not overview["signals"][1]["measured"]:
        return ["Findings: no rule could be run."]
    asked = {"limit": 0, "facets": True, **({"baseline": "base"} if overview.get("comparable") else {})}
    listed = engine.query("findings.list", asked)["data"]
    counts = listed["facets"].get("status") or listed["facets"]["severity"]
    parts = (
        counted(count, name) if name in ("error", "warning") else f"{count:,} {name}" for name, count in counts.items()
    )
    return [f"Findings: {', '.join(parts) or 'none'}"]


def _incomplete(completeness: dict[str, Any]) -> list[str]:
    lines = []
    for reason in completeness["source"]["reasons"]:
        named = [file["id"] for file in completeness["skippedFiles"] if file["code"] == reason["code"]]
        more = ", …" if len(named) > _NAMED_FILES else ""
        lines.append(f"Incomplete: {reason['message']} {', '.join(named[:_NAMED_FILES])}{more}".rstrip())
    return lines


def _beside_the_notes(completeness: dict[str, Any]) -> list[str]:
    unread = (note for note in completeness["source"]["notes"] if note["code"] == "no_extractor")
    return [f"Not analysed: {counted(note['count'], 'other text file')}." for note in unread]


def _left_out(completeness: dict[str, Any]) -> list[str]:
    lines = _incomplete(completeness)
    notes = [note for note in completeness["source"]["notes"] if note["code"] not in ("broken_manifest", "call_bound")]
    if skipped := [f"{note['count']:,} {note['code'].replace('_', ' ')}" for note in notes]:
        lines.append(f"Files not parsed as code: {', '.join(skipped)}")
    return lines + [reason["message"] for reason in completeness["history"]["reasons"]]


def _imports(counts: dict[str, int]) -> list[str]:
    total = sum(counts.values())
    if not total:
        return []
    # Rounded down, so that 100% means all.
    resolved = 1000 * (total - counts["unresolved"]) // total / 10
    return [
        f"Imports resolved: {resolved:g}% ({counts['in_tree']:,} to files here, {counts['outside']:,} to outside "
        f"packages, {counts['unresolved']:,} unresolved)"
    ]
