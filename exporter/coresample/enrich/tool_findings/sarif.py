"""Reads SARIF 2.1.0. Numbers such as 3.27.10 in comments refer to sections of that standard."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec

from coresample.enrich.tool_findings import sarif_schema as schema
from coresample.enrich.tool_findings.model import Location, Path, Result, Rule, Run, Severity
from coresample.enrich.tool_findings.sarif_messages import message_text
from coresample.support.notebooks import is_notebook

T = TypeVar("T")

_SEVERITIES: dict[str, Severity] = {"error": "error", "warning": "warning", "note": "info", "none": "info"}
_TOOL_NAMES = {"semgrep": "semgrep", "codeql": "codeql", "gnu ": "gcc", "clang": "clang"}
_MAX_BASES = 100
_ABSOLUTE = re.compile(r"[A-Za-z][\w+.-]*:|[/\\]")


def recognises(value: Any) -> bool:
    return isinstance(value, dict) and "runs" in value


def read(values: list[Any]) -> list[Run]:
    runs = []
    for value in values:
        if isinstance(value, dict) and value.get("version") != "2.1.0":
            raise ValueError(f"only version 2.1.0 is read, and this says {value.get('version')!r}")
        log = msgspec.convert(value, schema.Log)
        if not log.runs:
            runs.append(Run("unknown", failure="Its SARIF holds no run."))
        runs += [_Reader(run).run() for run in log.runs or ()]
    return runs


class _Reader:
    def __init__(self, run: schema.Run) -> None:
        self._run = run
        self._tool = run.tool.driver.name.lower()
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
        run, driver, name = self._run, self._run.tool.driver, self._tool
        tool = next((short for start, short in _TOOL_NAMES.items() if name.startswith(start)), name)
        category = run.automation_details.id.rpartition("/")[0]
        packs = [f"{part.name}@{_version(part)}".rstrip("@") for part in run.tool.extensions]
        return Run(
            name if name == "clang-tidy" else tool,
            [self._result(result) for result in [*(run.results or ()), *self._directives()] if _is_finding(result)],
            version=_version(driver),
            category=category,
            configuration=", ".join(filter(None, [category, *packs])),
            revisions=[source.revision_id for source in run.version_control_provenance if source.revision_id],
            database=_property(run.properties, "database"),
            failure=self._failure(),
        )

    def _failure(self) -> str:
        """Return why the run failed, or an empty string.

        A notification of level `error` means that the run failed, even if its invocation claims success.
        """
        for invocation in self._run.invocations:
            errors = [note for note in _notifications(invocation) if note.level == "error"]
            causes = [note for note in errors if not self._is_unused_directive(note)]
            if invocation.execution_successful:
                # CodeQL also sends an error notification for each file that its extractor could not parse.
                has_failed = bool(causes) and not self._tool.startswith("codeql")
            else:
                has_failed = bool(causes) or not errors
            if has_failed:
                messages = (note.message.text for note in causes if note.message.text)
                return next(messages, "Its SARIF says that it did not finish.")
        return "Its SARIF has no list of results." if self._run.results is None else ""

    def _directives(self) -> list[schema.Result]:
        return [
            schema.Result(note.message, "unused-directive", level=note.level, locations=note.locations)
            for invocation in self._run.invocations
            for note in _notifications(invocation)
            if self._is_unused_directive(note)
        ]

    def _is_unused_directive(self, note: schema.Notification) -> bool:
        """Return whether a notification is ESLint's finding about an unused directive.

        ESLint's formatter writes a finding that has no rule as a notification, and may then call the run unsuccessful.
        """
        return self._tool == "eslint" and bool(note.locations) and (note.message.text or "").startswith("Unused ")

    def _result(self, result: schema.Result) -> Result:
        given = result.rule or schema.Reference()
        rule_id = result.rule_id or given.id
        reference = msgspec.structs.replace(given, id=rule_id, index=max(given.index, result.rule_index))
        rule, component = self._descriptor(reference)
        located = next((at.physical_location for at in result.locations or () if at.physical_location), None)
        located = located or schema.PhysicalLocation(result.analysis_target or schema.ArtifactLocation())
        snippet = located.region and located.region.snippet
        description = rule.short_description or rule.full_description or schema.Message()
        is_query = self._tool.startswith("codeql")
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
            self._location(located),
            [self._path(thread) for flow in result.code_flows or () for thread in flow.thread_flows],
            (snippet.text or "") if snippet else "",
        )

    def _descriptor(self, reference: schema.Reference) -> tuple[schema.Descriptor, schema.Component]:
        """Find the rule that a reference names, and the tool component that defines it (3.27.5 to 3.27.7).

        An index is relative to its component, and an id may have one more path segment than the rule's own id.
        """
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
        """Return a result's level, falling back on the invocation's override and then the rule's default (3.27.10)."""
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
            (self._location(at.physical_location), message_text(at.message) if at.message else "")
            for at in steps
            if at and at.physical_location
        ]

    def _location(self, physical: schema.PhysicalLocation) -> Location:
        region = physical.region or schema.Region()
        last = region.end_line
        # The end column is not part of the region (3.30.8).
        last = last - 1 if last and region.end_column == 1 else last
        location = Location.from_uri(self._uri(physical.artifact_location), region.start_line, last)
        return (
            location._replace(counted_in="joined_cells")
            if self._tool == "ruff" and is_notebook(location.path)
            else location
        )

    def _uri(self, location: schema.ArtifactLocation) -> str:
        """Resolve a location's URI against its chain of bases. An undefined base is the root (3.4.4, 3.14.14)."""
        if location.uri is None and (artifact := _at(self._run.artifacts, location.index)):
            location = artifact.location
        uri, base_id, seen = location.uri or "", location.uri_base_id, set[str | None]()
        while uri and not _ABSOLUTE.match(uri) and base_id not in seen and len(seen) < _MAX_BASES:
            seen.add(base_id)
            if not (base := self._run.original_uri_base_ids.get(base_id or "")):
                break
            uri, base_id = f"{base.uri.removesuffix('/')}/{uri}" if base.uri else uri, base.uri_base_id
        return uri


def _notifications(invocation: schema.Invocation) -> list[schema.Notification]:
    return [*invocation.tool_execution_notifications, *invocation.tool_configuration_notifications]


def _is_finding(result: schema.Result) -> bool:
    """Return whether a result is an open finding. Only an accepted suppression hides a result (3.35.3)."""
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
