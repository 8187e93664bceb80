"""Analyses a branch, and gets the core's review of it."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from exporter.dataset.assembly import AuthorsChoice, assemble
from exporter.dataset.chunked import Dataset
from exporter.dataset.source_text import SourceChoice
from exporter.export import store_index
from exporter.indexing import indexing
from exporter.options import AnalysisOptions
from exporter.progress import Progress
from query_core.commands.review_get import Review
from query_core.errors import QueryError
from query_core.review.verdict import FailOn

STATUSES = {"passed": 0, "failed": 1, "unable": 69}


@dataclass
class Checked:
    review: Review
    """With no list cut."""
    chunks: Dataset


def check(
    path: Path,
    options: AnalysisOptions,
    progress: Progress,
    *,
    fail_on: FailOn,
    require_complete: bool,
    source: SourceChoice,
    authors: AuthorsChoice,
) -> Checked:
    with indexing(path, options, progress) as index:
        chunks = assemble(index, source, authors)
    store_index(index)
    asked = {"fail_on": fail_on, "require_complete": require_complete, "max_items": 10**6, "max_bytes": 1 << 30}
    baseline = {"baseline": "base"} if options.base is not None else {}
    envelope = chunks.core.query("review.get", asked | baseline)
    if not envelope["ok"]:
        raise QueryError(envelope["reason"], envelope["error"])
    return Checked(msgspec.convert(envelope["data"], Review), chunks)
