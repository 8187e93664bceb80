"""The third call resolver, which answers from language servers' maps, and what a snapshot records about it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from hashlib import sha256
from itertools import chain
from typing import NamedTuple

import msgspec

from coresample.resolve.analysis import Analysis
from coresample.resolve.call_graph import UNDETERMINED, Callee, FileCalls, ResolvedCalls, site_callees_by_file
from query_core.dataset.calls import VIAS, Calls

VIA_SERVER = VIAS.index("lsp")
MAP_OPTION, _CALLS_OPTION = "map", "map_calls"


class MapResolver(NamedTuple):
    """Resolves calls from the maps on disk or, when a snapshot is verified, from the answers that it recorded."""

    map_hash: str
    resolve: Callable[[Analysis, Sequence[ResolvedCalls]], ResolvedCalls]
    """This function takes the analysis and the results of the other two resolvers."""

    @classmethod
    def recorded(cls, options: Mapping[str, str], calls: Calls) -> "MapResolver | None":
        """Return a resolver that repeats a snapshot's answers, or None if the snapshot was made without a map."""
        return cls(options[MAP_OPTION], partial(_recorded_answers, calls)) if MAP_OPTION in options else None

    def options(self, calls: Calls) -> dict[str, str]:
        """Return the options that go into the digest of a snapshot with these calls.

        The servers' answers have a hash of their own, so that they can be verified when the map is gone.
        """
        callees = chain.from_iterable(site_callees_by_file(calls))
        answers = [(row, callee.targets) for row, callee in enumerate(callees) if callee.via == VIA_SERVER]
        return {MAP_OPTION: self.map_hash, _CALLS_OPTION: sha256(msgspec.msgpack.encode(answers)).hexdigest()}


def with_answers(file: FileCalls, answers: Mapping[int, Callee]) -> FileCalls:
    """Return the file's sites with a server's answers, given by site index. All other sites are undetermined."""
    return file.with_site_callees(
        answers.get(index, Callee(callee.name, UNDETERMINED)) for index, callee in enumerate(file.site_callees())
    )


def _recorded_answers(calls: Calls, analysis: Analysis, static_calls: Sequence[ResolvedCalls]) -> ResolvedCalls:
    # A damaged snapshot may have another number of files. The comparison after the replay reports that.
    recorded = zip(analysis.files, site_callees_by_file(calls), strict=False)
    answers = {
        file.path: {index: callee for index, callee in enumerate(callees) if callee.via == VIA_SERVER}
        for file, callees in recorded
    }
    return {path: with_answers(file, answers.get(path, {})) for result in static_calls for path, file in result.items()}
