"""Builds the summary that is printed after an export."""

from typing import Any

from coresample.operations.export import Exported
from coresample.publish.dataset.contents import CarriedSource, carried_source, withheld_files
from coresample.publish.dataset.diff_text import carried_diff
from query_core.dataset.coverage import Coverage
from query_core.dataset.sections import UNTRACKED
from query_core.engine import Engine
from query_core.support.formatting import counted, file_size, percent
from query_core.support.roles import NON_PRODUCTION_ROLES

_TOP_PRIORITIES = 3
_NAMED_FILES = 3
_EXCLUDED_ROLES = list(NON_PRODUCTION_ROLES)


def summary(exported: Exported) -> list[str]:
    source, engine = exported.chunks.source, exported.chunks.core
    asked = {"exclude_roles": _EXCLUDED_ROLES, "look_limit": 0, "reading_limit": 0}
    if "base" in source.manifest.refs:
        asked["baseline"] = "base"
    overview = engine.query("overview.get", asked)["data"]
    wrote, *disclosed = written(exported)
    if engine.query("api.describe", {})["data"]["capabilities"]["onlyDocuments"]:
        return [
            wrote,
            *_documents(engine),
            *_findings(overview, engine),
            *_incomplete(overview["completeness"]),
            *_other_text_files(overview["completeness"]),
            *disclosed,
        ]
    return [
        wrote,
        *_priorities(engine),
        *(_coverage(engine) if Coverage.name in source.manifest.snapshots[-1].sections else ()),
        *_findings(overview, engine),
        *filter(None, [overview["unparsed"]["message"]]),
        *_left_out(overview["completeness"]),
        *_imports(overview["completeness"]["imports"]),
        *disclosed,
    ]


def written(exported: Exported) -> list[str]:
    """Return lines that say where the export was written, what it withholds and how much source it embeds."""
    size = f"{exported.size / 1e6:.1f} MB" if exported.size >= 1e5 else f"{exported.size / 1e3:.0f} kB"
    dataset, messages = exported.chunks.source, [f"Wrote {exported.path} ({size})"]
    reasons = list(withheld_files(dataset).values())
    if untracked := reasons.count(UNTRACKED):
        them = "it" if untracked == 1 else "them"
        messages.append(
            f"Untracked: {counted(untracked, 'file')} measured, with no text exported. `git add` brings {them} in."
        )
    if masks := dataset.manifest.masked_credentials:
        messages.append(f"Credentials masked: {masks:,}")
    if exported.engine and (changed := carried_diff(dataset)):
        total = sum((file.added or 0) + (file.deleted or 0) for file in changed)
        messages.append(f"Diff embedded: {counted(total, 'changed line')} of {counted(len(changed), 'file')}")
    lines, files, held_code, all_code = carried_source(dataset) if exported.engine else CarriedSource()
    embedded = f"Source embedded: {counted(lines, 'line')}"
    if lines:
        embedded += f" of {counted(files, 'file')}"
    if lines and all_code:
        # Round down, so that 100% means that no line is missing.
        share = 100 * held_code // all_code
        embedded += f", {'under 1' if held_code and not share else share}% of the code"
    if withheld := len(reasons) - untracked:
        embedded += f" ({counted(withheld, 'file')} withheld)"
    if exported.engine and dataset.manifest.source_budget_spent and (budget := dataset.manifest.source_budget):
        embedded += f". The budget of {file_size(budget)} is spent; a larger `--source-budget` holds more."
    elif lines and held_code < all_code and not (dataset.manifest.whole_text or dataset.manifest.snapshots[-1].commit):
        embedded += ". Nothing here is committed, so it holds only the lines that views link to; see `--source full`."
    return [*messages, embedded]


def _documents(engine: Engine) -> list[str]:
    meta, care = engine.query("docs.meta", {})["data"], engine.query("docs.maintenance", {})["data"]
    totals, unread = care["totals"], [counted(each["count"], f"{each['extension']} file") for each in care["unread"]]
    problems = [counted(totals["brokenLinks"], "broken link"), counted(totals["orphans"], "orphan")]
    if totals["notChecked"]:
        problems.insert(1, f"{totals['notChecked']:,} not checked")
    if root := meta["defaultRoot"]:
        problems.append(f"{totals['unreachable']:,} unreachable from {root['path']}")
    return [
        f"{counted(meta['nodeCount'], 'document')}, with {counted(meta['edgeCount'], 'link')} between them",
        f"Problems: {', '.join(problems)}",
        *([f"Links were not checked in {', '.join(unread)}"] if unread else []),
        *(
            f"Not checked for orphans: {counted(each['count'], 'document')}. {each['reason']}"
            for each in care["notJudged"]
        ),
    ]


def _coverage(engine: Engine) -> list[str]:
    data = engine.query("coverage.get", {"max_items": 0})["data"]
    if not data["total"]:
        return []
    return [f"Coverage: {data['covered']:,} of {counted(data['total'], 'line')} ({percent(data['share'])})"]


def _priorities(engine: Engine) -> list[str]:
    data = engine.query("priorities.list", {"limit": _TOP_PRIORITIES})["data"]
    if not data["rows"]:
        return [f"Fix first: nothing is ranked. {data['whyEmpty']}"]
    lines = ["Fix first:" if data["measured"] else "The most complex functions, as there is no history of changes:"]
    if "caveat" in data:
        lines.append(f"  {data['caveat']}")
    for row in data["rows"]:
        node = row["node"]
        lines += [f"  {node['name']}  {node['path']}:{node['span']['startLine']}", f"    {' '.join(row['reasons'])}"]
    return lines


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


def _other_text_files(completeness: dict[str, Any]) -> list[str]:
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
    # Round down, so that 100% means that every import was resolved.
    resolved = 1000 * (total - counts["unresolved"]) // total / 10
    return [
        f"Imports resolved: {resolved:g}% ({counts['in_tree']:,} to files here, {counts['outside']:,} to outside "
        f"packages, {counts['unresolved']:,} unresolved)"
    ]
