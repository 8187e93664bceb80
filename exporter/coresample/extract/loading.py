"""Finds the signs that a file loads or reads other files without an import statement.

The text is searched, and not the syntax tree, so a comment can count too. That errs on the side of more tests being
selected. Every pattern starts with a literal and has no `|` outside a group, which keeps the search far cheaper than
the parse.
"""

import re
from functools import cache
from typing import NamedTuple

from msgspec import Struct


class Loading(Struct, array_like=True, gc=False):
    modules: list[str]
    """The modules that a call such as `import_module("a")` or `vi.mock("./a")` names."""
    mentions: list[str]
    """The strings that look like a path or a dotted name."""
    computes_imports: bool
    starts_itself: bool
    """Whether it starts its own interpreter, which may run any file of the project."""
    starts_or_lists: bool
    """Whether it starts some program or lists a folder. In a test, that is likely to be the project's."""
    names_documents: bool
    declares_tests: bool
    """Whether it holds doctests in Python, or calls `describe`, `it` or `test` in JavaScript."""
    collects_tests: bool
    """Whether it teaches pytest to collect other files than Python's."""


class _Signs(NamedTuple):
    modules: tuple[str, ...] = ()
    computes_imports: tuple[str, ...] = ()
    starts_itself: tuple[str, ...] = ()
    starts_or_lists: tuple[str, ...] = ()
    declares_tests: tuple[str, ...] = ()
    collects_tests: tuple[str, ...] = ()


_NAME = r"""\(\s*["']([\w.]+)["']"""
_NO_NAME = r"""(?: as |\((?!\s*["']\w[\w.]*["']\s*\)))"""
_SPECIFIER = r"""(?:<[^()]*(?:\([^()]*\))?>)?\(\s*["'`]([^"'`\s$]+)["'`]"""
_NO_SPECIFIER = r"""\((?!\s*(?>/\*.*?\*/\s*)*(?:"[^"\n]*"|'[^'\n]*')\s*[,)]|\))"""

_PYTHON = _Signs(
    modules=(f"import_module{_NAME}", f"__import__{_NAME}", f"importorskip{_NAME}"),
    computes_imports=(
        *(f"import_module{_NO_NAME}", f"__import__{_NO_NAME}", r"importorskip\((?!\s*[\"'])", r"exec(?<![\w.]exec)\("),
        *("spec_from_", "SourceFileLoader", r"import_string\(", r"entry_points\(", r"load_entry_point\("),
    ),
    starts_itself=(r"sys\.executable(?!`)", "ProcessPoolExecutor", r"os\.fork\("),
    starts_or_lists=(
        *(r"os\.(?:system|popen|exec|spawn|walk)", "create_subprocess", "pytester", r"testdir\.", "script_runner"),
        *(r"glob\(", r"iterdir\(", r"listdir\(", r"scandir\(", r"getsource"),
    ),
    declares_tests=(">>> ",),
    collects_tests=("pytest_collect_file",),
)
_JAVASCRIPT = _Signs(
    modules=(
        rf"vi\.(?:mock|doMock|importActual|importMock){_SPECIFIER}",
        rf"jest\.(?:mock|doMock|requireActual|requireMock|unstable_mockModule|createMockFromModule){_SPECIFIER}",
    ),
    computes_imports=(
        *(rf"import(?<![\w.]import){_NO_SPECIFIER}", rf"require(?<![\w.]require){_NO_SPECIFIER}"),
        *(r"createRequire\(", r"Actual\((?!\s*[\"'])"),
    ),
    starts_itself=(r"process\.execPath", r"fork\(", r"new Worker\("),
    starts_or_lists=(r"readdir", r"glob(?:Sync|by|bySync)?\(", r"Bun\.spawn", r"Deno\.Command"),
    declares_tests=(r"""\n[ \t]*(?:describe|it|test|suite)(?:\.\w+)*(?:\(\s*["'`]|\.each)""", r"import\.meta\.vitest"),
)
_GO = _Signs(starts_or_lists=(r"ReadDir\(", r"\.Walk(?:Dir)?\(", r"\.Glob\(", r"packages\.Load\("))
_BY_LANGUAGE = {"python": _PYTHON, "javascript": _JAVASCRIPT, "typescript": _JAVASCRIPT, "go": _GO}

_MENTIONS = tuple(
    re.compile(rf"{quote}((?:<rootDir>)?[\w@~-]*+[./:][\w@~./:-]{{1,200}}+){quote}") for quote in ('"', "'", "`")
)
_AFTER_PLACEHOLDER = re.compile(r"""\}/([\w./-]{1,200}+)["'`]""")
_DOCUMENTS = (r"""\.(?:md|markdown|rst|adoc)["'`]""", "go:embed", r"""LICENSE["'`]""", r"""docs?["'`](?<=\Wdocs.)""")
_PLUGINS = r"pytest_plugins\b[^=\n]*=\s*(\[[^\]]*\]|\([^)]*\)|.*)"
_LITERAL_START = re.compile(r"(?:(?:[\w :>]|\\[.(])(?![?*{]))*")


def read_loading(language: str, text: str) -> Loading | None:
    """Return None for a language whose tests cannot be selected."""
    signs = _BY_LANGUAGE.get(language)
    if signs is None:
        return None
    text = f"\n{text}"

    def shows(patterns: tuple[str, ...]) -> bool:
        return any(pattern.search(text) for pattern in _possible(patterns, text))

    modules = {name for pattern in _possible(signs.modules, text) for name in pattern.findall(text)}
    for plugins in _possible((_PLUGINS,), text):
        modules |= {name for listed in plugins.findall(text) for name in re.findall(r"[\w.]+", listed)}
    return Loading(
        modules=sorted(modules),
        mentions=sorted({found for pattern in (*_MENTIONS, _AFTER_PLACEHOLDER) for found in pattern.findall(text)}),
        computes_imports=shows(signs.computes_imports),
        starts_itself=shows(signs.starts_itself),
        starts_or_lists=shows(signs.starts_or_lists),
        names_documents=shows(_DOCUMENTS),
        declares_tests=shows(signs.declares_tests),
        collects_tests=shows(signs.collects_tests),
    )


def _possible(patterns: tuple[str, ...], text: str) -> list[re.Pattern[str]]:
    """Return the patterns whose literal start the text holds. `in` finds a literal in half the time that `re` takes."""
    return [re.compile(pattern) for start, pattern in _with_starts(patterns) if start in text]


@cache
def _with_starts(patterns: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(_LITERAL_START.findall(pattern)[0].replace("\\", ""), pattern) for pattern in patterns]
