"""Builds the sentence of a summary that says which tests to run."""

from coresample.surfaces.check_formats.summary import Code, Line
from query_core.commands.review_get import Review
from query_core.support.formatting import counted


def tests_to_run(review: Review) -> Line:
    """Say nothing where no test is selected, or where the tests that matter most cannot be."""
    tests, base = review.tests, review.baseline_snapshot
    if tests is None or not tests.selected_files or any(suite.blocking for suite in tests.unsupported):
        return []
    others = " and ".join(sorted({suite.runner for suite in tests.unsupported}))
    total = counted(tests.total_files, "test file")
    chosen = f"{tests.selected_files:,} of {total}" if tests.selected_files < tests.total_files else "all test files"
    sentence = f" Run {chosen}{f', besides the {others} tests' if others else ''}"
    if base is None or base.commit is None or base.dirty:
        return [f"{sentence}."]
    runners = [share.runner for share in tests.runners]
    command = f"coresample tests --base {base.commit[:10]}"
    if len(runners) == 1:
        return [f"{sentence}: ", Code(command)]
    return [f"{sentence}: ", Code(f"{command} --runner {runners[0]}"), f", and likewise {' and '.join(runners[1:])}."]
