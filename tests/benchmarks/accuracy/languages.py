"""Reports how much of each language in a checkout is parsed and resolved, and compares its functions with lizard's."""

import argparse
import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import lizard
from call_sites import call_sites
from corpus import Corpus, extract

from coresample.extract.languages import language_of
from coresample.extract.languages.facts import CodeFacts, Symbol
from coresample.resolve.imports.links import Links
from query_core.dataset.calls import STATES

LIZARD_SUFFIXES = {"c": ".c", "cpp": ".cpp", "kotlin": ".kt", "ruby": ".rb", "php": ".php"}
"""lizard chooses its reader by extension, and knows fewer of them than we do."""


class Function(NamedTuple):
    path: str
    start: int
    end: int
    name: str
    cyclomatic: int

    def __str__(self) -> str:
        return f"{self.path}:{self.start}-{self.end} {self.name}"


def share(part: int, whole: int) -> str:
    return f"{part:,} of {whole:,}" + (f" ({part / whole:.1%})" if whole else "")


def pair_functions(ours: list[Function], theirs: list[Function]) -> dict[Function, Function]:
    """Pair one file's overlapping functions one to one: first by equal last lines, then by nearby first lines."""
    pairs, free = {}, list(theirs)
    for fits in (lambda a, b: a.end == b.end, lambda a, b: abs(a.start - b.start) <= 2):
        for own in ours:
            fitting = [peer for peer in free if fits(own, peer) and own.start <= peer.end and peer.start <= own.end]
            if fitting and own not in pairs:
                pairs[own] = min(fitting, key=lambda peer: abs(peer.start - own.start) + abs(peer.end - own.end))
                free.remove(pairs[own])
    return pairs


def our_functions(path: str, symbols: list[Symbol]) -> list[Function]:
    scored = (symbol for symbol in symbols if symbol.complexity)
    return [Function(path, it.start_line, it.end_line, it.name, it.complexity.cyclomatic) for it in scored]


def lizard_functions(path: str, language: str, text: str) -> list[Function]:
    found = lizard.analyze_file.analyze_source_code(path + LIZARD_SUFFIXES.get(language, ""), text).function_list
    return [Function(path, it.start_line, it.end_line, it.name, it.cyclomatic_complexity) for it in found]


def compare_functions(language: str, facts: dict[str, CodeFacts], texts: dict[str, str]) -> list[str]:
    pairs, only_ours, only_theirs, closures = {}, [], [], 0
    for path, file in facts.items():
        ours, theirs = our_functions(path, file.symbols), lizard_functions(path, language, texts[path])
        found = pair_functions(ours, theirs)
        pairs |= found
        only_ours += [own for own in ours if own not in found]
        for peer in sorted(set(theirs) - set(found.values())):
            is_nameless = re.search(r"(^|\(anonymous\)|anonymous__\d+)$", peer.name)
            if is_nameless and any(own.start <= peer.start and peer.end <= own.end for own in ours):
                closures += 1
            else:
                only_theirs.append(peer)
    unequal = {own: peer for own, peer in pairs.items() if own.cyclomatic != peer.cyclomatic}
    print(f"  our functions that lizard has: {share(len(pairs), len(pairs) + len(only_ours))}")
    print(f"  lizard's functions that we have: {share(len(pairs), len(pairs) + len(only_theirs))}")
    print(f"    besides {closures:,} closures of lizard's, which we count towards the function that holds them")
    print(f"  cyclomatic equal to lizard's: {share(len(pairs) - len(unequal), len(pairs))}")
    return [
        *(f"only ours: {own}" for own in only_ours),
        *(f"only lizard's: {peer}" for peer in only_theirs),
        *(f"cyclomatic: {own} {own.cyclomatic}, lizard {peer.cyclomatic}" for own, peer in unequal.items()),
    ]


def count_imports(facts: dict[str, CodeFacts], links: Links) -> list[str]:
    """Print the share of resolved imports and return the others. A statement with several targets counts once."""
    resolved = {
        (edge.source, site.start_line): edge.external
        for edge in sorted(links.edges, key=lambda edge: not edge.external)
        for site in edge.sites
        if edge.source in facts and not site.implied
    }
    missing = [each for each in links.unresolved if each.source in facts]
    for each in missing:
        resolved.pop((each.source, each.line), None)
    total = len(resolved) + len({(each.source, each.line) for each in missing})
    print(f"  imports resolved: {share(len(resolved), total)}, {sum(resolved.values()):,} of them outside")
    return [f"unresolved import: {each.source}:{each.line} {each.specifier}" for each in missing]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a git checkout")
    parser.add_argument("-v", "--verbose", action="store_true", help="list the differences")
    arguments = parser.parse_args()
    corpus = Corpus(arguments.corpus)
    texts = corpus.texts()
    facts = extract(texts)
    links = corpus.link(facts)
    all_sites = call_sites(facts, links)
    by_language = defaultdict(dict)
    for path, file in facts.items():
        by_language[file.language or language_of(path).name][path] = file
    for language, files in sorted(by_language.items(), key=lambda item: -len(item[1])):
        print(language)
        notes = [f"syntax error: {path}:{at}" for path, file in files.items() if (at := file.syntax_error_line)]
        print(f"  files parsed cleanly: {share(len(files) - len(notes), len(files))}")
        notes += count_imports(files, links)
        sites = [site for site in all_sites if site.path in files]
        states = Counter(site.state for site in sites)
        for state in STATES:
            print(f"  calls {state}: {share(states[state], len(sites))}")
        unknown = (site for site in sites if site.state in ("unresolved", "undetermined"))
        notes += [f"{site.state} call: {site.path}:{site.line} {site.name}" for site in unknown]
        if language != "ada":
            notes += compare_functions(language, files, texts)
        if arguments.verbose:
            print(*(f"    {note}" for note in notes), sep="\n")


if __name__ == "__main__":
    main()
