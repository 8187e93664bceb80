"""Names the components in some folders after their paths, as Nuxt does."""

import re
from posixpath import basename, dirname, splitext

from coresample.extract.languages.javascript.auto_imports.settings import ComponentFolder
from coresample.extract.languages.javascript.casing import join_words, split_words
from coresample.extract.languages.javascript.globs import Glob, PathIndex

_MODE = re.compile(r"(?:\.(client|server))?(?:\.global|\.island){0,2}$")
_GROUP = re.compile(r"(?:^|/)\([^/()]*\)(?=/|$)")


def scan_components(index: PathIndex, folders: list[ComponentFolder]) -> dict[str, list[str]]:
    """Return the file of each name, or its two files if it has a `.client` and a `.server` half."""
    found: dict[str, dict[str, str]] = {}
    seen: set[str] = set()
    for folder in folders:
        ignored = [Glob(folder.path, pattern) for pattern in folder.ignored]
        paths = {path for pattern in folder.patterns for path in index.matching(Glob(folder.path, pattern))}
        for path in sorted(paths - seen):
            if basename(path).startswith("-") or any(glob.matches(path) for glob in ignored):
                continue
            seen.add(path)
            stem, mode, *_ = _MODE.split(splitext(basename(path))[0], maxsplit=1)
            halves = found.setdefault(_name(folder, dirname(path), stem), {})
            if "" not in halves:
                halves.setdefault(mode or "", path)
    return {name: list(halves.values()) for name, halves in found.items()}


def _name(folder: ComponentFolder, parent: str, stem: str) -> str:
    """Join the prefix and the file's name. The end of the prefix is left out if the file's name repeats it."""
    below = _GROUP.sub("", parent.removeprefix(folder.path)).strip("/") if folder.has_path_prefix else ""
    if stem.lower() == "index":
        stem = "" if folder.has_path_prefix else basename(parent)
    prefix, own = split_words(folder.prefix) + split_words(below), split_words(stem)
    lower_prefix, lower_own = [word.lower() for word in prefix], [word.lower() for word in own]
    for start in range(len(prefix)) if folder.merges_prefixes else ():
        rest = lower_prefix[start:]
        if rest == lower_own[: len(rest)] or (
            rest[:1] == lower_own and prefix[start : start + 2] == [prefix[start]] * 2
        ):
            return join_words(prefix[:start] + own)
    return join_words(prefix + own)
