"""Says why an answer about calls may lack something. An answer is complete only if it has no such blind spot."""

from collections.abc import Iterable, Iterator

from query_core.contract.bounds import Bounds
from query_core.contract.results import NodeRef, Result
from query_core.dataset.calls import Exposures
from query_core.dataset.sections import Completeness
from query_core.metrics.columns import column
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.reach.conventions import is_main
from query_core.reach.exposure import Code, Doubt, doubts_about
from query_core.reach.walk import Walk
from query_core.support.call_families import call_family

# Once an answer is known to be incomplete, further reasons are looked for only among this many nodes, nearest first.
_MOST_EXAMINED = 200
_RUN_BY_THEMSELVES = ("script", "example", "benchmark", "entry")


class BlindSpot(Result, kw_only=True):
    code: Code
    """The kind of way that we do not follow. Each kind is listed once, for the nearest place."""
    message: str
    node: NodeRef | None
    """The code that may be reached in this way: what was asked about, or something that leads to it."""
    at: NodeRef | None
    """The code or the file that shows the way, if that is elsewhere."""
    line: int | None


def blind_spots(bounds: Bounds, field: str, *found: tuple[Snapshot, Iterable[Doubt]]) -> list[BlindSpot]:
    """Present the first doubt of each kind. Each group of doubts comes with the snapshot that its nodes are in."""
    first: dict[str, tuple[Snapshot, Doubt]] = {}
    for snapshot, doubts in found:
        for doubt in doubts:
            first.setdefault(doubt.code, (snapshot, doubt))
    return bounds.rows(field, list(first.values()), lambda row: _present(*row))


def inbound_doubts(walk: Walk, *, for_tests: bool = False) -> list[Doubt]:
    """List the ways into the nodes whose callers a walk searched for.

    With `for_tests`, also list the ways from a test to those nodes that are not calls, such as an import.
    """
    snapshot = walk.snapshot
    doubts = doubts_among(snapshot, (node for level in walk.searched for node in sorted(level)), for_tests=for_tests)
    for site in walk.first_unknown_calls(1):
        wording = "A call in {at} has a matching name and an unknown target."
        doubts.append(Doubt("unknown_target", wording, None, site.caller, site.line))
    return [*doubts, *doubts_about_source(snapshot, walk.starts)]


def outbound_doubts(walk: Walk) -> list[Doubt]:
    """List the calls that the nodes of a walk to callees make, and whose target we do not know."""
    sites = walk.first_unknown_calls(1)
    return [Doubt("unknown_callee", "{at} makes a call with an unknown target.", None, s.caller, s.line) for s in sites]


def unwritten_calls(walk: Walk) -> Iterator[Doubt]:
    """Yield the functions that the nodes of a walk to callees may run without calling them."""
    snapshot = walk.snapshot
    for node in (node for level in walk.searched for node in sorted(level)):
        for used in snapshot.calls.used_by(node):
            if snapshot.tree.symbols.kinds[used.row] in ("function", "method"):
                yield Doubt("passed_as_value", "{at} names {node} without calling it, so it may run too.", used, node)
                return


def doubts_among(snapshot: Snapshot, nodes: Iterable[Node], *, for_tests: bool = False) -> list[Doubt]:
    doubts: list[Doubt] = []
    for count, node in enumerate(nodes if Exposures in snapshot.sections else ()):
        if doubts and count >= _MOST_EXAMINED:
            break
        doubts += doubts_about(snapshot, node)
        if for_tests and (doubt := _started_without_a_call(snapshot, node)):
            doubts.append(doubt)
    return doubts


def doubts_about_source(snapshot: Snapshot, nodes: Iterable[Node]) -> Iterator[Doubt]:
    """Yield what was not analysed, and may call these nodes."""
    tree, table = snapshot.tree, snapshot.sections.get(Exposures)
    if not snapshot.all_source_analysed:
        reasons = {reason.code for reason in snapshot.sections[Completeness].source.reasons}
        skipped = next((each for each in snapshot.sections[Completeness].skipped_files if each.code in reasons), None)
        at = tree.find(skipped.id) if skipped else None
        yield Doubt("unparsed_file", "{at} could not be analysed in full." if at else "No code was analysed.", None, at)
    if table is None:
        yield Doubt("not_measured", "An earlier version made this snapshot, and did not look for unwritten calls.")
    elif not {call_family(tree.files.languages[tree.file_of(node)]) for node in nodes}.isdisjoint(
        table.unread_languages
    ):
        yield Doubt("unparsed_file", "Some files in the same language are excluded, or were not parsed.")


def _started_without_a_call(snapshot: Snapshot, node: Node) -> Doubt | None:
    tree, kinds = snapshot.tree, snapshot.tree.symbols.kinds
    if node.table == SYMBOL and not is_main(tree.symbols, node.row):
        is_initialiser = kinds[node.row] not in ("function", "method") and snapshot.calls.calls_into_tree(node)
        wording = "Code in {node} runs when it is loaded or created, which any test may cause."
        return Doubt("import_time", wording, node) if is_initialiser else None
    if node.table == FILE and not _is_only_run(snapshot, node):
        return Doubt("import_time", "The top-level code of {node} runs for any test that loads the file.", node)
    starters = snapshot.sections[Exposures].process_starters
    wording = "{at} may start a process that runs {node}."
    return Doubt("subprocess", wording, node, Node(FILE, starters[0])) if starters else None


def _is_only_run(snapshot: Snapshot, file: Node) -> bool:
    """Return whether a file is a script. Any other file that nothing imports may be loaded by its name."""
    role = snapshot.tree.role(file)
    is_script = role in _RUN_BY_THEMSELVES or (role != "test" and file.row in snapshot.sections[Exposures].scripts)
    return is_script and not column(snapshot, "fan_in", FILE)[file.row]


def _present(snapshot: Snapshot, doubt: Doubt) -> BlindSpot:
    node, at = (snapshot.tree.ref(each) if each else None for each in (doubt.node, doubt.at))
    names = {key: ref.name if ref.kind == SYMBOL else ref.path for key, ref in (("node", node), ("at", at)) if ref}
    message = doubt.wording.format_map(names)
    return BlindSpot(code=doubt.code, message=message, node=node, at=None if at == node else at, line=doubt.line)
