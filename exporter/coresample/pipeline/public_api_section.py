"""Lays the files' offers out as the columns of the core's section."""

from coresample.extract.languages.facts.api import Offer
from coresample.resolve.analysis import AnalysedFile, Analysis
from coresample.resolve.public_api.placing import place_offers
from query_core.dataset.public_api import PublicApi
from query_core.support.names import without_label, without_number


def public_api_section(analysis: Analysis) -> PublicApi:
    placement = place_offers(analysis)
    namespaces = [placement.namespaces.get(file.path, "") for file in analysis.files]
    roots, internal, entries = map(sorted, (placement.roots, placement.internal_roots, placement.entry_points))
    section = PublicApi(roots, internal, entries, namespaces, [], [], [], [], [], [], [], [], [], [])
    for file, namespace in zip(analysis.files, namespaces, strict=True):
        offers = placement.offers.get(file.path, [])
        section.counts.append(len(offers))
        if offers:
            _add_rows(section, file, namespace, offers)
    return section


def _add_rows(section: PublicApi, file: AnalysedFile, namespace: str, offers: list[Offer]) -> None:
    symbols, line = file.facts.symbols, 0
    places = {symbol.name: place for place, symbol in enumerate(symbols, 1)}
    for offer in offers:
        place = places.get(offer.symbol, 0)
        is_named_alike = place and offer.name in (offer.symbol, without_label(without_number(offer.symbol)))
        section.places.append(place)
        section.names.append("" if is_named_alike else offer.name)
        section.line_steps.append(0 if place else offer.line - line)
        line = symbols[place - 1].start_line if place else offer.line
    section.headers += [offer.header for offer in offers]
    section.namespaces += ["" if offer.namespace == namespace else offer.namespace for offer in offers]
    section.kinds += [offer.kind for offer in offers]
    section.public += [offer.public for offer in offers]
    section.traits += [offer.traits.strip() for offer in offers]
    section.targets += ["\n".join(offer.targets) for offer in offers]
