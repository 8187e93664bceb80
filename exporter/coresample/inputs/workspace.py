"""Describes what is being analysed: a repository or a plain folder."""

from dataclasses import dataclass
from pathlib import Path

from coresample.inputs.git.repository import Repository
from coresample.support.errors import not_found


@dataclass(frozen=True)
class Workspace:
    root: Path | None
    """The folder that holds the files on disk, or None for a bare repository."""
    repository: Repository | None

    @classmethod
    def at(cls, path: Path) -> "Workspace":
        """Return the workspace for a folder. A folder inside a repository selects the whole repository."""
        if not path.is_dir():
            raise not_found(f"{path} is not a folder." if path.exists() else f"There is no folder {path}.")
        folder = path.resolve()
        repository = Repository.containing(folder)
        return cls(repository.work_tree if repository else folder, repository)

    @property
    def location(self) -> Path:
        """Return a path from which `Workspace.at` finds this workspace again."""
        path = self.root or (self.repository and self.repository.git_dir)
        assert path
        return path
