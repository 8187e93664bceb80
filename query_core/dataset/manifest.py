"""Defines the manifest, which lists the snapshots and the rules of a dataset or a store."""

from typing import Literal

import msgspec
from msgspec import Struct

from query_core.dataset import columns
from query_core.dataset.record import SnapshotRecord
from query_core.errors import QueryError
from query_core.settings.gate import Gate
from query_core.settings.rules import AnyRule
from query_core.settings.waivers import Waiver

FORMAT_VERSION = 1


class Project(Struct):
    name: str
    url: str | None = None
    """The address of the repository's page on its forge."""
    forge: Literal["github", "gitlab", "bitbucket"] | None = None


class Manifest(Struct, kw_only=True):
    format_version: int = FORMAT_VERSION
    project: Project
    snapshots: list[SnapshotRecord]
    """The snapshots, in order of rising id."""
    refs: dict[str, int]
    rules: list[AnyRule]
    waivers: list[Waiver] = []
    rule_changes: list[str] = []
    """Sentences that tell how the head's config differs from the baseline's. Only a check records them."""
    gate: Gate | None = None
    """The settings that a review uses unless it is given others. A dataset of version 0.1.0 has none."""
    text_index: str | None = None
    """The hash of the index of source text, if the export has any text."""
    whole_text: bool = False
    source_budget: int | None = None
    """The bytes that the source was allowed to take as it is stored, if it had a limit."""
    source_budget_spent: bool = False
    """Whether some source was left out because it did not fit."""
    diff_index: str | None = None
    """The hash of the index of the diff between the base and the head, if the export holds that diff."""
    masked_credentials: int = 0
    patched_from: dict[str, str] = {}
    """Maps each chunk that holds a patch to the section that the patch applies to."""


class _Versioned(Struct):
    format_version: int


def decode_manifest(encoded: bytes) -> Manifest:
    try:
        version = msgspec.msgpack.decode(encoded, type=_Versioned).format_version
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise QueryError("corrupt_index", "The dataset's manifest is damaged.") from error
    if version != FORMAT_VERSION:
        raise QueryError(
            "incompatible_index",
            f"The dataset has format {version}, and this coresample reads format {FORMAT_VERSION}. Upgrade coresample.",
        )
    return columns.decode(encoded, Manifest)
