import re
from collections.abc import Iterator
from heapq import nsmallest
from typing import Annotated

from msgspec import Meta, Struct

from query_core.command import command
from query_core.context import Context
from query_core.contract.arguments import Name, SnapshotArguments
from query_core.contract.results import NodeRef, Result
from query_core.dataset.sections import ANONYMOUS
from query_core.ids import shown_path
from query_core.model.nodes import DIRECTORY, FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot, remembered
from query_core.names import unlabelled

_MOST_SPELLINGS = 24


class ResolveArguments(SnapshotArguments, kw_only=True):
    query: Annotated[Name | None, Meta(description="Part of an id or a name, or `path:line`.")] = None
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


class _Hit(Struct, gc=False):
    node: Node
    score: int
    match: str


@command("node.resolve", "Finds the ids of folders, files and symbols from part of a name, a path, or `path:line`.")
def node_resolve(context: Context, args: ResolveArguments) -> Candidates:
    snapshot = context.snapshot(args.snapshot)
    tree = snapshot.tree
    text, line, tables = args.query or args.path or "", args.line, [FILE]
    if args.query and (located := re.fullmatch(r"([^#]+?):([0-9]{1,9})(?:[:-][0-9]+)?:?", text)):
        text, line = located[1], int(located[2])
    elif args.query:
        tables = [DIRECTORY, FILE, SYMBOL]
    wanted = text.lower().removesuffix("/")
    tries = ([hit for table in tables for hit in _hits(snapshot, table, spelling)] for spelling in _spellings(wanted))
    hits = next(filter(None, tries), [])
    if line is not None:
        symbols = (tree.innermost_symbol(hit.node.row, line) for hit in hits)
        hits = [_Hit(symbol, hit.score, "span") if symbol else hit for hit, symbol in zip(hits, symbols, strict=True)]
    best = nsmallest(args.limit, hits, key=lambda hit: (-hit.score, tree.id(hit.node)))
    return Candidates(
        snapshot_id=snapshot.record.id,
        candidates=[Candidate(node=tree.ref(hit.node), score=hit.score, match=hit.match) for hit in best],
        total=len(hits),
    )


def _spellings(text: str) -> list[str]:
    """As it is written; then as a path from further up, as tools print it; then as a qualified name."""
    spellings, steps, names = [text], re.split(r"[/\\]", text), text.split(".")
    if len(steps) > 1 and re.match(r"\.?[/\\]|[a-z]:[/\\]|.*\\", text):
        spellings += ["/".join(steps[first:]) for first in range(len(steps))]
    elif len(steps) == 1 and len(names) > 1:
        for count in range(len(names), 0, -1):
            module, member = "/".join(names[:count]), ".".join(names[count:])
            spellings += [f"{module}.py#{member}", f"{module}/__init__.py#{member}"] if member else [module]
    spellings += [] if "/" in text else _less_qualified(text)
    return list(dict.fromkeys(filter(None, spellings)))[:_MOST_SPELLINGS]


def _less_qualified(text: str) -> list[str]:
    """`app::Job::run`, `App\\Job->run` and `com.app.Job#run(int, int)` end in a symbol's name."""
    name, bracket, label = text.partition("(")
    steps = re.split(r"::|->|[.#\\]", name)
    shortest = 1 if "::" in name else min(2, len(steps))
    return [".".join(steps[first:]) + bracket + label.replace(" ", "") for first in range(len(steps) - shortest + 1)]


def _hits(snapshot: Snapshot, table: str, wanted: str) -> Iterator[_Hit]:
    endings = (f"/{wanted}", f"#{wanted}")
    for row, key in enumerate(_keys(snapshot, table)):
        if wanted not in key and "%" not in key:
            continue
        # A path with `#` or `%` in it is found both as people write it and as its id encodes it.
        written = shown_path(key.replace("%7c", "%7C"))
        name = key.partition("#")[2] if table == SYMBOL else written.rpartition("/")[2]
        if table == SYMBOL and name.endswith(")") and not snapshot.tree.symbols.flags[row] & ANONYMOUS:
            # Without a label, a name means each of its overloads.
            plain = unlabelled(name)
            if not wanted.endswith(")") and wanted in (shorter := key.removesuffix(name) + plain):
                key, name = shorter, plain
        if wanted in (key, written, name):
            yield _Hit(Node(table, row), 100, "exact")
        elif key.endswith(endings) or written.endswith(endings[0]) or (table == SYMBOL and name.endswith(f".{wanted}")):
            yield _Hit(Node(table, row), 80, "suffix")
        elif name.startswith(wanted):
            yield _Hit(Node(table, row), 60, "prefix")
        elif wanted in key or wanted in written:
            yield _Hit(Node(table, row), 40 if wanted in key else 30, "substring")


@remembered
def _keys(snapshot: Snapshot, table: str) -> list[str]:
    """The ids in lower case, and folders' without the final slash."""
    tree = snapshot.tree
    if table == DIRECTORY:
        return [directory.id[:-1].lower() for directory in tree.directories]
    if table == FILE:
        return [file_id.lower() for file_id in tree.files.ids]
    return list(map(str.lower, tree.symbol_ids))
