"""Finds the modules that a `package.json` offers to others."""

import re
from collections.abc import Iterator
from posixpath import splitext
from typing import Any, NamedTuple

from coresample.extract.languages.javascript.files import DECLARATION_SUFFIXES
from coresample.resolve.unused.javascript.sources import MODULE_NAME, Sources, strings_in

_KEYS = ("exports", "main", "module", "source", "svelte", "browser", "react-native", "bin", "types", "typings")
_FORMAT = re.compile(r"(?:[.-](?:esm?|cjs|umd|min|module|modern|prod|dev))+(?=\.[cm]?js$)")


class Offered(NamedTuple):
    files: dict[str, str]
    """The key of the manifest that names each module."""
    untraced: list[str]
    """The parts of `exports`, or the other keys, that name only code whose source we cannot find."""
    all_types: bool
    """Whether a wildcard offers the declarations of every module."""
    allows_deep_imports: bool


def offered_files(sources: Sources, package: str) -> Offered:
    manifest, files, untraced, all_types = sources.manifest(package), dict[str, str](), [], False
    for key, part, targets in _groups(manifest):
        if all("*" in each and each.endswith(DECLARATION_SUFFIXES) for each in targets):
            all_types = True
            continue
        found = [path for target in targets for path in _traced(sources, package, target)]
        for path in found:
            files.setdefault(path, key)
        if not found and not any(map(_is_other_file, targets)):
            untraced.append(part)
    is_open = sources.is_published(package) and "exports" not in manifest and "version" in manifest
    return Offered(files, untraced, all_types, is_open and all("/" in each[len(package) + 1 :] for each in files))


def _groups(manifest: dict[str, Any]) -> Iterator[tuple[str, str, list[str]]]:
    """Yield each key with a name for one thing that it offers, and the paths of that thing's builds."""
    exports = manifest.get("exports")
    has_subpaths = isinstance(exports, dict) and any(key.startswith(".") for key in exports)
    for subpath, value in (exports if has_subpaths and exports else {".": exports}).items():
        if targets := _paths_in(value):
            yield "exports", subpath, targets
    for key in _KEYS[1:]:
        for target in _paths_in(manifest.get(key)):
            yield key, key, [target]


def _paths_in(value: object) -> list[str]:
    keys = {key for key in value if not key.startswith(".")} if isinstance(value, dict) else set()
    return [each for each in strings_in(value) if each not in keys and (each == value or re.search(r"[./]", each))]


def _is_other_file(target: str) -> bool:
    return bool(splitext(target)[1]) and not MODULE_NAME.search(target)


def _traced(sources: Sources, package: str, target: str) -> list[str]:
    pattern = f"{target}*" if target.endswith("/") and target != "./" else target
    spellings = list(dict.fromkeys([pattern, _FORMAT.sub("", pattern)]))
    candidates = list(sources.workspace.package_files.candidates(package, spellings))
    if "*" not in pattern:
        found = [path for path in dict.fromkeys(candidates) if path in sources.modules]
        # A committed build or declaration file does not stand for its source.
        return found[: 1 + next((index for index, path in enumerate(found) if sources.is_product(path)), len(found))]
    for candidate in candidates:
        start, star, end = candidate.partition("*")
        if star and (found := [path for path in sources.index.starting_with(start) if path.endswith(end)]):
            ends = {each.partition("*")[2] for each in candidates if each.startswith(f"{start}*")}
            return [path for path in sources.index.starting_with(start) if path.endswith(tuple(ends))]
    return []
