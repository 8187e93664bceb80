"""What part a file plays. The first test that fits decides."""

import re
from collections.abc import Mapping

from pathspec import GitIgnoreSpec

from exporter.analysis.file_facts import FileFacts
from exporter.languages import language_of

_LOCK_FILE = re.compile(
    r"(^|/)([^/]+\.lock|[^/]+\.lockb|[^/]+\.lockfile|package-lock\.json|npm-shrinkwrap\.json|packages\.lock\.json"
    r"|pnpm-lock\.yaml|pylock(\.[^/]+)?\.toml|go\.sum|package\.resolved)$"
)
_MINIFIED = re.compile(r"[.-]min\.([cm]?js|css)$|\.([cm]?js|css)\.map$")
_GENERATED = re.compile(r"\.(gen|generated)\.[^/]*$|(^|/)(generated|lc_messages)/|\.(po|pot|mo|xlf|xliff)$")
_TOOLS_OR_OTHERS = re.compile(
    r"\.pb(\.gw)?\.(go|cc|h|swift)$|_pb\.rb$|(^|/)zz_generated[^/]*\.go$|\.(designer|g|g\.i)\.cs$"
    r"|(^|/)((third|3rd)[_-]?party|\.obsidian)/"
)
# Elsewhere, `vendor` is as often a word of the project's own.
_VENDORING = ("go", "php", "ruby", "rust", "c", "cpp")
_WITH_INDEX_FILES = ("python", "javascript", "typescript")
_BEFORE_ENTRY = {
    "test": re.compile(r"(^|/)(tests?|__tests__|testsuite|testdata)/|\.(test|spec)\.[^/]*$"),
    "story": re.compile(r"\.stories\.[^/]*$|\.mdx$"),
    "fixture": re.compile(r"(^|/)fixtures/|\.fixtures?\.[^/]*$"),
    "script": re.compile(r"(^|/)(scripts|archive)/"),
}
_AFTER_ENTRY = {
    "types": re.compile(r"(^|/|\.)types\.[^/]*$"),
    "config": re.compile(r"\.config\.[^/]*$"),
}


def skipped_by_name(path: str) -> str:
    lowered = path.lower()
    return "lock_file" if _LOCK_FILE.search(lowered) else "minified" if _MINIFIED.search(lowered) else ""


def role_of(path: str, facts: FileFacts, *, marked_generated: bool, assigned: Mapping[str, GitIgnoreSpec]) -> str:
    lowered, language = path.lower(), language_of(path)
    if marked_generated or facts.skipped in ("lock_file", "minified") or _GENERATED.search(lowered):
        return "generated"
    if role := next((role for role, globs in assigned.items() if globs.match_file(path)), None):
        return role
    is_vendored = "/vendor/" in f"/{path}" and (language.name in _VENDORING if language else path.startswith("vendor/"))
    if facts.says_generated or is_vendored or _TOOLS_OR_OTHERS.search(lowered):
        return "generated"
    if language and language.tests and re.search(language.tests, path):
        return "test"
    if role := _first_match(_BEFORE_ENTRY, lowered):
        return role
    if facts.has_shebang:
        return "entry"
    name = lowered.rpartition("/")[2]
    if name.startswith("__init__.py") and facts.code and facts.code.only_re_exports:
        return "barrel"
    if name.startswith("index.") and (language is None or language.name in _WITH_INDEX_FILES):
        return "barrel"
    return _first_match(_AFTER_ENTRY, lowered) or "source"


def is_fixture(path: str) -> bool:
    """Also where `test` comes first among its roles, as for `tests/fixtures/broken.py`."""
    return _BEFORE_ENTRY["fixture"].search(path.lower()) is not None


def _first_match(patterns: Mapping[str, re.Pattern[str]], path: str) -> str | None:
    return next((role for role, pattern in patterns.items() if pattern.search(path)), None)
