"""Puts snapshots, rules and source together as the chunks of a dataset.

Assembly has two steps, so that most of it overlaps with resolving calls. `DatasetDraft` redacts the sections that are
ready and gathers the source that needs no calls. `finish` then adds the remaining sections and source, and packs all.
"""

from dataclasses import dataclass, field
from typing import Literal, get_args

from msgspec.structs import replace

from coresample.inputs.sizes import bytes_of
from coresample.publish.dataset.chunked import Dataset
from coresample.publish.dataset.diff_text import diff_sections
from coresample.publish.dataset.masks import Masks
from coresample.publish.dataset.patching import SectionChunks, compress_meanwhile
from coresample.publish.dataset.redaction import Disclosure, Redactor
from coresample.publish.dataset.renamed_rules import follow_renames
from coresample.publish.dataset.run_result import RunResult
from coresample.publish.dataset.searched_texts import SearchedTexts
from coresample.publish.dataset.source_text import SourceChoice, SourceText
from coresample.publish.dataset.symbol_names import plain_symbol_ids
from coresample.publish.dataset.thinning import thin
from coresample.publish.dataset.withheld_files import WithheldFiles, no_source_in
from coresample.store.memory import MemorySource, loaded
from coresample.store.packed import PackedSection
from coresample.support.engine import make_engine
from coresample.support.errors import bad_input
from query_core.dataset.chunks import MANIFEST
from query_core.dataset.manifest import Manifest
from query_core.dataset.sections import QuotedNames
from query_core.execution.context import find_snapshot
from query_core.model.snapshot import Snapshot
from query_core.settings.gate import DEFAULT_GATE, Gate

AuthorsChoice = Literal["names", "hidden"]

_USUAL_SOURCE_BUDGET = 2_500_000


@dataclass(frozen=True)
class DatasetOptions:
    source: SourceChoice = "windows"
    authors: AuthorsChoice = "names"
    source_budget: int | str | None = None
    """A number of bytes, or a size as people write it."""
    is_written: bool = True
    """A check that writes no report needs only the engine. Its dataset has no source text, and no chunks."""
    gate: Gate = field(default=DEFAULT_GATE, kw_only=True)

    def __post_init__(self) -> None:
        for name, value, choices in (("source", self.source, SourceChoice), ("authors", self.authors, AuthorsChoice)):
            if value not in get_args(choices):
                raise bad_input(f"{name} must be one of {', '.join(get_args(choices))}; not {value!r}.")
        if self.budget is None and self.source_budget is not None:
            raise bad_input("--source full has no budget. Leave out either it or --source-budget.")

    @property
    def budget(self) -> int | None:
        """Return the bytes that source may take as it is stored, or None if there is no limit."""
        given = _USUAL_SOURCE_BUDGET if self.source_budget is None else self.source_budget
        return None if self.source == "full" else bytes_of(given, "--source-budget")


