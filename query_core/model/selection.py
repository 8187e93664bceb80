"""Defines a selection of files. The files outside it are left out of both rows and rollups."""

from collections.abc import Iterable
from typing import NamedTuple

from query_core.model.nodes import DIRECTORY, EXTERNAL, Node
from query_core.model.snapshot import Snapshot
from query_core.support.memoization import memoized
from query_core.support.roles import NON_PRODUCTION_ROLES


class Selection(NamedTuple):
    exclude_roles: frozenset[str] = frozenset()
    code_only: bool = False
    exclude_files: frozenset[int] = frozenset()
    """Further files to leave out. These rows are valid for one snapshot only."""

    @classmethod
    def without(cls, roles: Iterable[str], *, code_only: bool = False) -> "Selection":
        return cls(frozenset(roles), code_only)

    def and_not(self, files: Iterable[int | None]) -> "Selection":
        return self._replace(exclude_files=frozenset(file for file in files if file is not None))

    def keeps(self, snapshot: Snapshot, node: Node) -> bool:
        """Return whether a node is selected. A folder is selected if any file below it is."""
        if self == EVERYTHING:
            return True
        if node.table == EXTERNAL:
            return not self.code_only
        kept, tree = kept_files(snapshot, self), snapshot.tree
        if node.table == DIRECTORY:
            return any(map(kept.__getitem__, tree.file_range(node)))
        return kept[tree.file_of(node)] and not tree.has_role(node, self.exclude_roles)


EVERYTHING = Selection()
PRODUCTION = Selection.without(NON_PRODUCTION_ROLES)


@memoized
def kept_files(snapshot: Snapshot, selection: Selection) -> list[bool]:
    files = snapshot.tree.files
    kept = [
        role not in selection.exclude_roles and (bool(language) or not selection.code_only)
        for role, language in zip(files.roles, files.languages, strict=True)
    ]
    for file in selection.exclude_files:
        kept[file] = False
    return kept
