"""Builds a snapshot's section of tool findings.

Each result is matched to a file, its lines and a symbol. Duplicates are then dropped, private text is removed, and each
finding gets a key that survives edits elsewhere in its file.
"""

import re
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

from coresample.enrich.tool_findings.lines import ChangedLines, read_files, read_lines
from coresample.enrich.tool_findings.model import Location, Result, Run
from coresample.enrich.tool_findings.notebooks import Notebook
from coresample.enrich.tool_findings.paths import Files, PathMatcher
from coresample.enrich.tool_findings.scrubbing import Scrubber
from coresample.enrich.tool_findings.secrets import WITHHELD, Secrets, flags_secrets
from coresample.inputs.workspace import Workspace
from coresample.support.decoding import decode
from query_core.comparison.nodes import Comparison
from query_core.dataset.imported import ImportedFindings, Step, ToolRule, ToolRun
from query_core.dataset.sections import Changes, Lineages
from query_core.model.nodes import DIRECTORY, SYMBOL, Node
from query_core.model.snapshot import Snapshot

MOST_PATHS, MOST_STEPS = 4, 100
_MARKED_LINES = 3
# Semgrep starts a local rule's id with the folders of its config, joined by dots.
_HOME_IN_A_RULE = re.compile(r"^(home|Users)\.[^.]+\.(?=.)")


class _LocatedResult(NamedTuple):
    run: int
    result: Result
    file: int | None
    first: int | None
    last: int | None
    is_secret: bool


