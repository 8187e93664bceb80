"""Analyses a branch, and gets the core's review of it."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from coresample.inputs.options import AnalysisOptions
from coresample.operations.export import store_run
from coresample.pipeline.run import build_dataset
from coresample.publish.dataset.assembly import AuthorsChoice, DatasetOptions
from coresample.publish.dataset.chunked import Dataset
from coresample.publish.dataset.source_text import SourceChoice
from coresample.support.progress import Progress
from query_core.commands.review_get import Review
from query_core.errors import QueryError
from query_core.settings.gate import FailOn, Gate

STATUSES = {"passed": 0, "failed": 1, "unable": 69}


@dataclass
class Checked:
    review: Review
    """The whole review, in which no list is cut short."""
    chunks: Dataset


def check(
    path: Path,
    options: AnalysisOptions,
    progress: Progress,
    *,
    fail_on: FailOn,
    require_complete: bool,
    source: SourceChoice,
    source_budget: str | None,
    authors: AuthorsChoice,
    with_report: bool,
) -> Checked:
    gate = Gate(fail_on=fail_on, require_complete=require_complete, rules_from=options.rules_from or "head")
    dataset_options = DatasetOptions(source, authors, source_budget, is_written=with_report, gate=gate)
    run, chunks = build_dataset(path, options, dataset_options, progress)
    store_run(run)
    envelope = chunks.core.query("review.get", {"max_items": 10**6, "max_bytes": 1 << 30})
    if not envelope["ok"]:
        raise QueryError(envelope["reason"], envelope["error"])
    return Checked(msgspec.convert(envelope["data"], Review), chunks)
