"""Decides whether a document has the heading that a link's fragment names."""

import re
import unicodedata
from collections import Counter
from functools import cached_property

from coresample.extract.markdown.facts import DocumentFacts

_ON_EVERY_PAGE = re.compile(r"|top|readme|l\d+(c\d+)?(-l?\d+(c\d+)?)?|fn(ref)?[-:]\S+|__(tabbed|codelineno).*|:~:.*")


def github_slug(heading: str) -> str:
    """Return GitHub's slug for a heading.

    It keeps letters, marks, digits, `_` and `-`, and turns each space into `-`.
    """
    kept = (each for each in heading.lower() if each in " -_" or unicodedata.category(each)[0] in "LMN")
    return "".join(kept).replace(" ", "-")


def _loose(text: str) -> str:
    """Reduce a heading to its letters and digits, which is all that site generators and wiki links agree on."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


class Anchors:
    def __init__(self, facts: DocumentFacts) -> None:
        self._facts = facts

    def has(self, fragment: str, *, loosely: bool) -> bool:
        wanted = unicodedata.normalize("NFC", fragment).lower().removeprefix("user-content-")
        if wanted in self._exact or _ON_EVERY_PAGE.fullmatch(wanted):
            return True
        return loosely and _loose(wanted) in self._loosened

    @cached_property
    def _exact(self) -> set[str]:
        slugs, repeats = set[str](), Counter[str]()
        for heading in self._facts.headings:
            slug = first = github_slug(unicodedata.normalize("NFC", heading))
            while slug in slugs:
                repeats[first] += 1
                slug = f"{first}-{repeats[first]}"
            slugs.add(slug)
        return {*slugs, *(slug.strip("-") for slug in slugs), *(anchor.lower() for anchor in self._facts.anchors)}

    @cached_property
    def _loosened(self) -> set[str]:
        # Python-Markdown drops the letters that are not ASCII.
        in_ascii = (_loose(anchor).encode("ascii", "ignore").decode() for anchor in self._exact)
        return {*map(_loose, self._exact), *in_ascii}
