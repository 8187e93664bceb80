"""Places the offers of the languages in which a folder or a file's own text names the namespace."""

from collections import defaultdict
from posixpath import dirname

from coresample.extract.languages.facts.api import Offer
from coresample.extract.languages.resolution import Project
from coresample.resolve.public_api.placement import Placement, namespace_of, placed

_WITH_MEMBERS = ("class", "interface", "record", "enum", "namespace")


def place_declared(placement: Placement, project: Project, paths: list[str], language: str) -> None:
    for path in paths:
        facts = project.facts[path]
        folder = dirname(path) if language == "go" else ""
        if language == "go" and ("internal" in folder.split("/") or (facts.names and facts.names.package == "main")):
            continue
        offers = [placed(each, namespace_of(language, folder or each.namespace), each.targets) for each in facts.offers]
        placement.offers[path] = offers
        placement.namespaces[path] = offers[0].namespace if offers else namespace_of(language, folder)
        for namespace in {offer.namespace for offer in offers}:
            is_internal = "internal" in namespace.lower().partition(":")[2].split(".")
            (placement.internal_roots if is_internal else placement.roots).add(namespace)
    _link_bases({path: placement.offers[path] for path in paths if path in placement.offers}, project, language)


def _link_bases(offers: dict[str, list[Offer]], project: Project, language: str) -> None:
    types: dict[str, list[tuple[str, Offer]]] = defaultdict(list)
    for path, own in offers.items():
        for offer in own:
            if offer.kind in _WITH_MEMBERS:
                types[offer.name.rpartition(".")[2]].append((path, offer))
    for path, own in offers.items():
        names = project.facts[path].names
        imports = {each.binds: each.specifier for each in names.imports} if names and language == "java" else {}
        for offer in (each for each in own if each.targets):
            found = ((name, types.get(name.rpartition(".")[2], [])) for name in offer.targets)
            offer.targets = tuple(_base(path, offer, imports.get(name, name), choices) for name, choices in found)


def _base(path: str, offer: Offer, written: str, choices: list[tuple[str, Offer]]) -> str:
    """Choose the type that a base's name means: one of the same file or namespace, or else the only one."""

    def fits(other: Offer) -> bool:
        whole = f".{other.namespace.partition(':')[2]}.{other.name}".replace("/", ".")
        return other is not offer and whole.endswith(f".{written}")

    choices = [(file, other) for file, other in choices if fits(other)]
    near = [other for file, other in choices if file == path]
    near = near or [other for _, other in choices if other.namespace == offer.namespace]
    chosen = near[:1] or [other for _, other in choices]
    return f"{chosen[0].namespace}#{chosen[0].name}" if len(chosen) == 1 else f"#{written}"
