"""Solving a snapshot's calls, as a job. It is the longest step of a warm export, and needs no other's result."""

from functools import cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from exporter.calls import FileCalls, solve_calls
from exporter.files.content import ContentReader, Location
from exporter.git.program import decode_path
from exporter.languages.facts import CodeFacts
from exporter.languages.flow.facts import Flow
from exporter.languages.resolution import Project
from exporter.linking.linker import resolvers_of

_FLOW = msgspec.msgpack.Decoder(Flow)


class FlowingFile(Struct, array_like=True):
    number: int
    facts: CodeFacts
    """What a resolver reads of it."""
    flow: bytes


class CallsJob(Struct, array_like=True, tag=True):
    paths: list[bytes]
    """Of all the snapshot's files, in the order that numbers them."""
    files: list[FlowingFile]
    locations: dict[bytes, Location]
    """Also of the excluded files, as a resolver may consult a config among them."""


def solve_job(reader: ContentReader, job: CallsJob) -> dict[int, FileCalls]:
    """By file number."""
    paths = list(map(decode_path, job.paths))
    locations = {decode_path(path): location for path, location in job.locations.items()}
    facts = {paths[file.number]: replace(file.facts, flow=_FLOW.decode(file.flow)) for file in job.files}
    project = Project(facts, frozenset(paths), cache(lambda path: reader.text(path, locations.get(path))))
    solved = solve_calls(paths, facts, resolvers_of(project))
    return {number: solved[path] for number, path in enumerate(paths) if path in solved}
