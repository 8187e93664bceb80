"""Answers queries from the stored maps, without starting a server."""

import re
from collections.abc import Iterable
from pathlib import Path
from posixpath import normpath
from typing import NamedTuple

from coresample.enrich.language_servers.codemap import CodeMap, Edge, Node
from coresample.support.errors import bad_input, not_found
from coresample.support.paths import path_below
from query_core.support.formatting import counted

IMPACT_STEPS = 2
_NAMED_IN_A_SENTENCE = 3


class Answer(NamedTuple):
    sentence: str
    nodes: dict[str, Node]
    call_edges: list[Edge]


class Questions:
    def __init__(self, codemap: CodeMap) -> None:
        self._nodes = codemap.nodes
        self._edges = codemap.call_edges

    def named(self, name: str) -> list[str]:
        """Return the ids of all nodes that match an id, a qualified name, or the last parts of a qualified name."""
        wanted = re.compile(rf"(?:^|[./:]){re.escape(name.removeprefix('code:'))}(?:~\d+)?$")
        return [key for key, node in self._nodes.items() if wanted.search(node.fqn)]

    def at(self, path: str, line: int) -> list[str]:
        """Return the id of the innermost node around a line, in a list that is empty if there is none."""
        around = [
            (node.line, -node.end_line, node.column, key)
            for key, node in self._nodes.items()
            if node.file == path and node.line <= line <= max(node.line, node.end_line)
        ]
        return [max(around)[-1]] if around else []

    def defined(self, found: list[str]) -> Answer:
        locations = [
            f"{node.fqn} is defined at {node.file}:{node.line}" for node in map(self._nodes.__getitem__, found)
        ]
        return self._answer(f"{_first_few(locations, '; ')}.", found, [])

    def callers(self, found: list[str]) -> Answer:
        edges, reached = self._walk(found, "callee", "caller", 1)
        return self._answer(f"{self._subject(found)} has {self._listed(reached, 'caller')}.", found, edges)

    def callees(self, found: list[str]) -> Answer:
        edges, reached = self._walk(found, "caller", "callee", 1)
        return self._answer(f"{self._subject(found)} has {self._listed(reached, 'callee')}.", found, edges)

    def impact(self, found: list[str]) -> Answer:
        up, callers = self._walk(found, "callee", "caller", IMPACT_STEPS)
        down, callees = self._walk(found, "caller", "callee", IMPACT_STEPS)
        known = counted(len(callers), "caller") if callers else "no known caller"
        sentence = (
            f"An edit to {self._subject(found)} could affect {known} "
            f"and {counted(len(callees), 'callee')}, within {IMPACT_STEPS} steps."
        )
        return self._answer(sentence, found, list({(edge.caller, edge.callee): edge for edge in up + down}.values()))

    def _walk(self, starts: list[str], near: str, far: str, steps: int) -> tuple[list[Edge], list[str]]:
        inner = set(starts)
        for _ in range(steps):
            edges = [edge for edge in self._edges if getattr(edge, near) in inner]
            reached = list(dict.fromkeys(getattr(edge, far) for edge in edges))
            inner.update(reached)
        return edges, reached

    def _subject(self, found: list[str]) -> str:
        others = f" (and {counted(len(found) - 1, 'other')} with that name)" if len(found) > 1 else ""
        return self._nodes[found[0]].fqn + others

    def _listed(self, reached: list[str], noun: str) -> str:
        names = _first_few([self._nodes[key].fqn for key in reached], ", ")
        return f"{counted(len(reached), noun)}: {names}" if reached else f"no {noun}s in the map"

    def _answer(self, sentence: str, found: list[str], edges: list[Edge]) -> Answer:
        keys = [*found, *(end for edge in edges for end in (edge.caller, edge.callee))]
        return Answer(sentence, {key: self._nodes[key] for key in keys}, edges)


def ask(maps: Iterable[CodeMap], root: Path, question: str, subject: str) -> Answer:
    """Answer a question from all maps. `question` names a method of `Questions`; `subject` is a name or `path:line`."""
    location = re.fullmatch(r"(.+):([0-9]{1,9})", subject)
    if question == "impact" and not location:
        raise bad_input(f"--impact takes PATH:LINE, such as src/app.py:12; not {subject!r}.")
    answers: list[Answer] = []
    for questions in map(Questions, maps):
        found = (
            questions.at(_project_path(root, location[1]), int(location[2])) if location else questions.named(subject)
        )
        if found:
            answers.append(getattr(questions, question)(found))
    if not answers:
        raise not_found(f"The map has no declaration {'at' if location else 'named'} {subject}.")
    return Answer(
        " ".join(answer.sentence for answer in answers),
        {key: node for answer in answers for key, node in answer.nodes.items()},
        [edge for answer in answers for edge in answer.call_edges],
    )


def _project_path(root: Path, given: str) -> str:
    """Resolve a path against the current folder if there is such a file, and otherwise against the project's root."""
    file = Path(given).resolve()
    if file.is_file() and (path := path_below(root, file)):
        return path
    return normpath(given.replace("\\", "/"))


def _first_few(parts: list[str], separator: str) -> str:
    more = len(parts) - _NAMED_IN_A_SENTENCE
    return separator.join(parts[:_NAMED_IN_A_SENTENCE]) + (f"{separator}and {more:,} more" if more > 0 else "")
