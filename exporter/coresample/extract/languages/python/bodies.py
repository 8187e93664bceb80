"""Finds the bodies of Python's functions, and tells which of them run once for many tests."""

import re

from tree_sitter import Node

from coresample.extract.languages.facts.bodies import Body, BodyKind
from coresample.extract.languages.python.declarations import doc_string
from coresample.extract.languages.syntax import ParsedFile, last_line

_SHARED_SETUP = re.compile(r"set_?up_?(class|module|testdata)", re.IGNORECASE)
_WIDE_SCOPE = re.compile(r"""scope\s*=(?!\s*["']function)""")
_CACHE = re.compile(r"cache(?!d_property)|memoi[sz]e|[\W_](memo|once)\b|singleton", re.IGNORECASE)
_SETS_GLOBAL = re.compile(rb"\n[ \t]+global \w")
# These store into a dictionary or an attribute, as in `known[key] = value`. The group is the name that holds it.
_STORES = re.compile(rb"(?<![\w.])(\w+)(?:\.\w+)*(?:(?:\[[^\n=]*\]|\.\w+) *=(?!=)|\.setdefault\()")
_TOP_LEVEL_NAME = re.compile(rb"^(?:class +)?(\w+) *[:=(]", re.MULTILINE)


def read_bodies(file: ParsedFile) -> list[Body]:
    bodies, lasting = [], {b"cls", *_TOP_LEVEL_NAME.findall(file.source)}
    for function in file.captures["function"]:
        block = function.child_by_field_name("body")
        if function.type != "function_definition" or block is None:
            continue
        header = doc_string(block) or block.prev_sibling
        while header is not None and header.is_extra:
            header = header.prev_sibling
        if header is not None and last_line(header) < last_line(function):
            bodies.append(Body(last_line(header) + 1, last_line(function), _kind(file, function, lasting)))
    return sorted(bodies)


def _kind(file: ParsedFile, function: Node, lasting: set[bytes]) -> BodyKind:
    """`lasting` has the names whose values outlive a test."""
    holder = function.parent
    is_decorated = holder is not None and holder.type == "decorated_definition"
    decorators = file.between(holder.start_byte, function.start_byte) if holder and is_decorated else ""
    if "fixture" in decorators:
        return "shared_fixture" if _WIDE_SCOPE.search(decorators) else "fixture"
    name = file.field_text(function, "name")
    if _SHARED_SETUP.fullmatch(name):
        return "shared_fixture"
    if name.startswith("test") and _is_always_defined(function):
        return "test"
    if any(_CACHE.search(line.partition("(")[0]) for line in decorators.split("\n") if "@" in line):
        return "cached"
    span = file.source, function.start_byte, function.end_byte
    return "sets_global" if _SETS_GLOBAL.search(*span) or not lasting.isdisjoint(_STORES.findall(*span)) else ""


def _is_always_defined(function: Node) -> bool:
    holder = function.parent
    while holder is not None and holder.type in ("decorated_definition", "block", "class_definition"):
        holder = holder.parent
    return holder is not None and holder.type == "module"
