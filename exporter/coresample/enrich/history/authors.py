"""Identifies the author of each commit. Email addresses distinguish authors here, and are never stored."""

import re
from collections.abc import Iterable

from coresample.inputs.git.commits import Commit
from coresample.inputs.git.scratch import Identity, mapped_identities
from coresample.support.credentials.masking import masked
from query_core.dataset.sections import Authors

_ADDRESS = re.compile(r"(?<![\w.+-])([\w.+-]+)@(?:[\w-]+\.)+[A-Za-z]{2,}\b")
_BOT = re.compile(
    r"\[bot\]|(^|[ _-])bot$|^(dependabot|renovate|greenkeeper|github[ -]actions?|pre-commit-ci|weblate|transifex)\b",
    re.IGNORECASE,
)


def without_addresses(text: str) -> str:
    """Remove the domain of each email address in a text.

    Credentials are masked first, because a password in a URL would otherwise look like an address and be half removed.
    """
    return _ADDRESS.sub(r"\1@…", masked(text)) if "@" in text else text


class AuthorIndex:
    """Groups commits by author, after applying the mailmap."""

    def __init__(self, commits: Iterable[Commit], mailmap: str) -> None:
        written = sorted({(commit.name, commit.address) for commit in commits})
        self._mapped: dict[Identity, Identity] = dict(zip(written, mapped_identities(mailmap, written), strict=True))

    def number(self, commits: Iterable[Commit]) -> tuple[Authors, list[int]]:
        """Return the table of authors, and each commit's index into it.

        Authors are ordered by their first commit, and listed under the name that they used most recently.
        """
        numbers: dict[str, int] = {}
        latest: dict[int, Identity] = {}
        by_commit = []
        for commit in commits:
            name, address = identity = self._mapped[commit.name, commit.address]
            by_commit.append(numbers.setdefault(address.lower() or name, len(numbers)))
            latest[by_commit[-1]] = identity
        names = [without_addresses(name) or "(no name)" for name, _ in latest.values()]
        return Authors(
            names, [bool(_BOT.search(name) or "[bot]@" in address) for name, address in latest.values()]
        ), by_commit
