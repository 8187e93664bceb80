"""Picks the words that describe each community of documents, and the names in a project's vocabulary."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import fsum, log2
from unicodedata import normalize

from query_core.documents.library import Library
from query_core.support.rounding import rounded

EXTRACTOR_VERSION = 1

_TOP_TERMS = 5
_LONGEST_NAME, _MAX_WORDS = 60, 5
_WORD = re.compile(r"[^\W\d_][^\s!-*,./:-@\[-`{-~’]*")
_STOP_LIST = """
    a about after all also an and any are as at be before best but by can caution changelog contents contributing
    danger default deprecated description details do docs documentation does each example examples false faq first
    for from get getting guide has have home how if important in index info installation into introduction is it its
    license md more must never new next no none not note notes of ok on one only optional or other our overview page
    readme recommended reference required returns see should so started step summary that the then this tip to todo
    true type up usage use used using warning was we what when where which who why will with yes you your
"""
STOP_WORDS = frozenset(_STOP_LIST.split())


def top_terms(library: Library) -> dict[int, list[str]]:
    """Return, for each community, the words of titles, tags and folders that best distinguish it from the others."""
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    everywhere = Counter[str]()
    for document, community in enumerate(library.graph.communities):
        written = [
            library.table.titles[document],
            *library.table.tags[document],
            *library.paths[document].split("/")[:-1],
        ]
        words = {word for text in written for word in _WORD.findall(text.casefold()) if len(word) > 1} - STOP_WORDS
        everywhere.update(words)
        if community is not None:
            counts[community].update(words)
    return {
        community: sorted(own, key=lambda word: (-(own[word] ** 2) / everywhere[word], word))[:_TOP_TERMS]
        for community, own in counts.items()
    }


def vocabulary(library: Library) -> list[tuple[str, float]]:
    """Score the project's names, best first. A term gets its best score in full, and a quarter of each other score."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for written, kind, count in _candidates(library):
        term = normalize("NFC", written)
        if _is_a_name(term):
            counts[term.casefold()][kind] += count
            spellings[term.casefold()][term] += count
    prefixes = library.texts.prefixes if library.texts else {}
    scored = []
    for key, kinds in counts.items():
        best, *others = sorted((_score(kind, count, prefixes) for kind, count in kinds.items()), reverse=True)
        if best:
            spelling = min(spellings[key], key=lambda term: (-spellings[key][term], term))
            scored.append((spelling, rounded(best + fsum(others) / 4)))
    return sorted(scored, key=lambda row: (-row[1], row[0]))


def _candidates(library: Library) -> Iterator[tuple[str, str, int]]:
    table, texts = library.table, library.texts
    yield from ((tag, "tag", 1) for tags in table.tags for tag in tags)
    yield from ((title, "title", 1) for title in table.titles)
    if texts:
        yield from zip(texts.terms, texts.term_kinds, texts.term_counts, strict=True)
        for prefix in texts.prefixes:
            below = (path[len(prefix) :].partition("/") for path in library.paths if path.startswith(prefix))
            yield from ((folder, prefix, 1) for folder, slash, _ in below if slash)


def _score(kind: str, count: int, prefixes: dict[str, float]) -> float:
    if kind == "bold":
        return 8 + log2(1 + count)
    if kind == "acronym":
        return 4 + log2(1 + count) if count > 1 else 0
    return {"tag": 5, "title": 4, "wiki": 4}.get(kind) or prefixes[kind]


def _is_a_name(term: str) -> bool:
    """Return whether a term is short, and its first and last words are capitalised, CamelCase, accented or acronyms."""
    words = term.split()
    if (
        not words
        or len(words) > _MAX_WORDS
        or len(term) > _LONGEST_NAME
        or not re.fullmatch(r"\w[\w .+&'’/-]*(?<![.])", term)
    ):
        return False
    return len(term) > 1 and all(
        _looks_like_a_name(word) and word.casefold() not in STOP_WORDS for word in (words[0], words[-1])
    )


def _looks_like_a_name(word: str) -> bool:
    """Return whether a word looks like a name. In a script without letter case, every word does."""
    return word != word.lower() or normalize("NFD", word) != word or (word.isalpha() and word == word.upper())
