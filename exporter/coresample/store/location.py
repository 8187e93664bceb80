"""Chooses the folder of a repository's store."""

import os
import shutil
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from coresample.inputs.workspace import Workspace
from coresample.store.cache import SCHEMA as CACHE
from coresample.store.schema import SCHEMA as STORE


def default_store(workspace: Workspace) -> Path:
    repository = workspace.repository
    return _store_of_repository(repository.git_dir) if repository else _store_of_folder(workspace.location)


def _store_of_folder(folder: Path) -> Path:
    from platformdirs import user_data_path

    return user_data_path("coresample", appauthor=False) / _name_for(folder)


def _store_of_repository(git_dir: Path) -> Path:
    """Return a folder inside the git folder, or one in the user's cache folder if that is not writable."""
    inside = git_dir / "coresample"
    needed = [inside, *inside.glob("*.sqlite*")] if os.access(inside, os.F_OK) else [git_dir]
    # SQLite's side files come and go while another export runs.
    if all(os.access(path, os.W_OK) or not os.access(path, os.F_OK) for path in needed):
        return inside
    from platformdirs import user_cache_path

    outside = user_cache_path("coresample", appauthor=False) / _name_for(git_dir)
    with suppress(OSError):  # Without the copy, the store starts empty.
        _copy_snapshots(inside, outside)
    return outside


def _name_for(folder: Path) -> str:
    return sha256(os.fsencode(folder)).hexdigest()[:16]


def _copy_snapshots(source: Path, target: Path) -> None:
    """Copy a read-only store to a writable folder, so that its snapshots and pins stay available.

    The copy is refreshed whenever the original changes, until the user indexes something into it.
    """
    files = [file for suffix in ("-wal", "") if (file := source / (STORE.file_name + suffix)).exists()]
    if not files or (target / CACHE.file_name).exists():
        return
    copy = target / STORE.file_name
    if copy.exists() and copy.stat().st_mtime_ns >= max(file.stat().st_mtime_ns for file in files):
        return
    target.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target) as staging:
        copies = [shutil.copyfile(file, Path(staging, file.name)) for file in files]
        for stale in target.glob(f"{STORE.file_name}-*"):
            stale.unlink()
        for file in copies:
            file.replace(target / file.name)