class DatasetDraft:
    """One engine chooses the source and answers afterwards, so that the findings are worked out only once."""

    def __init__(self, run: RunResult, options: DatasetOptions) -> None:
        self._run, self._searched = run, SearchedTexts(run.cache, "sections")
        self._masks = Masks(self._searched.masked_in_parts)
        self._drafted = [dict(snapshot.sections) for snapshot in run.snapshots]
        compress_meanwhile(*(section for sections in reversed(self._drafted) for section in sections.values()))
        views = [loaded(snapshot, run.config.rules, run.config.waivers) for snapshot in run.snapshots]
        self._redactors = self._make_redactors(views, options)
        self._snapshots = [
            redactor.snapshot(each) for redactor, each in zip(self._redactors, run.snapshots, strict=True)
        ]
        parts = zip(self._snapshots, self._redactors, views, strict=True)
        thin(
            self._snapshots, [loaded(snapshot, []) if redactor.renames else view for snapshot, redactor, view in parts]
        )
        self._source = MemorySource(*self._snapshots)
        self._manifest = self._source.manifest = self._make_manifest(views[-1])
        self._manifest.gate = options.gate
        self._core = make_engine(self._source)
        has_diff = options.is_written and "base" in self._manifest.refs
        self._diff = self._diff_sections(views, options) if has_diff else []
        self._text = self._start_text(options) if options.is_written and options.source != "none" else None
        self._chunks = SectionChunks() if options.is_written else None
        if self._chunks:
            self._chunks.add(self._snapshots)

    def finish(self) -> Dataset:
        """Take in the sections that the run's snapshots have gained since the draft, and return the dataset."""
        for number, (original, drafted) in enumerate(zip(self._run.snapshots, self._drafted, strict=True)):
            gained = {name: section for name, section in original.sections.items() if section is not drafted.get(name)}
            self._snapshots[number].sections |= self._redactors[number].sections(gained)
        self._source.update()
        self._searched.save()
        dataset = self._packed(self._chunks) if self._chunks else Dataset()
        dataset.core = self._core
        return dataset

    def _packed(self, sections: SectionChunks) -> Dataset:
        sections.add(self._snapshots)
        texts = self._finish_text(self._text) if self._text else []
        chunks, patched_from = sections.smallest()
        records = [snapshot.record(number) for number, snapshot in enumerate(self._snapshots, 1)]
        manifest = replace(
            self._manifest, snapshots=records, patched_from=patched_from, masked_credentials=self._masks.total
        )
        chunks |= {section.hash: section.chunk for section in (*texts, *self._diff)}
        dataset = Dataset({MANIFEST: PackedSection.of(manifest).chunk, **chunks})
        self._source.texts = dataset.source
        return dataset

    def _make_redactors(self, views: list[Snapshot], options: DatasetOptions) -> list[Redactor]:
        withheld = WithheldFiles(views)
        withheld.add_untracked(self._run.workspace)
        if options.authors == "hidden":
            withheld.add_mailmap()
        withheld.add_flagged(self._run.secrets)
        withheld.add_no_source(no_source_in(views[-1]))
        disclosure = Disclosure(options.source == "none", options.authors == "hidden", self._masks)
        plain_ids = () if all(QuotedNames in view.sections for view in views) else plain_symbol_ids(views[-1])
        return [
            Redactor(view, own, disclosure, plain_ids) for view, own in zip(views, withheld.sections(), strict=True)
        ]

    def _make_manifest(self, head: Snapshot) -> Manifest:
        run, records = self._run, self._source.manifest.snapshots
        manifest = Manifest(
            project=self._masks.within(run.project),
            snapshots=records,
            refs={record.ref: record.id for record in records if record.ref in ("base", "head")},
            rules=run.config.rules,
            waivers=run.config.waivers,
            rule_changes=run.rule_changes,
        )
        follow_renames(manifest, head, {old: new for each in self._redactors for old, new in each.renames.items()})
        manifest.waivers = self._masks.within(manifest.waivers)
        manifest.rule_changes = self._masks.within(manifest.rule_changes)
        return manifest

    def _diff_sections(self, views: list[Snapshot], options: DatasetOptions) -> list[PackedSection]:
        """Gather the diff between the base and the head, and enter its index in the manifest."""
        manifest = self._manifest
        records = [find_snapshot(manifest, ref) for ref in ("head", "base")]
        stored = [views[record.id - 1] for record in records]
        redacted = [self._core.loaded.snapshot(record, manifest) for record in records]
        sections = diff_sections(self._run, stored, redacted, None if options.source == "none" else self._masks)
        manifest.diff_index = sections[-1].hash
        return sections

    def _start_text(self, options: DatasetOptions) -> SourceText:
        manifest, views = self._manifest, self._core.loaded
        head = views.snapshot(manifest.snapshots[-1], manifest)
        base = views.snapshot(find_snapshot(manifest, "base"), manifest) if "base" in manifest.refs else None
        manifest.source_budget, manifest.whole_text = options.budget, options.source == "full"
        left = options.budget and max(0, options.budget - sum(len(section.chunk) for section in self._diff))
        return SourceText(self._run, head, base, left)

    def _finish_text(self, text: SourceText) -> list[PackedSection]:
        """Return the sections of the source, and enter its index in the manifest."""
        packed = text.finish()
        self._manifest.text_index, self._manifest.source_budget_spent = packed.sections[-1].hash, not packed.is_complete
        self._masks.total += packed.masks
        return packed.sections
