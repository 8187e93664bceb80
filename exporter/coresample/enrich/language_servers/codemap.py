"""Defines one language's map, and reads and writes its file in `.codemap/`."""

from collections.abc import Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from coresample.inputs.files.own_output import MAP_FOLDER
from coresample.support.atomic_write import replace_file
from coresample.support.decoding import decode
from coresample.support.errors import bad_input, io_failure
from query_core.errors import QueryError

FUNCTIONS = ("function", "method")


class Node(Struct):
    kind: str
    file: str
    line: int
    """The line of the declaration's name."""
    fqn: str
    enclosing: str | None
    name: str = ""
    column: int = 0
    """The column of the name, in UTF-16 code units from 0."""
    end_line: int = 0
    hash: str = ""
    """The hash of a function's text. It is empty for other kinds."""


class Site(NamedTuple):
    """The location of a callee's name in the caller's file."""

    line: int
    column: int
    name: str


class Edge(Struct):
    caller: str
    callee: str
    cross_module: bool
    sites: list[Site] = []


class FileState(Struct):
    hash: str
    statements: list[str]
    """The hash of each top-level statement."""
    answered: bool = True
    outside: list[Site] = []
    """The calls for which all of the server's targets are outside the project."""


class CodeMap(Struct):
    project: str
    language: str
    commit: str | None
    built_at: str
    adapter_version: str
    nodes: dict[str, Node]
    call_edges: list[Edge]
    single_file: bool = False
    files: dict[str, FileState] = {}
    settings: dict[str, str] = {}
    """The hash of each file that configures the project."""

    def content_hash(self) -> str:
        outside = {path: state.outside for path, state in self.files.items()}
        return sha256(msgspec.json.encode([self.nodes, self.call_edges, outside], order="sorted")).hexdigest()

    def dangling_ids(self) -> Iterator[str]:
        named = (name for edge in self.call_edges for name in (edge.caller, edge.callee))
        enclosing = (node.enclosing for node in self.nodes.values() if node.enclosing)
        return (f"{name} is no node" for name in (*named, *enclosing) if name not in self.nodes)

    def problems(self, line_counts: Mapping[str, int]) -> Iterator[str]:
        """Yield a message for each inconsistency in the map. `line_counts` covers every file that exists."""
        for name, node in self.nodes.items():
            if node.file not in line_counts:
                yield f"{name} is in {node.file}, which does not exist"
            elif not 1 <= node.line <= line_counts[node.file]:
                yield f"{name} is on line {node.line}, outside {node.file}"
        yield from self.dangling_ids()


def text_hash(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


def map_path(language: str) -> str:
    return f"{MAP_FOLDER}/{language}.json"


def has_map(root: Path, language: str) -> bool:
    return (root / map_path(language)).is_file()


def read_map(root: Path, language: str) -> CodeMap:
    path = map_path(language)
    try:
        codemap = msgspec.json.decode(decode((root / path).read_bytes(), errors="strict"), type=CodeMap)
        problem = next(codemap.dangling_ids(), None)
    except OSError as error:
        raise io_failure(f"{path} cannot be read: {error.strerror}.") from error
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        problem = str(error)
    if problem:
        raise QueryError("corrupt_index", f"{path} is damaged ({problem}). Run `coresample map build`.")
    return codemap


def write_map(root: Path, codemap: CodeMap) -> None:
    file, ignore = root / map_path(codemap.language), root / MAP_FOLDER / ".gitignore"
    if link := next((path for path in (file.parent, file, ignore) if path.is_symlink()), None):
        raise bad_input(f"{link} is a symbolic link, and a map is not written through one. Remove it.")
    replace_file(ignore, b"*\n")
    replace_file(file, msgspec.json.encode(codemap) + b"\n")
