from typing import Annotated

from msgspec import Meta

from query_core.compatibility.presenting import present_api_changes
from query_core.compatibility.results import ApiChanges
from query_core.contract.arguments import Ref
from query_core.contract.bounds import Bounded, BoundedArguments, Bounds
from query_core.execution.command import command
from query_core.execution.context import Context

_MOST_CALLERS = 100


class CompatibilityArguments(BoundedArguments, kw_only=True):
    baseline: Annotated[Ref, Meta(description="The snapshot to compare with.")]


class Compatibility(Bounded, kw_only=True):
    baseline_snapshot_id: int
    comparable: bool
    api: ApiChanges | None
    """Null if the two are not comparable, or if one is from a version that did not record the public API."""


@command(
    "compatibility.get",
    "What changed for callers: public declarations before and after, what can break, and the callers not updated.",
)
def compatibility_get(context: Context, args: CompatibilityArguments) -> Compatibility:
    subject = context.compared(args.snapshot, args.baseline)
    comparison, bounds = subject.comparison, Bounds(args)
    api = present_api_changes(comparison, bounds, "api", _MOST_CALLERS) if comparison else None
    if comparison and api is None:
        context.warn("One of the snapshots does not record its public API, so changes to that are not measured.")
    context.check_signatures(subject.head)
    result = Compatibility(
        snapshot_id=subject.head.record.id,
        baseline_snapshot_id=subject.baseline_id or 0,
        comparable=comparison is not None,
        api=api,
        cuts=[],
    )
    return bounds.fitted(result)
