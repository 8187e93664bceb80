"""What an export leaves out of the sections that the store holds."""

from collections import Counter
from collections.abc import Iterator
from operator import mul

from msgspec.structs import replace

from exporter.packed import PackedSnapshot
from query_core.dataset.documents import DocumentTexts
from query_core.dataset.sections import Authors, CommitLog, Descriptions, Fingerprints, Inputs, Lineages, Sketches
from query_core.model.snapshot import Snapshot


def without_descriptions(snapshot: PackedSnapshot) -> None:
    for name in (Descriptions.name, DocumentTexts.name):
        snapshot.sections.pop(name, None)


def numbered_authors(bots: list[bool]) -> Authors:
    return Authors([f"{'Bot' if bot else 'Author'} {number}" for number, bot in enumerate(bots, 1)], bots)


def hide_authors(snapshot: PackedSnapshot, view: Snapshot) -> None:
    """Numbers the authors, and drops commit subjects."""
    if view.history:
        log = view.sections[CommitLog]
        snapshot.add(numbered_authors(view.history.authors.bots), replace(log, subjects=[""] * len(log.subjects)))


def drop_unneeded_matching(snapshots: list[PackedSnapshot], views: list[Snapshot]) -> None:
    """Hashes do not compress. Those that match nodes across snapshots are kept only where a match by id could fail."""
    if len(snapshots) == 1:
        for name in (Sketches.name, Lineages.name, Fingerprints.name):
            snapshots[0].sections.pop(name, None)
        return
    _thin_sketches(snapshots, views)
    _thin_fingerprints(snapshots, views)


def _thin_sketches(snapshots: list[PackedSnapshot], views: list[Snapshot]) -> None:
    """A symbol that every snapshot has gets an empty one."""
    seen = Counter(key for view in views for key in _symbol_keys(view))
    for snapshot, view in zip(snapshots, views, strict=True):
        sketches = zip(_symbol_keys(view), view.sections[Sketches].sketches, strict=True)
        kept = [sketch if seen[key] < len(views) else b"" for key, sketch in sketches]
        snapshot.add(Sketches(kept))


def _thin_fingerprints(snapshots: list[PackedSnapshot], views: list[Snapshot]) -> None:
    """The symbols of a file that is the same in every snapshot get zeros."""
    shared = set.intersection(*(set(_file_keys(view)) for view in views))
    for snapshot, view in zip(snapshots, views, strict=True):
        files = zip(_file_keys(view), view.tree.symbols.counts, strict=True)
        needed = [key not in shared for key, count in files for _ in range(count)]
        whole = view.sections[Fingerprints]
        snapshot.add(
            Fingerprints(*(list(map(mul, hashes, needed)) for hashes in (whole.signatures, whole.bodies, whole.docs)))
        )


def _file_keys(view: Snapshot) -> Iterator[tuple[str, bytes, bytes]]:
    return zip(view.tree.files.ids, _lineages(view), view.sections[Inputs].content_hashes, strict=True)


def _lineages(view: Snapshot) -> list[bytes]:
    return view.sections[Lineages].keys if Lineages in view.sections else [b""] * len(view.tree.files.ids)


def _symbol_keys(view: Snapshot) -> Iterator[tuple[str, bytes, str]]:
    ids, names = view.tree.files.ids, iter(view.tree.symbols.names)
    for file_id, lineage, count in zip(ids, _lineages(view), view.tree.symbols.counts, strict=True):
        for _ in range(count):
            yield file_id, lineage, next(names)
