"""The config of a branch, that of its base, and how the two differ."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import msgspec

from exporter.config.settings import Config, load_config
from exporter.errors import bad_input
from exporter.options import AnalysisOptions
from exporter.plan import Plan
from exporter.workspace import Workspace
from query_core.errors import QueryError


def config_to_judge_by(workspace: Workspace, plan: Plan, options: AnalysisOptions) -> tuple[Config, list[str]]:
    """With a sentence for each thing that the branch changed in it. The base's config holds whole, excludes too."""
    committed = Workspace(None, workspace.repository)
    base_commit = next((wanted.commit for wanted in plan.snapshots if wanted.ref == "base"), None)
    if base_commit is None and options.rules_from == "base":
        raise bad_input("--rules-from base needs a --base that has a commit.")
    head = _readable(lambda: _of_head(workspace, plan, options), needed=options.rules_from == "head")
    base = _readable(lambda: load_config(committed, base_commit, options.rules), needed=options.rules_from == "base")
    chosen = base if options.rules_from == "base" else head
    assert chosen
    # Whichever side judges, the report gives away nothing that either keeps back.
    chosen = replace(chosen, no_source=tuple(globs for side in (base, head) if side for globs in side.no_source))
    if head is None or base is None:
        changes = [f"The {'branch' if head is None else 'base'}'s config cannot be read."]
    else:
        changes = list(_differences(base, head)) if base_commit else []
    whose = "the base's" if options.rules_from == "base" else "its own"
    return chosen, [f"This branch changes the config, and is judged by {whose}.", *changes] if changes else []


def _of_head(workspace: Workspace, plan: Plan, options: AnalysisOptions) -> Config:
    """That of the working tree, unless another commit is analysed and has one of its own."""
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


def _differences(base: Config, head: Config) -> Iterator[str]:
    then, now = ({rule.id: rule for rule in config.rules} for config in (base, head))
    for name in then | now:
        if name not in now:
            yield f"Removes the rule {name}."
        elif name not in then:
            yield f"Adds the rule {name}: {now[name].text()}"
        elif then[name] != now[name]:
            old, new = (msgspec.json.decode(msgspec.json.encode(side[name])) for side in (then, now))
            moved = (
                f"{key} {_shown(old, key)} → {_shown(new, key)}" for key in old | new if old.get(key) != new.get(key)
            )
            yield f"Changes the rule {name}: {', '.join(moved)}."
    for verb, own, other in (("Adds", head, base), ("Removes", base, head)):
        known = set(other.waivers)
        for waiver in own.waivers:
            if waiver not in known:
                limit = "" if waiver.max is None else f" up to {waiver.max:g}"
                yield f"{verb} a waiver of {waiver.rule} on {waiver.node}{limit}: {waiver.reason}"
    if base.exclude != head.exclude:
        yield "Changes which files are excluded."
    if base.no_source != head.no_source:
        yield "Changes which files' source is withheld."
    if base.roles != head.roles:
        yield "Changes which files have which role."


def _shown(rule: dict[str, object], key: str) -> str:
    return msgspec.json.encode(rule[key]).decode() if key in rule else "its default"
