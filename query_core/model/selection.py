"""A choice of files. What is left out is left out of rows and rollups alike."""

from collections.abc import Iterable
from typing import NamedTuple

from query_core.memory import remembered
from query_core.model.nodes import DIRECTORY, EXTERNAL, Node
from query_core.model.snapshot import Snapshot

SET_ASIDE = ("test", "fixture", "generated")
"""The roles that are not the project's own code."""


class Selection(NamedTuple):
    exclude_roles: frozenset[str] = frozenset()
    code_only: bool = False

    @classmethod
    def without(cls, roles: Iterable[str], *, code_only: bool = False) -> "Selection":
        return cls(frozenset(roles), code_only)

    def keeps(self, snapshot: Snapshot, node: Node) -> bool:
        """A folder is kept if some file below it is."""
        if self == EVERYTHING:
            return True
        if node.table == EXTERNAL:
            return not self.code_only
        kept, tree = kept_files(snapshot, self), snapshot.tree
        if node.table == DIRECTORY:
            return any(map(kept.__getitem__, tree.file_range(node)))
        return kept[tree.file_of(node)] and not tree.has_role(node, self.exclude_roles)


EVERYTHING = Selection()


@remembered
def kept_files(snapshot: Snapshot, selection: Selection) -> list[bool]:
    files = snapshot.tree.files
    return [
        role not in selection.exclude_roles and (bool(language) or not selection.code_only)
        for role, language in zip(files.roles, files.languages, strict=True)
    ]
