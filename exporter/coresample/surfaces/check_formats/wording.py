"""Builds the phrases, locations and links that all formats of a check share."""

from hashlib import sha256
from urllib.parse import quote

from query_core.commands.review_get import Review
from query_core.contract.results import Finding, NodeRef, Span
from query_core.metrics.catalogue import metric_named
from query_core.reach.rows import Reached
from query_core.review.results import EditedFunction, NotAnalysed, ReviewedChange, ReviewedFinding
from query_core.support.formatting import counted, percent
from query_core.support.ids import real_path

TITLES = {"passed": "passed", "failed": "failed", "unable": "could not judge"}
_NOTABLE_SHARE = 0.01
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
    """Return a link to the code on the forge, or None if there is no forge or the work is uncommitted."""
    project, snapshot = review.project, review.snapshot
    if not (project.url and project.forge and snapshot.commit and in_a_file(node)) or snapshot.dirty:
        return None
    folder, one, many = _LINE_LINKS[project.forge]
    anchor = (
        (one if lines.start_line == lines.end_line else many).format(lines.start_line, lines.end_line) if lines else ""
    )
    return f"{project.url}/{folder}/{snapshot.commit}/{url_path(node)}{anchor}"


def location(node: NodeRef, line: int | None = None) -> str:
    return node.path + (f":{line}" if line else "")


def rule_name(finding: Finding) -> str:
    return finding.rule if finding.tool == "check" else f"{finding.tool}/{finding.rule}"


def fingerprint(finding: Finding) -> str:
    """Hash a finding's id. The id holds no line number or value, so the hash survives edits to nearby code."""
    return sha256(finding.id.encode(errors="replace")).hexdigest()[:32]


def explained(finding: Finding) -> str:
    """Return a finding's message. For a metric, spell out its name, its value before and after, and its limit."""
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
    """Return a finding's message with its symbol's name, for formats that otherwise show only the lines."""
    return f"{finding.node.name}: {explained(finding)}" if finding.node.kind == "symbol" else explained(finding)


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def complexity(row: EditedFunction) -> str:
    now, then = number(row.complexity or 0), row.complexity_before
    return f"{now} (new)" if then is None else f"{number(then)} → {now}"


def short_name(node_id: str) -> str:
    return node_id.partition("#")[2] or node_id


def how_reached(row: Reached) -> tuple[str, list[str]]:
    """Return a verb, and the chain of names that leads from this caller to the changed symbol."""
    verb = "uses" if row.via in ("reference", "fixture", "setup") else "calls" if row.certain else "may call"
    return verb, list(map(short_name, row.chain[-row.depth :]))


def edits_tally(change: ReviewedChange) -> str:
    counts = change.counts
    functions = [counted(counts.functions, "function")] if counts.functions else []
    if counts.test_functions:
        functions.append(
            f"{counts.test_functions:,} in tests" if functions else counted(counts.test_functions, "test function")
        )
    edited = f", with {' and '.join(functions)}" if functions else ""
    return f"{counted(counts.files, 'file')} changed{edited}." if counts.files else "No analysed file changed."


def overview(review: Review) -> str:
    """Say how much was judged."""
    counts = review.counts
    if review.change is None:
        waived = f", {counts.waived:,} waived" if counts.waived else ""
        return f"{counted(counts.open, 'finding')}{waived}, and no baseline to compare with."
    uncompared = counts.undated + counts.unconfirmed
    return edits_tally(review.change) + (
        f" {counted(uncompared, 'finding')} could not be compared." if uncompared else ""
    )


def news(review: Review) -> list[ReviewedFinding]:
    """Return the findings that do not fail and are worth an author's time. A long file grows with most edits."""
    return [found for found in review.findings.other if not found.within_tolerance]


def tolerated(review: Review) -> list[ReviewedFinding]:
    return [found for found in review.findings.other if found.within_tolerance and found.severity == "error"]


def what_to_do(finding: ReviewedFinding) -> list[str]:
    """Return sentences on how to get a failing finding past the check, or on why a new one does not fail it."""
    if finding.passes_at is None:
        donor = finding.split_from
        had = f"{donor.node.name}, which had {number(donor.value or 0)}" if donor else ""
        return [f"It took over code from {had}."] if had else []
    value = finding.value or 0
    target = f"To pass, bring it to {number(finding.passes_at)} or {'more' if value < finding.passes_at else 'less'}."
    return [target, *finding.advice] if finding.advice or finding.passes_at != finding.threshold else []


def health_line(change: ReviewedChange | None) -> str | None:
    """Say how the health of the production code moved, or return None if it hardly did."""
    health = change.health if change else None
    if health is None:
        return None
    before, now = health.before, health.now
    # The share of severe lines also falls when other code is added, which is no news about the severe code.
    severe_moved = health.severe_delta * (now.lines.severe - before.lines.severe) > 0
    if max(abs(health.delta), abs(health.severe_delta) * severe_moved) < _NOTABLE_SHARE:
        return None

    def moved(was: float, value: float) -> str:
        if was == value:
            return f"stayed at {percent(value)}"
        return f"{'rose' if value > was else 'fell'} from {percent(was)} to {percent(value)}"

    severe = f", and the share of severe lines {moved(before.severe, now.severe)}" if severe_moved else ""
    left_out = f" This leaves out {counted(health.left_out_files, 'file')}." if health.left_out_files else ""
    return f"Health {moved(before.fine, now.fine)}{severe}.{left_out}"


def unjudged(review: Review) -> list[NotAnalysed]:
    return [gap for gap in review.not_analysed if gap.unjudged]


def gap_sentence(gap: NotAnalysed) -> str:
    return f"{gap.path}{f':{gap.line}' if gap.line else ''}: {gap.message}" if gap.path else gap.message


def still_reported(review: Review) -> list[Finding]:
    """Return the open and the unconfirmed findings, since platforms treat a finding that is not repeated as fixed."""
    return [*review.findings.open, *review.findings.unconfirmed]
