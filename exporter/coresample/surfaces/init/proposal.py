"""Defines what `init` may propose for a config."""

from typing import NamedTuple

from query_core.settings.rules import LayeredDeps


class PathProposal(NamedTuple):
    path: str
    """A file, or a folder with a slash at its end."""
    evidence: str
    is_guess: bool


class LayersProposal(NamedTuple):
    rule: LayeredDeps
    evidence: list[str]
    """One sentence for each layer, starting with the lowest."""
    is_guess: bool


class Proposals(NamedTuple):
    vendored: list[PathProposal]
    entry_points: list[PathProposal]
    layers: list[LayersProposal]
