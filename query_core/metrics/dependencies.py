"""Lists which files import which, under a choice of files and kinds of import."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from query_core.dataset.sections import DEFERRED, FOR_TESTS, IMPLIED, TYPE_ONLY
from query_core.model.edges import Edge
from query_core.model.selection import Selection, kept_files
from query_core.model.snapshot import Snapshot
from query_core.support.memoization import memoized
from query_core.support.roles import DEV_ROLES

FilePair = tuple[int, int]


def imports_among(
    snapshot: Snapshot, seen: Sequence[bool], *, type_only: bool, deferred: bool, tests: bool, implied: bool = True
) -> dict[FilePair, Edge]:
    """Return one edge for each importer and target, with the statements that count. `seen` tells which files count.

    Statements are filtered one by one. A file that has one type-only and one deferred import of another does not import
    it at load time. The imports of inline tests are deferred, and count only with `tests`.
    """
    ignored = (0 if type_only else TYPE_ONLY) | (0 if deferred else DEFERRED) | (0 if implied else IMPLIED)
    ignored |= 0 if tests else FOR_TESTS
    found: dict[FilePair, Edge] = {}
    for edge in snapshot.edges.file_imports:
        source, target = pair = edge.source.row, edge.target.row
        if not (seen[source] and seen[target]):
            continue
        if len(edge.sites) == 1 and pair not in found:
            if not edge.sites[0].flags & ignored:
                found[pair] = edge
        elif sites := {site for site in edge.sites if not site.flags & ignored}:
            sites.update(found[pair].sites if pair in found else ())
            found[pair] = replace(edge, sites=tuple(sorted(sites)))
    return found


@memoized
def dependencies(snapshot: Snapshot, selection: Selection, type_only: bool, deferred: bool) -> dict[FilePair, Edge]:
    seen, tests = kept_files(snapshot, selection), "test" not in selection.exclude_roles
    return imports_among(snapshot, seen, type_only=type_only, deferred=deferred, tests=tests)


def has_production_code(roles: Iterable[str]) -> bool:
    return not set(roles) <= {*DEV_ROLES, "generated"}


def is_dev_import(snapshot: Snapshot, edge: Edge) -> bool:
    """Return whether an import is made only by code that is not shipped, such as tests and examples."""
    return edge.for_tests or snapshot.tree.files.roles[edge.source.row] in DEV_ROLES
