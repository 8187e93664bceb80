"""Takes string literals and credentials out of symbols' names.

A callback is named for the string that it is passed with, as in `connect("postgres://…")`, and a member may be named by
a string key. A short hash takes the string's place, so the names still differ, and match from snapshot to snapshot.
"""

import re
from collections.abc import Collection, Container, Iterator

from coresample.publish.dataset.masks import Masks
from coresample.support.credentials.masking import masked, masked_column
from query_core.dataset.policy import STRING_LITERAL, hashed_placeholder, without_literals
from query_core.dataset.sections import QuotedNames
from query_core.model.nodes import FILE, Node
from query_core.model.snapshot import Snapshot

_NUMBERED = re.compile(r"(.*?)(~[0-9]+)?", re.DOTALL)


def redacted_names(
    view: Snapshot, private_files: Collection[int], plain_ids: Container[str], masks: Masks | None
) -> dict[int, str]:
    """Return the new name of each symbol whose name must change, by row. Literals go only from the private files.

    A snapshot that was saved without `QuotedNames` does not say which names are string keys. Then every name counts as
    one, except for those in `plain_ids`, which a later snapshot has shown to be none.
    """
    tree, names = view.tree, view.tree.symbols.names
    keys = _string_keys(view, plain_ids) if private_files else set()
    with_literals = {
        file
        for file in private_files
        if any(row in keys or STRING_LITERAL.search(names[row]) for row in tree.symbol_range(Node(FILE, file)))
    }
    safe = masked_column(names, masks.mask) if masks else names
    with_credentials = (
        () if safe is names else (tree.symbol_files[row] for row, n in enumerate(safe) if n != names[row])
    )
    renamed: dict[int, str] = {}
    for file in with_literals.union(with_credentials):
        renamed |= _in_one_file(names, tree.symbol_range(Node(FILE, file)), keys if file in with_literals else None)
    return renamed


def plain_symbol_ids(view: Snapshot) -> set[str]:
    keys = _string_keys(view, ())
    return {symbol_id for row, symbol_id in enumerate(view.tree.symbol_ids) if row not in keys}


def _string_keys(view: Snapshot, plain_ids: Container[str]) -> set[int]:
    if quoted := view.sections.get(QuotedNames):
        return set(quoted.symbols)
    return {row for row, symbol_id in enumerate(view.tree.symbol_ids) if symbol_id not in plain_ids}


def _in_one_file(names: list[str], rows: range, keys: Container[int] | None) -> Iterator[tuple[int, str]]:
    """Rename so that a member's name still starts with its parent's, and no two are equal.

    Without `keys`, literals stay and only credentials go.
    """
    new_names: dict[str, str] = {}
    taken = set(names[rows.start : rows.stop])
    for row in rows:
        scope = name = names[row]
        while scope and scope not in new_names:
            scope = scope.rpartition(".")[0]
        parts = _NUMBERED.fullmatch(name.removeprefix(f"{scope}.") if scope else name)
        assert parts
        # Credentials go first, so that a hash cannot confirm a guess at a password.
        own = masked(parts[1])
        if keys is not None:
            own = hashed_placeholder(own) if row in keys else without_literals(own)
        stem = f"{new_names[scope]}.{own}" if scope else own
        new, number = stem + (parts[2] or ""), 1
        while new != name and new in taken:
            number += 1
            new = f"{stem}~{number}"
        new_names[name] = new
        if new != name:
            taken.add(new)
            yield row, new
