"""Tells from a commit's subject whether it fixed a defect, or only tidied up.

A conventional prefix such as `fix:` or `feat(ui):` is used if there is one, and English keywords otherwise.
"""

import re

from query_core.dataset.sections import FIX, OTHER, TIDYING

_PREFIX = re.compile(r"\W*([a-z]+)(?:\([^)]*\))?!?:", re.IGNORECASE)
_KIND_OF_PREFIX = {
    **dict.fromkeys(("fix", "bugfix", "hotfix", "bug"), FIX),
    **dict.fromkeys(("style", "docs", "doc"), TIDYING),
    **dict.fromkeys(("feat", "feature", "refactor", "perf", "chore", "test", "tests", "build", "ci", "revert"), OTHER),
}
_FIX_WORDS = re.compile(r"\b((bug|hot)?fix(e[sd]|ing)?|bugs?|crash(es|ed|ing)?|regressions?)\b", re.IGNORECASE)
_TIDYING_WORDS = re.compile(
    r"\b(typos?|spelling|misspell\w*|docstrings?|javadocs?|godoc|lint(s|ing|ers?)?|reformat\w*|gofmt|rustfmt|clippy"
    r"|flake8|pyupgrade|rubocop|standardrb|mypy|pyright"
    r"|(fix(e[sd])?|update[sd]?) (the |some |all )?(tests|specs|docs?|documentation|code style|typing|type hints?)"
    r"|^(chore\W+|build\W+)?(update|upgrade|bump)[sd]? (the |all )?(dev )?(dependencies|deps)"
    r"|(run|apply) (black|prettier|ruff))\b",
    re.IGNORECASE,
)


def commit_kind(subject: str) -> int:
    """Return `FIX`, `TIDYING` or `OTHER`. A commit such as "Fix a typo" is tidying, and not a fix."""
    if subject.startswith(('Revert "', "feat:", "feat(")):
        return OTHER
    if _TIDYING_WORDS.search(subject):
        return TIDYING
    prefix = _PREFIX.match(subject)
    if prefix and prefix[1].lower() in _KIND_OF_PREFIX:
        return _KIND_OF_PREFIX[prefix[1].lower()]
    return FIX if _FIX_WORDS.search(subject) else OTHER
