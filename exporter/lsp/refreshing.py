"""Which of a map's calls an edit leaves standing, and which files must be asked about again."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from exporter.lsp.codemap import Node
from exporter.lsp.graph import Call, Graph, MappedFile, Place, Statement
from exporter.lsp.sources import WORD, Sources

# A word before another at the start, as `from` or `const` is.
_KEYWORDS = re.compile(r"^[a-z]+ (?=[\w.{*])")
_RECEIVER = re.compile(r"(\w+)[.\[]")
_ASSIGNED = re.compile(r"^\s*(?:\w+[ .])*(\w+)\s*[:=]", re.MULTILINE)


def affected_files(old: Graph, new: Graph, changed: Mapping[str, list[Statement]], sources: Sources) -> list[str]:
    """The unchanged files whose calls may lead elsewhere now.

    Such a file calls what was edited, which may return something else; or it names what is new, or newly passed on;
    or one of its calls led outside, on a line that names a variable which is assigned anew.
    """
    altered = {Place.of(node) for path, file in old.files.items() if path not in new.files for node in file.nodes}
    names: set[str] = set()
    assigned: set[str] = set()
    declared = {node.name for node in new.nodes() if node.kind != "method"}
    for path, statements in changed.items():
        before, after = _by_name(old.files.get(path)), _by_name(new.files[path])
        known = set(old.files[path].state.statements if path in old.files else ())
        edited = [statement for statement in statements if statement.hash not in known]
        assigned.update(name for statement in edited for name in _ASSIGNED.findall(statement.text))
        words, touched = _reach_of(edited, new.files[path].nodes, sources.texts[path].split("\n"))
        for key, node in before.items():
            if key not in after or after[key].hash != node.hash or Place.of(after[key]) in touched:
                altered.add(Place.of(node))
        names.update(words & declared, (node.name for key, node in after.items() if key not in before))
    callers = {call.caller.file for call in old.calls if call.callee in altered}
    unchanged = [path for path in sources.texts if path not in changed]
    for path in unchanged if assigned else ():
        lines = sources.texts[path].split("\n")
        written = "\n".join(line for site in new.files[path].state.outside for line in lines[site.line - 1 : site.line])
        if not assigned.isdisjoint(_RECEIVER.findall(written)):
            callers.add(path)
    return [path for path in unchanged if path in callers or (names and not names.isdisjoint(sources.words(path)))]


def injected_from(renewed: set[str], sources: Sources) -> list[str]:
    """The other files with a call on a value that one of these could supply."""
    calls, others = sources.adapter.injected_calls, (path for path in sources.texts if path not in renewed)
    return [path for path in others if any(not renewed.isdisjoint(call.homes) for call in calls(path, sources.texts))]


def _reach_of(edited: list[Statement], nodes: list[Node], lines: list[str]) -> tuple[set[str], set[Place]]:
    """The names that these statements may bind, and the file's nodes that lie in one or use such a name."""
    words: set[str] = set()
    touched: set[Place] = set()
    nodes = [node for node in nodes if node.kind != "module"]
    for statement in edited:
        if declared := [node for node in nodes if statement.first_line <= node.line <= statement.last_line]:
            words.add(declared[0].name)
            touched.update(Place.of(node) for node in nodes if declared[0].line <= node.line <= declared[0].end_line)
            touched.update(map(Place.of, declared))
        else:
            words.update(WORD.findall(_KEYWORDS.sub("", statement.text)))
    for node in nodes if words else ():
        if not words.isdisjoint(WORD.findall("\n".join(lines[node.line - 1 : node.end_line]))):
            touched.add(Place.of(node))
    return words, touched


def standing_calls(old: Graph, new: Graph, asked: set[str]) -> Iterator[Call]:
    """The calls of the other files, each led to where its callee is now."""
    moved: dict[Place, Place] = {}
    for path in old.files.keys() & new.files.keys():
        after = _by_name(new.files[path])
        moved |= {Place.of(n): Place.of(after[key]) for key, n in _by_name(old.files[path]).items() if key in after}
    for call in old.calls:
        if call.caller.file not in asked and call.caller in moved and call.callee in moved:
            yield call._replace(callee=moved[call.callee])


def _by_name(file: MappedFile | None) -> dict[tuple[str, int], Node]:
    """Namesakes are told apart by their order."""
    seen = Counter[str]()
    keyed = {}
    for node in file.nodes if file else ():
        seen[node.fqn] += 1
        keyed[node.fqn, seen[node.fqn]] = node
    return keyed
