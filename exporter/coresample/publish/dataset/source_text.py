"""Chooses the source that an export carries, and packs it.

The lines of findings are always kept. `--source windows` then fills a budget from the tiers of `wanted_lines.py`. The
budget counts compressed bytes, which are known only after the costly steps, masking and compressing. So:

1. Lines are chosen up to an allowance of plain text, and a sample of them gives the ratio of compression.
2. They are chosen again, up to the allowance at which that ratio would nearly fill the budget.
3. They are masked and packed. While the packs exceed the budget after all, the allowance shrinks.

For example, if 10 MB of text is estimated at 2 MB, a budget of 2.5 MB allows just under 12.5 MB of text.

One tier needs the calls, which are resolved last. Most repositories fit in the budget whole, so `SourceText` tries that
first, while the calls are still being resolved, and then has little or nothing left to do in `finish`.
"""

from collections.abc import Iterator
from operator import attrgetter
from typing import Literal, NamedTuple

from coresample.publish.dataset.chosen_lines import ChosenLines
from coresample.publish.dataset.file_texts import FileTexts
from coresample.publish.dataset.run_result import RunResult
from coresample.publish.dataset.searched_texts import SearchedTexts
from coresample.publish.dataset.wanted_lines import WantedLines, finding_lines, whole_files
from coresample.store.packed import PackedSection
from coresample.support.parallel import in_background, wait_for
from query_core.dataset.text import FileText, TextIndex, TextPack
from query_core.model.nodes import FILE
from query_core.model.snapshot import Snapshot

SourceChoice = Literal["windows", "full", "none"]

_PACK_SIZE = 400_000
# Code compresses to about a fifth, and seldom to less than a sixth.
_HIGHEST_USUAL_RATIO = 6
_AIM = 0.98


class PackedText(NamedTuple):
    sections: list[PackedSection]
    """The packs of text, and then their index."""
    masks: int
    is_complete: bool
    """Whether everything that was wanted did fit."""

    @property
    def stored(self) -> int:
        return sum(len(section.chunk) for section in self.sections)


class SourceText:
    """Gathers the text of the head and the base, each content once. With no budget, it gathers all of it."""

    def __init__(self, run: RunResult, head: Snapshot, base: Snapshot | None, budget: int | None) -> None:
        self._secrets, self._budget = run.secrets, budget
        self._searched = SearchedTexts(run.cache, "source")
        self._texts = FileTexts(run.workspace, self._searched.masked, wants_all=budget is None)
        self._sides = [side for side in (head, base) if side]
        self._wanted = WantedLines(head, base)
        self._sections: dict[str, PackedSection] = {}
        self._chosen = ChosenLines(self._texts)
        for side in self._sides:
            self._chosen.add(whole_files(side, range(side.tree.size(FILE))) if budget is None else finding_lines(side))
        self._packed_early: set[bytes] = set()
        self._has_whole_files = False
        self._unfilled = None if budget else self._packed(self._chosen)._replace(is_complete=budget is None)
        if budget and self._wanted.fills_whole_files:
            self._try_whole_files(budget)
        if budget and not self._has_whole_files:
            self._wanted.tiers()  # This ranks the code now, while the calls are being resolved.

    def finish(self) -> PackedText:
        """Fill the rest of the budget. The head must have its calls by now."""
        packed = self._unfilled or self._fill(self._budget or 0)
        self._searched.save()
        return packed

    def _fill(self, budget: int) -> PackedText:
        chosen = self._filled(budget * _HIGHEST_USUAL_RATIO)
        for _ in range(2):
            if chosen.is_complete and (chosen.size == self._chosen.size or chosen.estimate_stored() <= budget):
                break
            chosen = self._filled(chosen.size * _AIM * budget / max(1, chosen.estimate_stored()))
        while (packed := self._packed(chosen)).stored > budget and chosen.size > self._chosen.size:
            chosen = self._filled(chosen.size * _AIM * budget / packed.stored)
        return packed

    def _try_whole_files(self, budget: int) -> None:
        everything = self._chosen.filled(self._wanted.whole_file_tiers(), budget * _HIGHEST_USUAL_RATIO)
        if not everything.is_complete or (everything.size > budget and everything.estimate_stored() > budget):
            return
        self._packed_early = everything.whole_files()
        if self._packed(everything).stored <= budget:
            self._chosen, self._has_whole_files = everything, True

    def _filled(self, allowance: float) -> ChosenLines:
        tiers = [self._wanted.links_from_other_files()] if self._has_whole_files else self._wanted.tiers()
        return self._chosen.filled(tiers, allowance)

    def _packed(self, chosen: ChosenLines) -> PackedText:
        """Each pack is compressed on another thread while the next is masked, unless an earlier call has made it."""
        packs, index, compressing, masks = [], TextIndex([], []), [], 0
        for group in self._grouped(chosen):
            made = PackedSection.of(TextPack([text for text, _ in group.values()]))
            packs.append(self._sections.setdefault(made.hash, made))
            compressing.append(in_background(attrgetter("chunk"), packs[-1]))
            index.packs.append(made.hash)
            index.content_hashes.append(list(group))
            masks += sum(count for _, count in group.values())
        for each in compressing:
            wait_for(each)
        return PackedText([*packs, PackedSection.of(index)], masks, chosen.is_complete)

    def _grouped(self, chosen: ChosenLines) -> Iterator[dict[bytes, tuple[FileText, int]]]:
        """Files go by path, as neighbours compress well together. Those that `finish` may add to come last."""
        hashes = (side.content_hash(file) for side in self._sides for file in range(side.tree.size(FILE)))
        held = dict.fromkeys(filter(chosen.ranges.__contains__, hashes))
        group: dict[bytes, tuple[FileText, int]] = {}
        size = 0
        for content_hash in sorted(held, key=lambda name: name not in self._packed_early):
            text, ranges = self._texts.by_hash[content_hash], chosen.ranges[content_hash]
            group[content_hash] = text.redacted(ranges, self._secrets)
            size += text.size(ranges)
            if size >= _PACK_SIZE:
                yield group
                group, size = {}, 0
        if group:
            yield group
