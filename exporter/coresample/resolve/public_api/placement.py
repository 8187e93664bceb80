"""The result of placing the files' offers."""

from dataclasses import dataclass, field

from coresample.extract.languages.facts.api import Offer
from query_core.support.ids import file_id


@dataclass
class Placement:
    offers: dict[str, list[Offer]] = field(default_factory=dict)
    """Each file's offers, with their whole namespaces and targets as `PublicApi` holds them."""
    namespaces: dict[str, str] = field(default_factory=dict)
    roots: set[str] = field(default_factory=set)
    internal_roots: set[str] = field(default_factory=set)
    entry_points: set[str] = field(default_factory=set)


def namespace_of(language: str, name: str) -> str:
    return f"{language}:{file_id(name)}".replace("\n", " ")


def placed(offer: Offer, namespace: str, targets: tuple[str, ...] | None = None) -> Offer:
    """Copy an offer into a namespace. By default, its targets are looked up there too."""
    if targets is None:
        targets = tuple(f"{namespace}#{target}" for target in offer.targets)
    name, kind, line, public = offer.name, offer.kind, offer.line, offer.public
    return Offer(name, kind, line, public, offer.symbol, offer.header, offer.traits, targets, "", namespace)
