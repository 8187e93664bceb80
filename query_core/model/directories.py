"""Derives the folders, which are not stored, from the sorted file ids. Each folder's files form one range."""

from dataclasses import dataclass, field


@dataclass
class Directory:
    id: str
    parent: int | None
    first_file: int
    end_file: int = 0
    directories: list[int] = field(default_factory=list)
    files: list[int] = field(default_factory=list)


def directories_of(file_ids: list[str]) -> list[Directory]:
    """List the folders in the order of their ids, starting with the repository itself."""
    directories = [Directory("", None, 0)]
    open_rows = [0]
    for file, file_id in enumerate(file_ids):
        while not file_id.startswith(directories[open_rows[-1]].id):
            directories[open_rows.pop()].end_file = file
        while (slash := file_id.find("/", len(directories[open_rows[-1]].id))) >= 0:
            directories[open_rows[-1]].directories.append(len(directories))
            directories.append(Directory(file_id[: slash + 1], open_rows[-1], file))
            open_rows.append(len(directories) - 1)
        directories[open_rows[-1]].files.append(file)
    for row in open_rows:
        directories[row].end_file = len(file_ids)
    return directories
