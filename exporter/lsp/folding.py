"""Finds the maps that `--map` asks for, and matches their calls to the sites that an analysis left undetermined."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from exporter.analysis.analysed import Analysis
from exporter.config.settings import Config
from exporter.errors import unavailable
from exporter.files.content import ContentReader
from exporter.files.listing import Listing
from exporter.languages.facts import Symbol
from exporter.lsp.adapters import ADAPTERS
from exporter.lsp.codemap import FUNCTIONS, CodeMap, Node, has_map, read_map
from exporter.lsp.placements import OUTSIDE, UNDETERMINED, Placements, Target, sites_by_file
from exporter.lsp.sources import Sources
from query_core.errors import QueryError

_Written = tuple[str, int, str]
"""A path, a line and a name."""


def fresh_maps(root: Path | None, listing: Listing, config: Config, reader: ContentReader) -> dict[str, CodeMap]:
    """By language. A map is fresh if it was made of the very texts that the listing has."""
    maps = {language: read_map(root, language) for language in ADAPTERS if root and has_map(root, language)}
    if not maps:
        raise QueryError("missing_index", "--map needs a map, and there is none. Run `coresample map build`.")
    for language, codemap in maps.items():
        if stale := Sources(ADAPTERS[language], listing, config, reader).staleness(codemap):
            raise unavailable(stale)
    return maps


def place_by_maps(maps: dict[str, CodeMap], analysis: Analysis) -> Placements:
    answers: dict[_Written, dict[int, set[Target | None]]] = defaultdict(lambda: defaultdict(set))
    outside = Counter[_Written]()
    for language, codemap in maps.items():
        outside.update((path, line, name) for path, state in codemap.files.items() for line, _, name in state.outside)
        targets = _targets(codemap, ADAPTERS[language].constructors, analysis)
        for edge in codemap.call_edges:
            for line, column, name in edge.sites:
                answers[codemap.nodes[edge.caller].file, line, name][column].add(targets.get(edge.callee))
    placed: dict[int, tuple[Target, ...]] = {}
    declared = _declared_names(analysis)
    for written, rows, states in _undetermined(analysis):
        # Sites have no columns. Where a line calls one name twice, the server must have placed both, and alike.
        columns = list(answers.get(written, {}).values())
        namesakes = sum(state != OUTSIDE for state in states)
        is_clear = len(columns) >= namesakes and all(column == columns[0] for column in columns)
        if is_clear and (found := tuple(sorted(filter(None, columns[0])))):
            placed |= dict.fromkeys(rows, found)
        elif not columns and outside[written] >= len(states) and written[2] not in declared:
            placed |= dict.fromkeys(rows, ())
    hashes = " ".join(f"{language} {codemap.content_hash()}" for language, codemap in maps.items())
    return Placements(sha256(hashes.encode()).hexdigest(), placed)


def _declared_names(analysis: Analysis) -> set[str]:
    """A server names the declared type's method. Any of these could override it, or stand in for it."""
    symbols = (symbol for file in analysis.files if file.facts.code for symbol in file.facts.code.symbols)
    return {symbol.name.rpartition(".")[2].rpartition("::")[2].partition("~")[0] for symbol in symbols}


def _undetermined(analysis: Analysis) -> Iterator[tuple[_Written, list[int], list[int]]]:
    """With the states of all that line's calls of that name."""
    calls = analysis.call_graph.calls
    for file, (rows, callees) in zip(analysis.files, sites_by_file(calls), strict=True):
        states: dict[_Written, dict[int, int]] = defaultdict(dict)
        for row in rows:
            callee = callees[calls.site_callees[row]]
            states[file.path, calls.site_lines[row], callee.name.lstrip("#")][row] = callee.state
        for written, by_row in states.items():
            if open_rows := [row for row, state in by_row.items() if state == UNDETERMINED]:
                yield written, open_rows, list(by_row.values())


def _targets(codemap: CodeMap, constructors: tuple[str, ...], analysis: Analysis) -> dict[str, Target]:
    """The symbol of each node that has one. A class stands for its own constructor."""
    files = {file.path: (row, file.facts.code.symbols) for row, file in enumerate(analysis.files) if file.facts.code}
    claimed: dict[Target, str] = {}
    for name, node in sorted(codemap.nodes.items(), key=lambda entry: (entry[1].line, entry[1].column)):
        if node.file in files and (place := _place(node, files[node.file][1])) is not None:
            claimed.setdefault((files[node.file][0], place), name)  # A later one is only inside that symbol.
    targets = {name: target for target, name in claimed.items()}
    for constructor in reversed(constructors):
        for name, node in codemap.nodes.items():
            if node.name == constructor and node.enclosing and name in targets:
                targets[node.enclosing] = targets[name]
    return targets


def _place(node: Node, symbols: list[Symbol]) -> int | None:
    """A symbol may start before its name, at a decorator. Names only part those that share their lines."""
    fitting = [
        (symbol.start_line, bool(node.name) and node.name in symbol.name.rpartition(".")[2], -place)
        for place, symbol in enumerate(symbols)
        if symbol.start_line <= node.line <= symbol.end_line
        and (symbol.kind in FUNCTIONS) == (node.kind in FUNCTIONS)
        and (symbol.start_line == node.line or symbol.end_line == node.end_line)
    ]
    return -max(fitting)[2] if fitting and node.kind != "module" else None
