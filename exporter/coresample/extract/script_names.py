"""Finds the JavaScript files and packages that another kind of file names, as a template or a stylesheet does."""

import re

from msgspec import Struct

from query_core.support.unparsed_languages import BY_ENDING, TEMPLATES, ending_of

_EXTENSION = re.compile(r"\.(?:[cm]?[jt]s|[jt]sx|vue|svelte|astro)\b(?!\.\w)")
_PATH_BEFORE = re.compile(r"[\w@~./\[\]+-]*+")
_SPECIFIER = re.compile(
    r"(?:from|import|require|@use|@forward|@plugin|@config|@source|@reference|url|src|href)"
    r"""\s{0,3}[(=]?\s{0,3}["'(](?:~(?![/~]))?([\w@~#$./-]{2,200}+)"""
)
_RUNS_OR_INCLUDES = re.compile(r"\b(?:node|tsx|ts-node|bun|deno|npx|src=|file=|path=)|<<<|^\s*\w+: +[\"']?\S*$")
_WITH_SPECIFIERS = frozenset(
    {"css", "scss", "sass", "less", "styl", "pcss", "md", "mdx", "svx", "html", "htm", "vue", "svelte", "astro"}
)
_PROSE = frozenset({"md", "mdx", "markdown", "rst", "txt", "adoc"})
_FENCE = re.compile(r"^[ \t]{0,8}```", re.MULTILINE)
_OWN_MODULE = (".", "@/", "~", "#", "$")
_LONGEST_PATH = 200


class ScriptNames(Struct, array_like=True, gc=False):
    """Spaces separate the names."""

    paths: str
    specifiers: str


def script_names_variant(path: str) -> str:
    """Return what `read_script_names` takes from a file's name."""
    ending = ending_of(path)
    has_specifiers = ending in _WITH_SPECIFIERS or BY_ENDING.get(ending) in TEMPLATES
    return "s" * has_specifiers + "p" * (ending in _PROSE)


def read_script_names(path: str, text: str, *, is_module: bool) -> ScriptNames | None:
    """A module's strings are among its facts. Prose names a file only in a command, an include or a setting."""
    variant = script_names_variant(path)
    paths = set()
    for found in () if is_module else _EXTENSION.finditer(text):
        before = text[max(0, found.start() - _LONGEST_PATH) : found.start()]
        if "p" not in variant or _RUNS_OR_INCLUDES.search(before.rpartition("\n")[2]):
            reversed_path = _PATH_BEFORE.match(before[::-1])
            paths.add((reversed_path[0][::-1] if reversed_path else "") + found[0])
    specifiers = specifiers_in(text) if "s" in variant else set()
    if specifiers and "p" in variant:
        # An example shows how a package is imported, but does not use the application's own modules.
        outside = specifiers_in("".join(_FENCE.split(text)[::2]))
        specifiers = {each for each in specifiers if each in outside or not each.startswith(_OWN_MODULE)}
    return ScriptNames(" ".join(sorted(paths)), " ".join(sorted(specifiers))) if paths or specifiers else None


def specifiers_in(text: str) -> set[str]:
    return set(_SPECIFIER.findall(text))
