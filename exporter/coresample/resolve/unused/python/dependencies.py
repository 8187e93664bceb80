"""Describes the dependencies that the product's manifests declare, and what uses them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from posixpath import basename, dirname

from coresample.resolve.unused.graph import Unit, UseGraph, dependency_unit
from coresample.resolve.unused.python.distributions import (
    IMPORT_NAMES,
    NEVER_IMPORTED,
    OFTEN_NEEDED,
    PLAIN,
    TRANSITIVE,
    USED_BY,
)
from coresample.resolve.unused.python.manifests import MANIFEST, Manifest
from coresample.resolve.unused.python.modules import Modules
from coresample.resolve.unused.python.other_files import WORD, Mentions

_SEPARATORS = re.compile(r"[-_.]+")
_DISTRIBUTION = re.compile(r"[A-Za-z0-9][\w.-]*")
_DECLARED = re.compile(r"""(?:^\s*|["'])([A-Za-z0-9][\w.-]*+)(?=\s*+(?:$|[\[<>=!~;@(#"']))""")
_VERSION = re.compile(r"""[=<>~^]\s*["']?\d""")
_GENERIC = frozenset({"python", "python3", "py", "django", "flask", "fastapi", "client", "sdk", "api", "lib"})
_OF_THE_DOCS = re.compile(r"(^|/)(docs?|\.\w+|ci)/")
_MOST_TRANSITIVE = 2
_SHORTEST_PART = 4


def add_dependencies(graph: UseGraph, manifests: list[Manifest], modules: Modules, others: list[Mentions]) -> None:
    judged = [each for each in manifests if each.requirements and not _OF_THE_DOCS.search(each.path)]
    judged = [each for each in judged if not _is_frozen(each) and modules.below(_folder_of(each))]
    if not judged:
        return
    importers = _importers(modules)
    words = _words(modules, others)
    declared = {_normal(name) for each in manifests for name in _DISTRIBUTION.findall(each.text)}
    explained = {package for name in declared for package in _packages(name)} | set(map(_squashed, USED_BY))
    # A package that no manifest seems to supply may come from any distribution whose packages we do not know.
    is_all_explained = all(
        package in explained or any(_is_alike(name, package) for name in declared) for package in importers
    )
    for manifest in judged:
        for written, line in _unnamed(manifest, words):
            # A distribution that is named after another package may plug itself into that one.
            may_be_plugin = "-" in (name := _normal(written)) and not importers.keys().isdisjoint(name.split("-"))
            if _is_known(name) or (is_all_explained and not may_be_plugin):
                graph.add_candidate(unit := dependency_unit(manifest.path, written), line)
                _add_users(graph, unit, name, importers)


def _words(modules: Modules, others: list[Mentions]) -> set[str]:
    """Return the words that may name a distribution outside the manifests, in lower case."""
    words = {word for each in others if not MANIFEST.search(each.path) for word in each.words}
    words |= {
        word for module in modules if basename(module.path) != "setup.py" for word in WORD.findall(module.uses.strings)
    }
    # `sentry_sdk.integrations.aiohttp` needs the package that it is named after.
    outside = {each.statement.specifier for module in modules for each in module.takings if not each.path}
    words |= {part for specifier in outside for part in specifier.split(".")[1:]}
    return {word.lower() for word in words}


def _unnamed(manifest: Manifest, words: set[str]) -> Iterator[tuple[str, int]]:
    """Yield each requirement that only an import could explain, with its line."""
    lines, texts = _lines(manifest), manifest.text.lower().split("\n")
    has_unknown = not all(_is_known(name) or NEVER_IMPORTED.fullmatch(name) for name in map(_normal, lines))
    declaring = set(lines.values())
    rest = (line for number, line in enumerate(texts, 1) if number not in declaring)
    words = words.union(WORD.findall("\n".join(line for line in rest if not line.lstrip().startswith("#"))))
    for written, line in lines.items():
        name = _normal(written)
        may_be_a_pin = name in OFTEN_NEEDED and has_unknown and _VERSION.search(texts[line - 1])
        if not (may_be_a_pin or NEVER_IMPORTED.fullmatch(name) or _is_named(name, words, is_known=_is_known(name))):
            yield written, line


def _add_users(graph: UseGraph, unit: Unit, name: str, importers: dict[str, list[Unit]]) -> None:
    packages = {*_packages(name), *map(_squashed, USED_BY.get(name, ()))}
    is_known = _is_known(name)
    for package, users in importers.items():
        if package in packages or (not is_known and _is_alike(name, package)):
            for user in users:
                graph.add_use(user, unit)


def _importers(modules: Modules) -> dict[str, list[Unit]]:
    """A module of the project may hide the package of its name from us, so every absolute import counts."""
    found = defaultdict(list)
    for module in modules:
        outside = (each for each in module.takings if each.target and each.target.id.startswith("pypi:"))
        hidden = (each for each in module.takings if each.statement.specifier in PLAIN or not each.target)
        for package in {each.statement.specifier.partition(".")[0] for each in (*outside, *hidden)} - {""}:
            found[_squashed(package)].append(module.unit)
    return found


def _folder_of(manifest: Manifest) -> str:
    return dirname(manifest.path).removesuffix("requirements").rstrip("/")


def _is_frozen(manifest: Manifest) -> bool:
    is_list = manifest.path.endswith(".txt") and manifest.text.count("==") >= len(manifest.requirements) - 1
    return is_list and len(TRANSITIVE.intersection(map(_normal, manifest.requirements))) > _MOST_TRANSITIVE


def _lines(manifest: Manifest) -> dict[str, int]:
    """Return the line that declares each requirement."""
    wanted, found = set(manifest.requirements), dict[str, int]()
    for number, line in enumerate(manifest.text.split("\n"), 1):
        for name in () if line.lstrip().startswith(("#", "keywords")) else wanted.intersection(_DECLARED.findall(line)):
            found.setdefault(name, number)
    return found


def _is_named(name: str, words: set[str], *, is_known: bool) -> bool:
    """Return whether a script, a config or a string may name a distribution or one of its packages."""
    parts = [part for part in name.split("-") if part not in _GENERIC] or [name]
    spellings = {name.replace("-", "_"), "_".join(parts), "".join(parts), *map(str.lower, IMPORT_NAMES.get(name, ()))}
    return not words.isdisjoint(spellings) or (not is_known and words.issuperset(parts))


def _is_alike(name: str, package: str) -> bool:
    whole = _squashed(name)
    if package in _GENERIC:
        return whole == package
    parts = (part for part in name.split("-") if len(part) >= _SHORTEST_PART and part not in _GENERIC)
    return (
        package in whole or (len(whole) >= _SHORTEST_PART and whole in package) or any(map(package.startswith, parts))
    )


def _is_known(name: str) -> bool:
    return name in PLAIN or name in IMPORT_NAMES


def _packages(name: str) -> list[str]:
    return [_squashed(each) for each in (name, *IMPORT_NAMES.get(name, ()))]


def _normal(name: str) -> str:
    return _SEPARATORS.sub("-", name).lower()


def _squashed(name: str) -> str:
    return _SEPARATORS.sub("", name).lower()
