"""Finds the file that an import path refers to when its extension is missing or differs from the file's."""

from collections.abc import Iterable, Iterator
from posixpath import join, splitext

_SOURCES_OF = {
    ".js": (".ts", ".tsx"),
    ".jsx": (".tsx", ".ts"),
    ".mjs": (".mts",),
    ".cjs": (".cts",),
}
DECLARATION_SUFFIXES = (".d.ts", ".d.mts", ".d.cts")
# A declaration file is used only if there is no implementation.
_EXTENSIONS = (".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".json")


def file_candidates(path: str) -> Iterator[str]:
    """Yield the files that a path may refer to, best first.

    TypeScript imports name compiled files, so `b.js` means `b.ts` if that exists.
    """
    stem, extension = splitext(path)
    sources = _SOURCES_OF.get(extension, ())
    yield from (stem + source for source in sources)
    yield path
    yield from (path + added for added in _EXTENSIONS)
    yield from (f"{stem}.d{source}" for source in sources)


def index_candidates(folder: str) -> Iterator[str]:
    return (join(folder, f"index{extension}") for extension in _EXTENSIONS)


def without_extension(path: str) -> str:
    """Remove the extension of a compiled file or a declaration file."""
    stem, extension = splitext(path)
    if path.endswith(DECLARATION_SUFFIXES):
        return stem.removesuffix(".d")
    return stem if extension in _SOURCES_OF else path


def match_pattern(specifier: str, patterns: Iterable[str]) -> tuple[str, str] | None:
    """Return the best matching pattern and the text that its `*` matches.

    A pattern has at most one `*`, and the longest prefix wins.
    """
    matches = []
    for pattern in patterns:
        prefix, star, suffix = pattern.partition("*")
        if pattern == specifier:
            return pattern, ""
        if star and specifier.startswith(prefix) and specifier[len(prefix) :].endswith(suffix):
            matches.append((len(prefix), len(suffix), pattern, specifier[len(prefix) : len(specifier) - len(suffix)]))
    return max(matches)[2:] if matches else None
