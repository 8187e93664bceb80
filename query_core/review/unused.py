"""Finds what a change left unused: the code whose last use it removed, and new code that nothing uses."""

from query_core.comparison.nodes import Comparison
from query_core.contract.bounds import Bounds
from query_core.dataset.unused import Unused
from query_core.model.nodes import Node
from query_core.unused.results import UnusedRow
from query_core.unused.rows import Item, present, unused_items


def left_unused(comparison: Comparison, bounds: Bounds) -> list[UnusedRow] | None:
    """Return None if either snapshot is too old. An `export` that is merely not needed is left out."""
    head, base = comparison.head, comparison.base
    if Unused not in head.sections or Unused not in base.sections:
        return None
    gaps = base.sections[Unused].file_gaps
    known = {(item.node, _own_name(item)) for item in unused_items(base) if _is_deletable(item)}

    def is_new(item: Item) -> bool:
        file, before = comparison.before(head.tree.file_node(item.node)), comparison.before(item.node)
        if file is None:
            return True
        # It is not news if the baseline could not tell, or if something around it was unused then.
        around: list[Node] = [*base.tree.ancestors(before), before] if before else []
        was_unused = (before, _own_name(item)) in known or any((node, "") in known for node in around)
        return not gaps[file.row] and not was_unused

    found = [item for item in unused_items(head) if _is_deletable(item) and is_new(item)]
    return bounds.rows("change.leftUnused", found, lambda item: present(head, item))


def _is_deletable(item: Item) -> bool:
    return item.cause in ("no_use", "unused_users")


def _own_name(item: Item) -> str:
    """Return an empty name for a row that stands for its whole node, so that a rename does not make it new."""
    return "" if item.is_whole else item.name
