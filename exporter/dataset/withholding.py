"""The files whose source an export never carries."""

import re
from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256
from itertools import compress

from msgspec.structs import replace
from pathspec import GitIgnoreSpec

from exporter.dataset.imported_text import files_with_secrets, withhold_messages
from exporter.importers.secrets import Secrets
from exporter.markdown.stage import title_of_file
from exporter.packed import PackedSnapshot
from query_core.dataset.documents import Documents, DocumentTexts
from query_core.dataset.sections import Descriptions, Lineages, Symbols, Withheld
from query_core.documents.hidden import hidden
from query_core.ids import real_path
from query_core.model.nodes import FILE, Node
from query_core.model.snapshot import Snapshot

BY_CONFIG, FOR_AUTHORS = "withheld-by-config", "withheld-with-authors"
FOR_SECRETS = "withheld-for-secrets"

_MAILMAP = ".mailmap"
_NO_CONTENT = (b"", sha256(b"").digest())
# A callback is named for the string that it is passed with: `connect("postgres://…")`.
_QUOTED = re.compile(r'\(".*"\)')

_Place = tuple[int, int]
"""A snapshot's place in the export, and a file's row in it."""


def choose_withheld(
    snapshots: Sequence[PackedSnapshot],
    views: Sequence[Snapshot],
    globs: Sequence[GitIgnoreSpec],
    secrets: Secrets,
    *,
    mailmap: bool,
) -> list[Withheld]:
    """For each snapshot. With `mailmap`, also the file that lists the authors' names and addresses."""
    reasons: list[dict[int, str]] = [{} for _ in views]
    for chosen, view in zip(reasons, views, strict=True):
        if mailmap and _MAILMAP in view.tree.files.ids:
            chosen[view.tree.files.ids.index(_MAILMAP)] = FOR_AUTHORS
    flagged = [(number, file) for number, view in enumerate(views) for file in files_with_secrets(view, secrets)]
    for number, file in _covered(snapshots, views, GitIgnoreSpec([]), flagged) if flagged else ():
        reasons[number][file] = FOR_SECRETS
    for patterns in globs:
        for number, file in _covered(snapshots, views, patterns) if patterns.patterns else ():
            reasons[number][file] = BY_CONFIG
    return [Withheld(sorted(chosen), [chosen[file] for file in sorted(chosen)]) for chosen in reasons]


def withhold(snapshot: PackedSnapshot, view: Snapshot, withheld: Withheld) -> None:
    """Takes out what the sections quote from these files."""
    files = set(withheld.files)
    symbols = {symbol for file in files for symbol in view.tree.symbol_range(Node(FILE, file))}
    whole, table = view.sections[Descriptions], view.tree.symbols
    descriptions = Descriptions(
        _blanked(whole.file_purposes, files), _blanked(whole.signatures, symbols), _blanked(whole.purposes, symbols)
    )
    snapshot.add(withheld, descriptions, replace(table, names=_without_strings(table, symbols)))
    by_config = {file for file, reason in zip(withheld.files, withheld.reasons, strict=True) if reason == BY_CONFIG}
    withhold_messages(snapshot, view, by_config)
    if Documents in view.sections:
        snapshot.add(*_without_their_words(view, files))


def _without_their_words(view: Snapshot, files: set[int]) -> tuple[Documents, DocumentTexts]:
    """Such a document keeps its path, its dates, its links to files, and whether it is archived."""
    table, texts, ids = view.sections[Documents], view.sections[DocumentTexts], view.tree.files.ids
    held = {document for document, file in enumerate(table.files) if file in files}
    faults = zip(table.fault_sources, table.fault_targets, strict=True)
    kept = [document not in held for document in texts.term_documents]
    terms = {
        name: list(compress(getattr(texts, name), kept))
        for name in ("term_documents", "terms", "term_kinds", "term_counts")
    }
    return replace(
        table,
        titles=[
            title_of_file(real_path(ids[table.files[row]])) if row in held else title
            for row, title in enumerate(table.titles)
        ],
        types=["note" if row in held else written for row, written in enumerate(table.types)],
        statuses=[
            "active" if row in held and status != "archived" else status for row, status in enumerate(table.statuses)
        ],
        relevances=_blanked(table.relevances, held),
        tags=[[] if row in held else tags for row, tags in enumerate(table.tags)],
        fault_targets=[hidden(target) if source in held else target for source, target in faults],
    ), replace(texts, summaries=_blanked(texts.summaries, held), **terms)


def _covered(
    snapshots: Sequence[PackedSnapshot],
    views: Sequence[Snapshot],
    patterns: GitIgnoreSpec,
    flagged: Sequence[_Place] = (),
) -> set[_Place]:
    """Those that match or once did, and all that are the same file or content. A `!` outweighs a file's past."""
    pending = list(flagged)
    holders: dict[bytes | str, list[_Place]] = defaultdict(list)
    for number, (snapshot, view) in enumerate(zip(snapshots, views, strict=True)):
        for file, file_id in enumerate(view.tree.files.ids):
            verdict = patterns.check_file(real_path(file_id)).include
            if verdict or (verdict is None and any(map(patterns.match_file, snapshot.former_paths.get(file_id, ())))):
                pending.append((number, file))
            for key in _content(view, file) if verdict is False else _identities(view, file):
                holders[key].append((number, file))
    covered = set(pending)
    while pending:
        number, file = pending.pop()
        reached = {place for key in _identities(views[number], file) for place in holders.pop(key, ())} - covered
        covered |= reached
        pending += reached
    return covered


def _identities(view: Snapshot, file: int) -> list[bytes | str]:
    lineage = view.sections[Lineages].keys[file] if Lineages in view.sections else b""
    return [lineage or view.tree.files.ids[file], *_content(view, file)]


def _content(view: Snapshot, file: int) -> list[bytes | str]:
    return [] if view.content_hash(file) in _NO_CONTENT else [view.content_hash(file)]


def _without_strings(table: Symbols, rows: set[int]) -> list[str]:
    """The names, in which a member still starts with its parent."""
    names = list(table.names)
    for row in sorted(rows):
        parent = row - table.parent_steps[row]
        inherits = parent < row and names[row].startswith(table.names[parent] + ".")
        prefix, own = (names[parent], names[row].removeprefix(table.names[parent])) if inherits else ("", names[row])
        names[row] = prefix + _QUOTED.sub(_hashed, own)
    return names


def _blanked(texts: list[str], rows: set[int]) -> list[str]:
    return ["" if row in rows else text for row, text in enumerate(texts)]


def _hashed(quoted: re.Match[str]) -> str:
    """A hash keeps names apart, and the same from snapshot to snapshot."""
    return f"({hidden(quoted[0])})"
