"""Gives access to the hierarchy of the repository, its folders, files and symbols. Externals are outside it."""

import re
from collections import defaultdict
from collections.abc import Collection
from functools import cached_property, lru_cache
from itertools import repeat
from operator import add

from query_core.contract.results import NodeRef, Span
from query_core.dataset.sections import INVOKED, TEST, Files, Imports, Symbols
from query_core.errors import QueryError
from query_core.model.directories import Directory, directories_of
from query_core.model.nodes import DIRECTORY, EXTERNAL, FILE, SYMBOL, Node
from query_core.model.runs import owners, starts
from query_core.model.sections import Sections
from query_core.support.ids import shown_path

_COMPONENT = re.compile(r"\.(vue|svelte|astro)$", re.IGNORECASE)


class Tree:
    def __init__(self, sections: Sections) -> None:
        self._sections = sections
        self._symbols_by_parent = lru_cache(maxsize=256)(self._group_symbols)

    @cached_property
    def files(self) -> Files:
        return self._sections[Files]

    @cached_property
    def symbols(self) -> Symbols:
        return self._sections[Symbols]

    @cached_property
    def externals(self) -> list[str]:
        return self._sections[Imports].externals

    @cached_property
    def directories(self) -> list[Directory]:
        return directories_of(self.files.ids)

    @cached_property
    def file_rows(self) -> dict[str, int]:
        return {file_id: row for row, file_id in enumerate(self.files.ids)}

    @cached_property
    def first_symbols(self) -> list[int]:
        """Return the row of each file's first symbol, followed by the end of the table."""
        return starts(self.symbols.counts)

    @cached_property
    def symbol_files(self) -> list[int]:
        return owners(self.symbols.counts)

    @cached_property
    def file_nodes(self) -> list[Node]:
        return list(map(Node, repeat(FILE), range(self.size(FILE))))

    @cached_property
    def symbol_nodes(self) -> list[Node]:
        return list(map(Node, repeat(SYMBOL), range(self.size(SYMBOL))))

    @cached_property
    def symbol_ids(self) -> list[str]:
        ids = self.files.ids
        return [f"{ids[file]}#{name}" for file, name in zip(self.symbol_files, self.symbols.names, strict=True)]

    @cached_property
    def _directory_rows(self) -> dict[str, int]:
        return {directory.id: row for row, directory in enumerate(self.directories)}

    def size(self, table: str) -> int:
        if table == FILE:
            return len(self.files.ids)
        if table == SYMBOL:
            return len(self.symbols.names)
        return len(self.directories if table == DIRECTORY else self.externals)

    def find(self, node_id: str) -> Node | None:
        file_id, separator, name = node_id.partition("#")
        if file_id in self.file_rows:
            file = self.file_rows[file_id]
            return self.symbol_named(file, name) if separator else Node(FILE, file)
        if node_id in self._directory_rows:
            return Node(DIRECTORY, self._directory_rows[node_id])
        return Node(EXTERNAL, self.externals.index(node_id)) if node_id in self.externals else None

    def symbol_named(self, file: int, name: str) -> Node | None:
        rows = self.symbol_range(Node(FILE, file))
        try:
            return Node(SYMBOL, self.symbols.names.index(name, rows.start, rows.stop))
        except ValueError:
            return None

    def require(self, node_id: str, *, external: bool = False) -> Node:
        """Return the node with this id, or raise `not_found`. An external is accepted only if `external` is set."""
        node = self.find(node_id)
        if node is None or (node.table == EXTERNAL and not external):
            hint = f"The folder's id is {node_id + '/'!r}." if self.find(node_id + "/") else "`node.resolve` finds ids."
            raise QueryError("not_found", f"The snapshot has no folder, file or symbol {node_id!r}. {hint}")
        return node

    def id(self, node: Node) -> str:
        if node.table == FILE:
            return self.files.ids[node.row]
        if node.table == SYMBOL:
            return f"{self.files.ids[self.file_of(node)]}#{self.symbols.names[node.row]}"
        return self.directories[node.row].id if node.table == DIRECTORY else self.externals[node.row]

    def ref(self, node: Node) -> NodeRef:
        node_id = self.id(node)
        if node.table == SYMBOL:
            file_id, _, name = node_id.partition("#")
            if name == "template" and self.symbols.flags[node.row] & INVOKED and _COMPONENT.search(file_id):
                # Every component's markup has this name, so its file's name is what tells them apart.
                name = f"<{_COMPONENT.sub('', shown_path(file_id).rpartition('/')[2])}>"
            return NodeRef(id=node_id, kind=SYMBOL, name=name, path=shown_path(file_id), span=self.span(node.row))
        if node.table == EXTERNAL:
            return NodeRef(id=node_id, kind=EXTERNAL, name=node_id.partition(":")[2], path=node_id)
        path = shown_path(node_id.removesuffix("/"))
        return NodeRef(id=node_id, kind=node.kind, name=path.rpartition("/")[2] or ".", path=path)

    def file_ref(self, file: int) -> NodeRef:
        return self.ref(Node(FILE, file))

    def span(self, symbol: int) -> Span:
        start = self.symbols.start_lines[symbol]
        return Span(start_line=start, end_line=start + self.symbols.line_counts[symbol] - 1)

    def file_of(self, node: Node) -> int:
        """Return the row of a file, or of a symbol's file."""
        return self.symbol_files[node.row] if node.table == SYMBOL else node.row

    def file_node(self, node: Node) -> Node:
        return Node(FILE, self.file_of(node))

    def role(self, node: Node) -> str | None:
        """Return the role of a file or symbol. A symbol has its file's role, unless it is marked as a test."""
        if node.table == SYMBOL:
            return "test" if self.symbols.flags[node.row] & TEST else self.files.roles[self.symbol_files[node.row]]
        return self.files.roles[node.row] if node.table == FILE else None

    def has_role(self, node: Node, roles: Collection[str]) -> bool:
        return bool(roles) and self.role(node) in roles

    def file_range(self, node: Node) -> range:
        if node.table == DIRECTORY:
            return range(self.directories[node.row].first_file, self.directories[node.row].end_file)
        return range(file := self.file_of(node), file + 1)

    def symbol_range(self, node: Node) -> range:
        """Return the rows of all symbols in a file, or in a folder's files."""
        files = self.file_range(node)
        return range(self.first_symbols[files.start], self.first_symbols[files.stop])

    def parent(self, node: Node) -> Node | None:
        if node.table == SYMBOL:
            step = self.symbols.parent_steps[node.row]
            return Node(SYMBOL, node.row - step) if step else self.file_node(node)
        if node.table == FILE:
            file_id = self.files.ids[node.row]
            return Node(DIRECTORY, self._directory_rows[file_id[: file_id.rfind("/") + 1]])
        row = self.directories[node.row].parent if node.table == DIRECTORY else None
        return None if row is None else Node(DIRECTORY, row)

    def ancestors(self, node: Node) -> list[Node]:
        """List a node's ancestors, from the repository down to its parent."""
        chain = [node]
        while parent := self.parent(chain[-1]):
            chain.append(parent)
        return chain[:0:-1]

    def children(self, node: Node) -> list[Node]:
        """List a folder's subfolders and then its files, or else the symbols directly in a node, by line and name."""
        if node.table == DIRECTORY:
            directory = self.directories[node.row]
            return [Node(DIRECTORY, row) for row in directory.directories] + [
                Node(FILE, row) for row in directory.files
            ]
        return self._symbols_by_parent(self.file_of(node)).get(node.row if node.table == SYMBOL else None, [])

    def symbol_rows(self, files: list[int], indexes: list[int]) -> list[int]:
        """Convert pairs of a file and an index among its symbols to rows of the symbol table."""
        return list(map(add, map(self.first_symbols.__getitem__, files), indexes))

    def file_and_symbols(self, file: int) -> list[Node]:
        """List a file followed by its symbols. The tables of calls store a caller as an index into this list."""
        return [self.file_nodes[file], *self.symbol_nodes[self.first_symbols[file] : self.first_symbols[file + 1]]]

    def node_at(self, file: int, place: int) -> Node:
        """Return one item of `file_and_symbols`, without building the list."""
        return Node(SYMBOL, self.first_symbols[file] + place - 1) if place else Node(FILE, file)

    def top_symbol_count(self, file: int) -> int:
        return self.symbols.parent_steps[self.first_symbols[file] : self.first_symbols[file + 1]].count(0)

    def with_members(self, node: Node) -> list[Node]:
        """List the node and all of its descendants."""
        found = [node]
        for known in found:
            found += self.children(known)
        return found

    def innermost_symbol(self, file: int, line: int) -> Node | None:
        starts, lengths = self.symbols.start_lines, self.symbols.line_counts
        around = [row for row in self.symbol_range(Node(FILE, file)) if 0 <= line - starts[row] < lengths[row]]
        return Node(SYMBOL, min(around, key=lambda row: (lengths[row], -row))) if around else None

    def _group_symbols(self, file: int) -> dict[int | None, list[Node]]:
        symbols = self.symbols
        groups: dict[int | None, list[Node]] = defaultdict(list)
        rows = self.symbol_range(Node(FILE, file))
        for row in sorted(rows, key=lambda row: (symbols.start_lines[row], symbols.names[row])):
            step = symbols.parent_steps[row]
            groups[row - step if step else None].append(Node(SYMBOL, row))
        return groups
