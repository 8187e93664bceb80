"""Drops the hashes that an export does not need for matching nodes across its snapshots."""

from collections import Counter
from collections.abc import Iterator

from coresample.store.packed import PackedSnapshot
from query_core.dataset import columns
from query_core.dataset.policy import Changed
from query_core.dataset.section_types import SECTION_TYPES
from query_core.dataset.sections import Inputs, Lineages, LineHashes
from query_core.model.snapshot import Snapshot


def thin(snapshots: list[PackedSnapshot], views: list[Snapshot]) -> None:
    """`views` are the same snapshots, loaded."""
    changes = _changes(views) if len(views) > 1 else [None]
    for snapshot, changed in zip(snapshots, changes, strict=True):
        for section_type in (SECTION_TYPES[name] for name in list(snapshot.sections)):
            if section_type.only_for_comparing and changed is None:
                del snapshot.sections[section_type.name]
            elif section_type.only_for_comparing and changed:
                # A view may not be redacted, so the section is taken from the snapshot.
                section = columns.decode(snapshot.sections[section_type.name].encoded, section_type)
                if (thinned := section.thinned(changed)) is not section:
                    snapshot.add(thinned)


def _changes(views: list[Snapshot]) -> Iterator[Changed]:
    shared_files = set.intersection(*(set(_file_keys(view)) for view in views))
    symbol_counts = Counter(key for view in views for key in _symbol_keys(view))
    broken = {view.tree.files.ids[file] for view in views for file in _files_with_errors(view)}
    for view in views:
        files = [key not in shared_files for key in _file_keys(view)]
        in_changed_file = list(map(files.__getitem__, view.tree.symbol_files))
        symbols = [
            symbol_counts[key] < len(views) or (is_changed and key[0] in broken)
            for key, is_changed in zip(_symbol_keys(view), in_changed_file, strict=True)
        ]
        yield Changed(files, in_changed_file, symbols)


def _files_with_errors(view: Snapshot) -> list[int]:
    return table.files if (table := view.sections.get(LineHashes)) else []


def _file_keys(view: Snapshot) -> Iterator[tuple[str, bytes, bytes]]:
    return zip(view.tree.files.ids, _lineages(view), view.sections[Inputs].content_hashes, strict=True)


def _lineages(view: Snapshot) -> list[bytes]:
    return view.sections[Lineages].keys if Lineages in view.sections else [b""] * len(view.tree.files.ids)


def _symbol_keys(view: Snapshot) -> Iterator[tuple[str, bytes, str]]:
    ids, names = view.tree.files.ids, iter(view.tree.symbols.names)
    for file_id, lineage, count in zip(ids, _lineages(view), view.tree.symbols.counts, strict=True):
        for _ in range(count):
            yield file_id, lineage, next(names)
