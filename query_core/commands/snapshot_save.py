from typing import Annotated

from msgspec import Meta

from query_core.contract.arguments import Arguments, Name
from query_core.contract.results import Result, Snapshot
from query_core.execution.command import Command


class SaveArguments(Arguments, kw_only=True):
    ref: Annotated[Name | None, Meta(description="Pins the snapshot under this name.")] = None
    rev: Annotated[Name | None, Meta(description="A commit to analyse instead of the working tree.")] = None
    coverage: Annotated[
        list[Name], Meta(description="Coverage files to import, by their paths in the repository.")
    ] = []


class Saved(Result, kw_only=True):
    snapshot_id: int
    snapshot: Snapshot


snapshot_save = Command(
    "snapshot.save", "Analyses the working tree or a commit, and keeps the snapshot.", SaveArguments, Saved, None
)
