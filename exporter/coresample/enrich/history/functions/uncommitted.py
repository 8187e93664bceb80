"""Matches the uncommitted symbols of a working tree with those of its commit."""

from collections.abc import Mapping

from coresample.extract.file_facts import FileFacts
from coresample.extract.languages import language_of
from coresample.extract.languages.components.pages import is_page
from coresample.extract.languages.shebang import may_be_script
from coresample.resolve.analysis import Analysis
from coresample.resolve.workers.extraction import Extraction
from query_core.comparison.bodies import Body, match_bodies

SymbolKey = tuple[str, str]
"""A path and a symbol's name."""


def committed_origins(
    analysis: Analysis, moved_from: Mapping[str, str], extraction: Extraction
) -> dict[SymbolKey, SymbolKey | None]:
    """Map each symbol that its file lacks in the commit to the symbol that it came from, or to None if it is new."""
    listing = analysis.listing
    changed = listing.modified | listing.deleted
    locations = {
        path: blob for path, blob in changed.items() if language_of(path) or may_be_script(path) or is_page(path)
    }
    committed = dict(zip(locations, extraction.facts(locations.items(), "Reading committed files"), strict=True))
    gone = {key: body for path, facts in committed.items() for key, body in _bodies(path, path, facts).items()}
    appeared = {}
    for file in analysis.files:
        if file.path in listing.modified or file.path in listing.added:
            old_path = moved_from.get(file.path, file.path)
            for key, body in _bodies(file.path, old_path, file.facts).items():
                if gone.pop((old_path, body.name), None) is None:
                    appeared[key] = body
    return dict.fromkeys(appeared) | match_bodies(appeared, gone)


def _bodies(path: str, committed_path: str, facts: FileFacts) -> dict[SymbolKey, Body]:
    return {
        (path, symbol.name): Body(committed_path, symbol.name, sketch)
        for symbol, sketch in zip(facts.symbols, facts.sketches, strict=True)
    }
