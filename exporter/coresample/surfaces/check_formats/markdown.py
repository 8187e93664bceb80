"""Formats a review as Markdown for a comment or a job summary. It always fits in a GitHub comment."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from coresample.support.plain_text import printable
from coresample.surfaces.check_formats import wording
from query_core.commands.review_get import Review
from query_core.contract.results import Finding, NodeRef, Span
from query_core.model.history import window_phrase
from query_core.reach.rows import Reached
from query_core.review.results import EditedFunction, LeftOutFile, NotAnalysed, ReviewedChange, TouchedHotspot
from query_core.support.formatting import counted

T = TypeVar("T")

# A comment holds 65,536 characters. The rest is room for what a workflow adds, such as a link to the report.
MOST_BYTES = 60_000
_ROWS = (10, 5, 2, 0)
_LONGEST_TEXT = 300
_NOTABLE_COMPLEXITY = 10
_SIGNS = {"passed": "✅", "failed": "❌", "unable": "⚠️"}
_STATUSES = {"new": "New", "worsened": "Worse", "improved": "Better", "resolved": "Resolved"}
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$!]|:(?=\S)|^[-+=#]|(?<=www)\.")
_MENTION = re.compile(r"([@#]|\bGH-)(?=\w)")


def text(written: str) -> str:
    """Escape user text, so that it cannot become markup, a link, an emoji, a mention or an issue reference."""
    return _MENTION.sub("\\1\u2060", _MARKUP.sub(r"\\\g<0>", _one_line(written)))


def code(written: str) -> str:
    line = _one_line(written)
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}" if "`" in line else f"`{line}`"


def _one_line(written: str) -> str:
    line = printable(" ".join(written.split()))
    return line if len(line) <= _LONGEST_TEXT else f"{line[: _LONGEST_TEXT // 2]}…{line[-_LONGEST_TEXT // 2 :]}"


def headline(verdict: str, message: str) -> str:
    """Format a verdict. The message's first sentence is the heading, and commands in backticks stay code."""
    first, _, rest = message.partition(". ")
    is_name = any(sign in first.partition(" ")[0] for sign in "./")
    said = text(first if is_name else first[:1].lower() + first[1:]).removesuffix(".")
    parts = re.split(r"`([^`]+)`", rest)
    more = " ".join(code(part) if number % 2 else text(part) for number, part in enumerate(parts)).replace("` .", "`.")
    return f"### {_SIGNS[verdict]} coresample {wording.TITLES[verdict]}: {said}" + (
        f"\n{more.strip()}\n" if rest else ""
    )


def markdown(review: Review) -> str:
    pages = ("\n".join(_Summary(review, rows).lines()).rstrip() + "\n" for rows in _ROWS)
    return next(page for page in pages if len(page.encode()) <= MOST_BYTES)


def _is_notable(row: EditedFunction) -> bool:
    now, then = row.complexity or 0, row.complexity_before or 0
    return now > then and now >= _NOTABLE_COMPLEXITY


