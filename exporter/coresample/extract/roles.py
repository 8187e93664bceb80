"""Decides a file's role, such as `test` or `generated`. The first rule that matches wins."""

import re
from collections.abc import Mapping

from pathspec import GitIgnoreSpec

from coresample.extract.file_facts import FileFacts
from coresample.extract.languages import language_of

_LOCK_FILE = re.compile(
    r"(^|/)([^/]+\.lock|[^/]+\.lockb|[^/]+\.lockfile|package-lock\.json|npm-shrinkwrap\.json|packages\.lock\.json"
    r"|pnpm-lock\.yaml|pylock(\.[^/]+)?\.toml|go\.sum|package\.resolved)$"
)
_MINIFIED = re.compile(r"[.-]min\.([cm]?js|css)$|\.([cm]?js|css)\.map$")
_GENERATED = re.compile(r"\.(gen|generated)\.[^/]*$|(^|/)(generated|lc_messages)/|\.(po|pot|mo|xlf|xliff)$")
_GENERATED_OR_THIRD_PARTY = re.compile(
    r"\.pb(\.gw)?\.(go|cc|h|swift)$|_pb\.rb$|(^|/)zz_generated[^/]*\.go$|\.(designer|g|g\.i)\.cs$"
    r"|(^|/)((third|3rd)[_-]?party|\.obsidian|\.ipynb_checkpoints|_vendor|_?vendored|node_modules|bower_components)/"
    r"|(^|/)(static|public|wwwroot|assets)/(.+/)?vendor/"
)
# These languages keep other projects' code in a `vendor` folder at any depth. The word can also mean a supplier, so
# Go needs an import path below it, and an application's own folders do not count in PHP and Ruby.
_VENDOR_FOLDERS = {
    "go": re.compile(r"(^|/)vendor/[^/]+\.[^/]+/"),
    **dict.fromkeys(("php", "ruby"), re.compile(r"^((?!(app|src)/)[^/]+/)*vendor/")),
    **dict.fromkeys(("rust", "c", "cpp"), re.compile(r"(^|/)vendor/")),
}
_BENCHMARK = re.compile(r"\.bench\.[cm]?[jt]sx?$|(^|/)src/jmh/")
_WITH_INDEX_FILES = ("python", "javascript", "typescript")
_TEST_SUPPORT = {
    "test": re.compile(r"(^|/)(tests?|__tests__|testsuite|testdata)/|\.(test|spec)\.[^/]*$"),
    "story": re.compile(r"\.stories\.[^/]*$|\.story\.(vue|svelte)$|\.mdx$"),
    "fixture": re.compile(r"(^|/)fixtures/|\.fixtures?\.[^/]*$"),
}
_SCRIPT = re.compile(r"(^|/)(scripts|archive)/|\.(ipynb|rake)$")
_DECLARATIONS = {
    "types": re.compile(r"(^|/|\.)types\.[^/]*$"),
    "config": re.compile(r"\.config\.[^/]*$"),
}


def skipped_by_name(path: str) -> str:
    lowered = path.lower()
    return "lock_file" if _LOCK_FILE.search(lowered) else "minified" if _MINIFIED.search(lowered) else ""


def role_of(
    path: str,
    facts: FileFacts,
    *,
    marked_generated: bool,
    assigned: Mapping[str, GitIgnoreSpec],
    folder_role: str | None,
) -> str:
    """`folder_role` is the role that `FolderRoles` gives to the file's folder."""
    lowered, language = path.lower(), language_of(path, facts.script)
    if marked_generated or facts.skipped in ("lock_file", "minified") or _GENERATED.search(lowered):
        return "generated"
    if role := assigned_role(path, assigned):
        return role
    vendor_folder = _VENDOR_FOLDERS.get(language.name) if language else None
    is_vendored = folder_role == "generated" or (vendor_folder and vendor_folder.search(path))
    if facts.says_generated or is_vendored or _GENERATED_OR_THIRD_PARTY.search(lowered):
        return "generated"
    if language and language.tests and re.search(language.tests, path):
        return "test"
    if path.rpartition("/")[2] == "tests.py" and _holds_tests(facts):
        return "test"
    if role := _first_match(_TEST_SUPPORT, lowered) or folder_role:
        return role
    return "benchmark" if _BENCHMARK.search(lowered) else _production_role(path, facts)


def _holds_tests(facts: FileFacts) -> bool:
    """Tell Django's `tests.py` from a product's module of that name, such as Jinja's tests of template values."""
    imports = facts.code.imports if facts.code else []
    return any("test" in each.specifier for each in imports) or any(
        symbol.name.rpartition(".")[2].startswith("test") and (symbol.kind == "method" or "()" in symbol.signature)
        for symbol in facts.symbols
    )


def _production_role(path: str, facts: FileFacts) -> str:
    lowered, language = path.lower(), language_of(path, facts.script)
    if language and language.host_name == "javascript":
        return "source"  # A component's path is often a route, such as `pages/archive/types.vue`.
    if _SCRIPT.search(lowered):
        return "script"
    if facts.has_shebang:
        return "entry"
    name = lowered.rpartition("/")[2]
    if name.startswith("__init__.py") and facts.code and facts.code.only_re_exports:
        return "barrel"
    if name.startswith("index.") and language is not None and language.name in _WITH_INDEX_FILES:
        return "barrel"
    return _first_match(_DECLARATIONS, lowered) or "source"


def assigned_role(path: str, assigned: Mapping[str, GitIgnoreSpec]) -> str | None:
    return next((role for role, globs in assigned.items() if globs.match_file(path)), None)


def why_generated(path: str, facts: FileFacts, *, marked_generated: bool, assigned: Mapping[str, GitIgnoreSpec]) -> str:
    """Name what gave a file the role `generated`."""
    causes = {
        "minified": facts.skipped == "minified",
        "attributes": marked_generated,
        "config": assigned_role(path, assigned) == "generated",
        "comment": facts.says_generated,
    }
    return next((cause for cause, holds in causes.items() if holds), "path")


def is_fixture(path: str) -> bool:
    """Return whether a path is a fixture, even if its role is `test`, as for `tests/fixtures/broken.py`."""
    return _TEST_SUPPORT["fixture"].search(path.lower()) is not None


def _first_match(patterns: Mapping[str, re.Pattern[str]], path: str) -> str | None:
    return next((role for role, pattern in patterns.items() if pattern.search(path)), None)
