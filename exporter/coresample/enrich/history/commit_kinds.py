"""Tells from a commit's subject whether it fixed a defect, or only tidied up.

A conventional prefix such as `fix:` or `feat(ui):` is used if there is one, and English keywords otherwise.
"""

import re

from coresample.extract.versions import source_fingerprint
from coresample.store.cache import Cache, key_part
from coresample.support.parallel import split
from query_core.dataset.sections import FIX, OTHER, TIDYING

_CACHED_TOGETHER = 500
_PREFIX = re.compile(r"\W*([a-z]+)(?:\([^)]*\))?!?:", re.IGNORECASE)
_KIND_OF_PREFIX = {
    **dict.fromkeys(("fix", "bugfix", "hotfix", "bug"), FIX),
    **dict.fromkeys(("style", "docs", "doc"), TIDYING),
    **dict.fromkeys(("feat", "feature", "refactor", "perf", "chore", "test", "tests", "build", "ci", "revert"), OTHER),
}
# These two are searched in lower-case text, which is twice as fast as ignoring case.
_FIX_WORDS = re.compile(r"\b((bug|hot)?fix(e[sd]|ing)?|bugs?|crash(es|ed|ing)?|regressions?)\b")
_TIDYING_WORDS = re.compile(
    r"\b(typos?|spelling|misspell\w*|docstrings?|javadocs?|godoc|lint(s|ing|ers?)?|reformat\w*|gofmt|rustfmt|clippy"
    r"|flake8|pyupgrade|rubocop|standardrb|mypy|pyright"
    r"|(fix(e[sd])?|update[sd]?) (the |some |all )?(tests|specs|docs?|documentation|code style|typing|type hints?)"
    r"|^(chore\W+|build\W+)?(update|upgrade|bump)[sd]? (the |all )?(dev )?(dependencies|deps)"
    r"|(run|apply) (black|prettier|ruff))\b"
)


def commit_kinds(subjects: list[str], cache: Cache) -> list[int]:
    """The subjects come oldest first, so a new commit leaves the earlier groups as they were cached."""
    groups = split(subjects, _CACHED_TOGETHER)
    keys = [f"commit-kinds/{source_fingerprint()}/{key_part(ascii(group))}" for group in groups]
    known = cache.get(keys)
    fresh = {key: bytes(map(commit_kind, group)) for key, group in zip(keys, groups, strict=True) if key not in known}
    cache.put(fresh)
    return list(b"".join(map((known | fresh).__getitem__, keys)))


def commit_kind(subject: str) -> int:
    """Return `FIX`, `TIDYING` or `OTHER`. A commit such as "Fix a typo" is tidying, and not a fix."""
    if subject.startswith(('Revert "', "feat:", "feat(")):
        return OTHER
    lowered = subject.lower()
    if _TIDYING_WORDS.search(lowered):
        return TIDYING
    prefix = _PREFIX.match(subject)
    if prefix and prefix[1].lower() in _KIND_OF_PREFIX:
        return _KIND_OF_PREFIX[prefix[1].lower()]
    return FIX if _FIX_WORDS.search(lowered) else OTHER
