"""Defines what a language must provide for its unused code to be listed."""

from collections.abc import Callable
from typing import NamedTuple

from coresample.resolve.analysis import Analysis
from coresample.resolve.unused.graph import UseGraph


class Finder(NamedTuple):
    languages: tuple[str, ...]
    """The names of the languages that it judges."""
    describe: Callable[[UseGraph, Analysis], None]
    """It fills the graph, and runs only if a file has one of the languages."""
