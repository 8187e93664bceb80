"""Lists the changed files that a check could not judge in full, or that the change took out of the gate."""

from collections.abc import Iterator
from typing import NamedTuple

from query_core.comparison.nodes import Comparison
from query_core.comparison.unread import FilePair, Side, UnreadFiles
from query_core.dataset.sections import Exclusions
from query_core.metrics.unparsed import unparsed_files
from query_core.model.nodes import FILE, Node
from query_core.rules.common import rule_applies
from query_core.settings.rules import FilteredRule
from query_core.support.memoization import memoized

# Each follows "It", for a file that was not read at all.
FAILURES = {
    "unreadable": "could not be read",
    "too_large": "is too large to read",
    "too_deep": "is nested too deeply to read",
    "parser_failed": "made the parser fail",
    "binary": "holds binary data",
    "minified": "is minified",
}
_GENERATED = {
    "attributes": "It is marked as generated or vendored in .gitattributes",
    "comment": "A comment marks it as generated",
    "config": "The config marks it as generated",
    "path": "Its path marks it as generated or vendored",
    "minified": "It is minified",
}


class Unjudged(NamedTuple):
    id: str
    code: str
    message: str
    line: int | None = None


@memoized
def unjudged_files(comparison: Comparison) -> list[Unjudged]:
    """Return one row for each file, with the first reason that holds."""
    unread, rows = comparison.unread, dict[str, Unjudged]()
    causes = unread.head.gaps and dict(
        zip(unread.head.gaps.generated_files, unread.head.gaps.generated_causes, strict=True)
    )
    for row in (
        *_not_read(unread),
        *_hidden_by_config(comparison),
        *(row for pair in unread.changed if (row := _taken_out(comparison, pair, causes or {}))),
        *_partly_read(unread),
        *_in_other_languages(comparison),
    ):
        rows.setdefault(row.id, row)
    return list(rows.values())


def failure_of(side: Side, file: int) -> str:
    return FAILURES.get(side.files.skipped[file], "was not read")


def _not_read(unread: UnreadFiles) -> Iterator[Unjudged]:
    for side, files, where in (
        (unread.head, unread.blocking_in_head, "It"),
        (unread.base, unread.blocking_in_base, "At the baseline, it"),
    ):
        for file in files:
            yield Unjudged(side.files.ids[file], side.files.skipped[file], f"{where} {failure_of(side, file)}.")


def _partly_read(unread: UnreadFiles) -> Iterator[Unjudged]:
    head, base = unread.head, unread.base
    for now, _ in unread.changed:
        if (
            now is not None
            and now in head.error_lines
            and head.files.languages[now]
            and head.files.roles[now] != "generated"
        ):
            message = "We could not parse all of it, so a part may not have been judged."
            yield Unjudged(head.files.ids[now], "syntax_error", message, head.error_lines[now])
    for now, then in unread.in_base:
        if now is not None and head.files.roles[now] != "generated":
            cause = "We could not parse it" if then in base.error_lines else "It was not analysed"
            message = f"{cause} at the baseline, so its findings cannot be told from old ones."
            yield Unjudged(head.files.ids[now], "unread_at_baseline", message)


def _in_other_languages(comparison: Comparison) -> Iterator[Unjudged]:
    unparsed, files = unparsed_files(comparison.head), comparison.head.tree.files
    for now, _ in comparison.unread.changed:
        if now is not None and now in unparsed:
            # A template may be parsed for its scripts or its prose.
            what = "its template code" if comparison.unread.head.is_parsed(now) else "it"
            message = f"We do not parse {unparsed[now][0]}, so {what} was not checked."
            yield Unjudged(files.ids[now], "unparsed_language", message)


def _hidden_by_config(comparison: Comparison) -> Iterator[Unjudged]:
    sections = comparison.head.sections
    if Exclusions in sections and sections[Exclusions].base_digest == comparison.base.record.digest:
        for file_id, reason in zip(sections[Exclusions].ids, sections[Exclusions].reasons, strict=True):
            yield Unjudged(file_id, "excluded", reason)


def _taken_out(comparison: Comparison, pair: FilePair, causes: dict[int, str]) -> Unjudged | None:
    head, base, (now, then) = comparison.unread.head, comparison.unread.base, pair
    if now is None or (then is not None and base.files.roles[then] == "generated"):
        return None
    file_id = head.files.ids[now]
    if cause := causes.get(now):
        code = "minified" if cause == "minified" else "generated"
        return Unjudged(file_id, code, f"{_GENERATED.get(cause, _GENERATED['path'])}, so the rules pass over it.")
    if then is None or not base.is_parsed(then):
        return None
    if not head.is_parsed(now):
        return Unjudged(file_id, "no_extractor", f"It was {base.files.ids[then]}, and is no longer analysed.")
    gating = (rule for rule in comparison.head.rules if isinstance(rule, FilteredRule) and rule.severity == "error")
    for rule in gating:
        if rule_applies(rule, comparison.base, Node(FILE, then)) and not rule_applies(
            rule, comparison.head, Node(FILE, now)
        ):
            role = head.files.roles[now]
            why = f"It has the role {role} now" if role in rule.exclude_roles else "Its new path is excluded"
            return Unjudged(file_id, "outside_rule", f"{why}, so the rule {rule.id} no longer applies to it.")
    return None
