"""Defines a waiver, by which a project accepts some of its findings."""

from typing import Annotated

from msgspec import Meta, Struct

from query_core.support.ids import in_scope
from query_core.support.patterns import matches_whole

_Text = Annotated[str, Meta(pattern=r"\S", description="some text")]


class Waiver(Struct, kw_only=True, omit_defaults=True, frozen=True):
    rule: _Text
    node: _Text
    """A node's id, which also covers all nodes below it, or a glob on ids."""
    reason: _Text
    tool: _Text = "check"
    to: _Text | None = None
    """The destination of an import, or the target of a broken link."""
    max: float | None = None
    """The waiver applies only while the finding's value is at most this."""

    @property
    def node_id(self) -> str:
        return _as_id(self.node)

    def names(self, node_id: str) -> bool:
        return _names(self.node, node_id)

    def covers(self, tool: str, rule: str, node_ids: list[str], to: str | None, value: float | None) -> bool:
        """Return whether the waiver covers a finding. A cycle has several ids, and the waiver need name only one."""
        return (
            (tool.lower(), rule) == (self.tool.lower(), self.rule)
            and any(map(self.names, node_ids))
            and (self.to is None or (to is not None and _names(self.to, to)))
            and (self.max is None or value is None or value <= self.max)
        )


def _as_id(written: str) -> str:
    return written.strip().removeprefix("./")


def _names(written: str, node_id: str) -> bool:
    written = _as_id(written)
    return in_scope(written, node_id) or in_scope(written + "/", node_id) or matches_whole(written, node_id)
