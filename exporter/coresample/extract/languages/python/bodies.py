"""Finds the bodies of Python's functions, and tells which of them run once for many tests."""

import re
from bisect import bisect_left

from tree_sitter import Node

from coresample.extract.languages.facts.bodies import Body, BodyKind
from coresample.extract.languages.python.declarations import doc_string
from coresample.extract.languages.syntax import ParsedFile, last_line

_SHARED_SETUP = re.compile(r"set_?up_?(class|module|testdata)", re.IGNORECASE)
_WIDE_SCOPE = re.compile(r"""scope\s*=(?!\s*["']function)""")
_CACHE = re.compile(r"cache(?!d_property)|memoi[sz]e|[\W_](memo|once)\b|singleton", re.IGNORECASE)
_SETS_GLOBAL = re.compile(rb"\n[ \t]+global \w")
# These store into a dictionary or an attribute, as in `known[key] = value`. The group is the name that holds it.
_STORES = re.compile(rb"(?<![\w.])(\w++)(?:\.\w+)*(?:(?:\[[^\n=]*\]|\.\w+) *=(?!=)|\.setdefault\()")
# These find the lines that may hold such a store. They start with a literal, which `re` scans for quickly.
_ENDS_OF_STORES = (re.compile(rb"\] *+=(?!=).*"), re.compile(rb"\.(?:setdefault\(|\w++ *+=(?!=)).*"))
_TOP_LEVEL_NAME = re.compile(rb"\n(?:class +)?(\w+) *[:=(]")


def read_bodies(file: ParsedFile) -> list[Body]:
    bodies, lasting = [], _lasting_changes(file.source) if file.captures["function"] else []
    top_level = set(file.root.children)
    for function in file.captures["function"]:
        block = function.child_by_field_name("body")
        if function.type != "function_definition" or block is None:
            continue
        header = doc_string(block) or _before(function, block)
        if header is not None and (above := last_line(header)) < (last := last_line(function)):
            bodies.append(Body(above + 1, last, _kind(file, function, lasting, top_level)))
    return sorted(bodies)


def _before(function: Node, block: Node) -> Node | None:
    """Return the last part of a function's header. `prev_sibling` would search for it from the root."""
    colon = function.child(function.child_count - 2)
    if colon.type == ":" and function.child(function.child_count - 1) == block and not function.has_error:
        return colon
    header = block.prev_sibling
    while header is not None and header.is_extra:
        header = header.prev_sibling
    return header


def _lasting_changes(source: bytes) -> list[int]:
    """Return the sorted offsets of the code that changes a value which outlives a test."""
    ends = {found.end() for pattern in _ENDS_OF_STORES for found in pattern.finditer(source)}
    names = {b"cls", *_TOP_LEVEL_NAME.findall(b"\n" + source)} if ends else set()
    stores = (found for end in ends for found in _STORES.finditer(source, source.rfind(b"\n", 0, end) + 1, end))
    declarations = _SETS_GLOBAL.finditer(source) if b"global " in source else ()
    return sorted([*(found.start() for found in stores if found[1] in names), *map(re.Match.start, declarations)])


def _kind(file: ParsedFile, function: Node, lasting: list[int], top_level: set[Node]) -> BodyKind:
    whole = file.decorated.get(function, function)
    decorators = "" if whole is function else file.between(whole.start_byte, function.start_byte)
    if "fixture" in decorators:
        return "shared_fixture" if _WIDE_SCOPE.search(decorators) else "fixture"
    name = file.field_text(function, "name")
    if _SHARED_SETUP.fullmatch(name):
        return "shared_fixture"
    if name.startswith("test") and ((whole in top_level and not file.root.is_error) or _is_always_defined(whole)):
        return "test"
    if decorators and any(_CACHE.search(line.partition("(")[0]) for line in decorators.split("\n") if "@" in line):
        return "cached"
    return "sets_global" if bisect_left(lasting, function.start_byte) < bisect_left(lasting, function.end_byte) else ""


def _is_always_defined(function: Node) -> bool:
    holder = function.parent
    while holder is not None and holder.type in ("decorated_definition", "block", "class_definition"):
        holder = holder.parent
    return holder is not None and holder.type == "module"
