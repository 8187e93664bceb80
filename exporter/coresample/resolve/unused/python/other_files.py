"""Reads what the files that are not Python say of Python code: commands, configs, templates and documents."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from coresample.extract.languages.scoped.rules import words
from coresample.resolve.analysis import AnalysedFile, Analysis
from query_core.support.roles import TEST_CODE
from query_core.support.unparsed_languages import ending_of

_DOCUMENTS = frozenset({"md", "mdx", "markdown", "rst", "adoc"})
_COMMANDS_AND_CONFIGS = words(
    """
    toml cfg ini conf config yaml yml json jsonc sh bash zsh bat cmd ps1 mk just service timer desktop env example
    sample spec tf nix bzl bazel cmake am in zcml xml plist dockerfile cron pth
    """
)
_TEMPLATES = frozenset({"html", "htm", "txt", "xml", "kv", "ui", "glade", "qml", "pt", "graphql", "pyx", "tcss"})
_NAMED_TOOLS = re.compile(r"(^|/)(Dockerfile|Containerfile|Procfile|Makefile|\.env)[^/]*$")
_TEMPLATE_FOLDER = re.compile(r"(^|/)\w*templates?/")
_HISTORY = re.compile(r"(?i)(^|/)(change(s|log)|history|news|release[-_ ]?notes|releases)\b")
_NO_USE = re.compile(r"(?i)requirements|constraints|(^|/)(locales?|lang|i18n|translations)/|licen[sc]e|authors")
_MOST_LINES_OF_DATA = 3000

WORD = re.compile(r"\w+")
_LOCATION = re.compile(r"(?<![\w.:/-])[\w.:/-]*\w[.:/]\w[\w.:/-]*")
_RUN_BY_NAME = re.compile(r"""(?:-m|-A|--app|_APP|_MODULE|module)["',=: ]{1,6}(\w+)(?![\w.])""")
_IMPORT = re.compile(r"(?:from ([\w.]+) import [(\s]*([\w, ]+)|import ([\w.]+)(?: as \w+)?$)", re.MULTILINE)
_AUTODOC = re.compile(r"(?:\.\. auto\w+::|\.\. (?:py:)?(?:current)?module::|\{auto\w+\}|:::) +([\w.]+)")
_QUOTED = re.compile(r"[`\"'= ](?=[\w/-]++[.:])(\w++(?:[.:]\w++)+|\w[\w./-]*\.py)\b")


class Mentions(NamedTuple):
    path: str
    words: set[str]
    locations: set[str]
    """The dotted names and paths."""
    documented: set[str]
    """The modules and declarations that a document shows being imported, or has documented by a tool."""
    is_test: bool
    is_document: bool = False


def read_other_files(analysis: Analysis) -> Iterator[Mentions]:
    for file in analysis.files:
        facts, ending, is_test = file.facts, ending_of(file.path), file.role in TEST_CODE
        is_python = facts.code and facts.code.name_uses and not facts.code.names
        if facts.skipped or is_python or (is_test and ending not in ("ini", "cfg", "sh")):
            continue
        if ending in _DOCUMENTS and not _TEMPLATE_FOLDER.search(file.path):
            if not _HISTORY.search(file.path):
                yield _document(file.path, analysis.consult(file.path) or "")
        elif _is_command_or_config(file, ending):
            text = analysis.consult(file.path) or ""
            locations = {*_LOCATION.findall(text), *_RUN_BY_NAME.findall(text)}
            yield Mentions(file.path, set(WORD.findall(text)), locations, set(), is_test)
        elif facts.unparsed and facts.unparsed.language:
            yield Mentions(file.path, set(facts.unparsed.names.split()), set(), set(), is_test)
        elif (ending in _TEMPLATES or _TEMPLATE_FOLDER.search(file.path)) and _may_name_code(file):
            yield Mentions(file.path, set(WORD.findall(analysis.consult(file.path) or "")), set(), set(), is_test)
        elif facts.mentions and file.role != "generated":
            yield _other_language(file)


def _is_command_or_config(file: AnalysedFile, ending: str) -> bool:
    return _may_name_code(file) and bool(
        ending in _COMMANDS_AND_CONFIGS or not ending or _NAMED_TOOLS.search(file.path)
    )


def _may_name_code(file: AnalysedFile) -> bool:
    is_data = ending_of(file.path) in ("json", "xml", "txt") and (file.facts.loc or 0) > _MOST_LINES_OF_DATA
    return not (is_data or file.facts.code or _NO_USE.search(file.path) or _HISTORY.search(file.path))


def _document(path: str, text: str) -> Mentions:
    documented = set(_AUTODOC.findall(text)) if "::" in text or "{auto" in text else set()
    for module, names, whole in _IMPORT.findall(text) if "import " in text else ():
        documented |= {whole} if whole else {f"{module}.{name}" for name in WORD.findall(names)}
    return Mentions(path, set(), set(_QUOTED.findall(text)), documented, is_test=False, is_document=True)


def _other_language(file: AnalysedFile) -> Mentions:
    """C may call Python by name. A page's scripts reach it only through routes, so their strings name only files."""
    is_native = ending_of(file.path) in ("c", "cc", "cpp", "h", "hpp", "rs")
    scripts = {each for each in file.facts.loading.mentions if each.endswith(".py")} if file.facts.loading else set()
    return Mentions(file.path, set(file.facts.mentions.split()) if is_native else set(), scripts, set(), is_test=False)
