"""Collects all differences of one comparison, before they are cut to size or presented."""

from dataclasses import dataclass

from query_core.comparison.nodes import Comparison
from query_core.difference.cross_check import differs
from query_core.difference.edges import LinkChanges, link_changes
from query_core.difference.gaps import Gap, new_gaps
from query_core.difference.nodes import NodeChanges, external_changes, file_changes, symbol_changes
from query_core.support.memoization import memoized


@dataclass
class Difference:
    files: NodeChanges
    symbols: NodeChanges
    externals: NodeChanges
    links: dict[str, LinkChanges]
    gaps: list[Gap]
    unexplained: list[str]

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
    files, links = file_changes(comparison), link_changes(comparison)
    symbols, externals = symbol_changes(comparison, files), external_changes(comparison)
    diff = Difference(files, symbols, externals, links, new_gaps(comparison), [])
    if comparison.head.record != comparison.base.record:
        diff.unexplained = [
            name for name in diff.unchanged_families() if differs(comparison.head, comparison.base, name)
        ]
    return diff
