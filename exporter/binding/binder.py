"""The binder's front. It loads the rest only for a project that has something to bind."""

from exporter.binding.results import BoundFile
from exporter.languages.resolution import Project

__all__ = ["BoundFile", "bind"]


def bind(project: Project) -> dict[str, BoundFile]:
    if all(facts.names is None for facts in project.facts.values()):
        return {}
    from exporter.binding.files import bind_files

    return bind_files(project)
