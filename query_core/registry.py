"""Lists every command. All surfaces, the schemas and the command reference are derived from this list."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from query_core.execution.command import Command

# The command `node.get` is the function `node_get` in `commands/node_get.py`, and so on.
_NAMES = (
    "api.describe",
    "api.schema",
    "snapshot.list",
    "overview.get",
    "hierarchy.get",
    "node.get",
    "node.resolve",
    "node.neighbors",
    "source.get",
    "complexity.explain",
    "findings.list",
    "finding.get",
    "priorities.list",
    "hotspots.list",
    "health.get",
    "coverage.get",
    "coverage.list",
    "duplicates.list",
    "changes.get",
    "paths.impact",
    "packages.stats",
    "architecture.get",
    "imports.list",
    "cycles.list",
    "coupling.list",
    "ownership.get",
    "ownership.list",
    "people.list",
    "person.get",
    "departure.get",
    "trend.get",
    "trend.list",
    "history.list",
    "table.list",
    "table.get",
    "summary.get",
    "file.outline",
    "entity.get",
    "calls.callers",
    "calls.callees",
    "impact.get",
    "reach.list",
    "unused.list",
    "snapshot.view",
    "snapshot.diff",
    "compatibility.get",
    "review.get",
    "diff.list",
    "diff.get",
    "tests.select",
    "docs.meta",
    "docs.clusters",
    "docs.neighborhood",
    "docs.discovery",
    "docs.maintenance",
    "docs.walk",
    "docs.references",
    "docs.vocabulary",
    "docs.list",
    "docs.find",
    "snapshot.save",
    "snapshot.freshness",
    "snapshot.verify",
)


class _Registry(Mapping[str, Command]):
    """Imports each command when it is first needed, because most processes run only one."""

    def __getitem__(self, name: str) -> Command:
        if name not in _NAMES:
            raise KeyError(name)
        spelled = name.replace(".", "_")
        found: Command = getattr(import_module(f"query_core.commands.{spelled}"), spelled)
        return found

    def __iter__(self) -> Iterator[str]:
        return iter(_NAMES)

    def __len__(self) -> int:
        return len(_NAMES)


COMMANDS: Mapping[str, Command] = _Registry()
