"""Generates the command reference from the registry."""

import ast
import inspect
import json
from itertools import pairwise

import msgspec
from msgspec import inspect as types

from query_core.contract.version import API_VERSION
from query_core.metrics.catalogue import STANDARD_NAMES, metric_named
from query_core.registry import COMMANDS
from tests.helpers.checkout import CHECKOUT

REFERENCE = CHECKOUT / "docs" / "commands.md"

_INTRODUCTION = f"""# Commands

`make contract` writes this page from the registry. The contract's version is {API_VERSION}. [queries.md](queries.md)
has the envelope, ids and conventions. In a result, `?` marks a field that may be left out.
"""
_SIMPLE = {
    types.StrType: "string",
    types.IntType: "integer",
    types.FloatType: "number",
    types.BoolType: "boolean",
    types.DateTimeType: "instant",
    types.AnyType: "anything",
}


def reference():
    shared = {}
    lines = [_INTRODUCTION, "| Command | Answers |", "|---|---|"]
    lines += [f"| [`{name}`](#{name.replace('.', '')}) | {command.description} |" for name, command in COMMANDS.items()]
    for name, command in COMMANDS.items():
        lines += ["", f"## {name}", "", command.description]
        lines += [] if command.run else ["It needs the repository, so a report or a dataset does not serve it."]
        lines += _arguments(command.arguments, shared) + _fields(command.result, "Result", shared)
    lines += ["", "## Types"]
    tables = {}
    while pending := sorted(shared.keys() - tables):
        tables |= {name: _fields(shared[name], "Field", shared) for name in pending}
    for name in sorted(tables):
        about = inspect.cleandoc(shared[name].__doc__ or "").replace("\n", " ")
        lines += ["", f"### {name}", *(["", about] if about else []), *tables[name]]
    return "\n".join([*lines, *_metrics(), ""])


def _arguments(struct, shared):
    rows = []
    for field in types.type_info(struct).fields:
        default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        shown = f"`{json.dumps(default)}`" if isinstance(default, str | int | float | list) else ""
        about = (getattr(field.type, "extra_json_schema", None) or {}).get("description", "")
        rows.append(
            f"| `{field.name}` | {_type(field.type, shared)} | {'required' if field.required else shown} | {about} |"
        )
    return ["", "| Argument | Type | Default | |", "|---|---|---|---|", *rows] if rows else []


def _fields(struct, title, shared):
    info, notes = types.type_info(struct), _field_notes(struct)
    rows = [f"| `{info.tag_field}` | `{info.tag}` | |"] if info.tag else []
    for field in info.fields:
        name = field.encode_name + ("" if field.required else "?")
        rows.append(f"| `{name}` | {_type(field.type, shared)} | {notes.get(field.name, '')} |")
    return ["", f"| {title} | Type | |", "|---|---|---|", *rows]


def _field_notes(struct):
    """Read the docstring below each field of a struct from its source."""
    notes = {}
    for ancestor in reversed(struct.__mro__):
        if ancestor.__module__.startswith("query_core"):
            for field, note in pairwise(ast.parse(inspect.getsource(ancestor)).body[0].body):
                if isinstance(field, ast.AnnAssign) and isinstance(note, ast.Expr):
                    notes[field.target.id] = " ".join(note.value.value.split())
    return notes


def _type(info, shared):
    match info:
        case types.Metadata():
            return _type(info.type, shared)
        case types.StructType():
            shared[info.cls.__name__] = info.cls
            return f"[{info.cls.__name__}](#{info.cls.__name__.lower()})"
        case types.UnionType():
            return " or ".join(_type(member, shared) for member in info.types)
        case types.LiteralType():
            return ", ".join(f"`{value}`" for value in info.values)
        case types.ListType():
            return f"list of {_type(info.item_type, shared)}" + (
                f", at most {info.max_length}" if info.max_length else ""
            )
        case types.DictType():
            return f"map to {_type(info.value_type, shared)}"
        case types.IntType() if info.ge is not None and info.le is not None:
            return f"{info.ge:,} to {info.le:,}"
        case types.NoneType():
            return "null"
    return _SIMPLE[type(info)]


def _metrics():
    lines = ["", "## Metrics", "", "Where a name has `30d`, any `<n>d` or `lifetime` may stand.", ""]
    lines += ["| Name | On | Direction | Rollup | |", "|---|---|---|---|---|"]
    for metric in map(metric_named, STANDARD_NAMES):
        if metric.window in (None, "30d"):
            cells = [f"`{metric.name}`", ", ".join(metric.applies_to), metric.direction, metric.rollup]
            lines.append(f"| {' | '.join(cells)} | {metric.description} |")
    return lines
