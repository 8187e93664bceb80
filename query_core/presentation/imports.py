"""Presents one file's import of another."""

from collections.abc import Callable

from msgspec import field

from query_core.contract.results import NodeRef, Result, Span
from query_core.model.edges import Edge
from query_core.model.nodes import Node


class ImportStep(Result, kw_only=True):
    source: NodeRef = field(name="from")
    to: NodeRef
    lines: list[Span]
    """The lines of the import statements in `from`."""
    type_only: bool
    deferred: bool
    implied: bool
    """Whether the dependency needs no import statement, as within a Go package. `lines` then holds the first use."""


def import_step(edge: Edge, ref: Callable[[Node], NodeRef]) -> ImportStep:
    return ImportStep(
        source=ref(edge.source),
        to=ref(edge.target),
        lines=[site.span for site in edge.sites],
        type_only=edge.type_only,
        deferred=edge.deferred,
        implied=edge.implied,
    )
