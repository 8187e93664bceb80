"""Reads what can be read of a file without a parser: its language, its size, and the names that it has."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from coresample.extract.languages.facts import UnreadPart
from query_core.support.unparsed_languages import BY_ENDING, BY_SCRIPT, TEMPLATES, ending_of

_HTML_TEMPLATES = "HTML templates"
# These files are not counted as code, but they may name some.
_CONFIGS = frozenset({"fxml", "storyboard", "xib", "xml", "toml", "cfg", "ini", "yaml", "yml", "robot"})
_FRAGMENTS = frozenset({"inc", "def", "gradle", "sbt"})
_PAGES = frozenset({"html", "htm", "xhtml"})
# An extractor reads the PHP, the scripts or the prose of these files, and passes over the template around them.
_PARTLY_PARSED = ("Blade", "MDX", _HTML_TEMPLATES)
_IN_RUBY = ("ERB", "Haml", "Slim", "Jbuilder")
_WITHOUT_DELIMITERS = ("Haml", "Slim", "Jbuilder", "Pug", "Razor", "Blade", "Velocity", "Mako", "FreeMarker", "MDX")

_HEADER = 4000
_TEMPLATE_MARK = re.compile(r"\{%|\{\{|<%|th:(?:text|each|if)=|\*ng[A-Z]")
_OBJECTIVE_C = re.compile(r"#(?:import|include)|@(?:interface|implementation|import)")
_FLUENT_MESSAGE = re.compile(r"^[\w-]+ =", re.MULTILINE)
_SQL_DUMP = re.compile(r"(?:database|sql|mariadb) dump|SET statement_timeout|/\*!40\d{3} ", re.IGNORECASE)
_CODE_IN_MDX = re.compile(r"(?:import|export) |\s*</?[A-Z]")

_WORD = re.compile(r"[A-Za-z_]\w*")
# A question or an exclamation mark is part of a method's name, and an instance variable is not a method.
_RUBY_WORD = re.compile(r"(?<![@$\w])[A-Za-z_]\w*(?:[?!](?!=))?")
# Most words of markup or a config are prose. A name is a member, is quoted or is called.
_NAME_IN_MARKUP = re.compile(r"""(?<=[.:"'#])\w+|\b\w+(?=\()""")
_STYLING = re.compile(r'(?<=\s)(?:class|id|style|for|type|rel)="')
_TAG = re.compile(r"(<%.*?(?:%>|\Z)|<\?.*?(?:\?>|\Z)|\{\{.*?(?:\}\}|\Z)|\{%.*?(?:%\}|\Z)|[$#]\{[^}]*)", re.DOTALL)


class Unparsed(Struct, array_like=True, gc=False):
    language: str
    """It is empty for a file that is not code, such as a config."""
    loc: int
    names: str
    """The distinct names, which spaces separate."""
    lines: list[int]
    """The first line of each name. A config has none."""


def unparsed_variant(path: str) -> str:
    """Return what `read_unparsed` takes from a file's name."""
    ending = ending_of(path)
    return ending if ending in BY_ENDING or ending in _CONFIGS or ending in _FRAGMENTS or ending in _PAGES else ""


def read_unparsed(path: str, text: str, loc: int, script: str, *, is_parsed: bool, kernel: str = "") -> Unparsed | None:
    """Return None for a file that holds no unparsed code and names none.

    `script` is the language of its `#!` line, and `is_parsed` says that an extractor read it. `kernel` is the language
    of a notebook that is not in Python.
    """
    ending = unparsed_variant(path)
    language = BY_SCRIPT.get(script or kernel) or kernel.capitalize() or _language(ending, text)
    if is_parsed and language not in _PARTLY_PARSED:
        return None
    if language == "MDX":
        code = list(_code_of_mdx(text))
        text, loc = "\n".join(code), sum(map(bool, code))
    if language or ending in _FRAGMENTS:
        first = _first_lines(_pieces(language, text))
        return Unparsed(language, loc, " ".join(first), list(first.values())) if loc else None
    if ending in _CONFIGS or ending in _PAGES:
        return Unparsed("", 0, " ".join(sorted(set(_NAME_IN_MARKUP.findall(" ".join(set(text.split())))))), [])
    return None


def read_unparsed_parts(text: str, parts: list[UnreadPart]) -> Unparsed:
    """Read the parts of a parsed file that its extractor passed over."""
    lines = text.split("\n")
    kept = [""] * len(lines)
    for part in parts:
        kept[part.start_line - 1 : part.end_line] = lines[part.start_line - 1 : part.end_line]
    first = _first_lines([(_WORD, "\n".join(kept))])
    written = parts[0].language.lower().rpartition("/")[2]
    language = BY_ENDING.get(written) or BY_SCRIPT.get(written) or _HTML_TEMPLATES
    return Unparsed(language, sum(bool(line.strip()) for line in kept), " ".join(first), list(first.values()))


def _language(ending: str, text: str) -> str:
    """Name a file's language. Some extensions are shared with another language, or with data."""
    if ending in _PAGES:
        return _HTML_TEMPLATES if _TEMPLATE_MARK.search(text) else ""
    if ending == "m" and not _OBJECTIVE_C.search(text):
        return "MATLAB"
    if ending == "ftl" and "<#" not in text and _FLUENT_MESSAGE.search(text):
        return ""
    if ending == "sql" and (_SQL_DUMP.search(text, 0, _HEADER) or _is_mostly_rows(text)):
        return ""
    return BY_ENDING.get(ending, "")


def _is_mostly_rows(sql: str) -> bool:
    return 2 * sql.lower().count("\ninsert into") > sql.count(";")


def _code_of_mdx(text: str) -> Iterator[str]:
    """Yield each line that is a statement or a component, and an empty one for each line of prose or of an example."""
    is_example = False
    for line in text.split("\n"):
        is_example ^= line.lstrip().startswith(("```", "~~~"))
        yield line if not is_example and _CODE_IN_MDX.match(line) else ""


def _pieces(language: str, text: str) -> Iterator[tuple[re.Pattern[str], str]]:
    """Split a text into code and markup, and give each piece with the pattern of a name in it."""
    word = _RUBY_WORD if language in _IN_RUBY else _WORD
    if language in _WITHOUT_DELIMITERS or not (language in TEMPLATES or language == _HTML_TEMPLATES):
        yield word, text
        return
    for index, piece in enumerate(_TAG.split(text)):
        yield (word, piece) if index % 2 else (_NAME_IN_MARKUP, _STYLING.sub(" ", piece))


def _first_lines(pieces: Iterable[tuple[re.Pattern[str], str]]) -> dict[str, int]:
    first: dict[str, int] = {}
    number = 1
    for pattern, piece in pieces:
        for offset, line in enumerate(piece.split("\n")):
            for name in pattern.findall(line):
                first.setdefault(name, number + offset)
        number += piece.count("\n")
    return first
