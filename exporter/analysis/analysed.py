"""Analyses the files of one listing: their facts, their roles and the links between them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from exporter.analysis.calls_stage import CallsStage
from exporter.analysis.extraction import Extraction
from exporter.analysis.file_facts import OWN_OUTPUT, FileFacts
from exporter.analysis.roles import role_of, skipped_by_name
from exporter.calls import CallGraph, FileCalls, join_calls
from exporter.config.settings import Config
from exporter.files.content import ContentReader, Location
from exporter.files.listing import Listing
from exporter.git.scratch import attributes
from exporter.linking import link
from exporter.linking.links import Links
from query_core.ids import file_id

_GENERATED_ATTRIBUTES = ["linguist-generated", "linguist-vendored"]


class AnalysedFile(NamedTuple):
    id: str
    path: str
    location: Location
    facts: FileFacts
    role: str
    diffs_as_binary: bool


@dataclass
class Analysis:
    listing: Listing
    files: list[AnalysedFile]
    """Sorted by id."""
    links: Links
    solved_calls: Callable[[], dict[str, FileCalls]]
    excluded: int
    dirty: bool
    consulted: dict[str, bytes]
    consult: Callable[[str], str | None]
    """Reads a config file, and notes it among the inputs."""

    @cached_property
    def call_graph(self) -> CallGraph:
        """Waits for the calls to be solved."""
        return join_calls([file.path for file in self.files], self.solved_calls(), self.links.bound)


def analyse(
    listing: Listing, config: Config, extraction: Extraction, calls: CallsStage, reader: ContentReader, task: str
) -> Analysis:
    consulted = dict(config.consulted)

    def consult(path: str) -> str | None:
        text = reader.text(path, listing.files.get(path))
        consulted.setdefault(file_id(path), b"" if text is None else sha256(text.encode(errors="replace")).digest())
        return text

    included = {path: location for path, location in listing.files.items() if not config.excludes(path)}
    facts = {
        path: _named(path, found)
        for path, found in zip(included, extraction.facts(included.items(), task), strict=True)
        if found.skipped != OWN_OUTPUT
    }
    in_order = {path: facts[path] for path in sorted(facts, key=file_id)}
    solved_calls = calls.start(in_order, listing)
    generated, binary = _marked(listing, list(facts), consult)
    files = [
        AnalysedFile(
            file_id(path),
            path,
            included[path],
            found,
            role_of(path, found, marked_generated=path in generated, assigned=config.roles),
            path in binary,
        )
        for path, found in in_order.items()
    ]
    code = {path: found.code for path, found in facts.items() if found.code}
    links = link(code, facts.keys(), consult)
    # Of the commit's files, so that a snapshot that is not dirty is that of its commit in every field.
    excluded = sum(map(config.excludes, {*listing.files, *listing.deleted} - listing.added))
    dirty = any(not config.excludes(path) for path in [*listing.modified, *listing.added, *listing.deleted])
    return Analysis(listing, files, links, solved_calls, excluded, dirty, consulted, consult)


def _named(path: str, facts: FileFacts) -> FileFacts:
    """What a file's name says about it, on top of its content."""
    skipped = skipped_by_name(path)
    return FileFacts(facts.content_hash, skipped, facts.loc) if skipped and facts.skipped in ("", "minified") else facts


def _marked(listing: Listing, paths: list[str], consult: Callable[[str], str | None]) -> tuple[set[str], set[str]]:
    """The paths that `.gitattributes` marks as generated, and those that it marks as binary."""
    texts = {path: consult(path) or "" for path in listing.files if path.rpartition("/")[2] == ".gitattributes"}
    found = attributes(texts, paths, [*_GENERATED_ATTRIBUTES, "diff"])
    generated = {
        path
        for name in _GENERATED_ATTRIBUTES
        for path, value in found[name].items()
        if value.lower() not in ("unset", "false")
    }
    return generated, {path for path, value in found["diff"].items() if value == "unset"}
