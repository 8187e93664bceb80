"""Compares every field of a recorded snapshot with its replay."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

import msgspec

from coresample.enrich.language_servers.map_resolver import MAP_OPTION
from coresample.enrich.tool_findings.stage import update_tool_completeness
from coresample.extract.texts import read_texts
from coresample.inputs.workspace import Workspace
from coresample.publish.dataset.file_texts import masked_file
from coresample.publish.dataset.masks import Masks
from coresample.publish.dataset.redaction import Disclosure, Redactor
from coresample.store.memory import loaded
from coresample.store.packed import PackedSnapshot
from query_core.commands.snapshot_verify import Divergence
from query_core.dataset import columns
from query_core.dataset.policy import Section
from query_core.dataset.record import SnapshotRecord
from query_core.dataset.section_types import SECTION_TYPES
from query_core.dataset.sections import (
    Authors,
    Descriptions,
    Inputs,
    Withheld,
)
from query_core.dataset.source import NoText
from query_core.dataset.text import FileText
from query_core.model.nodes import Node
from query_core.model.snapshot import Snapshot

_RECORD_FIELDS = ("digest", "commit", "dirty", "time", "index_version")

_Difference = tuple[str, str, str]
"""A section, a field of it, and how that field differs."""


@dataclass
class Compared:
    differences: list[Divergence] = field(default_factory=list)
    not_replayed: list[str] = field(default_factory=list)


def compare(recorded: Snapshot, replayed: PackedSnapshot, workspace: Workspace, *, exported: bool) -> Compared:
    fresh, notes = loaded(replayed, []), _copy_unreplayable(recorded, replayed)
    if exported:
        withheld, disclosure = recorded.sections.get(Withheld) or Withheld([], []), _disclosure_of(recorded, fresh)
        replayed = Redactor(fresh, withheld, disclosure).snapshot(replayed)
        notes[:0] = _left_out_by(withheld, disclosure)
    if MAP_OPTION in recorded.sections[Inputs].options:
        notes.append("language-server edges, which were checked by their hash only")
    differences = [
        *_record_differences(recorded.record, replayed.about),
        *_section_differences(recorded, replayed, fresh, exported=exported),
    ]
    if exported:
        altered = _altered_source(recorded, workspace)
        differences += [("source", file_id, "its lines are not those of the file") for file_id in altered]
    found = [
        Divergence(snapshot_id=recorded.record.id, section=s, field=f, detail=detail) for s, f, detail in differences
    ]
    return Compared(found, notes)


def _copy_unreplayable(recorded: Snapshot, replayed: PackedSnapshot) -> list[str]:
    """Give the replay the recorded sections that it cannot produce, and return the notes that say so."""
    notes = []
    for name, section_type in SECTION_TYPES.items():
        if section_type.not_replayed is not None:
            replayed.sections.pop(name, None)
            if section := recorded.sections.get(section_type):
                replayed.add(section)
                notes.append(section_type.not_replayed)
    update_tool_completeness(replayed)
    return list(filter(None, notes))


def _disclosure_of(recorded: Snapshot, fresh: Snapshot) -> Disclosure:
    """Work out from an exported snapshot with which flags it was exported."""
    authors, real = recorded.sections.get(Authors), fresh.sections.get(Authors)
    return Disclosure(Descriptions not in recorded.sections, bool(real and authors == real.numbered()), Masks())


def _left_out_by(withheld: Withheld, disclosure: Disclosure) -> list[str]:
    parts = {
        "author names and commit subjects, which the export hides": disclosure.hide_authors,
        "the source, signatures and doc strings of the files that the export withholds": withheld.files,
        "signatures and doc strings, which the export leaves out": disclosure.without_source,
    }
    return [part for part, applies in parts.items() if applies]


def _record_differences(recorded: SnapshotRecord, replayed: SnapshotRecord) -> Iterator[_Difference]:
    for name in _RECORD_FIELDS:
        if (then := getattr(recorded, name)) != (now := getattr(replayed, name)):
            yield "snapshot", name, f"recorded {then}, replayed {now}"


def _section_differences(
    recorded: Snapshot, replayed: PackedSnapshot, fresh: Snapshot, *, exported: bool
) -> Iterator[_Difference]:
    held = recorded.record.sections
    for name in sorted(held.keys() | replayed.sections):
        policy = SECTION_TYPES.get(name, Section)
        is_thinned = exported and policy.only_for_comparing
        if name not in replayed.sections:
            yield name, "", "only the snapshot has it"
        elif name not in held and not is_thinned:
            yield name, "", "only the replay has it"
        elif name in held and held[name] != replayed.sections[name].hash:
            sides = recorded.source.section(held[name]), replayed.sections[name].encoded
            then, now = (dict(_fields(columns.decode(side, dict[str, Any]))) for side in sides)
            for column in then | now:
                if detail := _difference(fresh, policy.rows, then.get(column), now.get(column), blanks=is_thinned):
                    yield name, column, detail


def _fields(section: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in section.items():
        if isinstance(value, dict) and value:
            yield from _fields(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _difference(fresh: Snapshot, tables: Sequence[str], then: Any, now: Any, *, blanks: bool) -> str | None:
    """Describe how a column differs. With `blanks`, a recorded value may be empty, as thinning leaves it."""
    if not (isinstance(then, list) and isinstance(now, list)):
        return None if then == now else f"recorded {_shown(then)}, replayed {_shown(now)}"
    pairs = enumerate(zip_longest(then, now, fillvalue="nothing"))
    rows = [(row, old, new) for row, (old, new) in pairs if old != new and (old or not blanks)]
    if not rows:
        return None
    row, old, new = rows[0]
    table = next((table for table in tables if len(now) == fresh.tree.size(table) > row), None)
    where = fresh.tree.id(Node(table, row)) if table else f"row {row + 1}"
    more = f", and {len(rows) - 1:,} more" if len(rows) > 1 else ""
    return f"{where}: recorded {_shown(old)}, replayed {_shown(new)}{more}"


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
        if isinstance(whole, str) or not _is_part_of(carried[file_id], masked_file(whole)):
            yield file_id


def _is_part_of(held: FileText, whole: FileText) -> bool:
    same_windows = all(whole.clip(window.start_line, window.end_line) == [window] for window in held.windows)
    return whole.line_count == held.line_count and same_windows
