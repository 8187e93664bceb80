"""Turns the sections of a stored snapshot into ones that may be given out, by the policy that each section declares."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

from coresample.publish.dataset.masks import Masks
from coresample.publish.dataset.symbol_names import redacted_names
from coresample.store.packed import PackedSection, PackedSnapshot
from coresample.support.errors import unavailable
from query_core.dataset import columns
from query_core.dataset.documents import Documents
from query_core.dataset.policy import Privacy, Redaction
from query_core.dataset.section_types import SECTION_TYPES
from query_core.dataset.sections import Withheld
from query_core.model.nodes import FILE, Node
from query_core.model.snapshot import Snapshot


@dataclass(frozen=True)
class Disclosure:
    """What may not be given out, whichever the snapshot."""

    without_source: bool = False
    hide_authors: bool = False
    masks: Masks | None = None
    """This counts the masked credentials. Without it they stay, as they do for a server on this machine."""


def privacy_of(name: str) -> Privacy:
    if privacy := getattr(SECTION_TYPES.get(name), "privacy", None):
        return Privacy(privacy)
    raise unavailable(
        f"The section {name!r} has no privacy policy in this version of coresample, so it is not exported."
    )


class Redactor:
    """Redacts one snapshot. Its sections may be given in several parts, as they become ready."""

    def __init__(
        self, view: Snapshot, withheld: Withheld, disclosure: Disclosure, plain_ids: Container[str] = ()
    ) -> None:
        """`plain_ids` is needed only for a snapshot that lacks `QuotedNames`. See `redacted_names`."""
        self._withheld, self._disclosure = withheld, disclosure
        tree, reasons = view.tree, dict(zip(withheld.files, withheld.reasons, strict=True))
        private = range(tree.size(FILE)) if disclosure.without_source else reasons
        names = redacted_names(view, private, plain_ids, disclosure.masks)
        documents = view.sections.get(Documents) if reasons else None
        self._redaction = Redaction(
            file_ids=tree.files.ids,
            withheld_files=reasons,
            withheld_symbols={symbol for file in reasons for symbol in tree.symbol_range(Node(FILE, file))},
            withheld_documents={
                row for row, file in enumerate(documents.files if documents else ()) if file in reasons
            },
            files_without_literals=private,
            symbol_names=names,
            hide_authors=disclosure.hide_authors,
        )
        self.renames = {
            tree.symbol_ids[row]: f"{tree.files.ids[tree.symbol_files[row]]}#{name}" for row, name in names.items()
        }
        """The new id of each symbol whose name had to change, by its old id."""

    def snapshot(self, original: PackedSnapshot) -> PackedSnapshot:
        result = PackedSnapshot(original.about, self.sections(original.sections))
        if self._withheld.files:
            result.add(self._withheld)
        return result

    def sections(self, sections: Mapping[str, PackedSection]) -> dict[str, PackedSection]:
        left_out = (Privacy.STORE_ONLY, *([Privacy.SOURCE] if self._disclosure.without_source else []))
        return {
            name: packed if privacy is Privacy.FIGURES else self._redacted(name, packed)
            for name, packed in sections.items()
            if (privacy := privacy_of(name)) not in left_out
        }

    def _redacted(self, name: str, packed: PackedSection) -> PackedSection:
        section = columns.decode(packed.encoded, SECTION_TYPES[name])
        safe = section.redacted(self._redaction)
        if self._disclosure.masks:
            safe = self._disclosure.masks.within(safe)
        return packed if safe is section else PackedSection.of(safe)
