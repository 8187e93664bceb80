"""Keeps waivers and rules working when redaction renames the symbols that they name."""

from collections.abc import Mapping

from msgspec.structs import replace

from query_core.dataset.manifest import Manifest
from query_core.findings.records import waived
from query_core.model.snapshot import Snapshot
from query_core.settings.rules import AnyRule, FilteredRule
from query_core.settings.waivers import Waiver
from query_core.support.patterns import matches_any


def follow_renames(manifest: Manifest, head: Snapshot, renames: Mapping[str, str]) -> None:
    """`head` is the snapshot before redaction, loaded with the manifest's rules and waivers."""
    if not renames:
        return
    for old in {waiver.node_id for waiver in manifest.waivers} & renames.keys():
        manifest.rule_changes = [change.replace(old, renames[old]) for change in manifest.rule_changes]
    manifest.rules = [_rule(rule, renames) for rule in manifest.rules]
    manifest.waivers = [new for number in range(len(manifest.waivers)) for new in _waivers(head, number, renames)]


def _rule(rule: AnyRule, renames: Mapping[str, str]) -> AnyRule:
    if not isinstance(rule, FilteredRule) or not rule.exclude:
        return rule
    lost = {old: new for old, new in renames.items() if matches_any(rule.exclude, old) > matches_any(rule.exclude, new)}
    if not lost:
        return rule
    kept = [pattern for pattern in rule.exclude if not _only_matched_by_literal(pattern, lost)]
    return replace(rule, exclude=[*kept, *sorted(lost.values())])


def _only_matched_by_literal(pattern: str, lost: Mapping[str, str]) -> bool:
    """Such a pattern spells out the string that was taken out, and can match nothing else."""
    return '"' in pattern and any(matches_any([pattern], old) for old in lost)


def _waivers(head: Snapshot, number: int, renames: Mapping[str, str]) -> list[Waiver]:
    """A glob that no longer matches a finding becomes one waiver for each such finding."""
    waiver = head.waivers[number]
    if waiver.node_id in renames:
        return [replace(waiver, node=renames[waiver.node_id])]
    if "*" not in waiver.node:
        return [waiver]
    covered = {renames.get(found.node_id, found.node_id) for found in waived(head)[number]}
    lost = sorted(node_id for node_id in covered if "#" in node_id and not waiver.names(node_id))
    kept = [] if lost and len(lost) == len(covered) else [waiver]
    return [*kept, *(replace(waiver, node=node_id) for node_id in lost)]
