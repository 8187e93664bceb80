"""Places the offers of JavaScript and TypeScript.

What a package's entry points export is public, and the other exports of its files are internal. Without a known entry
point every export is public, unless the package says that it is private.
"""

from collections.abc import Iterator
from posixpath import splitext

from coresample.extract.languages.facts import WILDCARD
from coresample.extract.languages.facts.api import Offer
from coresample.extract.languages.javascript.exports import DEFAULT
from coresample.extract.languages.javascript.resolver import JavaScriptResolver
from coresample.extract.languages.resolution import Project
from coresample.resolve.public_api.placement import Placement, namespace_of, placed

_LANGUAGE = "javascript"


def place_javascript(placement: Placement, project: Project, paths: list[str], resolver: JavaScriptResolver) -> None:
    namespaces = {path: namespace_of(_LANGUAGE, splitext(path)[0].removesuffix("/index")) for path in paths}
    packages = {path: resolver.publisher(path) for path in paths}
    entries = {
        package: {name: path for name, path in resolver.entry_points(package).items() if path in namespaces}
        for package in set(packages.values())
        if package is not None
    }
    for path, namespace in namespaces.items():
        package = packages[path]
        is_internal = package is not None and (bool(entries[package]) or resolver.is_private(package))
        (placement.internal_roots if is_internal else placement.roots).add(namespace)
        placement.namespaces[path] = namespace
        placement.offers[path] = list(_offers(path, project, resolver, namespaces))
    for name, path in sorted(entry for found in entries.values() for entry in found.items()):
        entry, inside = namespace_of(_LANGUAGE, f"npm {name}"), namespaces[path]
        offers = placement.offers[path]
        if any(offer.name == DEFAULT for offer in offers):
            offers.append(Offer(DEFAULT, "alias", 1, targets=(f"{inside}#{DEFAULT}",), namespace=entry))
        offers.append(Offer(WILDCARD, "alias", 1, targets=(f"{inside}#",), namespace=entry))
        placement.roots.add(entry)
        placement.entry_points.add(entry)


def _offers(path: str, project: Project, resolver: JavaScriptResolver, namespaces: dict[str, str]) -> Iterator[Offer]:
    def target(specifier: str, name: str) -> tuple[str]:
        found = resolver.resolve(path, specifier, name)
        inside = namespaces.get(found.id, "") if found and not found.external else ""
        return (f"{inside}#{'' if name == WILDCARD else name}",)

    facts, own = project.facts[path], namespaces[path]
    for offer in facts.offers:
        yield placed(offer, own, target(offer.specifier, offer.targets[0]) if offer.specifier else None)
    for statement in facts.imports:
        for imported in statement.names:
            for name in imported.offered_as:
                targets = target(statement.specifier, imported.name)
                yield Offer(name or DEFAULT, "alias", statement.start_line, targets=targets, namespace=own)
