"""Defines the argument types that commands share."""

from typing import Annotated

from msgspec import Meta, Struct

from query_core.support.roles import Role

Name = Annotated[str, Meta(min_length=1)]
Ref = Annotated[int, Meta(ge=1)] | Name
Window = Annotated[
    str,
    Meta(
        pattern=r"^([1-9][0-9]{0,8}d|lifetime)(?!\n)$",
        description="`<n>d`, such as `90d`, or `lifetime`. It ends at the snapshot's time.",
    ),
]
Scope = Annotated[str, Meta(description="The id of a folder, file or symbol. Empty for the whole repository.")]
NodeId = Annotated[str, Meta(description="A node's id, such as `src/`, `src/a.py` or `src/a.py#Job.run`.")]
Roles = Annotated[list[Role], Meta(description="Leaves out the files of these roles, and their symbols.")]
Deferred = Annotated[bool, Meta(description="Counts imports inside functions, and dynamic ones.")]
InactiveDays = Annotated[
    int, Meta(ge=1, le=100_000, description="An author is inactive after this long without a commit anywhere.")
]
MetricNames = Annotated[list[str], Meta(max_length=40)]
Offset = Annotated[int, Meta(ge=0)]
Limit = Annotated[int, Meta(ge=0, le=500)]
Amount = Annotated[float, Meta(ge=0, le=1e15)]


class Arguments(Struct, kw_only=True):
    pass


class SnapshotArguments(Arguments, kw_only=True):
    snapshot: Annotated[Ref | None, Meta(description="An id, a ref or a digest. By default, `head`.")] = None


class BaselineArguments(SnapshotArguments, kw_only=True):
    baseline: Annotated[Ref | None, Meta(description="The snapshot to compare with.")] = None
