"""The binder's entry point. It imports the rest of the package only if the project has a file to bind."""

from coresample.extract.languages.resolution import Project
from coresample.resolve.declarations.results import BoundFile

__all__ = ["BoundFile", "bind"]


def bind(project: Project) -> dict[str, BoundFile]:
    if all(facts.names is None for facts in project.facts.values()):
        return {}
    from coresample.resolve.declarations.file_binder import bind_files

    return bind_files(project)
