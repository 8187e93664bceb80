"""Places Rust's offers. The root of a library crate is public, and `pub mod` and `pub use` lead on from there."""

from collections import defaultdict

from coresample.extract.languages.facts import WILDCARD
from coresample.extract.languages.facts.api import Offer
from coresample.extract.languages.resolution import Project
from coresample.extract.languages.rust.layout import Crates
from coresample.resolve.public_api.placement import Placement, namespace_of, placed

_TYPES = ("record", "enum", "interface", "type_alias")


def place_rust(placement: Placement, project: Project, paths: list[str]) -> None:
    files = {path: facts.names for path, facts in project.facts.items() if facts.names and path.endswith(".rs")}
    crates = Crates(project, files)
    by_crate: dict[str, list[Offer]] = defaultdict(list)
    for path in filter(files.__contains__, paths):
        root, *modules = crates.home(path)
        if name := crates.library_name(root[1:]):
            crate = namespace_of("rust", name)
            placement.roots.add(crate)
            placement.namespaces[path] = own = "::".join([crate, *modules])
            placement.offers[path] = [
                placed(offer, "::".join([own, *filter(None, offer.namespace.split("."))]), offer.targets)
                for offer in project.facts[path].offers
            ]
            by_crate[crate] += placement.offers[path]
    for crate, offers in by_crate.items():
        _link(crate, offers)


def _link(crate: str, offers: list[Offer]) -> None:
    """Complete the targets, and move each member to the module of its type, as an `impl` may stand anywhere."""
    declared = {(offer.namespace, offer.name) for offer in offers}
    homes = defaultdict(set)
    for offer in offers:
        if offer.kind in _TYPES:
            homes[offer.name].add(offer.namespace)
    for offer in offers:
        if offer.kind == "module":
            offer.targets = (f"{offer.namespace}::{offer.name}#",)
        else:
            offer.targets = tuple(_target(crate, offer, path.split("."), declared) for path in offer.targets)
        if offer.name.endswith("!"):
            offer.namespace = crate
        elif "." in offer.name:
            owner, own = offer.name.split(".")[-2:]
            offer.name = f"{owner}.{own}"
            if offer.namespace not in homes[owner] and homes[owner]:
                offer.namespace = min(homes[owner], key=lambda home: (not offer.namespace.startswith(home), home))


def _target(crate: str, offer: Offer, path: list[str], declared: set[tuple[str, str]]) -> str:
    namespace = offer.namespace
    if path[0] == "crate" or ((namespace, path[0]) not in declared and (crate, path[0]) in declared):
        namespace = crate
    while path and path[0] in ("crate", "self", "super"):
        if path.pop(0) == "super" and namespace != crate:
            namespace = namespace.rpartition("::")[0]
    is_glob_of_module = offer.name == WILDCARD and not path
    return f"{namespace}#{'' if is_glob_of_module else '.'.join(path)}"
