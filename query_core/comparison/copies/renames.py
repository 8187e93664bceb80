"""Tells a consistent rename from an edit that uses another name, such as `max` for `min`."""

import re
from collections.abc import Mapping

from query_core.comparison.copies.lexer import LITERAL, NAME, Tokens
from query_core.comparison.copies.versions import Revision, Versions
from query_core.support.grouping import grouped

# Another use of a local name is looked for within this many tokens.
_REACH = 1000
_WORD = re.compile(r"[\w$]+")
_DECLARING = frozenset(("def", "function", "func", "fn", "fun", "class", "struct", "let", "const", "var", "val"))
_MEMBER_ACCESS = frozenset((".", "?.", "->", "::"))


def renames(versions: Versions, revision: Revision, indexes: range) -> dict[str, str]:
    """Map each name that was renamed in these old tokens to its new name."""
    old, new, pairs = revision.old, revision.new, revision.pairs
    names = [index for index in indexes if old.shapes[index] == NAME and index in pairs]
    found = {}
    places = grouped((old.texts[index] for index in names), names)
    staying = {name for name, at in places.items() if new.texts[pairs[at[0]]] == name}
    for name, at in places.items():
        # A variable and a member may share a name, and only one of them be renamed.
        at = [index for index in at if not _is_member(old, index)] or at
        now, *others = {new.texts[pairs[index]] for index in at}
        is_consistent = not others and now != name and now not in staying
        if is_consistent and (_is_local(old, name, at) or _is_renamed_in_file(versions, revision, name, now)):
            found[name] = now
    return found


def is_same(revision: Revision, index: int, renamed: Mapping[str, str]) -> bool:
    """Return whether an old token is its counterpart, but for renames. A string may interpolate a renamed variable."""
    then, now = revision.old.texts[index], revision.new.texts[revision.pairs[index]]
    if then == now or renamed.get(then) == now:
        return True
    return revision.old.shapes[index] == LITERAL and _WORD.sub(lambda word: renamed.get(word[0], word[0]), then) == now


def _is_member(tokens: Tokens, index: int) -> bool:
    return index > 0 and tokens.texts[index - 1] in _MEMBER_ACCESS


def _is_local(tokens: Tokens, name: str, at: list[int]) -> bool:
    """A local name is declared here, or else is used more than once, and not only as a member or a callee."""
    texts = tokens.texts
    if any(index and texts[index - 1] in _DECLARING for index in at):
        return True
    is_variable = any(not _is_member(tokens, index) and texts[index + 1 : index + 2] != ["("] for index in at)
    around = texts[max(0, at[0] - _REACH) : at[0] + _REACH]
    return is_variable and (len(at) > 1 or around.count(name) > 1 or name.startswith("_"))


def _is_renamed_in_file(versions: Versions, revision: Revision, name: str, now: str) -> bool:
    """Return whether the new name took the place of the old one, which the file declared or used in several places."""
    base, head = versions.base, versions.head
    old_file, new_file = base.snapshot.tree.file_of(revision.old_node), head.snapshot.tree.file_of(revision.new_node)
    old, new = base.counts(old_file), head.counts(new_file)
    return not new[name] and not old[now] and (old[name] > 1 or name in base.declared_names(old_file))
