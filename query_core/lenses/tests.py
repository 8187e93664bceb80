"""Lists the test files that are linked to a file."""

from query_core.contract.results import NodeRef, Result
from query_core.metrics.linked_tests import path_links
from query_core.metrics.values import metric_value
from query_core.model.nodes import Node
from query_core.model.snapshot import Snapshot


class LinkedTestsLens(Result, kw_only=True):
    tests: list[NodeRef]
    """The test files that are named after this file."""
    indexed_count: float | None
    """The number of linked tests, including those that are linked only because they change with this file."""
    co_edit_measured: bool


def tests(snapshot: Snapshot, file: Node, window: str) -> LinkedTestsLens:
    return LinkedTestsLens(
        tests=[snapshot.tree.file_ref(test) for test, subjects in path_links(snapshot).items() if file.row in subjects],
        indexed_count=metric_value(snapshot, "linked_test_count", file),
        co_edit_measured=False,
    )
