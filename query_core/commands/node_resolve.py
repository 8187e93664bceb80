import re
from collections.abc import Iterator
from heapq import nsmallest
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from query_core.contract.arguments import Name, SnapshotArguments
from query_core.contract.optional import unless_none
from query_core.contract.results import NodeRef, Result
from query_core.dataset.sections import ANONYMOUS
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.model.nodes import DIRECTORY, FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.support.ids import shown_path
from query_core.support.locations import read_location
from query_core.support.memoization import memoized
from query_core.support.names import without_label

_MAX_SPELLINGS, _LONGEST_NAME = 24, 1000


class ResolveArguments(SnapshotArguments, kw_only=True):
    query: Annotated[
        Name | None,
        Meta(description="Part of an id or a name, `path:line`, a frame of a stack trace, a test's id or a URL."),
    ] = None
    path: Annotated[Name | None, Meta(description="Part of a file's path.")] = None
    line: Annotated[int, Meta(ge=1)] | None = None
    limit: Annotated[int, Meta(ge=1, le=50)] = 10

    def __post_init__(self) -> None:
        if (self.query is None) == (self.path is None):
            raise ValueError("query, path: give exactly one of them")
        if self.line is not None and self.path is None:
            raise ValueError("line: only goes with path")


class Candidate(Result, kw_only=True):
    node: NodeRef
    score: int
    match: str


class Candidates(Result, kw_only=True):
    snapshot_id: int
    candidates: list[Candidate]
    total: int
    line: int | UnsetType = UNSET
    """The line that was asked for."""


class _Hit(Struct, gc=False):
    node: Node
    score: int
    match: str


@command("node.resolve", "Finds the ids of folders, files and symbols from part of a name, a path, or `path:line`.")
def node_resolve(context: Context, args: ResolveArguments) -> Candidates:
    snapshot = context.snapshot(args.snapshot)
    tree = snapshot.tree
    text, line = read_location(args.query) if args.query else (args.path or "", args.line)
    if args.query and line is None:
        # A name as it is written comes first, because brackets may be part of it, as in an overload's.
        readings = dict.fromkeys([text, args.query, re.sub(r"(?<=\w)\([^/]*\);?$", "", text[:_LONGEST_NAME])])
        hits = next(filter(None, (_by_name(snapshot, reading) for reading in readings)), [])
    else:
        hits = _search(snapshot, text, [FILE])
    if line is not None:
        symbols = (tree.innermost_symbol(hit.node.row, line) for hit in hits)
        hits = [_Hit(symbol, hit.score, "span") if symbol else hit for hit, symbol in zip(hits, symbols, strict=True)]
    least = min(sorted([hit.score for hit in hits])[-args.limit :], default=0)
    close = (hit for hit in hits if hit.score >= least)
    best = nsmallest(args.limit, close, key=lambda hit: (-hit.score, hit.match != "package", tree.id(hit.node)))
    return Candidates(
        snapshot_id=snapshot.record.id,
        candidates=[Candidate(node=tree.ref(hit.node), score=hit.score, match=hit.match) for hit in best],
        total=len(hits),
        line=unless_none(line),
    )


def _search(snapshot: Snapshot, text: str, tables: list[str]) -> list[_Hit]:
    spellings = _spellings(text.lower().removesuffix("/"))
    tries = ([hit for table in tables for hit in _hits(snapshot, table, spelling)] for spelling in spellings)
    return next(filter(None, tries), [])


def _by_name(snapshot: Snapshot, text: str) -> list[_Hit]:
    hits = {hit.node: hit for hit in _search(snapshot, text, [DIRECTORY, FILE, SYMBOL])}
    for hit in _in_package(snapshot, text):
        if hit.node not in hits or hits[hit.node].score < hit.score:
            hits[hit.node] = hit
    return list(hits.values())


