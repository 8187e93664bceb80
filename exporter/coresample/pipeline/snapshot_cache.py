"""Caches all that a snapshot's files decide, so that a base is analysed once however often it is compared with."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import msgspec
from pathspec import GitIgnoreSpec

from coresample.extract.versions import source_fingerprint
from coresample.inputs.config.settings import Config
from coresample.inputs.files.listing import Listing
from coresample.store.cache import Cache, key_part
from coresample.store.packed import PackedSection
from coresample.support.paths import encode_path

Sections = dict[str, PackedSection]

_Stored = tuple[str, list[bytes], dict[str, bytes], dict[str, bytes]]


@dataclass
class AnalysedCode:
    """A snapshot without its history."""

    digest: str = ""
    warnings: list[str] = field(default_factory=list)
    early: Sections = field(default_factory=dict)
    late: Sections = field(default_factory=dict)
    """The sections that wait for the calls. Cached ones are held back too, so that each step sees the same ones."""


def snapshot_key(listing: Listing, config: Config, held_roles: Mapping[str, str]) -> str | None:
    """Return None for a tree with uncommitted changes, which would add a whole snapshot to the cache with each edit."""
    if listing.commit is None or listing.modified or listing.added or listing.deleted:
        return None
    settings = config.consulted, config.exclude, config.roles, config.docs, config.entry_points
    inputs = (
        [(encode_path(path), location) for path, location in listing.files.items()],
        list(map(encode_path, listing.links)),
        [(encode_path(path), role) for path, role in sorted(held_roles.items())],
        msgspec.msgpack.encode(settings, enc_hook=_patterns),
    )
    return f"snapshot/{source_fingerprint()}/{key_part(inputs)}"


def cached_code(cache: Cache, key: str) -> AnalysedCode | None:
    if not (found := cache.get([key])):
        return None
    digest, warnings, *parts = msgspec.msgpack.decode(found[key], type=_Stored)
    early, late = ({name: PackedSection.of_chunk(chunk) for name, chunk in part.items()} for part in parts)
    return AnalysedCode(digest, [warning.decode(errors="surrogatepass") for warning in warnings], early, late)


def keep_code(cache: Cache, key: str, code: AnalysedCode) -> None:
    early, late = ({name: section.chunk for name, section in part.items()} for part in (code.early, code.late))
    warnings = [warning.encode(errors="surrogatepass") for warning in code.warnings]
    cache.put({key: msgspec.msgpack.encode((code.digest, warnings, early, late))})


def _patterns(spec: GitIgnoreSpec) -> list[object]:
    return [pattern.pattern for pattern in spec.patterns]
