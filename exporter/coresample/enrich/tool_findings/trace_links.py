"""Reads a TOML file that links external identifiers to symbols, and reports the symbols that changed or are gone."""

import re
from collections.abc import Iterator
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from coresample.enrich.tool_findings.model import Result, Rule, Run, Severity
from coresample.support.toml import parse_toml
from query_core.comparison.nodes import Comparison
from query_core.comparison.tool_findings import code_hashes
from query_core.model.nodes import FILE, REPO, SYMBOL, Node
from query_core.model.snapshot import Snapshot

_Text = Annotated[str, Meta(pattern=r"\S")]
_CHANGED = Rule("changed", "A link needs another look when its code changes.")
_MISSING = Rule("missing", "A link must lead to a symbol or a file.")


class _Link(Struct, forbid_unknown_fields=True):
    id: _Text
    symbols: Annotated[list[_Text], Meta(min_length=1)]
    kind: str = ""
    version: str = ""
    title: str = ""
    on_change: Severity = "warning"
    on_missing: Severity = "error"

    def __str__(self) -> str:
        version, title = self.version and f"(version {self.version})", self.title and f'"{self.title}"'
        return " ".join(filter(None, [self.kind, self.id, version, title]))


class _Links(Struct, forbid_unknown_fields=True):
    links: list[_Link]


def recognises(text: str) -> bool:
    return bool(re.search(r"""(?im)^[ \t]*(\[\[?[ \t]*["']?links?["']?[ \t]*\]|["']?links["']?[ \t]*=)""", text))


def read(text: str) -> list[Run]:
    links = msgspec.convert(parse_toml(text), _Links).links

    def examine(head: Snapshot, comparison: Comparison | None) -> list[Result]:
        return [result for link in links for result in _broken(link, head, comparison)]

    return [Run("trace", examine=examine)]


def _broken(link: _Link, head: Snapshot, comparison: Comparison | None) -> Iterator[Result]:
    for written in link.symbols:
        node_id = written.strip().replace("\\", "/").removeprefix("./")
        node, identity = _find(head, node_id), f"{link.id}\n{node_id}"
        old = _find(comparison.base, node_id) if comparison else None
        if node is None:
            moved = comparison.after(old) if comparison and old else None
            message = f"{node_id} is linked to {link}, and " + (
                f"is now {head.tree.id(moved)}." if moved else "does not exist."
            )
            nearest = moved or _find(head, node_id.partition("#")[0]) or REPO
            yield Result(_MISSING, link.on_missing, message, node=nearest, identity=identity, is_new=bool(old))
        elif (
            comparison and (old := comparison.before(node) or old) and _code(head, node) != _code(comparison.base, old)
        ):
            message = f"It changed, and is linked to {link}."
            yield Result(_CHANGED, link.on_change, message, node=node, identity=identity, is_new=True)


def _find(snapshot: Snapshot, node_id: str) -> Node | None:
    node = snapshot.tree.find(node_id)
    return node if node and node.table in (FILE, SYMBOL) else None


def _code(snapshot: Snapshot, node: Node) -> object:
    return code_hashes(snapshot, node) if node.table == SYMBOL else snapshot.content_hash(node.row)