def _in_package(snapshot: Snapshot, text: str) -> list[_Hit]:
    """Find a name as users of a package write it, such as `flask.make_response`, in any file of the package's folder.

    The declarations nearest to the top of the package score highest, if the letter case is right too.
    """
    steps, ids = re.split(r"\.|::", text), snapshot.tree.symbol_ids
    if not all(step.replace("-", "_").isidentifier() for step in steps):
        return []
    for count in range(min(len(steps) - 1, _MAX_SPELLINGS), 0, -1):
        folder, name = f"/{'/'.join(steps[:count])}/", f"#{'.'.join(steps[count:])}"
        inside, ending = folder.lower(), name.lower()
        keys = enumerate(_keys(snapshot, SYMBOL))
        if depths := {row: key.count("/") for row, key in keys if key.endswith(ending) and inside in f"/{key}"}:
            top = min(depths.values())
            best = {
                row for row in depths if depths[row] == top and folder in f"/{ids[row]}" and ids[row].endswith(name)
            }
            return [_Hit(Node(SYMBOL, row), 100 if row in best else 30, "package") for row in depths]
    return []


def _spellings(text: str) -> list[str]:
    """List the spellings to try in order: the text itself, the suffixes of a longer path, and qualified names."""
    spellings, steps, names = [text], re.split(r"[/\\]", text), text.split(".")
    if len(steps) > 1 and re.match(r"\.?[/\\]|[a-z]:[/\\]|.*\\", text):
        spellings += ["/".join(steps[first:]) for first in range(len(steps))]
    elif len(steps) == 1 and len(names) > 1:
        for count in range(len(names), 0, -1):
            module, member = "/".join(names[:count]), ".".join(names[count:])
            spellings += [f"{module}.py#{member}", f"{module}/__init__.py#{member}"] if member else [module]
    spellings += [] if "/" in text else _less_qualified(text)
    return list(dict.fromkeys(filter(None, spellings)))[:_MAX_SPELLINGS]


def _less_qualified(text: str) -> list[str]:
    """Drop the leading qualifiers of a name such as `app::Job::run` or `com.app.Job#run(int, int)`, one at a time."""
    name, bracket, label = text.partition("(")
    steps = re.split(r"::|->|[.#\\]", name)
    shortest = 1 if "::" in name else min(2, len(steps))
    return [".".join(steps[first:]) + bracket + label.replace(" ", "") for first in range(len(steps) - shortest + 1)]


def _hits(snapshot: Snapshot, table: str, wanted: str) -> Iterator[_Hit]:
    at_the_start = f"#{wanted}"
    for row, key in enumerate(_keys(snapshot, table)):
        if "%" in key or wanted in key:
            # A short query is in most symbols' ids, so take a fast path for those that can only be a substring match.
            if table == SYMBOL and not ("%" in key or at_the_start in key or key.endswith((wanted, ")"))):
                yield _Hit(Node(table, row), 40, "substring")
            elif hit := _hit(snapshot, Node(table, row), key, wanted):
                yield hit


def _hit(snapshot: Snapshot, node: Node, key: str, wanted: str) -> _Hit | None:
    # A path that contains `#` or `%` matches both as people write it and as its id encodes it.
    written, is_symbol = shown_path(key.replace("%7c", "%7C")), node.table == SYMBOL
    name = key.partition("#")[2] if is_symbol else written.rpartition("/")[2]
    if is_symbol and name.endswith(")") and not snapshot.tree.symbols.flags[node.row] & ANONYMOUS:
        # A name without parameter types matches each of its overloads.
        plain = without_label(name)
        if not wanted.endswith(")") and wanted in (shorter := key.removesuffix(name) + plain):
            key, name = shorter, plain
    if wanted in (key, written, name):
        return _Hit(node, 100, "exact")
    ends_a_path = key.endswith((f"/{wanted}", f"#{wanted}")) or written.endswith(f"/{wanted}")
    if ends_a_path or (is_symbol and name.endswith(f".{wanted}")):
        return _Hit(node, 80, "suffix")
    if name.startswith(wanted):
        return _Hit(node, 60, "prefix")
    if wanted in key or wanted in written:
        return _Hit(node, 40 if wanted in key else 30, "substring")
    return None


@memoized
def _keys(snapshot: Snapshot, table: str) -> list[str]:
    """Return the ids of a table in lower case. A folder's id loses its final slash."""
    tree = snapshot.tree
    if table == DIRECTORY:
        return [directory.id[:-1].lower() for directory in tree.directories]
    if table == FILE:
        return [file_id.lower() for file_id in tree.files.ids]
    return list(map(str.lower, tree.symbol_ids))
