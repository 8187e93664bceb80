"""Finds the code that checks a rule. A new rule type needs a struct in `settings/rules.py` and an entry here."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from query_core.contract.results import RuleSummary
from query_core.model.snapshot import Snapshot
from query_core.rules import (
    broken_link,
    changed_coverage,
    copied_code,
    forbid_import,
    layered_deps,
    metric_max,
    metric_min,
    metric_outlier,
    metric_rule,
    no_import_cycles,
    no_internal_only_barrels,
)
from query_core.rules.common import Violation, missing_code
from query_core.settings import rules
from query_core.settings.rules import AnyRule


class _RuleType(NamedTuple):
    describe: Callable[[Any], str]
    check: Callable[[Any, Snapshot], Iterable[Violation]]
    why_not_run: Callable[[Any, Snapshot], str | None] = missing_code


_RULE_TYPES: dict[type[AnyRule], _RuleType] = {
    rules.MetricMax: _RuleType(metric_max.describe, metric_max.check, metric_rule.why_not_run),
    rules.MetricProductMax: _RuleType(metric_max.describe, metric_max.check, metric_rule.why_not_run),
    rules.MetricMin: _RuleType(metric_min.describe, metric_min.check, metric_rule.why_not_run),
    rules.MetricOutlier: _RuleType(metric_outlier.describe, metric_outlier.check, metric_rule.why_not_run),
    rules.ForbidImport: _RuleType(forbid_import.describe, forbid_import.check),
    rules.LayeredDeps: _RuleType(layered_deps.describe, layered_deps.check),
    rules.NoInternalOnlyBarrels: _RuleType(no_internal_only_barrels.describe, no_internal_only_barrels.check),
    rules.NoImportCycles: _RuleType(no_import_cycles.describe, no_import_cycles.check),
    rules.BrokenLink: _RuleType(broken_link.describe, broken_link.check, broken_link.why_not_run),
    rules.ChangedCoverageMin: _RuleType(
        changed_coverage.describe, changed_coverage.check, changed_coverage.why_not_run
    ),
    rules.NewCopy: _RuleType(copied_code.describe_new_copy, copied_code.check),
    rules.ForgottenTwin: _RuleType(copied_code.describe_forgotten_twin, copied_code.check),
}


def rule_summary(rule: AnyRule) -> RuleSummary:
    """Describe a rule for an answer. The summary's text states the rule in one sentence."""
    text = _RULE_TYPES[type(rule)].describe(rule)
    return RuleSummary(id=rule.id, type=str(rule.__struct_config__.tag), severity=rule.severity, text=text)


def violations(rule: AnyRule, snapshot: Snapshot) -> Iterable[Violation]:
    """Check a rule. Call this only if `why_not_run` returns None."""
    return _RULE_TYPES[type(rule)].check(rule, snapshot)


def why_not_run(rule: AnyRule, snapshot: Snapshot) -> str | None:
    """Return the reason why a rule cannot run on this snapshot, or None if it can."""
    return _RULE_TYPES[type(rule)].why_not_run(rule, snapshot)
