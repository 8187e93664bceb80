"""Splits a folder into parts: its direct children, with some subfolders expanded into their own children."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from query_core.contract.arguments import Roles, SnapshotArguments
from query_core.errors import invalid_arguments
from query_core.metrics.columns import column
from query_core.model.nodes import DIRECTORY, FILE, Node
from query_core.model.selection import Selection, kept_files
from query_core.model.snapshot import Snapshot

_DOMINANT_SHARE = 2 / 3
_MIN_PARTS = 4
_SHORTEST_RUN = 2

Expand = Annotated[
    Annotated[list[str], Meta(max_length=500)] | None,
    Meta(description="The folders that are replaced by their own parts. By default, those with most of the code."),
]


class PartsArguments(SnapshotArguments, kw_only=True):
    root: Annotated[str, Meta(description="A folder's id. Empty for the whole repository.")] = ""
    expand: Expand = None
    exclude_roles: Roles = []

    @property
    def selection(self) -> Selection:
        return Selection.without(self.exclude_roles, code_only=True)


class Parts(NamedTuple):
    root: Node
    files: dict[Node, list[int]]
    """Maps each part that has code to the rows of its files."""
    expanded: list[str]


def parts_of(snapshot: Snapshot, args: PartsArguments) -> Parts:
    tree, kept = snapshot.tree, kept_files(snapshot, args.selection)
    root, lines = tree.require(args.root), column(snapshot, "loc", FILE)
    if root.table != DIRECTORY:
        raise invalid_arguments("root: a file or a symbol has no parts; give a folder")

    def inside(folder: Node) -> dict[Node, list[int]]:
        held = ((child, list(filter(kept.__getitem__, tree.file_range(child)))) for child in tree.children(folder))
        return {child: files for child, files in held if files}

    def opened(folder: Node) -> dict[Node, list[int]]:
        """Return a folder's parts. A chain of single folders, such as `src/main/java/com`, expands in one step."""
        levels = [inside(folder)]
        while len(levels[-1]) == 1 and (only := next(iter(levels[-1]))).table == DIRECTORY:
            levels.append(inside(only))
        return levels[-1] if len(levels) > _SHORTEST_RUN else levels[0]

    def size(part: Node) -> float:
        return sum(lines[file] or 1 for file in parts[part])

    def next_to_open() -> Node | None:
        folders = [part for part in parts if part.table == DIRECTORY]
        if args.expand is not None:
            return next((folder for folder in folders if tree.id(folder) in args.expand), None)
        largest = max(folders, key=size, default=None)
        return largest if largest and (len(parts) < _MIN_PARTS or size(largest) >= dominant) else None

    parts, expanded = inside(root), []
    dominant = _DOMINANT_SHARE * sum(map(size, parts))
    while folder := next_to_open():
        del parts[folder]
        parts |= opened(folder)
        expanded.append(tree.id(folder))
    return Parts(root, parts, sorted(expanded))