class _Summary:
    def __init__(self, review: Review, rows: int) -> None:
        self._review, self._rows = review, rows

    def lines(self) -> Iterator[str]:
        review, change = self._review, self._review.change
        yield headline(review.verdict, review.message)
        yield " ".join([*([wording.edits_tally(change)] if change else []), wording.findings_tally(review)])
        if health := wording.health_line(change):
            yield health
        if self._all_is_well():
            yield from self._one_line_hints(change) if change else ()
            return
        yield ""
        if review.rule_changes:
            yield f"**{text(review.rule_changes[0])}**"
            yield from self._list(review.rule_changes[1:], text)
        findings = [*review.findings.failing, *review.findings.other]
        yield from self._table(["", "Where", "What", "Rule"], findings, self._finding, scale=3)
        yield from self._section(
            "Changed, and not analysed or judged in full", self._list(wording.unjudged(review), self._gap, scale=10)
        )
        if change:
            yield from self._change(change)
        yield from self._folded(
            f"Better: {counted(len(review.findings.better), 'finding')}",
            self._list(review.findings.better, self._better),
        )
        yield from self._section(
            "Stale waivers",
            self._list(review.stale_waivers, lambda w: f"{code(w.rule)} on {code(w.node)} covers no finding."),
        )
        others = [gap for gap in review.not_analysed if not gap.unjudged]
        gaps = [*map(self._gap, others[: self._rows]), *map(text, wording.unrun_rules(review)[: self._rows])]
        yield from self._section("Not analysed", self._list(gaps, str, len(others) + len(wording.unrun_rules(review))))

    def _all_is_well(self) -> bool:
        """Return whether the short form of the summary is enough.

        An existing warning that got worse, as a long file's does with every added line, is mentioned but is no problem.
        """
        review = self._review
        news = [found for found in review.findings.other if (found.status, found.severity) != ("worsened", "warning")]
        problems = (news, review.rule_changes, review.stale_waivers, review.not_analysed, wording.unrun_rules(review))
        return review.verdict == "passed" and not any(problems)

    def _one_line_hints(self, change: ReviewedChange) -> Iterator[str]:
        # Any edit to a hotspot worsens its churn findings. Its rank, given below, conveys that better.
        grown = [found for found in self._review.findings.other if "churn_" not in (found.metric or "")]
        hints = [
            f"{self._symbol(found.node)} got worse ({text(wording.explained(found))})"
            for found in grown[: min(2, self._rows)]
        ]
        risen = [row for row in change.functions if not row.in_tests and _is_notable(row)]
        if risen and self._rows:
            hints.append(f"{self._symbol(risen[0].node)} has complexity {wording.complexity(risen[0])}")
        if change.hotspots and self._rows:
            hints.append(f"{self._file(change.hotspots[0].node)} is hotspot number {change.hotspots[0].rank}")
        if change.counts.callers or change.counts.tests:
            hints.append(wording.to_check_again(change))
        if change.left_out and self._rows:
            hints.append(f"{self._file(change.left_out[0].node)} usually changes too")
        if hints:
            yield f"\nWorth a look: {'; '.join(hints)}."

    def _change(self, change: ReviewedChange) -> Iterator[str]:
        own, found = [row for row in change.functions if not row.in_tests], change.revalidate
        yield from self._section(
            "Changed functions", self._table(["Function", "File", "Complexity"], own, self._function)
        )
        yield from self._section("Hotspots touched", self._list(change.hotspots or [], self._hotspot))
        yield from self._section("Usually change too, and did not", self._list(change.left_out or [], self._left_out))
        caveat = (
            [f"The target of {counted(found.unplaced, 'call')} is unknown, so there may be more.", ""]
            if found.unplaced
            else []
        )
        reached = [
            *self._list(found.callers, self._reached),
            *self._section("Tests", self._list(found.tests, self._reached)),
        ]
        yield from self._folded(wording.to_check_again(change), iter([*reached, *caveat]))

    def _section(self, title: str, body: Iterator[str]) -> Iterator[str]:
        if lines := list(body):
            yield from (f"**{title}**", "", *lines)

    def _folded(self, title: str, body: Iterator[str]) -> Iterator[str]:
        if lines := list(body):
            yield from (f"<details><summary>{title}</summary>", "", *lines, "</details>", "")

    def _list(
        self, items: Sequence[T], line: Callable[[T], str], total: int | None = None, scale: int = 1
    ) -> Iterator[str]:
        shown, total = items[: self._rows * scale], len(items) if total is None else total
        yield from (f"- {line(item)}" for item in shown)
        if total > len(shown):
            yield f"- … and {total - len(shown):,} more"
        yield from [""] if total else []

    def _table(
        self, titles: list[str], items: Sequence[T], cells: Callable[[T], list[str]], scale: int = 1
    ) -> Iterator[str]:
        shown = items[: self._rows * scale]
        if shown:
            rows = [titles, ["---"] * len(titles), *map(cells, shown)]
            # A table ends a cell at any bare `|`, in a code span too.
            yield from ("| " + " | ".join(re.sub(r"(?<!\\)\|", r"\\|", cell) for cell in row) + " |" for row in rows)
            yield ""
        if len(items) > len(shown):
            yield from (f"… and {len(items) - len(shown):,} more.", "")

    def _linked(self, label: str, node: NodeRef, lines: Span | None) -> str:
        url = wording.forge_link(self._review, node, lines)
        return f"[{code(label)}]({url})" if url else code(label)

    def _file(self, node: NodeRef, line: int | None = None) -> str:
        return self._linked(wording.location(node, line), node, Span(start_line=line, end_line=line) if line else None)

    def _symbol(self, node: NodeRef) -> str:
        return self._linked(node.name, node, node.span or None)

    def _finding(self, finding: Finding) -> list[str]:
        node, lines = finding.node, wording.lines_of(finding)
        where = self._linked(wording.location(node, lines.start_line if lines else None), node, lines)
        status = " ".join(filter(None, [_STATUSES.get(finding.status or ""), text(finding.severity)])).capitalize()
        return [
            f"**{status}**" if finding in self._review.findings.failing else status,
            f"{code(node.name)} in {where}" if node.kind == "symbol" else where,
            text(wording.explained(finding)),
            code(wording.rule_name(finding)),
        ]

    def _better(self, finding: Finding) -> str:
        name = code(finding.node.name) + " in " if finding.node.kind == "symbol" else ""
        what = "" if finding.status == "resolved" else f". {text(wording.explained(finding))}"
        rule = code(wording.rule_name(finding))
        return f"{_STATUSES[finding.status or 'resolved']}: {rule} on {name}{code(finding.node.path)}{what}"

    def _function(self, row: EditedFunction) -> list[str]:
        name = code(row.node.name) if row.change == "removed" else self._symbol(row.node)
        was = f" (was {code(row.before.name)})" if row.before and row.before.name != row.node.name else ""
        return [name + was, code(row.node.path), wording.complexity(row)]

    def _hotspot(self, row: TouchedHotspot) -> str:
        churn, window = counted(int(row.churn), "line"), window_phrase(self._review.window)
        return f"{self._file(row.node)} is number {row.rank}: {churn} changed {window}, complexity {row.complexity:g}"

    def _left_out(self, row: LeftOutFile) -> str:
        return f"{self._file(row.node)} was in {row.count} of {row.commits} recent commits of {code(row.partner.path)}"

    def _reached(self, row: Reached) -> str:
        verb, names = wording.how_reached(row)
        caller = f"{code(row.node.name)} in " if row.node.kind == "symbol" else ""
        line = row.line or (row.node.span.start_line if row.node.span else None)
        return f"{caller}{self._file(row.node, line)} {verb} {' → '.join(map(code, names))}"

    def _gap(self, gap: NotAnalysed) -> str:
        where = self._file(gap.node, gap.line) if gap.node else gap.path and code(gap.path)
        return (f"{where}: " if where else "") + f"{text(gap.message)} ({code(gap.code)})"
