"""The section that holds other tools' findings. A snapshot that was given no tool report lacks it."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from query_core.dataset.policy import Privacy, Redaction, Section
from query_core.dataset.sections import BY_CONFIG, UNTRACKED

_WITHHELD_MESSAGES = {
    BY_CONFIG: "The tool's message is withheld, as the file's source is.",
    UNTRACKED: "The tool's message is withheld until the file is tracked. `git add` brings it in.",
}


class ToolRun(Struct, omit_defaults=True):
    tool: str
    category: str = ""
    """This tells a tool's analyses apart, such as one for each language."""
    version: str = ""
    configuration: str = ""
    revision: str = ""
    other_revision: bool = False
    database: str = ""
    failure: str = ""
    """Why the run's findings may be incomplete."""


class ToolRule(Struct, omit_defaults=True):
    run: int
    id: str
    text: str = ""
    url: str = ""
    query: str = ""
    secret: bool = False


class Step(Struct, array_like=True):
    file: int | None
    path: str
    """The path as the tool wrote it, if it matches no file."""
    line: int | None
    message: str


class ImportedFindings(Section):
    """The tools' runs and rules, and then one row for each finding."""

    name = "imported_findings"
    privacy = Privacy.QUOTES
    not_replayed = "imported findings, which were checked by their hash only"

    runs: list[ToolRun]
    rules: list[ToolRule]
    rule_rows: list[int] = []
    keys: list[str] = []
    """The last part of the finding's id."""
    marks: list[int] = []
    """A hash of the flagged code, by which it is recognised in another snapshot."""
    severities: list[str] = []
    messages: list[str] = []
    files: list[int | None] = []
    symbols: list[int | None] = []
    unmatched_paths: list[str] = []
    start_lines: list[int | None] = []
    end_lines: list[int | None] = []
    paths: list[list[list[Step]]] = []
    changed: list[int | None] = []
    """1 on lines that changed since the snapshot `changed_since`, else 0. Null where that is not known."""
    changed_since: str = ""
    """The digest of the baseline that `changed` refers to."""

    def redacted(self, redaction: Redaction) -> Self:
        """A tool's message may quote the code that it flags, or the code that its path runs through."""
        messages, paths = list(self.messages), list(self.paths)
        for row, file in enumerate(self.files if redaction.withheld_files else ()):
            touched = [file, *(step.file for path in paths[row] for step in path)]
            reasons = (redaction.withheld_files.get(each, "") for each in touched if each is not None)
            if substitute := next(filter(None, map(_WITHHELD_MESSAGES.get, reasons)), None):
                messages[row] = substitute
                paths[row] = [[replace(step, message="") for step in path] for path in paths[row]]
        return self if messages == self.messages else replace(self, messages=messages, paths=paths)
