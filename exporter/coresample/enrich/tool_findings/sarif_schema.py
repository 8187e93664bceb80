"""Defines the parts of the SARIF 2.1.0 schema that are read."""

from typing import Any, Literal

from msgspec import Struct, field

from coresample.enrich.tool_findings.model import Line

Level = Literal["error", "warning", "note", "none"]


class _Object(Struct, rename="camel"):
    pass


class Message(_Object):
    text: str | None = None
    markdown: str | None = None
    id: str | None = None
    arguments: list[str] = []


class ArtifactLocation(_Object):
    uri: str | None = None
    uri_base_id: str | None = None
    index: int = -1


class Artifact(_Object):
    location: ArtifactLocation = field(default_factory=ArtifactLocation)


class Region(_Object):
    start_line: Line | None = None
    end_line: Line | None = None
    end_column: int | None = None
    snippet: Message | None = None


class PhysicalLocation(_Object):
    artifact_location: ArtifactLocation = field(default_factory=ArtifactLocation)
    region: Region | None = None


class Location(_Object):
    physical_location: PhysicalLocation | None = None
    message: Message | None = None


class ThreadFlowLocation(_Object):
    location: Location | None = None
    index: int = -1


class ThreadFlow(_Object):
    locations: list[ThreadFlowLocation] = []


class CodeFlow(_Object):
    thread_flows: list[ThreadFlow] = []


class Configuration(_Object):
    level: Level | None = None


class Descriptor(_Object):
    id: str = ""
    guid: str | None = None
    name: str | None = None
    short_description: Message | None = None
    full_description: Message | None = None
    message_strings: dict[str, Message] = {}
    default_configuration: Configuration | None = None
    help_uri: str | None = None
    properties: dict[str, Any] | None = None


class Component(_Object):
    name: str
    guid: str | None = None
    version: str | None = None
    semantic_version: str | None = None
    rules: list[Descriptor] | None = None
    global_message_strings: dict[str, Message] = {}


class Tool(_Object):
    driver: Component
    extensions: list[Component] = []


class ComponentReference(_Object):
    name: str | None = None
    guid: str | None = None
    index: int = -1


class Reference(_Object):
    id: str | None = None
    guid: str | None = None
    index: int = -1
    tool_component: ComponentReference | None = None


class Override(_Object):
    descriptor: Reference
    configuration: Configuration


class Notification(_Object):
    level: Level = "warning"
    message: Message = field(default_factory=Message)
    locations: list[Location] | None = None


class Invocation(_Object):
    execution_successful: bool = True
    rule_configuration_overrides: list[Override] = []
    tool_execution_notifications: list[Notification] = []
    tool_configuration_notifications: list[Notification] = []


class Suppression(_Object):
    status: str | None = None


class ResultProvenance(_Object):
    invocation_index: int = -1


class Result(_Object):
    message: Message
    rule_id: str | None = None
    rule_index: int = -1
    rule: Reference | None = None
    kind: Literal["fail", "pass", "open", "review", "informational", "notApplicable"] = "fail"
    level: Level | None = None
    locations: list[Location] | None = None
    analysis_target: ArtifactLocation | None = None
    code_flows: list[CodeFlow] | None = None
    suppressions: list[Suppression] | None = None
    baseline_state: Literal["new", "unchanged", "updated", "absent"] | None = None
    provenance: ResultProvenance | None = None
    properties: dict[str, Any] | None = None


class VersionControl(_Object):
    revision_id: str | None = None


class Automation(_Object):
    id: str = ""


class Run(_Object):
    tool: Tool
    results: list[Result] | None = None
    invocations: list[Invocation] = []
    artifacts: list[Artifact] = []
    original_uri_base_ids: dict[str, ArtifactLocation] = {}
    thread_flow_locations: list[ThreadFlowLocation] = []
    version_control_provenance: list[VersionControl] = []
    automation_details: Automation = field(default_factory=Automation)
    properties: dict[str, Any] | None = None


class Log(_Object):
    runs: list[Run] | None
