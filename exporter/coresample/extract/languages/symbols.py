"""Turns a language's declarations into symbols.

It qualifies their names, makes them unique, scores the functions, and merges declarations that form one symbol, such as
overloads.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct
from msgspec.structs import astuple
from tree_sitter import Node

from coresample.extract.languages.complexity import Increment, line_costs, score_functions
from coresample.extract.languages.facts import Complexity, Symbol
from coresample.extract.languages.fingerprints import Extent, fingerprint, top_level_hash
from coresample.extract.languages.regions import in_source_order
from coresample.extract.languages.syntax import ParsedFile

if TYPE_CHECKING:
    from coresample.extract.languages.refactoring.table import Syntax

ANONYMOUS = "(anonymous)"


class MergeRule(Enum):
    """Says whether a declaration merges with others of the same name in its scope."""

    SEPARATE = auto()
    STUB = auto()
    """The declaration is an overload's signature, and the next declaration merges into it."""
    ACCESSOR = auto()
    """The declaration merges into the previous one."""
    REBINDING = auto()
    """The declaration is an assignment, and only the first one declares the name."""


class Enclosure(Struct, frozen=True, gc=False):
    owner: Symbol | None
    """The nearest symbol that encloses the node."""
    in_function: bool


class Declaration(Struct, gc=False):
    symbol: Symbol
    """The symbol with its unqualified name. `exported` is set as if its owner were exported."""
    extent: Extent
    merge_rule: MergeRule = MergeRule.SEPARATE
    container: object = None
    """Identifies an unnamed container, such as an object literal. Members of different containers never merge."""


class Unnamed(NamedTuple):
    """A symbol from a part of a file. Its label and number depend on the namesakes in the other parts."""

    symbol: Symbol
    """The symbol as it is named in its part alone."""
    owner: str
    """The name that the enclosing symbol has there, if there is one."""
    own_name: str
    path: str
    """The qualified name without labels or numbers."""
    label: str | None
    """What a function adds to its name if it is overloaded."""


Describe = Callable[[ParsedFile, Node, Enclosure], Declaration | None]


class SymbolTable:
    """Holds the symbols that `describe` finds among the `@function` nodes and the other `candidates`."""

    def __init__(self, file: ParsedFile, candidates: Iterable[Node], describe: Describe) -> None:
        self.symbols: list[Symbol] = []
        self.by_node: dict[Node, Symbol] = {}
        self.owners: dict[str, Symbol | None] = {}
        self.increments: dict[Node, list[Increment]] = {}
        """The increments of own cognitive complexity, for each `@function` node that is a symbol."""
        self._latest: dict[str, Declaration] = {}
        self._repeats: Counter[str] = Counter()

        functions = set(file.captures["function"])
        extents: dict[str, list[Extent]] = defaultdict(list)
        members: dict[str, list[Extent]] = defaultdict(list)
        enclosing = [(len(file.source) + 1, Enclosure(None, False))]
        for node in in_source_order([*file.captures["function"], *candidates]):
            start = node.start_byte
            while enclosing[-1][0] <= start:
                enclosing.pop()
            around = enclosing[-1][1]
            owner = around.owner
            if declaration := describe(file, node, around):
                owner = self.by_node[node] = self._declare(declaration, around)
                extents[owner.name].append(declaration.extent)
                members[around.owner.name if around.owner else ""].append(declaration.extent)
            enclosing.append((node.end_byte, Enclosure(owner, around.in_function or node in functions)))
        self._score(file, [node for node in self.by_node if node in functions])
        for symbol in () if file.partial else self.symbols:
            fingerprint(file, symbol, extents[symbol.name], members.get(symbol.name, ()))
        self.top_level_hash = 0 if file.partial else top_level_hash(file, members[""])

    def top_level(self) -> dict[str, Symbol]:
        """Return the top-level symbols by their written names.

        If a name is declared several times, the last one wins.
        """
        return {name: last.symbol for name, last in self._latest.items() if self.owners[last.symbol.name] is None}

    def add_advice(self, file: ParsedFile, syntax: "Syntax") -> None:
        """Give each complex function its suggestions.

        A symbol with several bodies, such as a getter and its setter, gets none, as its score may come from either.
        """
        from coresample.extract.languages.refactoring.advice import advise  # Only a parser process needs it.

        scored = {node: increments for node, increments in self.increments.items() if increments}
        bodies = Counter([self.by_node[node].name for node in scored])
        for node, increments in scored.items():
            if bodies[(symbol := self.by_node[node]).name] == 1:
                symbol.advice = advise(file, syntax, node, increments)

    def _score(self, file: ParsedFile, functions: list[Node]) -> None:
        for node, (complexity, increments) in score_functions(file, functions).items():
            symbol = self.by_node[node]
            self.increments[node] = increments
            if increments and (symbol.complexity is None or complexity.own_cognitive > symbol.complexity.own_cognitive):
                symbol.line_costs = line_costs(increments)
            symbol.complexity = _highest(symbol.complexity, complexity) if symbol.complexity else complexity

    def _declare(self, declaration: Declaration, around: Enclosure) -> Symbol:
        symbol = declaration.symbol
        symbol.inner = around.in_function
        symbol.exported &= not around.in_function
        if around.owner is not None:
            symbol.name = f"{around.owner.name}.{symbol.name}"
            symbol.exported &= around.owner.exported
        name = symbol.name
        previous = self._latest.get(name)
        if previous is not None and _should_merge(previous, declaration):
            _merge(previous, declaration)
            symbol = declaration.symbol = previous.symbol
        else:
            while symbol.name in self.owners:
                self._repeats[name] += 1
                symbol.name = f"{name}~{self._repeats[name] + 1}"
            self.symbols.append(symbol)
            self.owners[symbol.name] = around.owner
        self._latest[name] = declaration
        return symbol


def _should_merge(previous: Declaration, current: Declaration) -> bool:
    if previous.symbol.kind != current.symbol.kind or previous.container != current.container:
        return False
    return previous.merge_rule is MergeRule.STUB or current.merge_rule in (MergeRule.ACCESSOR, MergeRule.REBINDING)


def _merge(previous: Declaration, current: Declaration) -> None:
    if current.merge_rule is MergeRule.REBINDING:
        return
    shared, addition = previous.symbol, current.symbol
    shared.end_line = addition.end_line
    shared.purpose = shared.purpose or addition.purpose
    if current.merge_rule is MergeRule.SEPARATE:
        shared.signature = addition.signature
        shared.purpose = addition.purpose or shared.purpose


def _highest(first: Complexity, second: Complexity) -> Complexity:
    """Combine the scores of two declarations of one symbol, such as a getter and its setter."""
    return Complexity(*map(max, astuple(first), astuple(second)))
