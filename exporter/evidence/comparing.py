"""Compares every field of a recorded snapshot with its replay."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

import msgspec

from exporter.dataset.memory import loaded
from exporter.dataset.redaction import hide_authors, without_descriptions
from exporter.dataset.withholding import withhold
from exporter.files.texts import read_texts
from exporter.importers.stage import add_imports
from exporter.lsp.placements import MAP_OPTION
from exporter.packed import PackedSnapshot
from exporter.workspace import Workspace
from query_core.commands.snapshot_verify import Divergence
from query_core.dataset import columns
from query_core.dataset.imported import ImportedFindings
from query_core.dataset.sections import Authors, Descriptions, Fingerprints, Inputs, Lineages, Sketches, Withheld
from query_core.dataset.text import FileText
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.source import NoText

_RECORD_FIELDS = ("digest", "commit", "dirty", "time", "index_version")
# An export drops these, or blanks the rows that it does not need.
_THINNED = (Sketches.name, Fingerprints.name, Lineages.name)
_TABLES = {
    **dict.fromkeys(("files", "file_metrics", "inputs", "lineages"), FILE),
    **dict.fromkeys(("symbols", "symbol_metrics", "sketches", "fingerprints", "descriptions"), SYMBOL),
}


@dataclass
class Compared:
    differences: list[Divergence] = field(default_factory=list)
    not_replayed: list[str] = field(default_factory=list)


def compare(recorded: Snapshot, replayed: PackedSnapshot, workspace: Workspace, *, exported: bool) -> Compared:
    found, held = Compared(), recorded.record.sections

    def differs(section: str, name: str, detail: str) -> None:
        found.differences.append(Divergence(snapshot_id=recorded.record.id, section=section, field=name, detail=detail))

    for name in _RECORD_FIELDS:
        if (then := getattr(recorded.record, name)) != (now := getattr(replayed.about, name)):
            differs("snapshot", name, f"recorded {then}, replayed {now}")
    fresh = loaded(replayed, [])
    if exported and _has_hidden_authors(recorded, fresh):
        hide_authors(replayed, fresh)
        found.not_replayed.append("author names and commit subjects, which the export hides")
    if exported and Withheld in recorded.sections:
        withhold(replayed, fresh, recorded.sections[Withheld])
        found.not_replayed.append("the source, signatures and doc strings of the files that the export withholds")
    if exported and Descriptions.name not in held:
        without_descriptions(replayed)
        found.not_replayed.append("signatures and doc strings, which the export leaves out")
    if ImportedFindings in recorded.sections:
        add_imports(replayed, recorded.sections[ImportedFindings])
        found.not_replayed.append("imported findings, which were checked by their hash only")
    if MAP_OPTION in recorded.sections[Inputs].options:
        found.not_replayed.append("language-server edges, which were checked by their hash only")
    for section in sorted(held.keys() | replayed.sections):
        is_thinned = exported and section in _THINNED
        if section not in held or section not in replayed.sections:
            if section in held or not is_thinned:
                differs(section, "", f"only the {'snapshot' if section in held else 'replay'} has it")
        elif held[section] != replayed.sections[section].hash:
            sides = recorded.source.section(held[section]), replayed.sections[section].encoded
            then, now = (dict(_fields(columns.decode(side, dict[str, Any]))) for side in sides)
            for name in then | now:
                if detail := _difference(fresh, section, then.get(name), now.get(name), blanks=is_thinned):
                    differs(section, name, detail)
    for file_id in _altered_source(recorded, workspace) if exported else ():
        differs("source", file_id, "its lines are not those of the file")
    return found


def _has_hidden_authors(recorded: Snapshot, fresh: Snapshot) -> bool:
    if Authors not in recorded.sections or Authors not in fresh.sections:
        return False
    hidden = PackedSnapshot(fresh.record, {})
    hide_authors(hidden, fresh)
    return hidden.sections[Authors.name].hash == recorded.record.sections[Authors.name]


def _fields(section: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in section.items():
        if isinstance(value, dict) and value:
            yield from _fields(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _difference(fresh: Snapshot, section: str, then: Any, now: Any, *, blanks: bool) -> str | None:
    if not (isinstance(then, list) and isinstance(now, list)):
        return None if then == now else f"recorded {_shown(then)}, replayed {_shown(now)}"
    pairs = enumerate(zip_longest(then, now, fillvalue="nothing"))
    rows = [(row, old, new) for row, (old, new) in pairs if old != new and (old or not blanks)]
    if not rows:
        return None
    row, old, new = rows[0]
    tables = (table for table in (_TABLES.get(section), FILE) if table and section in _TABLES)
    table = next((table for table in tables if len(now) == fresh.tree.size(table) > row), None)
    place = fresh.tree.id(Node(table, row)) if table else f"row {row + 1}"
    more = f", and {len(rows) - 1:,} more" if len(rows) > 1 else ""
    return f"{place}: recorded {_shown(old)}, replayed {_shown(new)}{more}"


def _shown(value: Any) -> str:
    return value.hex()[:16] if isinstance(value, bytes) else msgspec.json.encode(value).decode()[:80]


def _altered_source(recorded: Snapshot, workspace: Workspace) -> Iterator[str]:
    carried: dict[str, FileText] = {}
    hashes = {}
    for file, file_id in enumerate(recorded.tree.files.ids):
        try:
            carried[file_id], hashes[file_id] = recorded.text(file), recorded.content_hash(file)
        except NoText:
            continue
    for file_id, whole in read_texts(workspace, recorded.record.commit, hashes).items():
        held = carried[file_id]
        if (
            isinstance(whole, str)
            or whole.line_count != held.line_count
            or any(whole.clip(window.start_line, window.end_line) != [window] for window in held.windows)
        ):
            yield file_id
