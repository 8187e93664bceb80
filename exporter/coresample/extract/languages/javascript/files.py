"""Finds the file that an import path refers to when its extension is missing or differs from the file's."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from posixpath import join, splitext

_SOURCES_OF = {
    ".js": (".ts", ".tsx"),
    ".jsx": (".tsx", ".ts"),
    ".mjs": (".mts",),
    ".cjs": (".cts",),
}
JAVASCRIPT_SUFFIXES = tuple(_SOURCES_OF)
DECLARATION_SUFFIXES = (".d.ts", ".d.mts", ".d.cts")
# A declaration file is used only if there is no implementation.
_EXTENSIONS = (".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".json", ".vue")
_JAVASCRIPT_FIRST = tuple(sorted(_EXTENSIONS, key=lambda extension: extension not in _SOURCES_OF))
_PLATFORMS = (".ios", ".android", ".native", ".web", ".windows", ".macos")


def file_candidates(path: str, *, from_javascript: bool = False) -> Iterator[str]:
    """Yield the files that a path may refer to, best first.

    TypeScript imports name compiled files, so `b.js` means `b.ts` if that exists. In JavaScript, `b.js` comes first.
    """
    stem, extension = splitext(path)
    sources = _SOURCES_OF.get(extension, ())
    if from_javascript:
        yield path
    yield from (stem + source for source in sources)
    yield path
    yield from (path + added for added in (_JAVASCRIPT_FIRST if from_javascript else _EXTENSIONS))
    yield from (f"{stem}.d{source}" for source in sources)


def index_candidates(folder: str, *, from_javascript: bool = False) -> Iterator[str]:
    extensions = _JAVASCRIPT_FIRST if from_javascript else _EXTENSIONS
    return (join(folder, f"index{extension}") for extension in extensions)


def platform_variants(paths: Iterable[str], suffixes: tuple[str, ...] = ()) -> dict[str, list[str]]:
    """Map each module to its files for particular platforms, such as `a` to `a.ios.ts` and `a.png` to `a@2x.png`.

    `suffixes` replaces React Native's.
    """
    suffixes = suffixes or _PLATFORMS
    endings = "|".join(map(re.escape, suffixes))
    pattern = re.compile(rf"({endings})\.(?:[cm]?[jt]s|[jt]sx|json|vue)$|(?:@[\d.]{{1,4}}x|\.ios|\.android)(\.\w+)$")
    matches = filter(None, map(pattern.search, paths))
    variants = defaultdict(list)
    for match in sorted(matches, key=lambda match: (suffixes.index(match[1]) if match[1] else 0, match.string)):
        variants[match.string[: match.start()] + (match[2] or "")].append(match.string)
    return dict(variants)


def for_platform_of(importer: str, variants: list[str]) -> list[str]:
    """Return the variants of a module that a file can get. One for iOS gets the best that runs there."""
    platform = _platform(importer)
    by_platform = {_platform(path): path for path in variants if path != importer}
    targets = (".ios", ".android") if platform == ".native" else (platform,)
    orders = ((each, "") if each == ".web" else (each, ".native", "") for each in targets)
    best = (next((by_platform[each] for each in order if each in by_platform), None) for order in orders)
    return (list(dict.fromkeys(filter(None, best))) if platform else variants) or variants


def _platform(path: str) -> str:
    suffix = splitext(splitext(path)[0])[1]
    return suffix if suffix in _PLATFORMS else ""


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
