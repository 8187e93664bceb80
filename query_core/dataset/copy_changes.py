"""Defines what an export records of a change's copied code, so that it is known without the source."""

from typing import Literal

from msgspec import Struct

from query_core.dataset.policy import Privacy, Section

CopyChangeKind = Literal["new-copy", "forgotten-twin"]


class Block(Struct, array_like=True, frozen=True, order=True):
    file: int
    start_line: int
    end_line: int

    @property
    def line_count(self) -> int:
        return self.end_line - self.start_line + 1

    def shared_lines(self, other: "Block") -> int:
        shared = min(self.end_line, other.end_line) - max(self.start_line, other.start_line) + 1
        return max(0, shared) if self.file == other.file else 0


class Question(Struct, array_like=True, frozen=True):
    """What a rule looks for, and among which files."""

    kind: CopyChangeKind
    exclude_roles: tuple[str, ...]


class CopyChange(Struct, array_like=True):
    """A copy that a change added, or edited without its twins. All of its blocks are in the head."""

    copy: Block
    others: list[Block]
    """The code that it copies, or the twins that did not get the edit. The most relevant comes first."""
    edits: list[Block] = []
    has_more: bool = False
    """Whether it has more twins than were examined."""


class CopyChanges(Section):
    """One row for each question that the rules asked. It is left out if no copy is in a changed file."""

    name = "copy_changes"
    privacy = Privacy.FIGURES
    not_replayed = ""

    since: str
    """The digest of the baseline."""
    questions: list[Question]
    answers: list[list[CopyChange]]
