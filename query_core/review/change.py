"""Presents what a change did to the code."""

from query_core.comparison.nodes import Comparison
from query_core.contract.bounds import Bounds
from query_core.difference.results import Revalidation
from query_core.difference.revalidation import callers_to_check, presented
from query_core.difference.whole import Difference
from query_core.model.nodes import Node
from query_core.model.selection import SET_ASIDE
from query_core.reach.ends import tests_among
from query_core.reach.roles import with_role
from query_core.reach.rows import WalkRows
from query_core.review import leads
from query_core.review.results import EditCounts, EditedFunction, LeftOutFile, ReviewedChange, TouchedHotspot


def reviewed_change(
    comparison: Comparison, found: Difference, window: str, depth: int, bounds: Bounds
) -> ReviewedChange:
    head, base = comparison.head.tree, comparison.base.tree
    functions = leads.edited_functions(comparison, found)
    revalidation, callers, tests = _revalidation(comparison, found, depth, bounds)

    def function(row: leads.Edited) -> EditedFunction:
        before = base.ref(row.before) if row.before else None
        node = head.ref(row.node) if row.node else before
        assert node
        return EditedFunction(
            change=row.change,
            node=node,
            before=before,
            complexity=row.complexity,
            complexity_before=row.complexity_before,
            in_tests=row.in_tests,
            docs_only=row.docs_only,
        )

    files = {*found.files.added, *(match.node for match in (*found.files.changed, *found.files.renamed))}
    languages = [head.files.languages[file.row] for file in files] + [
        base.files.languages[file.row] for file in found.files.removed
    ]
    in_tests = sum(row.in_tests for row in functions)
    change = ReviewedChange(
        counts=EditCounts(
            files=len(languages),
            unparsed_files=languages.count(""),
            functions=len(functions) - in_tests,
            test_functions=in_tests,
            callers=callers,
            tests=tests,
        ),
        functions=bounds.rows("change.functions", functions, function),
        hotspots=None,
        revalidate=revalidation,
        left_out=None,
    )
    if comparison.base.history:
        change.hotspots = bounds.rows(
            "change.hotspots",
            leads.touched_hotspots(comparison, found, window),
            lambda row: TouchedHotspot(
                node=head.ref(row[0]), rank=row[1], churn=row[2].churn, complexity=row[2].complexity
            ),
        )
        change.left_out = bounds.rows(
            "change.leftOut",
            leads.left_out_files(comparison, found, window),
            lambda row: LeftOutFile(
                node=head.ref(row.file), partner=head.ref(row.partner), count=row.together, commits=row.commits
            ),
        )
    return change


def _revalidation(
    comparison: Comparison, found: Difference, depth: int, bounds: Bounds
) -> tuple[Revalidation, int, int]:
    """With the numbers of its callers and tests. What the change edited is in front of the reviewer already."""
    walk = callers_to_check(comparison, found.symbols, found.links["calls"], depth, past_helpers=True)
    edited: set[Node] = {*found.symbols.added, *(match.node for match in found.symbols.changed), *found.files.added}
    callers = walk.reached - edited - with_role(comparison.head, *SET_ASIDE)
    tests = {node: test for node, test in tests_among(walk).items() if test not in edited}
    rows = presented(WalkRows(walk, bounds), comparison.base, "change.revalidate", callers, tests)
    return rows, len(callers), len(set(tests.values()))
