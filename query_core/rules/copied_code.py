"""Describes the rules on copied code. They judge a change, so `comparison/copies/` checks them."""

from query_core.model.snapshot import Snapshot
from query_core.rules.common import Violation
from query_core.settings.rules import CopyRule


def describe_new_copy(rule: CopyRule) -> str:
    size = f" of {rule.min_lines:,} lines or more" if rule.min_lines else ""
    return f"A change should not add a copy{size} of other code, because each later fix must then be made twice."


def describe_forgotten_twin(rule: CopyRule) -> str:
    size = f" of {rule.min_lines:,} lines or more" if rule.min_lines else ""
    return f"An edit to one copy of a block{size} is often needed in its other copies too."


def check(rule: CopyRule, snapshot: Snapshot) -> list[Violation]:
    """One snapshot by itself breaks neither rule."""
    return []
