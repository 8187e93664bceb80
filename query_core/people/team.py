"""Looks at the code of one folder through the people who know it."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Literal

from query_core.contract.arguments import InactiveDays
from query_core.contract.results import NodeRef, Result
from query_core.metrics.columns import column
from query_core.metrics.ownership import People
from query_core.metrics.parts import PartsArguments, parts_of
from query_core.model.history import History
from query_core.model.nodes import FILE, Node
from query_core.model.snapshot import Snapshot
from query_core.people.knowers import file_knowledge

Fate = Literal["lost", "already_lost", "kept", "unknown"]


class TeamArguments(PartsArguments, kw_only=True):
    inactive_days: InactiveDays = 180


class Extent(Result, kw_only=True):
    files: int
    loc: int


class NextBest(Result, kw_only=True):
    """The active person who is best placed to take over a file."""

    person: str
    knows: bool
    commits: int
    """Their commits to the file, without tidying and mass edits."""
    folder: NodeRef | None
    """If nobody who stays has changed the file, the nearest folder of which this person knows the most."""


class KnownFile(Result, kw_only=True):
    node: NodeRef
    loc: int
    known_by: list[str]
    """Those of the people asked about who know it."""
    next_best: NextBest | None
    """Null if no other active person has changed it, or knows any code."""


class Team:
    """The files of code below a folder that have lines, and who knows them."""

    def __init__(self, snapshot: Snapshot, history: History, args: TeamArguments) -> None:
        self._tree, self._history, self.parts = snapshot.tree, history, parts_of(snapshot, args)
        self.lines = [int(length or 0) for length in column(snapshot, "loc", FILE)]
        self.files = sorted(file for files in self.parts.files.values() for file in files if self.lines[file])
        self.knowledge = file_knowledge(snapshot, history)
        is_active = People(history, args.inactive_days).active
        self.active = frozenset(person for person, active in enumerate(is_active) if active)
        self._is_code = snapshot.tree.files.languages
        self._known_in_folders: dict[Node, Counter[int]] = {}

    def extent(self, files: Iterable[int]) -> Extent:
        lengths = list(filter(None, map(self.lines.__getitem__, files)))
        return Extent(files=len(lengths), loc=sum(lengths))

    @cached_property
    def known(self) -> dict[int, list[int]]:
        """Map each person to the files that they know."""
        files: dict[int, list[int]] = {}
        for file in self.files:
            for person in self.knowledge[file].knowers:
                files.setdefault(person, []).append(file)
        return files

    def only_known_by(self, person: int) -> list[int]:
        """Return the files that a person knows, and no other active person does."""
        return [file for file in self.known.get(person, ()) if self.knowledge[file].knowers & self.active <= {person}]

    def fate(self, file: int, leaving: Collection[int]) -> Fate:
        knowers = self.knowledge[file].knowers
        if not knowers:
            return "unknown"
        if active := knowers & self.active:
            return "kept" if active.difference(leaving) else "lost"
        return "already_lost"

    def largest_first(self, files: Iterable[int]) -> list[int]:
        return sorted(files, key=lambda file: (-self.lines[file], file))

    def row(self, file: int, people: Collection[int]) -> KnownFile:
        return KnownFile(
            node=self._tree.ref(Node(FILE, file)),
            loc=self.lines[file],
            known_by=sorted(self._history.people[each] for each in self.knowledge[file].knowers.intersection(people)),
            next_best=self._next_best(file, self.active.difference(people)),
        )

    def _next_best(self, file: int, staying: frozenset[int]) -> NextBest | None:
        (knowers, commits), names = self.knowledge[file], self._history.people
        folder = self._tree.parent(Node(FILE, file))
        if folder and (candidates := staying.intersection(commits)):
            nearby = self._known_in(folder)
            best = min(candidates, key=lambda each: (each not in knowers, -commits[each], -nearby[each], names[each]))
            return NextBest(person=names[best], knows=best in knowers, commits=commits[best], folder=None)
        while folder:
            nearby = self._known_in(folder)
            if candidates := staying.intersection(nearby):
                best = min(candidates, key=lambda each: (-nearby[each], names[each]))
                return NextBest(person=names[best], knows=False, commits=0, folder=self._tree.ref(folder))
            folder = self._tree.parent(folder)
        return None

    def _known_in(self, folder: Node) -> Counter[int]:
        """Count the lines of code below a folder that each person knows."""
        if folder not in self._known_in_folders:
            lines = self._known_in_folders[folder] = Counter()
            for file in self._tree.file_range(folder):
                if self._is_code[file] and self.lines[file]:
                    lines.update(dict.fromkeys(self.knowledge[file].knowers, self.lines[file]))
        return self._known_in_folders[folder]
