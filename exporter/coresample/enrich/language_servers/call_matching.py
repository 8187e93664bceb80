"""Matches the calls in the maps that `--map` asks for to the call sites that the static resolvers left undetermined.

The result gives each such site the server's targets, or marks it as leading outside the repository. There are three
phases:

1. Each node of a map is matched to a symbol of the snapshot by its file and lines.
2. The map's calls are grouped by file, line and name, because our call sites have no columns.
3. An undetermined site takes the answer of its group, if that answer is unambiguous.

For example, in `a.run(); b.run()` both sites get a target only if the server gave the same answer for both.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path

from coresample.enrich.language_servers.adapters import ADAPTERS
from coresample.enrich.language_servers.codemap import FUNCTIONS, CodeMap, Node, has_map, read_map
from coresample.enrich.language_servers.map_resolver import VIA_SERVER, MapResolver, with_answers
from coresample.enrich.language_servers.sources import Sources
from coresample.extract.languages.facts import Symbol
from coresample.inputs.config.settings import Config
from coresample.inputs.files.content import ContentReader
from coresample.inputs.files.listing import Listing
from coresample.resolve.analysis import Analysis
from coresample.resolve.call_graph import IN_TREE, OUTSIDE, UNDETERMINED, Callee, FileCalls, ResolvedCalls, Target
from coresample.support.errors import unavailable
from query_core.errors import QueryError

_CallKey = tuple[str, int, str]
"""The path, the line and the called name."""


def load_map_resolver(root: Path | None, listing: Listing, config: Config, reader: ContentReader) -> MapResolver:
    """Load the map of every language. Raise an error if there is none, or if one was built from other texts."""
    maps = {language: read_map(root, language) for language in ADAPTERS if root and has_map(root, language)}
    if not maps:
        raise QueryError("missing_index", "--map needs a map, and there is none. Run `coresample map build`.")
    for language, codemap in maps.items():
        if stale := Sources(ADAPTERS[language], listing, config, reader).staleness(codemap):
            raise unavailable(stale)
    hashes = " ".join(f"{language} {codemap.content_hash()}" for language, codemap in maps.items())
    return MapResolver(sha256(hashes.encode()).hexdigest(), partial(_resolve, maps))


def _resolve(maps: dict[str, CodeMap], analysis: Analysis, static_calls: Sequence[ResolvedCalls]) -> ResolvedCalls:
    answers = _ServerAnswers(maps, analysis)
    return {path: answers.for_file(path, file) for result in static_calls for path, file in result.items()}


class _ServerAnswers:
    def __init__(self, maps: dict[str, CodeMap], analysis: Analysis) -> None:
        self._by_column: dict[_CallKey, dict[int, set[Target | None]]] = defaultdict(lambda: defaultdict(set))
        self._outside = Counter[_CallKey]()
        self._declared_names = _declared_names(analysis)
        for language, codemap in maps.items():
            for path, state in codemap.files.items():
                self._outside.update((path, line, name) for line, _, name in state.outside)
            targets = _symbols_of_nodes(codemap, ADAPTERS[language].constructors, analysis)
            for edge in codemap.call_edges:
                for line, column, name in edge.sites:
                    self._by_column[codemap.nodes[edge.caller].file, line, name][column].add(targets.get(edge.callee))

    def for_file(self, path: str, file: FileCalls) -> FileCalls:
        groups: dict[_CallKey, dict[int, Callee]] = defaultdict(dict)
        for index, (line, callee) in enumerate(zip(file.calls.site_lines, file.site_callees(), strict=True)):
            groups[path, line, callee.name.lstrip("#")][index] = callee
        answers: dict[int, Callee] = {}
        for key, group in groups.items():
            states = [callee.state for callee in group.values()]
            if UNDETERMINED in states and (targets := self._targets(key, states)) is not None:
                state = IN_TREE if targets else OUTSIDE
                answers |= {index: Callee(callee.name, state, VIA_SERVER, targets) for index, callee in group.items()}
        return with_answers(file, answers)

    def _targets(self, key: _CallKey, states: list[int]) -> tuple[Target, ...] | None:
        """Return the targets of a line's calls of one name, whose states so far are `states`.

        Return an empty tuple if they lead outside the repository, and None if the map has no clear answer.
        """
        columns = list(self._by_column.get(key, {}).values())
        if not columns:
            # A server names the method of the declared type. Any of our symbols with that name could override it.
            return () if self._outside[key] >= len(states) and key[2] not in self._declared_names else None
        answered_all = len(columns) >= sum(state != OUTSIDE for state in states)
        if answered_all and all(column == columns[0] for column in columns):
            return tuple(sorted(filter(None, columns[0]))) or None
        return None


def _declared_names(analysis: Analysis) -> set[str]:
    """Return the unqualified name of every symbol in the snapshot."""
    symbols = (symbol for file in analysis.files if file.facts.code for symbol in file.facts.code.symbols)
    return {symbol.name.rpartition(".")[2].rpartition("::")[2].partition("~")[0] for symbol in symbols}


def _symbols_of_nodes(codemap: CodeMap, constructors: tuple[str, ...], analysis: Analysis) -> dict[str, Target]:
    """Return the symbol of each node that has one. A class that has its own constructor maps to that constructor."""
    files = {file.path: (row, file.facts.code.symbols) for row, file in enumerate(analysis.files) if file.facts.code}
    claimed: dict[Target, str] = {}
    for name, node in sorted(codemap.nodes.items(), key=lambda entry: (entry[1].line, entry[1].column)):
        if node.file in files and (index := _symbol_index(node, files[node.file][1])) is not None:
            claimed.setdefault((files[node.file][0], index), name)  # Any later node is merely nested in the symbol.
    targets = {name: target for target, name in claimed.items()}
    for constructor in reversed(constructors):
        for name, node in codemap.nodes.items():
            if node.name == constructor and node.enclosing and name in targets:
                targets[node.enclosing] = targets[name]
    return targets


def _symbol_index(node: Node, symbols: list[Symbol]) -> int | None:
    """Find the innermost symbol that starts or ends on the same line as the node.

    A symbol may start before its name, at a decorator. Names only break ties between symbols on the same lines.
    """
    candidates = [
        (symbol.start_line, bool(node.name) and node.name in symbol.name.rpartition(".")[2], -index)
        for index, symbol in enumerate(symbols)
        if symbol.start_line <= node.line <= symbol.end_line
        and (symbol.kind in FUNCTIONS) == (node.kind in FUNCTIONS)
        and (symbol.start_line == node.line or symbol.end_line == node.end_line)
    ]
    return -max(candidates)[2] if candidates and node.kind != "module" else None
