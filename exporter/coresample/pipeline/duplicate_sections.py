"""Lays the groups of copied code out as sections. Only line numbers and counts leave the fingerprints."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import msgspec

from coresample.extract.versions import source_fingerprint
from coresample.resolve.analysis import AnalysedFile
from coresample.resolve.duplicates.baseline import Baseline
from coresample.resolve.duplicates.blocks import Block
from coresample.resolve.duplicates.finder import Finder, Verdict
from coresample.resolve.duplicates.judging import literals_of
from coresample.resolve.duplicates.stretch import Stretch
from coresample.store.cache import Cache
from query_core.dataset.duplicates import DuplicatedLines, Duplicates
from query_core.graph.distinct_groups import Span, distinct_groups
from query_core.support.roles import NON_PRODUCTION_ROLES, TEST_CODE


class _Group(NamedTuple):
    block: Block
    lines: list[list[int]]
    """The lines of code of each copy."""
    spans: list[Span]


class DuplicatesStage:
    """The last whole search and the verdicts since then are cached apart, so a small edit writes little."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._whole_key, self._since_key = (f"duplicates/{source_fingerprint()}/{name}" for name in ("whole", "since"))
        self._saved: dict[int, Verdict] = {}

    @cached_property
    def _finder(self) -> Finder:
        cached, baseline = self._cache.get([self._whole_key, self._since_key]), None
        if whole := cached.get(self._whole_key):
            self._saved, baseline = msgspec.msgpack.decode(whole, type=tuple[dict[int, Verdict], Baseline])
        if since := cached.get(self._since_key):
            self._saved |= msgspec.msgpack.decode(since, type=dict[int, Verdict])
        return Finder(self._saved, baseline)

    def sections(self, files: list[AnalysedFile]) -> tuple[Duplicates, DuplicatedLines]:
        finder, before = self._finder, self._finder.baseline
        sections = duplicate_sections(files, finder)
        if finder.baseline is not before:
            self._cache.put({self._whole_key: msgspec.msgpack.encode((finder.verdicts, finder.baseline))})
        elif not finder.verdicts.keys() <= self._saved.keys():
            self._cache.put({self._since_key: msgspec.msgpack.encode(finder.verdicts)})
        self._saved |= finder.verdicts
        return sections


def duplicate_sections(files: list[AnalysedFile], finder: Finder) -> tuple[Duplicates, DuplicatedLines]:
    stretches = [
        Stretch(row, tokens)
        for row, file in enumerate(files)
        if file.facts.code and file.role != "generated"
        for tokens in file.facts.code.tokens
    ]
    product = {
        each for each in stretches if files[each.file].role not in NON_PRODUCTION_ROLES and not each.tokens.is_test
    }
    groups = sorted(map(_group, finder.find(stretches)), key=lambda group: (group.spans, group.block.length))
    in_product = [
        [span for (stretch, _), span in zip(group.block.places, group.spans, strict=True) if stretch in product]
        for group in groups
    ]
    sizes = [group.block.length for group in groups]
    kept = {*distinct_groups(in_product, sizes), *distinct_groups([group.spans for group in groups], sizes)}
    groups = [groups[index] for index in sorted(kept)]
    return _duplicates(groups), _duplicated_lines(files, stretches, product, groups)


def _group(block: Block) -> _Group:
    lines = [stretch.lines(start, block.length) for stretch, start in block.places]
    spans = [Span(stretch.file, min(own), max(own)) for (stretch, _), own in zip(block.places, lines, strict=True)]
    return _Group(block, lines, spans)


def _duplicates(groups: list[_Group]) -> Duplicates:
    spans = [span for group in groups for span in group.spans]
    texts = [(group.block.shape, group.block.texts()) for group in groups]
    return Duplicates(
        counts=[len(group.spans) for group in groups],
        tokens=[group.block.length for group in groups],
        files=[span.file for span in spans],
        start_lines=[span.start for span in spans],
        line_counts=[span.end - span.start + 1 for span in spans],
        code_lines=[len(set(lines)) for group in groups for lines in group.lines],
        inline_tests=[stretch.tokens.is_test for group in groups for stretch, _ in group.block.places],
        variants=list(chain.from_iterable(_numbered(own) for _, own in texts)),
        value_variants=list(
            chain.from_iterable(_numbered(literals_of(shape, text) for text in own) for shape, own in texts)
        ),
    )


def _numbered(values: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(value, len(numbers)) for value in values]


def _duplicated_lines(
    files: list[AnalysedFile], stretches: list[Stretch], product: set[Stretch], groups: list[_Group]
) -> DuplicatedLines:
    """Production code counts only where other production code has a copy of it. Inline tests do not count."""
    copied: dict[Stretch, set[int]] = {}
    for block, lines, _ in groups:
        is_in_product = sum(stretch in product for stretch, _ in block.places) > 1
        for (stretch, _), own in zip(block.places, lines, strict=True):
            if is_in_product or stretch not in product:
                copied.setdefault(stretch, set()).update(own)
    table = DuplicatedLines([0] * len(files), [0] * len(files))
    for stretch in stretches:
        if not stretch.tokens.is_test or files[stretch.file].role in TEST_CODE:
            table.code_lines[stretch.file] += len(stretch.line_numbers)
            table.duplicated[stretch.file] += len(copied.get(stretch, ()))
    return table
