"""Collects all differences of one comparison, before they are cut to size or presented."""

from functools import cached_property

from query_core.comparison.nodes import Comparison
from query_core.difference.cross_check import differs
from query_core.difference.edges import LinkChanges, link_changes
from query_core.difference.gaps import Gap, new_gaps
from query_core.difference.nodes import external_changes, file_changes, symbol_changes
from query_core.support.memoization import memoized


class Difference:
    """What needs the calls is computed when it is first read, as it costs most and some commands need none of it."""

    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison
        self.files = file_changes(comparison)
        self.symbols = symbol_changes(comparison, self.files)
        self.externals = external_changes(comparison)

    @cached_property
    def links(self) -> dict[str, LinkChanges]:
        return link_changes(self._comparison)

    @cached_property
    def gaps(self) -> list[Gap]:
        return new_gaps(self._comparison)

    @cached_property
    def unexplained(self) -> list[str]:
        head, base = self._comparison.head, self._comparison.base
        families = self.unchanged_families() if head.record != base.record else []
        return [name for name in families if differs(head, base, name)]

    def unchanged_families(self) -> list[str]:
        """List the families that show no difference. A rename changes ids, so it counts for every family of ids."""
        files, symbols = self.files, self.symbols
        renamed = files.renamed or symbols.renamed
        came_or_went = files.added or files.removed or symbols.added or symbols.removed
        rows = {
            "files": any(files[:4]),
            "entities": any(symbols[:4]),
            **{family: renamed or any(changes) for family, changes in self.links.items()},
            "dependencies": any(self.externals),
            "metrics": renamed or came_or_went or files.metrics or symbols.metrics,
        }
        return [family for family, shown in rows.items() if not shown]


@memoized
def difference_from(comparison: Comparison) -> Difference:
    return Difference(comparison)
