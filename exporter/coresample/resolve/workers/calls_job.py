"""Defines the job that resolves calls by value flow. It needs no other step's result, so it can start early."""

from functools import cache

import msgspec
from msgspec import Struct

from coresample.extract.languages.facts import CodeFacts
from coresample.extract.languages.facts.flow import Expression
from coresample.extract.languages.resolution import Project
from coresample.inputs.files.content import ContentReader, Location
from coresample.resolve.call_graph import FileCalls
from coresample.resolve.imports.linker import resolvers_of
from coresample.resolve.value_flow import solve_calls
from coresample.support.decoding import decode
from coresample.support.paths import decode_path, encode_path

_DECODER = msgspec.msgpack.Decoder(CodeFacts)


class CallsJob(Struct, array_like=True, tag=True):
    files: dict[bytes, bytes]
    """The path and `FileFacts.solver_input` of each of the snapshot's files, in the order that numbers them.

    The input is empty for a file of another family of languages.
    """
    locations: dict[bytes, Location]
    """Where each file is. Excluded files are here too, because a resolver may consult a config among them."""


class Solution(Struct, array_like=True):
    files: dict[bytes, FileCalls]
    consulted: dict[bytes, Location | None]
    """The configs that the solution also depends on. None stands for one that was looked for and is absent."""
    as_listed: bool
    """This is False if a config could not be read or changed during the run. The solution is then not cached."""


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
        return None if content.too_large else decode(content.data)

    paths = list(map(decode_path, job.files))
    facts = _take_facts(job)
    solved = solve_calls(paths, facts, resolvers_of(Project(facts, frozenset(paths), consult)), consume=True)
    solution.files = {encode_path(path): calls for path, calls in solved.items()}
    return solution


def _take_facts(job: CallsJob) -> dict[str, CodeFacts]:
    """Decode the inputs. To save memory, each is taken out of the job, and the files share equal expressions."""
    facts, shared = {}, dict[Expression, Expression]()
    for path in list(job.files):
        if solver_input := job.files.pop(path):
            facts[decode_path(path)] = code = _DECODER.decode(solver_input)
            if flow := code.flow:
                flow.expressions = list(map(shared.setdefault, flow.expressions, flow.expressions))
    return facts
