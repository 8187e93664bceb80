import re
from typing import Literal

from msgspec import UNSET, UnsetType

from query_core.contract.arguments import Arguments
from query_core.contract.optional import unless_none
from query_core.contract.results import Provenance, Result, RuleSummary, Snapshot
from query_core.contract.version import API_VERSION
from query_core.dataset.documents import Documents
from query_core.dataset.imported import ImportedFindings
from query_core.dataset.manifest import Project
from query_core.dataset.sections import Changes, Completeness
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.languages import LanguageSupport, support_matrix
from query_core.metrics.columns import metric_in, metric_names
from query_core.metrics.metric import Absent, Direction, Rollup
from query_core.model.snapshot import Snapshot as LoadedSnapshot
from query_core.rules.registry import rule_summary

_OBSIDIAN_FILE = re.compile(r"(^|/)\.obsidian/|^publish\.js$")


class DescribeArguments(Arguments):
    pass


class Capabilities(Result, kw_only=True):
    findings: Literal["none", "check-rules", "store"]
    verdicts: bool
    themes: bool
    feedback: bool
    cochange: bool
    source_at_commit: bool
    code: bool
    """Whether the newest snapshot has code that was analysed."""
    documents: int
    """The number of Markdown documents in the newest snapshot."""
    only_documents: bool
    """Whether the project is a folder of notes: it has documents, no code of its own, and little other text."""
    embeddings: None
    excerpts: Literal["any", "flagged", "none"]


class Metric(Result, kw_only=True):
    name: str
    label: str
    unit: str | None
    applies_to: list[str]
    rollup: Rollup
    direction: Direction
    absent: Absent
    window: str | UnsetType = UNSET
    description: str
    provenance: Provenance


class Description(Result, kw_only=True):
    api: str
    dataset: Literal["live", "static"]
    project: Project
    commands: list[str]
    newest: Snapshot | None
    index_versions: list[str]
    capabilities: Capabilities
    languages: list[LanguageSupport]
    metrics: list[Metric]
    rules: list[RuleSummary]


@command(
    "api.describe",
    "What this source serves: its commands, capabilities, languages, metrics, rules and newest snapshot.",
)
def api_describe(context: Context, args: DescribeArguments) -> Description:
    manifest, live = context.manifest, context.source.live
    newest = context.snapshot(manifest.snapshots[-1].id) if manifest.snapshots else None
    has_history = newest is not None and Changes in newest.sections
    has_imports = any(ImportedFindings.name in record.sections for record in manifest.snapshots)
    return Description(
        api=API_VERSION,
        dataset="live" if live else "static",
        project=manifest.project,
        commands=sorted(context.commands),
        newest=context.describe(newest.record) if newest else None,
        index_versions=list(dict.fromkeys(record.index_version for record in reversed(manifest.snapshots))),
        capabilities=Capabilities(
            findings="store" if has_imports else "check-rules" if manifest.rules else "none",
            verdicts=False,
            themes=False,
            feedback=False,
            cochange=has_history,
            source_at_commit=live and has_history,
            code=newest is not None and any(newest.tree.files.languages),
            documents=len(newest.sections[Documents].files) if newest and Documents in newest.sections else 0,
            only_documents=newest is not None and _holds_only_documents(newest),
            embeddings=None,
            excerpts="any" if live or manifest.whole_text else "flagged" if manifest.text_index else "none",
        ),
        languages=support_matrix(),
        metrics=[_described(newest, name) for name in metric_names(newest)] if newest else [],
        rules=[rule_summary(rule) for rule in manifest.rules],
    )


def _holds_only_documents(snapshot: LoadedSnapshot) -> bool:
    sections, files = snapshot.sections, snapshot.tree.files
    # The plugins of an Obsidian vault, and the script of its published site, are not the project's own code.
    code = (file_id for file_id, language in zip(files.ids, files.languages, strict=True) if language)
    if (
        not all(_OBSIDIAN_FILE.search(file_id) for file_id in code)
        or Documents not in sections
        or not sections[Documents].files
    ):
        return False
    return sections[Completeness].source.state != "unable"


def _described(snapshot: LoadedSnapshot, name: str) -> Metric:
    metric = metric_in(snapshot, name)
    return Metric(
        name=name,
        label=metric.label,
        unit=metric.unit,
        applies_to=list(metric.applies_to),
        rollup=metric.rollup,
        direction=metric.direction,
        absent=metric.absent,
        window=unless_none(metric.window),
        description=metric.description,
        provenance=Provenance(
            kind="imported" if metric.family == "coverage" else "measured",
            source=f"coresample@{snapshot.record.index_version}/{metric.family}",
        ),
    )
