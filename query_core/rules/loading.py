"""Builds rules from the tables in a config file, on top of the default rules."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from query_core.contract.validation import Validation, normalize_keys
from query_core.rules.metric_rule import metric_problem
from query_core.settings.rules import AnyRule, MetricRule
from query_core.support.roles import NON_PRODUCTION_ROLES

_TYPES: dict[str, type[AnyRule]] = {rule_type.__struct_config__.tag: rule_type for rule_type in get_args(AnyRule)}
_KEYS = {"type", "enabled", *(key for rule_type in _TYPES.values() for key in rule_type.__struct_encode_fields__)}
# The values of these keys are our own identifiers, so their letter case is ignored.
_CASE_INSENSITIVE_KEYS = {"type", "severity", "kind", "metric", "metrics", "excludeRoles"}
_PRODUCTION_CODE = {"codeOnly": True, "excludeRoles": list(NON_PRODUCTION_ROLES)}
_WARNING = {"severity": "warning", **_PRODUCTION_CODE}
_HOTSPOT_FACTORS = ["churn_30d", "cognitive_max", "recency_30d"]

DEFAULT_RULES: dict[str, dict[str, Any]] = {
    "function-complexity": {"type": "metric-max", "metric": "symbol_own_cognitive", "max": 25, **_PRODUCTION_CODE},
    "broken-link": {"type": "broken-link", "excludeRoles": ["test", "fixture", "generated", "template"]},
    "nesting": {"type": "metric-max", "metric": "symbol_max_nesting", "max": 5, **_WARNING},
    "file-size": {"type": "metric-max", "metric": "loc", "max": 1000, **_WARNING},
    "import-cycle": {"type": "no-import-cycles", **_WARNING},
    "hotspot": {"type": "metric-product-max", "metrics": _HOTSPOT_FACTORS, "max": 3000, **_WARNING},
    "new-copy": {"type": "new-copy", **_WARNING},
    "forgotten-twin": {"type": "forgotten-twin", **_WARNING},
}


class RulesError(ValueError):
    pass


def load_rules(tables: Sequence[Mapping[str, Any]], *, defaults: bool = True) -> list[AnyRule]:
    """Return the enabled rules. A table with a default rule's id edits it, or replaces it if the type differs."""
    written = {rule_id: {"id": rule_id, **table} for rule_id, table in DEFAULT_RULES.items() if defaults}
    problems, seen = [], set()
    for number, given in enumerate(tables, 1):
        table = {
            key: _lowered(value) if key in _CASE_INSENSITIVE_KEYS else value
            for key, value in normalize_keys(given, _KEYS).items()
        }
        if "type" not in table and str(_lowered(table.get("id"))) in DEFAULT_RULES:
            table["id"] = _lowered(table["id"])
        rule_id = table.get("id")
        if not isinstance(rule_id, str) or not rule_id:
            problems.append(f"rule {number} needs an id")
        elif rule_id in seen:
            problems.append(f"two rules have the id {rule_id!r}")
        else:
            seen.add(rule_id)
            default = DEFAULT_RULES.get(rule_id, {})
            written[rule_id] = {**default, **table} if table.get("type") in (None, default.get("type")) else table
    rules = []
    for rule_id, table in written.items():
        try:
            rules += _enabled_rule(table)
        except RulesError as error:
            problems.append(f"rule {rule_id!r}: {error}")
    if problems:
        raise RulesError("; ".join(problems))
    return rules


def _enabled_rule(table: dict[str, Any]) -> list[AnyRule]:
    fields = dict(table)
    enabled, rule_type = fields.pop("enabled", True), fields.pop("type", None)
    if not isinstance(enabled, bool):
        raise RulesError("enabled: expected true or false")
    if not isinstance(rule_type, str) or rule_type not in _TYPES:
        found = "missing (only a default rule needs none)" if rule_type is None else f"unknown value {rule_type!r}"
        raise RulesError(f"type: {found}, expected one of {', '.join(_TYPES)}")
    checked = Validation.strictly(fields, _TYPES[rule_type])
    if checked.value is None:
        raise RulesError("; ".join(checked.problems))
    if isinstance(checked.value, MetricRule) and (problem := metric_problem(checked.value)):
        raise RulesError(problem)
    return [checked.value] if enabled else []


def _lowered(value: Any) -> Any:
    if isinstance(value, list):
        return [_lowered(item) for item in value]
    return value.strip().lower() if isinstance(value, str) else value