class ToolFindingsBuilder:
    """Builds the tool findings of one snapshot. `comparison` compares it with its baseline, if it has one."""

    def __init__(
        self, runs: list[Run], snapshot: Snapshot, comparison: Comparison | None, workspace: Workspace
    ) -> None:
        self._runs, self._snapshot, self._comparison = runs, snapshot, comparison
        files = Files(snapshot.tree.files.ids, workspace.root)
        results = [run.examine(snapshot, comparison) if run.examine else run.results for run in runs]
        self._matchers = [PathMatcher(files, _locations(listed)) for listed in results]
        self._notebooks = self._read_notebooks(results, workspace)
        self._located = [self._location(run, result) for run, listed in enumerate(results) for result in listed]
        self._located.sort(
            key=lambda located: (located.file or 0, located.first or 0, located.result.rule.id, located.result.message)
        )
        self._lines = read_lines(
            workspace, snapshot, (located.file for located in self._located if located.file is not None)
        )
        self._changed = ChangedLines(workspace, comparison, self._lines) if comparison else None

    def secret_texts(self) -> list[str]:
        return [
            text
            for located in self._located
            if located.is_secret
            for text in (*self._flagged(located), located.result.snippet)
        ]

    def section(self, secrets: Secrets) -> ImportedFindings:
        scrubbers = [Scrubber(matcher.roots, secrets) for matcher in self._matchers]
        table = ImportedFindings(list(map(self._described, self._runs, scrubbers)), [])
        table.changed_since = self._comparison.base.record.digest if self._comparison else ""
        rule_rows: dict[object, int] = {}
        # A header's findings are reported for each file that includes it, so repeats across runs are dropped. Equal
        # results within one run differ in their columns and are kept, except for compilers, which repeat them there
        # too.
        repeats, most, key_counts = Counter[object](), Counter[object](), Counter[str]()
        for located in self._located:
            result, scrub, tool = located.result, scrubbers[located.run], self._runs[located.run].tool
            same = (tool, result.rule.id, result.message, located.file, located.first, located.last, result.identity)
            same_location = (*same, result.location.path if located.file is None else "")
            repeats[located.run, same_location] += 1
            if repeats[located.run, same_location] <= most[same_location] or (
                most[same_location] and tool in ("gcc", "clang", "rustc")
            ):
                continue
            most[same_location] += 1
            if (located.run, result.rule) not in rule_rows:
                rule_rows[located.run, result.rule] = len(table.rules)
                table.rules.append(_rule(located, scrub))
            table.rule_rows.append(rule_rows[located.run, result.rule])
            self._add(table, located, scrub, secrets, key_counts)
        return table

    def _add(
        self,
        table: ImportedFindings,
        located: _LocatedResult,
        scrub: Scrubber,
        secrets: Secrets,
        key_counts: Counter[str],
    ) -> None:
        result, matcher, tree = located.result, self._matchers[located.run], self._snapshot.tree
        symbol = result.node if result.node and result.node.table == SYMBOL else self._symbol(located)
        unmatched = scrub(matcher.unmatched(result.location)) if located.file is None else ""
        message = WITHHELD if located.is_secret else scrub(result.message) or "The tool gave no message."
        # Even the hash of a line would let a weak secret be guessed.
        code = (
            ""
            if located.is_secret
            else "".join(secrets.masked("\n".join(self._flagged(located)[:_MARKED_LINES])).split())
        )
        mark = _hash(result.identity or code or re.sub(r"\d+", "", message), unmatched)
        location = (
            ("",)
            if result.identity
            else (self._file_key(located.file), tree.symbols.names[symbol.row] if symbol else "")
        )
        key = _hash(table.runs[located.run].tool, table.rules[table.rule_rows[-1]].id, mark, *location)
        key_counts[key] += 1
        changed = result.is_new
        if changed is None and self._changed and located.file is not None:
            changed = self._changed.touch(located.file, located.first, located.last)
        table.keys.append(key if key_counts[key] == 1 else f"{key}~{key_counts[key]}")
        table.marks.append(int(mark[:7], 16))
        table.severities.append(result.severity)
        table.messages.append(message)
        table.files.append(located.file)
        table.symbols.append(symbol.row if symbol else None)
        table.unmatched_paths.append(unmatched)
        table.start_lines.append(located.first)
        table.end_lines.append(located.last)
        table.changed.append(None if changed is None else int(changed))
        paths = [] if located.is_secret else [path for path in result.paths if path][:MOST_PATHS]
        # A data-flow path that is too long keeps its last step, which is the sink.
        table.paths.append(
            [[_step(*step, matcher, scrub) for step in (*path[:-1][: MOST_STEPS - 1], path[-1])] for path in paths]
        )

    def _location(self, run: int, result: Result) -> _LocatedResult:
        if node := result.node:
            file = None if node.table == DIRECTORY else self._snapshot.tree.file_of(node)
            return _LocatedResult(run, result, file, None, None, False)
        file, location = self._matchers[run].file(result.location), result.location
        if file is not None and location.counted_in != "file":
            location = self._notebooks[file].in_file(location)
        first = max(location.first or 0, 0) or None
        last = first and max(first, location.last or 0)
        is_secret = flags_secrets(self._runs[run].tool, result.rule)
        return _LocatedResult(run, result, file, first, last, is_secret)

    def _read_notebooks(self, results: list[list[Result]], workspace: Workspace) -> dict[int, Notebook]:
        files = {
            file
            for matcher, listed in zip(self._matchers, results, strict=True)
            for result in listed
            if result.location.counted_in != "file" and (file := matcher.file(result.location)) is not None
        }
        texts = read_files(workspace, self._snapshot, files, lambda _, data: decode(data))
        return {file: Notebook(texts.get(file, "")) for file in files}

    def _flagged(self, located: _LocatedResult) -> list[str]:
        return (
            self._lines.get(located.file, [])[located.first - 1 : located.last]
            if located.file is not None and located.first
            else []
        )

    def _symbol(self, located: _LocatedResult) -> Node | None:
        return (
            self._snapshot.tree.innermost_symbol(located.file, located.first)
            if located.file is not None and located.first
            else None
        )

    def _file_key(self, file: int | None) -> str:
        """Return the file's lineage, which survives renames.

        In a shallow clone the lineage depends on the clone's depth, so the path is used instead.
        """
        sections = self._snapshot.sections
        if file is None:
            return ""
        is_known = Lineages in sections and sections[Changes].cut_off_at is None
        return (sections[Lineages].keys[file].hex() if is_known else "") or self._snapshot.tree.files.ids[file]

    def _described(self, run: Run, scrub: Scrubber) -> ToolRun:
        commit = self._snapshot.record.commit or ""
        own = [revision for revision in run.revisions if len(revision) >= 7 and commit.startswith(revision.lower())]
        return ToolRun(
            run.tool,
            category=scrub.name(run.category),
            version=scrub(run.version),
            configuration=scrub(run.configuration),
            revision=scrub(next(iter(own or run.revisions), "")),
            other_revision=bool(commit and run.revisions and not own),
            database=scrub(run.database),
            failure="Its message is withheld." if run.failure and flags_secrets(run.tool) else scrub(run.failure),
        )


def _locations(results: list[Result]) -> Iterator[Location]:
    for result in results:
        yield result.location
        yield from (location for path in result.paths for location, _ in path)


def _rule(located: _LocatedResult, scrub: Scrubber) -> ToolRule:
    """Build a result's rule. A secret's rule gets a fixed description, because some scanners quote the secret there."""
    rule = located.result.rule
    return ToolRule(
        located.run,
        scrub.name(_HOME_IN_A_RULE.sub("", rule.id)) or "general",
        "Secrets do not belong in the code." if located.is_secret else scrub(rule.text),
        scrub.name(rule.url) if rule.url.startswith(("https://", "http://")) else "",
        scrub(rule.query),
        located.is_secret,
    )


def _step(location: Location, message: str, matcher: PathMatcher, scrub: Scrubber) -> Step:
    file = matcher.file(location)
    return Step(
        file,
        scrub(matcher.unmatched(location)) if file is None else "",
        max(location.first or 0, 0) or None,
        scrub(message),
    )


def _hash(*parts: str) -> str:
    return sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:16]
