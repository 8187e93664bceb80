"""SARIF 2.1.0. A number in a comment is a section of the standard."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec

from exporter.importers import sarif_schema as schema
from exporter.importers.reported import Path, Place, Result, Rule, Run, Severity
from exporter.importers.sarif_messages import message_text

T = TypeVar("T")

_SEVERITIES: dict[str, Severity] = {"error": "error", "warning": "warning", "note": "info", "none": "info"}
_TOOL_NAMES = {"semgrep": "semgrep", "codeql": "codeql", "gnu ": "gcc", "clang": "clang"}
_MOST_BASES = 100
_ABSOLUTE = re.compile(r"[A-Za-z][\w+.-]*:|[/\\]")


def recognises(value: Any) -> bool:
    return isinstance(value, dict) and "runs" in value


def read(values: list[Any]) -> list[Run]:
    runs = []
    for value in values:
        if isinstance(value, dict) and value.get("version") != "2.1.0":
            raise ValueError(f"only version 2.1.0 is read, and this says {value.get('version')!r}")
        log = msgspec.convert(value, schema.Log)
        if log.runs is None:
            runs.append(Run("unknown", failure="Its SARIF has `runs: null`."))
        runs += [_Reader(run).run() for run in log.runs or ()]
    return runs


class _Reader:
    def __init__(self, run: schema.Run) -> None:
        self._run = run
        self._components = [run.tool.driver, *run.tool.extensions]
        self._rules = {id(part): {rule.id: rule for rule in part.rules or ()} for part in self._components}
        self._by_guid = {
            id(part): {rule.guid: rule for rule in reversed(part.rules or ()) if rule.guid} for part in self._components
        }
        self._overrides = [
            {
                self._descriptor(override.descriptor)[0].id: override.configuration.level
                for override in invocation.rule_configuration_overrides
            }
            for invocation in run.invocations
        ]

    def run(self) -> Run:
        run, driver = self._run, self._run.tool.driver
        name = driver.name.lower()
        tool = next((short for start, short in _TOOL_NAMES.items() if name.startswith(start)), name)
        category = run.automation_details.id.rpartition("/")[0]
        packs = [f"{part.name}@{_version(part)}".rstrip("@") for part in run.tool.extensions]
        return Run(
            name if name == "clang-tidy" else tool,
            [self._result(result) for result in run.results or () if _is_finding(result)],
            version=_version(driver),
            category=category,
            configuration=", ".join(filter(None, [category, *packs])),
            revisions=[source.revision_id for source in run.version_control_provenance if source.revision_id],
            database=_property(run.properties, "database"),
            failure=self._failure(),
        )

    def _failure(self) -> str:
        for invocation in self._run.invocations:
            if not invocation.execution_successful:
                notes = [*invocation.tool_execution_notifications, *invocation.tool_configuration_notifications]
                said = (note.message.text for note in notes if note.level == "error" and note.message.text)
                return next(said, "Its SARIF says that it did not finish.")
        return "Its SARIF has no list of results." if self._run.results is None else ""

    def _result(self, result: schema.Result) -> Result:
        given = result.rule or schema.Reference()
        rule_id = result.rule_id or given.id
        reference = msgspec.structs.replace(given, id=rule_id, index=max(given.index, result.rule_index))
        rule, component = self._descriptor(reference)
        located = next((at.physical_location for at in result.locations or () if at.physical_location), None)
        located = located or schema.PhysicalLocation(result.analysis_target or schema.ArtifactLocation())
        snippet = located.region and located.region.snippet
        description = rule.short_description or rule.full_description or schema.Message()
        is_query = self._run.tool.driver.name.lower().startswith("codeql")
        labels = (rule.name or "", _property(rule.properties, "name"), *_tags(rule.properties))
        return Result(
            Rule(
                rule_id or rule.id,
                description.text or "",
                rule.help_uri or "",
                _property(rule.properties, "queryURI") or (f"{component.name}: {rule.id}" if is_query else ""),
                (*labels, *_tags(result.properties)),
            ),
            _SEVERITIES[self._level(result, rule)],
            message_text(result.message, rule.message_strings, component.global_message_strings),
            self._place(located),
            [self._path(thread) for flow in result.code_flows or () for thread in flow.thread_flows],
            (snippet.text or "") if snippet else "",
        )

    def _descriptor(self, reference: schema.Reference) -> tuple[schema.Descriptor, schema.Component]:
        """An index counts within its component, and an id may go on below the rule's own (3.27.5 to 3.27.7)."""
        components = self._components
        if named := reference.tool_component:
            alike = (part for part in components if part.name == named.name or (named.guid and part.guid == named.guid))
            components = [_at(self._run.tool.extensions, named.index) or next(alike, components[0])]
        if rule := _at(components[0].rules or (), reference.index):
            return rule, components[0]
        wanted = reference.id or ""
        for part in components:
            by_id = self._rules[id(part)]
            by_guid = self._by_guid[id(part)].get(reference.guid or "")
            if rule := by_id.get(wanted) or by_id.get(wanted.rpartition("/")[0]) or by_guid:
                return rule, part
        return schema.Descriptor(wanted), components[0]

    def _level(self, result: schema.Result, rule: schema.Descriptor) -> str:
        """3.27.10"""
        if result.level or result.kind != "fail":
            return result.level or "none"
        invocation = result.provenance.invocation_index if result.provenance else -1
        overrides = _at(self._overrides, 0 if len(self._overrides) == 1 else invocation) or {}
        return overrides.get(rule.id) or (rule.default_configuration or schema.Configuration()).level or "warning"

    def _path(self, thread: schema.ThreadFlow) -> Path:
        steps = (
            step.location or (_at(self._run.thread_flow_locations, step.index) or step).location
            for step in thread.locations
        )
        return [
            (self._place(at.physical_location), message_text(at.message) if at.message else "")
            for at in steps
            if at and at.physical_location
        ]

    def _place(self, location: schema.PhysicalLocation) -> Place:
        region = location.region or schema.Region()
        last = region.end_line
        # The end column is not part of the region (3.30.8).
        last = last - 1 if last and region.end_column == 1 else last
        return Place.of_uri(self._uri(location.artifact_location), region.start_line, last)

    def _uri(self, location: schema.ArtifactLocation) -> str:
        """A base that is not given is the repository's root (3.4.4, 3.14.14)."""
        if location.uri is None and (artifact := _at(self._run.artifacts, location.index)):
            location = artifact.location
        uri, base_id, seen = location.uri or "", location.uri_base_id, set[str | None]()
        while uri and not _ABSOLUTE.match(uri) and base_id not in seen and len(seen) < _MOST_BASES:
            seen.add(base_id)
            if not (base := self._run.original_uri_base_ids.get(base_id or "")):
                break
            uri, base_id = f"{base.uri.removesuffix('/')}/{uri}" if base.uri else uri, base.uri_base_id
        return uri


def _is_finding(result: schema.Result) -> bool:
    """A suppression that is under review or was rejected does not hold (3.35.3)."""
    statuses = {suppression.status or "accepted" for suppression in result.suppressions or ()}
    return (
        result.kind not in ("pass", "notApplicable") and result.baseline_state != "absent" and statuses != {"accepted"}
    )


def _version(component: schema.Component) -> str:
    return component.semantic_version or component.version or ""


def _property(properties: dict[str, Any] | None, name: str) -> str:
    value = (properties or {}).get(name)
    return value if isinstance(value, str) else ""


def _tags(properties: dict[str, Any] | None) -> list[str]:
    tags = (properties or {}).get("tags")
    return list(map(str, tags)) if isinstance(tags, list) else []


def _at(items: Sequence[T], index: int) -> T | None:
    return items[index] if 0 <= index < len(items) else None
