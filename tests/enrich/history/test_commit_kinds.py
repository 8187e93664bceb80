import pytest

from coresample.enrich.history.commit_kinds import commit_kind
from query_core.dataset.sections import FIX, OTHER, TIDYING

SUBJECTS = {
    FIX: [
        "fix: handle an empty list",
        "fix(parser)!: reject tabs",
        "Fixed #123 -- Keep the order of keys",
        "router: fix a crash on empty paths",
        "fix: update deps when the lock file changes",
        "[Bug] The cursor jumps",
        "Avoid a regression in sorting",
    ],
    TIDYING: [
        "Fix a typo",
        "fix: lint",
        "docs(api): fix a link",
        "style: sort imports",
        "Fix docs",
        "Run black",
        "fix mypy finding",
        "update dev dependencies",
        "chore: bump deps",
    ],
    OTHER: [
        "Add a prefix option",
        "Share the fixtures",
        "feat: report bugs",
        "test: fix a flaky case",
        "Debug",
        "feat(cli): add a lint option",
        'Revert "fix: sort"',
        "",
    ],
}


@pytest.mark.parametrize(("subject", "kind"), [(subject, kind) for kind in SUBJECTS for subject in SUBJECTS[kind]])
def test_a_subject_tells_the_kind(subject, kind):
    assert commit_kind(subject) == kind
