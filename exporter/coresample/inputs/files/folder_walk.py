"""Lists the files of a folder that is not in a repository, ignoring what git would ignore."""

import os
from collections.abc import Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

from coresample.inputs.files.bounded import read_bounded
from coresample.inputs.files.content import LARGEST_FILE
from coresample.inputs.files.own_output import MAP_FOLDER
from coresample.support.decoding import decode
from coresample.support.errors import bad_input
from coresample.support.paths import from_system_path, system_path
from coresample.support.patterns import PatternTooComplexError, compile_patterns, ignore_file_patterns

# These are never the project's own files, and a folder without git may have no `.gitignore` that says so.
_ALWAYS_IGNORED = [".git", ".hg/", ".svn/", "node_modules/", "__pycache__/", ".DS_Store", f"{MAP_FOLDER}/"]

_Ignores = list[tuple[str, GitIgnoreSpec]]
"""The patterns that apply in a folder, each paired with the folder that defines them. The nearest come first."""


def is_regular(file: Path) -> bool:
    return not file.is_symlink() and file.is_file()


def unignored_files(root: Path) -> Iterator[str]:
    """Yield the paths that no `.gitignore` excludes, leaving out Python virtual environments too."""
    inherited: dict[str, _Ignores] = {"": [("", compile_patterns(_ALWAYS_IGNORED))]}
    for folder, folders, names in os.walk(root):
        base = "".join(f"{from_system_path(part)}/" for part in Path(folder).relative_to(root).parts)
        ignores = inherited.pop(base)
        if is_regular(Path(folder, ".gitignore")):
            ignores = [(base, _ignored_by(root, f"{base}.gitignore")), *ignores]
        folders[:] = [
            name
            for name in folders
            if not _is_ignored(f"{base}{from_system_path(name)}/", ignores)
            and not Path(folder, name, "pyvenv.cfg").exists()
        ]
        inherited |= {f"{base}{from_system_path(name)}/": ignores for name in folders}
        yield from (base + name for name in map(from_system_path, names) if not _is_ignored(base + name, ignores))


def _is_ignored(path: str, ignores: _Ignores) -> bool:
    verdicts = (spec.check_file(path.removeprefix(base)).include for base, spec in ignores)
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _ignored_by(root: Path, path: str) -> GitIgnoreSpec:
    """Read the patterns of a `.gitignore` file.

    A pattern that is too complex is an error, because skipping it could publish a file that was meant to stay private.
    """
    written = read_bounded(root / system_path(path), LARGEST_FILE, "Shorten it.")
    try:
        return ignore_file_patterns(decode(written))
    except PatternTooComplexError as error:
        raise bad_input(f"{path}: {error}.") from error
