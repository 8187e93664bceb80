"""Where the symbols of a working tree stand in its commit."""

from collections.abc import Mapping

from exporter.analysis.analysed import Analysis
from exporter.analysis.extraction import Extraction
from exporter.analysis.file_facts import FileFacts
from exporter.languages import language_of
from query_core.comparison.bodies import Body, match_bodies

Place = tuple[str, str]
"""A path and a symbol's name."""


def committed_places(
    analysis: Analysis, moved_from: Mapping[str, str], extraction: Extraction
) -> dict[Place, Place | None]:
    """For each symbol that the commit lacks in its file: what it was renamed or moved from, or None if it is new."""
    listing = analysis.listing
    locations = {path: place for path, place in (listing.modified | listing.deleted).items() if language_of(path)}
    committed = dict(zip(locations, extraction.facts(locations.items(), "Reading committed files"), strict=True))
    gone = {place: body for path, facts in committed.items() for place, body in _bodies(path, path, facts).items()}
    appeared = {}
    for file in analysis.files:
        if file.path in listing.modified or file.path in listing.added:
            old_path = moved_from.get(file.path, file.path)
            for place, body in _bodies(file.path, old_path, file.facts).items():
                if gone.pop((old_path, body.name), None) is None:
                    appeared[place] = body
    return dict.fromkeys(appeared) | match_bodies(appeared, gone)


def _bodies(path: str, committed_path: str, facts: FileFacts) -> dict[Place, Body]:
    return {
        (path, symbol.name): Body(committed_path, symbol.name, sketch)
        for symbol, sketch in zip(facts.symbols, facts.sketches, strict=True)
    }
