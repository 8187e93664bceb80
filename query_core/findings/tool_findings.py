"""Adapts the findings in other tools' reports to the interface of our own."""

from collections.abc import Iterator
from typing import NamedTuple

from query_core.contract.optional import unless_empty
from query_core.contract.results import FindingOrigin, PathStep, RuleSummary, Span
from query_core.dataset.imported import ImportedFindings, Step, ToolRule, ToolRun
from query_core.model.nodes import FILE, REPO, SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.rules.common import Violation

Analysis = tuple[str, str]
"""A tool's name, and the category that distinguishes its runs."""


class ToolFinding(NamedTuple):
    """One stored tool finding. In a `FindingRecord`, it takes the role that the rule has for our own findings."""

    table: ImportedFindings
    row: int
    rule: ToolRule
    run: ToolRun

    @property
    def id(self) -> str:
        return self.rule.id

    @property
    def severity(self) -> str:
        return self.table.severities[self.row]

    @property
    def analysis(self) -> Analysis:
        return self.run.tool, self.run.category

    @property
    def finding_id(self) -> str:
        return f"{self.run.tool}/{self.rule.id}|{self.table.keys[self.row]}"

    def text(self) -> str:
        return self.rule.text or f"Rule {self.rule.id} of {self.run.tool}."

    def summary(self) -> RuleSummary:
        return RuleSummary(id=self.id, type="imported", severity=self.severity, text=self.text())

    def violation(self) -> Violation:
        """Convert the finding to a violation. One that matches no file is put on the repository."""
        table, row = self.table, self.row
        file, symbol, first = table.files[row], table.symbols[row], table.start_lines[row]
        if file is None:
            where = table.unmatched_paths[row] + (f":{first}" if first else "")
            return Violation(REPO, f"{where}: {table.messages[row]}" if where else table.messages[row])
        flagged = (Span(start_line=first, end_line=table.end_lines[row] or first),) if first else ()
        node = Node(FILE, file) if symbol is None else Node(SYMBOL, symbol)
        return Violation(node, table.messages[row], flagged=flagged)

    def origin(self) -> FindingOrigin:
        return FindingOrigin(
            version=unless_empty(self.run.version),
            configuration=unless_empty(self.run.configuration),
            revision=unless_empty(self.run.revision),
            other_revision=unless_empty(self.run.other_revision),
            database=unless_empty(self.run.database),
            query=unless_empty(self.rule.query),
            url=unless_empty(self.rule.url),
            unmatched_path=unless_empty(self.table.unmatched_paths[self.row]),
            secret=unless_empty(self.rule.secret),
        )

    def paths(self, snapshot: Snapshot) -> list[list[PathStep]]:
        return [[_presented(snapshot, step) for step in path] for path in self.table.paths[self.row]]


def tool_findings(snapshot: Snapshot) -> Iterator[ToolFinding]:
    if ImportedFindings in snapshot.sections:
        table = snapshot.sections[ImportedFindings]
        for row, rule in enumerate(map(table.rules.__getitem__, table.rule_rows)):
            yield ToolFinding(table, row, rule, table.runs[rule.run])


def finished_analyses(snapshot: Snapshot) -> set[Analysis]:
    """Return the analyses that ran without failure. Only for these does a missing finding mean that there is none."""
    runs = snapshot.sections[ImportedFindings].runs if ImportedFindings in snapshot.sections else []
    failed = {run.tool for run in runs if run.failure}
    return {(run.tool, run.category) for run in runs if run.tool not in failed}


def _presented(snapshot: Snapshot, step: Step) -> PathStep:
    if step.file is None:
        return PathStep(node=None, path=step.path, line=step.line, message=step.message)
    ref = snapshot.tree.ref(snapshot.tree.innermost_symbol(step.file, step.line or 0) or Node(FILE, step.file))
    return PathStep(node=ref, path=ref.path, line=step.line, message=step.message)
