"""Presents what a change did to the code."""

from query_core.comparison.health import health_change
from query_core.comparison.nodes import Comparison
from query_core.compatibility.presenting import present_api_changes
from query_core.contract.bounds import Bounds
from query_core.difference.combined import Difference
from query_core.difference.results import Revalidation
from query_core.difference.revalidation import callers_to_check, present_revalidation
from query_core.model.nodes import REPO, Node
from query_core.model.selection import PRODUCTION
from query_core.reach.endpoints import tests_among
from query_core.reach.roles import with_role
from query_core.reach.rows import WalkRows
from query_core.review import leads
from query_core.review.coverage import reviewed_coverage
from query_core.review.results import EditCounts, EditedFunction, LeftOutFile, ReviewedChange, TouchedHotspot
from query_core.review.unused import left_unused
from query_core.support.roles import NON_PRODUCTION_ROLES


def reviewed_change(
    comparison: Comparison, diff: Difference, window: str, depth: int, bounds: Bounds
) -> ReviewedChange:
    head, base = comparison.head.tree, comparison.base.tree
    functions = leads.edited_functions(comparison, diff)
    revalidation, callers, tests = _revalidation(comparison, diff, depth, bounds)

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

    files = {*diff.files.added, *(match.node for match in (*diff.files.changed, *diff.files.renamed))}
    languages = [head.files.languages[file.row] for file in files] + [
        base.files.languages[file.row] for file in diff.files.removed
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
        simplified=bounds.rows("change.simplified", leads.simplified_functions(functions), function),
        api=present_api_changes(comparison, bounds, "change.api"),
        hotspots=None,
        revalidate=revalidation,
        left_out=None,
        left_unused=left_unused(comparison, bounds),
        coverage=reviewed_coverage(comparison, bounds),
        health=health_change(comparison, REPO, PRODUCTION),
    )
    if comparison.base.history:
        change.hotspots = bounds.rows(
            "change.hotspots",
            leads.touched_hotspots(comparison, diff, window),
            lambda row: TouchedHotspot(
                node=head.ref(row[0]), rank=row[1], churn=row[2].churn, complexity=row[2].complexity
            ),
        )
        change.left_out = bounds.rows(
            "change.leftOut",
            leads.left_out_files(comparison, diff, window),
            lambda row: LeftOutFile(
                node=head.ref(row.file), partner=head.ref(row.partner), count=row.together, commits=row.commits
            ),
        )
    return change


def _revalidation(
    comparison: Comparison, diff: Difference, depth: int, bounds: Bounds
) -> tuple[Revalidation, int, int]:
    """Return the callers and tests to check again, and the number of each.

    Those that the change itself edited are left out, because the reviewer already sees them in the diff.
    """
    walk = callers_to_check(comparison, diff.symbols, diff.links["calls"], depth, past_helpers=True)
    edited: set[Node] = {*diff.symbols.added, *(match.node for match in diff.symbols.changed), *diff.files.added}
    callers = walk.reached - edited - with_role(comparison.head, *NON_PRODUCTION_ROLES)
    tests = {node: test for node, test in tests_among(walk).items() if test not in edited}
    rows = present_revalidation(WalkRows(walk, bounds), comparison, "change.revalidate", callers, tests)
    return rows, len(callers), len(set(tests.values()))
