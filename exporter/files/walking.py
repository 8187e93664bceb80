"""Walks a folder that has no git, as git would."""

import os
from collections.abc import Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

from exporter.errors import bad_input
from exporter.files.bounded import read_bounded
from exporter.files.content import LARGEST_FILE
from exporter.files.own_output import MAP_FOLDER
from exporter.files.patterns import TooIntricateError, compile_patterns, ignore_file_patterns
from exporter.paths import our_path, system_path

# Without git, nothing else says that these are not the project's own.
_ALWAYS_IGNORED = [".git", ".hg/", ".svn/", "node_modules/", "__pycache__/", ".DS_Store", f"{MAP_FOLDER}/"]

_Ignores = list[tuple[str, GitIgnoreSpec]]
"""Those that hold in a folder, each after its own folder. The nearest comes first."""


def is_regular(file: Path) -> bool:
    return not file.is_symlink() and file.is_file()


def unignored_files(root: Path) -> Iterator[str]:
    """Honours `.gitignore` files, and leaves out Python's virtual environments."""
    inherited: dict[str, _Ignores] = {"": [("", compile_patterns(_ALWAYS_IGNORED))]}
    for folder, folders, names in os.walk(root):
        base = "".join(f"{our_path(part)}/" for part in Path(folder).relative_to(root).parts)
        ignores = inherited.pop(base)
        if is_regular(Path(folder, ".gitignore")):
            ignores = [(base, _ignored_by(root, f"{base}.gitignore")), *ignores]
        folders[:] = [
            name
            for name in folders
            if not _is_ignored(f"{base}{our_path(name)}/", ignores) and not Path(folder, name, "pyvenv.cfg").exists()
        ]
        inherited |= {f"{base}{our_path(name)}/": ignores for name in folders}
        yield from (base + name for name in map(our_path, names) if not _is_ignored(base + name, ignores))


def _is_ignored(path: str, ignores: _Ignores) -> bool:
    verdicts = (spec.check_file(path.removeprefix(base)).include for base, spec in ignores)
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _ignored_by(root: Path, path: str) -> GitIgnoreSpec:
    """To pass over a pattern that git would honour could publish a file that was meant to stay out."""
    written = read_bounded(root / system_path(path), LARGEST_FILE, "Shorten it.")
    try:
        return ignore_file_patterns(written.decode("utf-8-sig", "replace"))
    except TooIntricateError as error:
        raise bad_input(f"{path}: {error}.") from error
