"""Collects the names that a module uses and does not declare, which a framework may import for it."""

import re
from collections.abc import Container

from tree_sitter import Node

from coresample.extract.languages.facts import FreeName
from coresample.extract.languages.regions import Regions
from coresample.extract.languages.syntax import ParsedFile, first_line

# Most free names are among these, which a platform, a test runner or TypeScript supplies. Leaving them out keeps the
# facts of ordinary modules small.
_SUPPLIED = re.compile(
    r"""
    . | __\w+ | (?:HTML|SVG)\w*Element | arguments | await | global | globalThis | Infinity | module | NaN | self
    | window | (?:after|before)(?:All|Each)? | cy | describe | expect | it | jest | jQuery | test | vi
    | ArrayLike | AsyncIterable | Awaited | const | Exclude | Extract | InstanceType | Iterable | Iterator | JSX
    | NonNullable | Omit | Parameters | Partial | Pick | PromiseLike | Readonly(?:Array|Map|Set)? | Record | Required
    | NodeJS | ReturnType | this | undefined
    """,
    re.VERBOSE,
)
_AFTER_LABEL = re.compile(rb"\??:|\s+is\s")
_LABELLED = ("required_parameter", "optional_parameter", "index_signature", "type_predicate", "asserts")


class FreeNames:
    def __init__(self, file: ParsedFile) -> None:
        self._file = file
        self._uses: dict[tuple[str, bool], set[Node]] = {}

    def add(self, name: str, use: Node, *, is_component: bool = False) -> bool:
        """Record a use, and return whether the name is one that a framework may import."""
        if not is_component and (_SUPPLIED.fullmatch(name) or self._is_label(name, use)):
            return False
        self._uses.setdefault((name, is_component), set()).add(use)
        return True

    def _is_label(self, name: str, use: Node) -> bool:
        """Return whether a name is one that a type declares for itself, as in `[zoom: number]` or `[key in Keys]`."""
        if use.type == "type_identifier":
            return name[:1].islower()
        is_followed = _AFTER_LABEL.match(self._file.source, use.end_byte) is not None
        return is_followed and use.parent is not None and use.parent.type in _LABELLED

    def without(self, values: Container[str], types: Container[str]) -> list[FreeName]:
        """Return the names, except those that the module declares further down."""
        in_types = Regions(self._file.captures["type"] if self._uses else ())
        found = []
        for (name, is_component), uses in sorted(self._uses.items()):
            type_only = all(use.type == "type_identifier" or in_types.holds(use) for use in uses)
            if name not in values and not (type_only and name in types):
                found.append(FreeName(name, min(map(first_line, uses)), len(uses), type_only, is_component))
        return found
