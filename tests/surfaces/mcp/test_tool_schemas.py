"""Every tool's schema stays within what the model providers all accept for a tool.

- Gemini: one `type` on each schema, enums of strings only, `items` on each array, nothing beside `anyOf`, and no
  `$ref`, `const`, `oneOf`, `exclusiveMinimum` or `additionalProperties`.
- OpenAI and Anthropic: an object at the top, names of at most 64 letters, digits, `_` and `-`, and no lookaround,
  backreference or word boundary in a pattern.
"""

import re
from threading import Event

import jsonschema
import pytest

from coresample.operations.open_source import SourceAt
from coresample.surfaces.mcp.session import Session
from coresample.surfaces.mcp.tools import command_name, listed_tools
from query_core.registry import COMMANDS
from tests.helpers.repository import Repository

KEYWORDS = {
    "object": {"properties", "required"},
    "array": {"items", "maxItems"},
    "string": {"enum", "pattern", "format", "minLength"},
    "integer": {"minimum", "maximum"},
    "number": {"minimum", "maximum"},
    "boolean": set(),
}
TOOLS = {command_name(tool.name): tool for tool in listed_tools(live=True, everything=True, max_bytes=72_000)}


def assert_in_subset(schema):
    if "anyOf" in schema:
        assert list(schema) == ["anyOf"]
        children = schema["anyOf"]
    else:
        assert set(schema) <= {"type", "description", "default"} | KEYWORDS[schema["type"]], schema
        assert all(isinstance(value, str) and value for value in schema.get("enum", ()))
        assert not re.search(r"\(\?|\\[1-9bBAZ]", schema.get("pattern", ""))
        assert schema.get("format") in (None, "date-time")
        assert set(schema.get("required", ())) <= set(schema.get("properties", ()))
        if "default" in schema:
            jsonschema.validate(schema["default"], schema)
        children = [schema["items"]] if schema["type"] == "array" else schema.get("properties", {}).values()
    for child in children:
        assert_in_subset(child)


@pytest.mark.parametrize(("live", "everything"), [(True, False), (False, False), (True, True)])
def test_every_listed_tool_is_within_the_subset(live, everything):
    for tool in listed_tools(live=live, everything=everything, max_bytes=72_000):
        assert re.fullmatch(r"[A-Za-z_][\w-]{0,63}", tool.name, re.ASCII)
        assert 0 < len(tool.description) <= 1024
        assert tool.input_schema["type"] == "object"
        assert tuple(tool.input_schema["properties"]) == COMMANDS[command_name(tool.name)].arguments.__struct_fields__
        for schema in filter(None, [tool.input_schema, tool.output_schema]):
            assert_in_subset(schema)


def test_a_schema_keeps_its_types_choices_and_bounds():
    overview = jsonschema.Draft202012Validator(TOOLS["overview.get"].input_schema)
    for good in ({"window": "90d"}, {"baseline": 1}, {"baseline": "base"}, {"weights": {"hotspots": {"cap": 2.5}}}):
        assert overview.is_valid(good)
    for bad in ({"window": "0d"}, {"baseline": []}, {"exclude_roles": ["x"]}, {"weights": {"hotspots": {"cap": "x"}}}):
        assert not overview.is_valid(bad)
    assert [overview.is_valid({"look_limit": limit}) for limit in (-1, 0, 50, 51)] == [False, True, True, False]


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("schemas") / "repo")
    repo.commit(files={"a.py": "A = 1\n"})
    return Session(SourceAt(repo.export().path), 72_000)


@pytest.mark.parametrize(
    ("command", "good", "bad"),
    [
        ("hotspots.list", {"window": "30d"}, {"window": "30d\n"}),
        ("snapshot.list", {"limit": 500}, {"limit": 501}),
        ("summary.get", {"snapshot": None}, {"snapshot": 0}),
        ("file.outline", {"path": "a.py"}, {"path": ""}),
        ("paths.impact", {"paths": ["a.py"] * 500}, {"paths": ["a.py"] * 501}),
    ],
)
def test_a_call_is_validated_by_its_command(session, command, good, bad):
    assert session.ask(command, good, Event())["ok"]
    assert session.ask(command, bad, Event())["reason"] == "invalid_input"
