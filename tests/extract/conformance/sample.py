"""Reads one language's sample: a small project, and a smaller one for the renaming cases, in one text file.

    cannot overload, constructor: Why the language has no such thing.
    === main.go                      starts a file
    twice(1)  @@ same_file: twice    says what a case expects of this line; marks are cut off before the analysis
    === renaming                     starts the second project
    [same other] func NAME() {}      a line that it has in these variants only

Every expected value follows from the language's own rules and from docs/languages.md.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from posixpath import basename
from typing import NamedTuple

from coresample.resolve.imports.links import Links
from tests.extract.inline import links_of
from tests.resolve.marked import Solved

FOLDER = Path(__file__).with_name("samples")
_VARIANTS = re.compile(r"\[((?:same|other|type|nowhere|decoy| )+)\] ?")


class Mark(NamedTuple):
    key: str
    value: str
    path: str
    line: int


class Project:
    def __init__(self, text: str) -> None:
        self.files: dict[str, str] = {}
        self._marks: list[Mark] = []
        for path, source in re.findall(r"(?ms)^=== (\S+)\n(.*?)(?=^=== |\Z)", text):
            self.files[path] = ""
            for number, line in enumerate(source.splitlines(), 1):
                code, *marks = re.split(r"\s*@@ ", line)
                self.files[path] += f"{code}\n"
                self._marks += [Mark(*mark.partition(": ")[::2], path, number) for mark in marks]

    def marks(self, key: str) -> list[Mark]:
        found = [mark for mark in self._marks if mark.key == key]
        assert found, f"the sample has no `{key}` mark"
        return found

    @cached_property
    def solved(self) -> Solved:
        return Solved(self.files)

    @cached_property
    def links(self) -> Links:
        return links_of(self.files)

    def verdicts(self, mark: Mark) -> list[str]:
        """Return the state of each call on the line, or its targets with the names of any other files."""
        found = []
        for path, line, _, verdict in self.solved.sites():
            if (path, line) == (mark.path, mark.line):
                state, _, targets = verdict.partition(": ")[2].partition(" ")
                found.append(", ".join(sorted(map(basename, targets.split(", ")))) or state)
        return found


@dataclass
class Sample:
    language: str
    cannot: dict[str, str]
    """The cases that the language cannot express, each with the reason."""
    project: Project
    _renaming: str

    @classmethod
    def read(cls, file: Path) -> "Sample":
        text, renaming = file.read_text(encoding="utf-8").split("=== renaming\n")
        reasons = re.findall(r"(?m)^cannot (.+?): (.+)", text)
        cannot = {case: reason for cases, reason in reasons for case in cases.split(", ")}
        return cls(file.stem, cannot, Project(text), renaming)

    def renamed(self, name: str, variants: set[str]) -> Project:
        lines = []
        for line in self._renaming.replace("NAME", name).splitlines(keepends=True):
            if not (only := _VARIANTS.match(line)):
                lines.append(line)
            elif variants.intersection(only[1].split()):
                lines.append(line[only.end() :])
        return Project("".join(lines))


SAMPLES = {file.stem: Sample.read(file) for file in sorted(FOLDER.glob("*.txt"))}
