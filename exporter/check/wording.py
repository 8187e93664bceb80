"""What the formats share: where a finding is, and what it says."""

from hashlib import sha256
from urllib.parse import quote

from query_core.commands.review_get import Review
from query_core.contract.results import Finding, NodeRef, Span
from query_core.ids import real_path
from query_core.metrics.catalogue import metric_named
from query_core.prose import counted
from query_core.reach.rows import Reached
from query_core.review.results import EditedFunction, ReviewedChange

TITLES = {"passed": "passed", "failed": "failed", "unable": "could not judge"}
_LINE_LINKS = {
    "github": ("blob", "#L{0}", "#L{0}-L{1}"),
    "gitlab": ("-/blob", "#L{0}", "#L{0}-{1}"),
    "bitbucket": ("src", "#lines-{0}", "#lines-{0}:{1}"),
}


def lines_of(finding: Finding) -> Span | None:
    return finding.range or finding.node.span or None


def in_a_file(node: NodeRef) -> bool:
    return node.kind in ("file", "symbol")


def url_path(node: NodeRef) -> str:
    return quote(real_path(node.id.partition("#")[0]), errors="surrogateescape")


def forge_link(review: Review, node: NodeRef, lines: Span | None) -> str | None:
    """None for uncommitted work, whose lines the forge does not have."""
    project, snapshot = review.project, review.snapshot
    if not (project.url and project.forge and snapshot.commit and in_a_file(node)) or snapshot.dirty:
        return None
    folder, one, many = _LINE_LINKS[project.forge]
    anchor = (
        (one if lines.start_line == lines.end_line else many).format(lines.start_line, lines.end_line) if lines else ""
    )
    return f"{project.url}/{folder}/{snapshot.commit}/{url_path(node)}{anchor}"


def place(node: NodeRef, line: int | None = None) -> str:
    return node.path + (f":{line}" if line else "")


def rule_name(finding: Finding) -> str:
    return finding.rule if finding.tool == "check" else f"{finding.tool}/{finding.rule}"


def fingerprint(finding: Finding) -> str:
    """It holds no line and no value, so it stays while the code around it changes."""
    return sha256(finding.id.encode(errors="replace")).hexdigest()[:32]


def explained(finding: Finding) -> str:
    """A metric's message in words, with the value that it had."""
    value, limit, before = finding.value, finding.threshold, finding.baseline_value
    if not (finding.metric and isinstance(value, int | float) and isinstance(limit, int | float)):
        return finding.message
    factors = finding.metric.split(" * ")
    label = (
        "Hotspot score" if factors[-1].startswith("recency_") else " × ".join(metric_named(n).label for n in factors)
    )
    was = f"{number(before)} → " if isinstance(before, int | float) and before != value else ""
    return f"{label} {was}{number(value)}, {'at least' if value < limit else 'limit'} {number(limit)}"


def sentence(finding: Finding) -> str:
    """For a place that shows the lines, and not the symbol."""
    return f"{finding.node.name}: {explained(finding)}" if finding.node.kind == "symbol" else explained(finding)


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def complexity(row: EditedFunction) -> str:
    now, then = row.complexity, row.complexity_before
    if now is None or then is None:
        return f"{number(now)} (new)" if now is not None else f"{number(then or 0)} (removed)"
    if row.docs_only:
        return f"{number(now)} (doc string only)"
    return number(now) if now == then else f"{number(then)} → {number(now)}"


def short_name(node_id: str) -> str:
    return node_id.partition("#")[2] or node_id


def how_reached(row: Reached) -> tuple[str, list[str]]:
    """A verb, and the names from the next step to the changed symbol."""
    verb = "uses" if row.via == "reference" else "calls" if row.certain else "may call"
    return verb, list(map(short_name, row.chain[-row.depth :]))


def findings_tally(review: Review) -> str:
    counts = review.counts
    if review.change is None:
        parts = [counted(counts.open, "finding"), "no baseline to compare with"]
    else:
        moved = {"new": counts.new, "worse": counts.worsened, "better": counts.improved, "resolved": counts.resolved}
        parts = [f"{count:,} {word}" for word, count in moved.items() if count] or ["none new"]
        unchanged = counts.open - counts.new - counts.worsened - counts.improved
        parts += [f"{unchanged:,} as before"] if unchanged else []
        parts[0] = f"Findings: {parts[0]}"
    return ", ".join([*parts, *([f"{counts.waived:,} waived"] if counts.waived else [])]) + "."


def edits_tally(change: ReviewedChange) -> str:
    counts = change.counts
    unparsed = f" ({counts.unparsed_files:,} not parsed as code)" if counts.unparsed_files else ""
    tests = f" and {counts.test_functions:,} in tests" if counts.test_functions else ""
    return f"{counted(counts.files, 'file')} changed{unparsed}, with {counted(counts.functions, 'function')}{tests}."


def to_check_again(change: ReviewedChange) -> str:
    reach = f"{counted(change.counts.callers, 'caller')} and {counted(change.counts.tests, 'test')} to check again"
    return reach if change.revalidate.complete else f"{reach}, or more"


def unrun_rules(review: Review) -> list[str]:
    return [f"{skipped.rule}: {skipped.reason}" for skipped in review.rules_not_run]
