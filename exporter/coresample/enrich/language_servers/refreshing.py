"""Decides which files the server must be asked about again after an edit, and which calls can be kept.

The result is nearly always the map that a full build would give; docs/calls.md lists the exceptions. After the changed
files have been mapped again, there are two phases:

1. `affected_files` finds the unchanged files whose calls may now have other targets.
2. `kept_calls` keeps the calls of all other files, and moves their targets to their new lines.

For example, if `make()` now returns `Other()` instead of `Job()`, a file with `make().run()` is asked about again. A
file that calls only an unedited function further down keeps that call, with the function's new line.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from coresample.enrich.language_servers.codemap import Node
from coresample.enrich.language_servers.graph import Call, Graph, MappedFile, NodeLocation, Statement
from coresample.enrich.language_servers.sources import WORD, Sources

# This matches a leading keyword, such as `from` or `const`, which is a word that another word follows.
_KEYWORDS = re.compile(r"^[a-z]+ (?=[\w.{*])")
_RECEIVER = re.compile(r"(\w+)[.\[]")
_ASSIGNED = re.compile(r"^\s*(?:\w+[ .])*(\w+)\s*[:=]", re.MULTILINE)


def affected_files(old: Graph, new: Graph, changed: Mapping[str, list[Statement]], sources: Sources) -> list[str]:
    """Return the unchanged files whose calls may now have other targets. A file is affected in any of three cases:

    - It calls something that was edited, which may now return something else.
    - It mentions a name that is new, or newly re-exported.
    - One of its calls led outside the project, on a line that uses a variable whose assignment changed.
    """
    altered = {
        NodeLocation.of(node) for path, file in old.files.items() if path not in new.files for node in file.nodes
    }
    names: set[str] = set()
    assigned: set[str] = set()
    declared = {node.name for node in new.nodes() if node.kind != "method"}
    for path, statements in changed.items():
        before, after = _by_name(old.files.get(path)), _by_name(new.files[path])
        known = set(old.files[path].state.statements if path in old.files else ())
        edited = [statement for statement in statements if statement.hash not in known]
        assigned.update(name for statement in edited for name in _ASSIGNED.findall(statement.text))
        words, touched = _effects_of(edited, new.files[path].nodes, sources.texts[path].split("\n"))
        altered.update(
            NodeLocation.of(node)
            for key, node in before.items()
            if key not in after or after[key].hash != node.hash or NodeLocation.of(after[key]) in touched
        )
        names.update(words & declared, (node.name for key, node in after.items() if key not in before))
    callers = {call.caller.file for call in old.calls if call.callee in altered}
    unchanged = [path for path in sources.texts if path not in changed]
    if assigned:
        callers.update(
            path for path in unchanged if assigned & _outside_receivers(new.files[path], sources.texts[path])
        )
    return [path for path in unchanged if path in callers or (names and not names.isdisjoint(sources.words(path)))]


def _outside_receivers(file: MappedFile, text: str) -> set[str]:
    """Return the names before a `.` or a `[`, on the lines whose calls lead outside the project."""
    lines = text.split("\n")
    calling = "\n".join(line for site in file.state.outside for line in lines[site.line - 1 : site.line])
    return set(_RECEIVER.findall(calling))


def _effects_of(edited: list[Statement], nodes: list[Node], lines: list[str]) -> tuple[set[str], set[NodeLocation]]:
    """Return the names that the edited statements may bind, and the nodes that are in one or use such a name."""
    words: set[str] = set()
    touched: set[NodeLocation] = set()
    nodes = [node for node in nodes if node.kind != "module"]
    for statement in edited:
        if declared := [node for node in nodes if statement.first_line <= node.line <= statement.last_line]:
            words.add(declared[0].name)
            touched.update(
                NodeLocation.of(node) for node in nodes if declared[0].line <= node.line <= declared[0].end_line
            )
            touched.update(map(NodeLocation.of, declared))
        else:
            words.update(WORD.findall(_KEYWORDS.sub("", statement.text)))
    for node in nodes if words else ():
        if not words.isdisjoint(WORD.findall("\n".join(lines[node.line - 1 : node.end_line]))):
            touched.add(NodeLocation.of(node))
    return words, touched


def kept_calls(old: Graph, new: Graph, asked: set[str]) -> Iterator[Call]:
    """Yield the old calls of the files that were not asked about, each with its callee's new location."""
    moved: dict[NodeLocation, NodeLocation] = {}
    for path in old.files.keys() & new.files.keys():
        after = _by_name(new.files[path])
        moved |= {
            NodeLocation.of(n): NodeLocation.of(after[key])
            for key, n in _by_name(old.files[path]).items()
            if key in after
        }
    for call in old.calls:
        if call.caller.file not in asked and call.caller in moved and call.callee in moved:
            yield call._replace(callee=moved[call.callee])


def _by_name(file: MappedFile | None) -> dict[tuple[str, int], Node]:
    """Key a file's nodes by qualified name. Nodes with the same name are numbered in source order."""
    seen = Counter[str]()
    keyed = {}
    for node in file.nodes if file else ():
        seen[node.fqn] += 1
        keyed[node.fqn, seen[node.fqn]] = node
    return keyed
