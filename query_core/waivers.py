"""Findings that a project has accepted."""

from typing import Annotated

from msgspec import Meta, Struct

from query_core.ids import holds
from query_core.patterns import matches_whole

_Text = Annotated[str, Meta(pattern=r"\S", description="some text")]


class Waiver(Struct, kw_only=True, omit_defaults=True, frozen=True):
    rule: _Text
    node: _Text
    """An id, which covers all below it, or a glob on ids."""
    reason: _Text
    tool: _Text = "check"
    to: _Text | None = None
    """For an import, its destination; for a broken link, its target."""
    max: float | None = None
    """It holds only while the finding's value is at most this."""

    def covers(self, tool: str, rule: str, node_ids: list[str], to: str | None, value: float | None) -> bool:
        """A cycle has several ids, and naming one is enough."""
        return (
            (tool.lower(), rule) == (self.tool.lower(), self.rule)
            and any(_names(self.node, node_id) for node_id in node_ids)
            and (self.to is None or (to is not None and _names(self.to, to)))
            and (self.max is None or value is None or value <= self.max)
        )


def _names(written: str, node_id: str) -> bool:
    written = written.strip().removeprefix("./")
    return holds(written, node_id) or holds(written + "/", node_id) or matches_whole(written, node_id)
