from collections import Counter
from collections.abc import Callable
from typing import Any, Literal

from msgspec import UNSET, UnsetType

from query_core.contract.arguments import BaselineArguments, Limit, Offset, Scope
from query_core.contract.results import Compared, Finding, RuleNotRun, Status
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.findings.records import SEVERITY_WEIGHTS, FindingRecord, rules_not_run, waived
from query_core.model.nodes import DIRECTORY, EXTERNAL
from query_core.support.ids import in_scope

_FACETS: dict[str, Callable[[FindingRecord], str]] = {
    "rule": lambda finding: finding.rule.id,
    "severity": lambda finding: finding.rule.severity,
    "tool": lambda finding: finding.tool,
    "provenance": lambda finding: finding.provenance.kind,
    "kind": lambda finding: finding.violation.node.kind,
    "status": lambda finding: finding.status or "unknown",
}
_SORT_KEYS: dict[str, Callable[[FindingRecord], Any]] = {
    "severity": lambda finding: SEVERITY_WEIGHTS.get(finding.rule.severity, 0),
    "excess": lambda finding: finding.badness,
    "value": lambda finding: finding.violation.value,
    "path": lambda finding: finding.path,
    "rule": lambda finding: finding.rule.id,
}


class FindingsArguments(BaselineArguments, kw_only=True):
    scope: Scope = ""
    rule: list[str] = []
    severity: list[str] = []
    tool: list[str] = []
    provenance: list[str] = []
    kind: list[str] = []
    status: list[Status | Literal["unknown"]] = []
    sort: Literal["severity", "excess", "value", "path", "rule"] = "severity"
    order: Literal["desc", "asc"] = "desc"
    offset: Offset = 0
    limit: Limit = 20
    facets: bool = False

    def __post_init__(self) -> None:
        if self.status and self.baseline is None:
            raise ValueError("status: needs a baseline")


class Findings(Compared, kw_only=True):
    rows: list[Finding]
    total: int
    facets: dict[str, dict[str, int]] | UnsetType = UNSET
    rules_not_run: list[RuleNotRun]
    waived: int
    """The number of findings in the scope that are not listed because a waiver covers them."""


@command("findings.list", "Our findings and other tools', filtered, sorted and paged, with counts by facet.")
def findings_list(context: Context, args: FindingsArguments) -> Findings:
    subject = context.subject(args)
    in_folder = subject.head.tree.require(args.scope).table == DIRECTORY
    rows = [finding for finding in subject.findings() if in_scope(args.scope, finding.node_id)]
    for name, facet in _FACETS.items():
        if wanted := getattr(args, name):
            rows = [finding for finding in rows if facet(finding) in wanted]

    # The sort is stable in both directions, so ties keep the default order.
    key = _SORT_KEYS[args.sort]
    ordered = sorted((finding for finding in rows if key(finding) is not None), key=key, reverse=args.order == "desc")
    ordered += [finding for finding in rows if key(finding) is None]

    def child(finding: FindingRecord) -> str:
        slash = finding.node_id.partition("#")[0].find("/", len(args.scope))
        if not in_folder or finding.violation.node.table == EXTERNAL:
            return finding.node_id
        return finding.node_id[: slash + 1] if slash >= 0 else finding.node_id.partition("#")[0]

    facets = {name: facet for name, facet in _FACETS.items() if name != "status" or subject.comparison} | {
        "child": child
    }
    return Findings(
        **subject.header(),
        rows=[finding.present() for finding in ordered[args.offset : args.offset + args.limit]],
        total=len(rows),
        facets={name: _counts(rows, facets[name]) for name in sorted(facets)} if args.facets else UNSET,
        rules_not_run=rules_not_run(subject.head),
        waived=len(
            {one.id for covered in waived(subject.head) for one in covered if in_scope(args.scope, one.node_id)}
        ),
    )


def _counts(rows: list[FindingRecord], facet: Callable[[FindingRecord], str]) -> dict[str, int]:
    return dict(sorted(Counter(map(facet, rows)).items()))
