from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from query_core.contract.arguments import Deferred, Limit, Offset, Roles, SnapshotArguments
from query_core.contract.results import Result
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.findings.import_rules import broken_rules
from query_core.metrics.dependencies import FilePair, dependencies
from query_core.model.selection import Selection
from query_core.presentation.imports import ImportStep, import_step


class ImportsArguments(SnapshotArguments, kw_only=True):
    importer: Annotated[str, Meta(description="The folder or file that imports. Empty for any.")] = ""
    target: Annotated[str, Meta(description="The folder or file that is imported. Empty for any.")] = ""
    exclude_roles: Roles = []
    include_type_only: bool = False
    include_deferred: Deferred = False
    offset: Offset = 0
    limit: Limit = 50


class ImportRow(ImportStep, kw_only=True):
    rules: list[str]
    """The ids of the rules that this import breaks."""


class ImportList(Result, kw_only=True):
    snapshot_id: int
    total: int
    rows: list[ImportRow]
    """The imports, sorted by path. Those that break a rule come first."""


@command("imports.list", "The import statements that lead from one folder or file to another.")
def imports_list(context: Context, args: ImportsArguments) -> ImportList:
    snapshot = context.snapshot(args.snapshot)
    tree, rules = snapshot.tree, broken_rules(snapshot)
    importers, targets = (tree.file_range(tree.require(side)) for side in (args.importer, args.target))
    selection = Selection.without(args.exclude_roles, code_only=True)
    imports = dependencies(snapshot, selection, args.include_type_only, args.include_deferred)
    pairs = [pair for pair in imports if pair[0] in importers and pair[1] in targets]
    pairs.sort(key=lambda pair: (pair not in rules, pair))

    def row(pair: FilePair) -> ImportRow:
        return ImportRow(**asdict(import_step(imports[pair], tree.ref)), rules=rules.get(pair, []))

    page = pairs[args.offset : args.offset + args.limit]
    return ImportList(snapshot_id=snapshot.record.id, total=len(pairs), rows=list(map(row, page)))
