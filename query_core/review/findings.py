"""Sorts a change's findings into the lists of its review, and presents them."""

from functools import partial

from msgspec.structs import asdict

from query_core.comparison.nodes import Comparison
from query_core.comparison.subject import Subject
from query_core.contract.bounds import Bounds
from query_core.contract.results import Finding
from query_core.findings.records import FindingRecord, waived
from query_core.review.advice import advice, passing_value
from query_core.review.blame import is_caused, is_from_history, is_tolerated, tolerance
from query_core.review.results import ReviewCounts, ReviewedFinding, ReviewFindings
from query_core.review.splits import donors
from query_core.settings.gate import FailOn
from query_core.settings.waivers import Waiver
from query_core.support.rounding import rounded


class SortedFindings:
    def __init__(self, subject: Subject, failing: list[FindingRecord], fail_on: FailOn) -> None:
        comparison = subject.comparison
        self._subject, self._fail_on, self._failing = subject, fail_on, failing
        self._failing_ids = {found.id for found in failing}
        self._donors = donors(comparison) if comparison else {}
        self.open = subject.open_findings()
        self.unconfirmed = comparison.statuses.unconfirmed if comparison else []
        own = [found for found in subject.findings() if not (comparison and is_from_history(found))]
        self._other = [
            found
            for found in own
            if found.status in (None, "new", "worsened")
            and found.id not in self._failing_ids
            and is_caused(subject, found)
        ]
        absorbed = _absorbed_cycles(comparison) if comparison else set()
        resolved = [found for found in own if found.status == "resolved" and found.id not in absorbed]
        self._better = resolved + [found for found in own if found.status == "improved"]

    def counts(self) -> ReviewCounts:
        statuses = [found.status for found in (*self._failing, *self._other, *self._better)]
        comparison = self._subject.comparison
        return ReviewCounts(
            failing=len(self._failing),
            open=len(self.open),
            new=statuses.count("new"),
            worsened=statuses.count("worsened"),
            improved=statuses.count("improved"),
            resolved=statuses.count("resolved"),
            undated=statuses.count(None) if comparison else 0,
            unconfirmed=len(self.unconfirmed),
            waived=len({found.id for covered in waived(self._subject.head) for found in covered})
            + (comparison.copies.waived if comparison else 0),
        )

    def presented(self, bounds: Bounds) -> ReviewFindings:
        return ReviewFindings(
            failing=bounds.rows("findings.failing", self._failing, partial(self._reviewed, fails=True)),
            other=bounds.rows("findings.other", self._other, self._reviewed),
            better=bounds.rows("findings.better", self._better, self._reviewed),
            open=bounds.rows("findings.open", self.open, self._plain),
            unconfirmed=bounds.rows("findings.unconfirmed", self.unconfirmed, self._plain),
        )

    def _plain(self, found: FindingRecord) -> Finding:
        finding = found.present()
        if found.status == "new" and (before := self._subject.baseline_value(found)) is not None:
            finding.baseline_value = before
        return finding

    def _reviewed(self, found: FindingRecord, *, fails: bool = False) -> ReviewedFinding:
        donor = self._donors.get(found.id) if found.status == "new" else None
        passing = passing_value(self._subject, found, self._fail_on) if fails else None
        return ReviewedFinding(
            **asdict(self._plain(found)),
            within_tolerance=is_tolerated(self._subject, found),
            split_from=donor.present() if donor else None,
            passes_at=passing,
            advice=advice(found, passing),
            waiver=_waiver_for(found) if fails else None,
        )


def _absorbed_cycles(comparison: Comparison) -> set[str]:
    """Return the ids of the baseline's import cycles that are gone only because they grew into a new one."""
    new = [found for found in comparison.findings if found.status == "new"]
    in_cycles = {(found.rule.id, member) for found in new for member in found.violation.members}
    return {
        old.id
        for old in comparison.findings
        if old.status == "resolved"
        and any((old.rule.id, comparison.after(member)) in in_cycles for member in old.violation.members)
    }


def _waiver_for(found: FindingRecord) -> Waiver:
    """Return a waiver of this finding alone. It leaves room for the tolerance, or the next small edit would fail."""
    violation, tool_finding = found.violation, found.tool_finding
    unmatched_path = tool_finding and tool_finding.table.unmatched_paths[tool_finding.row]
    target = found.snapshot.tree.id(violation.destination) if violation.destination else violation.about
    return Waiver(
        rule=found.rule.id,
        node=unmatched_path or found.node_id or "**",
        reason="TODO: say why this is acceptable.",
        tool=found.tool,
        to=target or None,
        max=None if violation.is_minimum or violation.value is None else rounded(violation.value + tolerance(found), 6),
    )
