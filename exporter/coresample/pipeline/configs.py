"""Reads the configs of a run: the one in force, that of its base, and every `no_source` that holds."""

from collections.abc import Callable
from typing import NamedTuple

from coresample.inputs.config.changes import describe_changes
from coresample.inputs.config.no_source import no_source_if_present, no_source_of
from coresample.inputs.config.settings import Config, load_config
from coresample.inputs.options import AnalysisOptions
from coresample.inputs.workspace import Workspace
from coresample.pipeline.plan import Plan
from coresample.support.errors import bad_input
from query_core.errors import QueryError


class Configs(NamedTuple):
    in_force: Config
    of_base: Config | None
    """This is None without a base, or if its config cannot be read."""
    changes: list[str]
    """For a check, one sentence for each thing that the branch changed in the config."""
    no_source: list[list[list[str]]]
    """For each planned snapshot, the `no_source` patterns of each config that holds for it."""


def read_configs(workspace: Workspace, plan: Plan, options: AnalysisOptions, warn: Callable[[str], None]) -> Configs:
    base_commit, by_base = plan.base.commit if plan.base else None, options.rules_from == "base"
    if by_base and base_commit is None:
        raise bad_input("--rules-from base needs a --base that has a commit.")
    committed = Workspace(None, workspace.repository)
    base = (
        _readable(lambda: load_config(committed, base_commit, options.rules), needed=by_base) if base_commit else None
    )
    if options.rules_from is None:
        in_force, changes = load_config(workspace, plan.head.commit, options.rules), []
    else:
        head = _readable(lambda: _of_head(workspace, plan, options), needed=not by_base)
        chosen = base if by_base else head
        assert chosen
        in_force, changes = chosen, describe_changes(base, head, by_base=by_base) if base_commit else []
    return Configs(in_force, base, changes, _no_source(workspace, plan, warn))


def _no_source(workspace: Workspace, plan: Plan, warn: Callable[[str], None]) -> list[list[list[str]]]:
    """The head gets those of the working tree, the revision and the base, so a branch cannot lift any of them."""
    committed, for_all = Workspace(None, workspace.repository), no_source_of(workspace, None, warn)
    for planned in plan.snapshots:
        if planned.stored:
            for_all += no_source_if_present(workspace, planned.commit)
        elif planned.ref != "trend" and not planned.from_disk:
            for commit in {planned.commit, planned.named_commit or planned.commit}:
                for_all += no_source_of(committed, commit, warn)
    earlier = [
        no_source_if_present(workspace, each.commit) if each.ref == "trend" else [] for each in plan.snapshots[:-1]
    ]
    return [*earlier, sorted(for_all)]


def _of_head(workspace: Workspace, plan: Plan, options: AnalysisOptions) -> Config:
    """Return the working tree's config, unless another commit is analysed and has one of its own."""
    repository, commit = workspace.repository, plan.head.commit
    if repository and commit != repository.commit_of("HEAD"):
        own = load_config(Workspace(None, repository), commit, options.rules)
        if any(own.consulted.values()):
            return own
    return load_config(workspace, commit, options.rules)


def _readable(load: Callable[[], Config], *, needed: bool) -> Config | None:
    try:
        return load()
    except QueryError:
        if needed:
            raise
        return None
