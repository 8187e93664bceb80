"""Presents a snapshot's completeness in an answer of limited size."""

from msgspec.structs import replace

from query_core.contract.bounds import Bounds
from query_core.dataset.sections import Completeness
from query_core.model.snapshot import Snapshot


def bounded_completeness(snapshot: Snapshot, bounds: Bounds) -> Completeness:
    """Return the completeness with its list of skipped files cut to size. Reasons and their counts are never cut."""
    whole = snapshot.sections[Completeness]
    files = bounds.first("completeness.skippedFiles", whole.skipped_files, len(whole.skipped_files))
    return replace(whole, skipped_files=files)
