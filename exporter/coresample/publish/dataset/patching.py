"""Packs the sections of several snapshots into chunks, storing an earlier one as a patch where that is smaller."""

from coresample.store.packed import PackedSection, PackedSnapshot
from coresample.support.parallel import in_background
from query_core.dataset.patches import make_patch


class SectionChunks:
    """The head's sections are always whole. An earlier snapshot's may be patches on those of the next snapshot."""

    def __init__(self) -> None:
        self._whole: dict[str, PackedSection] = {}
        self._patches: dict[str, tuple[PackedSection, str]] = {}
        self._used: set[str] = set()

    def add(self, snapshots: list[PackedSnapshot]) -> None:
        """Take the snapshots as they are now. Sections that were added before are not patched again."""
        self._used = {section.hash for snapshot in snapshots for section in snapshot.sections.values()}
        later: dict[str, PackedSection] = {}
        for snapshot in reversed(snapshots):
            for name, section in sorted(snapshot.sections.items()):
                if section.hash not in self._whole:
                    self._add_section(section, later.get(name))
            later = snapshot.sections

    def smallest(self) -> tuple[dict[str, bytes], dict[str, str]]:
        """Return the chunks by hash, and for each chunk that is a patch, the hash of the section that it applies to."""
        chunks = {name: self._whole[name].chunk for name in sorted(self._used)}
        patched_from = {}
        for name, (patch, base) in sorted(self._patches.items()):
            if {name, base} <= self._used and len(patch.chunk) < len(chunks[name]):
                chunks[name], patched_from[name] = patch.chunk, base
        return chunks, patched_from

    def _add_section(self, section: PackedSection, base: PackedSection | None) -> None:
        self._whole[section.hash] = section
        compress_meanwhile(section)
        if base:
            patch = PackedSection.of(make_patch(base.encoded, section.encoded))
            self._patches[section.hash] = patch, base.hash
            compress_meanwhile(patch)


def compress_meanwhile(*sections: PackedSection) -> None:
    """Compress on another thread, which zlib allows to run beside this one. Each section keeps its chunk."""
    in_background(list, (section.chunk for section in sections))
