"""Runs the extractors and the linker on files that a test writes inline."""

from textwrap import dedent

import msgspec

from coresample.extract.languages import language_of
from coresample.extract.languages.facts import CodeFacts, Symbol
from coresample.resolve.imports import link
from coresample.resolve.imports.links import Links


def facts_of(path: str, source: str | bytes) -> CodeFacts:
    """Return the facts as the pipeline sees them, after decoding the bytes and a round trip through the cache."""
    content = dedent(source).removeprefix("\n").encode() if isinstance(source, str) else source
    language = language_of(path)
    facts = language.extract(language.decode(content))
    return msgspec.msgpack.decode(msgspec.msgpack.encode(facts), type=CodeFacts)


def symbols_of(path: str, source: str | bytes) -> dict[str, Symbol]:
    return {symbol.name: symbol for symbol in facts_of(path, source).symbols}


def outline(path: str, source: str | bytes) -> list[str]:
    symbols = facts_of(path, source).symbols
    return [f"{symbol.kind} {symbol.name} {symbol.start_line}-{symbol.end_line}" for symbol in symbols]


def empty(*paths: str) -> dict[str, str]:
    return dict.fromkeys(paths, "")


def links_of(files: dict[str, str]) -> Links:
    facts = {path: facts_of(path, source) for path, source in files.items() if language_of(path)}
    return link(facts, files, files.get)


def check_links(files: dict[str, str], source: str, *expected: str) -> None:
    """Compare everything that leaves one file with the expected lines, in any order. They look like this:

    `imports b.py 2`, `re-exports b.py 1 type-only deferred`, `references b.py#f 2`, `unresolved .c`
    """
    links = links_of(files)
    found = [
        f"{edge.kind} {edge.target} {edge.weight}"
        + " type-only" * all(site.type_only for site in edge.sites)
        + " deferred" * all(site.deferred for site in edge.sites)
        for edge in links.edges
        if edge.source == source
    ]
    found += [f"references {to.target}#{to.symbol} {to.weight}" for to in links.references if to.source == source]
    found += [f"unresolved {missing.specifier}" for missing in links.unresolved if missing.source == source]
    assert sorted(found) == sorted(expected), found


def target_of(files: dict[str, str], source: str, statement: str) -> str | None:
    """Return the target of an import that is the whole content of `source`, or None if it is unresolved."""
    links = links_of({**files, source: statement})
    targets = [edge.target for edge in links.edges if edge.source == source]
    targets += [None for missing in links.unresolved if missing.source == source]
    assert len(targets) == 1, targets
    return targets[0]
