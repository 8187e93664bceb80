"""Detects a repository's packages, for when neither the caller nor the rules name them."""

from query_core.dataset.sections import Packages
from query_core.model.directories import Directory
from query_core.model.selection import Selection, kept_files
from query_core.model.snapshot import Snapshot
from query_core.support.roles import NON_PRODUCTION_ROLES

_PRODUCTION_CODE = Selection.without(NON_PRODUCTION_ROLES, code_only=True)
_DOMINANT_SHARE = 2 / 3


def detected_roots(snapshot: Snapshot) -> list[str]:
    """Return the folders that have a manifest, and the top-level folders that hold other code.

    A top-level folder that only wraps another, as `src` often does, is replaced by the inner one. A root that holds
    most of the code says little by itself, so its subfolders become roots too.
    """
    folders, is_code = snapshot.tree.directories, kept_files(snapshot, _PRODUCTION_CODE)
    by_id = {folder.id: folder for folder in folders}

    def size(folder: Directory, counted: list[bool] = is_code) -> int:
        return sum(counted[folder.first_file : folder.end_file])

    def parts(folder: Directory, counted: list[bool] = is_code) -> list[Directory]:
        return [folders[row] for row in folder.directories if size(folders[row], counted)]

    def unwrapped(folder: Directory) -> Directory:
        while len(inner := parts(folder)) == 1 and size(inner[0]) == size(folder):
            folder = inner[0]
        return folder

    roots = [folder for root in snapshot.sections[Packages].roots if size(folder := by_id[root + "/"])]
    unclaimed = list(is_code)
    for root in roots:
        unclaimed[root.first_file : root.end_file] = [False] * (root.end_file - root.first_file)
    roots += map(unwrapped, parts(folders[0], unclaimed))
    most = _DOMINANT_SHARE * size(folders[0])
    dominant = [root for root in roots if size(root) >= most]
    roots += [part for root in dominant for part in parts(unwrapped(root))]
    return [root.id for root in roots]
