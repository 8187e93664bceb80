"""What a run of the pipeline has found, before any of it is redacted."""

from dataclasses import dataclass
from pathlib import Path

from coresample.enrich.tool_findings.secrets import Secrets
from coresample.inputs.config.settings import Config
from coresample.inputs.workspace import Workspace
from coresample.store.cache import Cache
from coresample.store.packed import PackedSnapshot
from query_core.dataset.manifest import Project


@dataclass
class RunResult:
    workspace: Workspace
    store: Path
    cache: Cache
    project: Project
    config: Config
    snapshots: list[PackedSnapshot]
    """The snapshots, oldest first. The last is the head."""
    rule_changes: list[str]
    """Sentences that say how the branch changed the config. Only a check has any."""
    secrets: Secrets
    """The values that a scanner's report flagged."""
