"""Analyses the files of one listing: their facts, their roles and the links between them."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cached_property, partial
from hashlib import sha256
from typing import NamedTuple

from coresample.extract.file_facts import OWN_OUTPUT, FileFacts
from coresample.extract.folder_roles import FolderRoles
from coresample.extract.inline_tests import compiled_for_tests
from coresample.extract.languages import Language, language_of
from coresample.extract.roles import role_of, skipped_by_name, why_generated
from coresample.inputs.config.settings import Config
from coresample.inputs.files.content import ContentReader, Location
from coresample.inputs.files.listing import Listing
from coresample.inputs.git.scratch import attributes
from coresample.resolve.call_graph import ResolvedCalls
from coresample.resolve.declarations.cached_binder import bind_with_cache
from coresample.resolve.imports import link
from coresample.resolve.imports.links import Links
from coresample.resolve.workers.calls_stage import CallsStage
from coresample.resolve.workers.extraction import Extraction
from coresample.store.cache import Cache
from coresample.support.parallel import finished
from query_core.support.ids import file_id
from query_core.support.roles import AUXILIARY_ROLES, NON_PRODUCTION_ROLES

_GENERATED_ATTRIBUTES = ["linguist-generated", "linguist-vendored"]
_NO_CALLS: ResolvedCalls = {}


class AnalysedFile(NamedTuple):
    id: str
    path: str
    location: Location
    facts: FileFacts
    role: str
    diffs_as_binary: bool
    generated_by: str = ""

    @property
    def language(self) -> Language | None:
        return language_of(self.path, self.facts.script)


@dataclass
class Analysis:
    listing: Listing
    files: list[AnalysedFile]
    """The files, sorted by id."""
    make_links: Callable[[], Links]
    value_flow_calls: Future[ResolvedCalls]
    """Another process is resolving these calls. Only the pipeline waits for them."""
    excluded: int
    dirty: bool
    consulted: dict[str, bytes]
    consult: Callable[[str], str | None]
    """This function reads a config file, and records it among the snapshot's inputs."""
    excludes: Callable[[str], bool]

    @cached_property
    def links(self) -> Links:
        return self.make_links()


def analyse(
    listing: Listing,
    config: Config,
    extraction: Extraction,
    calls: CallsStage | None,
    reader: ContentReader,
    cache: Cache,
    task: str,
    held_roles: Mapping[str, str],
) -> Analysis:
    """`held_roles` are roles by path that hold whatever those files say now."""
    consulted = dict(config.consulted)

    def consult(path: str) -> str | None:
        text = reader.text(listing.files.get(path))
        consulted.setdefault(file_id(path), b"" if text is None else sha256(text.encode(errors="replace")).digest())
        return text

    facts = read_facts(listing, config, extraction, task)
    in_order = {path: facts[path] for path in sorted(facts, key=file_id)}
    value_flow_calls = calls.start(in_order, listing) if calls else finished(_NO_CALLS)
    files = [
        file._replace(role=held_roles[file.path], generated_by="") if file.path in held_roles else file
        for file in with_roles(listing, config, facts, consult)
    ]
    code = {path: found.code for path, found in facts.items() if found.code}
    links = partial(link, code, facts.keys(), consult, partial(bind_with_cache, cache))
    # Only the commit's files count, so that a snapshot that is not dirty equals that of its commit in every field.
    excluded = sum(map(config.excludes, {*listing.files, *listing.deleted} - listing.added))
    dirty = any(not config.excludes(path) for path in [*listing.modified, *listing.added, *listing.deleted])
    return Analysis(listing, files, links, value_flow_calls, excluded, dirty, consulted, consult, config.excludes)


def read_facts(listing: Listing, config: Config, extraction: Extraction, task: str) -> dict[str, FileFacts]:
    included = {path: location for path, location in listing.files.items() if not config.excludes(path)}
    return {
        path: _with_name(path, found)
        for path, found in zip(included, extraction.facts(included.items(), task), strict=True)
        if found.skipped != OWN_OUTPUT
    }


def with_roles(
    listing: Listing, config: Config, facts: Mapping[str, FileFacts], consult: Callable[[str], str | None]
) -> list[AnalysedFile]:
    """Return the files sorted by id."""
    marked, binary = _marked_paths(listing, list(facts), consult)
    folders, files = FolderRoles(listing.files, consult), []
    for_tests = compiled_for_tests(facts, consult)
    for path in sorted(facts, key=file_id):
        folder_role = folders.role_of(path.rpartition("/")[0]) or ("test" if path in for_tests else None)
        role = role_of(
            path, facts[path], marked_generated=path in marked, assigned=config.roles, folder_role=folder_role
        )
        file = AnalysedFile(file_id(path), path, listing.files[path], facts[path], role, path in binary)
        if role == "generated":
            cause = why_generated(path, facts[path], marked_generated=path in marked, assigned=config.roles)
            file = file._replace(generated_by=cause)
        files.append(file)
    return files if any(map(_is_product_code, files)) else [_as_product(file, config) for file in files]


def _is_product_code(file: AnalysedFile) -> bool:
    is_build_file = file.role in ("config", "script") or file.path in ("setup.py", "noxfile.py")
    return file.facts.code is not None and file.role not in NON_PRODUCTION_ROLES and not is_build_file


def _as_product(file: AnalysedFile, config: Config) -> AnalysedFile:
    """In a repository with no other code, the examples, benchmarks and templates are the product."""
    if file.role not in AUXILIARY_ROLES:
        return file
    return file._replace(
        role=role_of(file.path, file.facts, marked_generated=False, assigned=config.roles, folder_role=None)
    )


def _with_name(path: str, facts: FileFacts) -> FileFacts:
    """Add what a file's name says about it to the facts of its content."""
    skipped = skipped_by_name(path)
    return FileFacts(facts.content_hash, skipped, facts.loc) if skipped and facts.skipped in ("", "minified") else facts


def _marked_paths(
    listing: Listing, paths: list[str], consult: Callable[[str], str | None]
) -> tuple[set[str], set[str]]:
    """Return the paths that `.gitattributes` marks as generated, and those that it marks as binary."""
    texts = {path: consult(path) or "" for path in listing.files if path.rpartition("/")[2] == ".gitattributes"}
    found = attributes(texts, paths, [*_GENERATED_ATTRIBUTES, "diff"])
    generated = {
        path
        for name in _GENERATED_ATTRIBUTES
        for path, value in found[name].items()
        if value.lower() not in ("unset", "false")
    }
    return generated, {path for path, value in found["diff"].items() if value == "unset"}
