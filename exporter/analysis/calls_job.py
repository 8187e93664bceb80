"""Solving a snapshot's calls, as a job. It is the longest step of a warm export, and needs no other step's result."""

from functools import cache

import msgspec
from msgspec import Struct

from exporter.calls import FileCalls, solve_calls
from exporter.files.content import ContentReader, Location
from exporter.languages.facts import CodeFacts
from exporter.languages.resolution import Project
from exporter.linking.linker import resolvers_of
from exporter.paths import decode_path, encode_path

_DECODER = msgspec.msgpack.Decoder(CodeFacts)


class CallsJob(Struct, array_like=True, tag=True):
    files: dict[bytes, bytes]
    """The path and `FileFacts.flowing` of each of the snapshot's files, in the order that numbers them."""
    locations: dict[bytes, Location]
    """Also of the excluded files, as a resolver may consult a config among them."""


class Solution(Struct, array_like=True):
    files: dict[bytes, FileCalls]
    consulted: dict[bytes, Location | None]
    """The configs that it depends on besides, or on the absence of."""
    as_listed: bool
    """False if one of those could not be read, or had been saved again. Then it holds for this run only."""


def solve_job(reader: ContentReader, job: CallsJob) -> Solution:
    solution = Solution({}, {}, as_listed=True)

    @cache
    def consult(path: str) -> str | None:
        location = solution.consulted[encode_path(path)] = job.locations.get(encode_path(path))
        if location is None:
            return None
        try:
            content = reader.read(location)
        except OSError:
            solution.as_listed = False
            return None
        solution.as_listed &= location.holds(content.sha256)
        return content.text(path)

    paths = list(map(decode_path, job.files))
    facts = {path: _DECODER.decode(flowing) for path, flowing in zip(paths, job.files.values(), strict=True) if flowing}
    solved = solve_calls(paths, facts, resolvers_of(Project(facts, frozenset(paths), consult)), consume=True)
    solution.files = {encode_path(path): calls for path, calls in solved.items()}
    return solution
