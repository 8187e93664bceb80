"""Moves facts from the lines of a projection to those of its file.

A field holds lines if it is called `line` or ends in `_line` or `_lines`. So a new fact needs no code here.
"""

from typing import Any

from msgspec import Struct
from msgspec.structs import force_setattr

from coresample.extract.languages.facts import CodeFacts
from coresample.extract.languages.origin import Origin


def relocate(facts: CodeFacts, origin: Origin) -> None:
    pending: list[Any] = [facts]
    seen = set()
    while pending:
        fact = pending.pop()
        if id(fact) not in seen:
            seen.add(id(fact))
            pending += _move_fields(fact, origin)
    facts.syntax_error_lines = sorted(set(facts.syntax_error_lines))
    facts.syntax_error_line = min(facts.syntax_error_lines, default=facts.syntax_error_line)
    facts.imports.sort(key=lambda written: written.start_line)
    facts.bodies.sort()
    for symbol in facts.symbols:
        symbol.end_line = max(symbol.start_line, symbol.end_line)
        symbol.line_costs = tuple(sorted(symbol.line_costs, key=lambda cost: cost.line))
    if (flow := facts.flow) and flow.site_lines:
        sites = sorted(zip(flow.site_lines, flow.site_callers, flow.site_callees, strict=True))
        flow.site_lines, flow.site_callers, flow.site_callees = map(list, zip(*sites, strict=True))


def _move_fields(fact: Struct, origin: Origin) -> list[Struct]:
    """Move the lines of one fact, and return the facts inside it."""
    inner: list[Struct] = []
    for name in fact.__struct_fields__:
        if not (value := getattr(fact, name)):
            continue
        if name == "line" or name.endswith("_line"):
            force_setattr(fact, name, origin.line_in_file(value))
        elif name.endswith("_lines"):
            force_setattr(fact, name, type(value)(map(origin.line_in_file, value)))
        elif isinstance(value, Struct):
            inner.append(value)
        elif isinstance(value, list | tuple) and isinstance(value[0], Struct):
            inner += value
    return inner
