"""Identifies the tool findings that are about secrets, and the text that would reveal those secrets."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import groupby

from coresample.enrich.tool_findings.model import Rule
from query_core.dataset.text import TextWindow

WITHHELD = "A possible secret. The tool's message and the flagged lines are withheld."

_SCANNER = re.compile(
    r"secret|leaks|trufflehog|ggshield|gitguardian|nosey-?parker|kingfisher|talisman|credscan|credsweeper"
)
_RULE = re.compile(
    r"secret|(hard.?coded|embedded|leaked|exposed|detected).{0,200}(passw|credential|key|token)|(api|private|access|auth).?(key|token)"
    r"|cwe.0*(259|321|798)\b|^[sb]10[567]$|^g101$|^(credentials?|passwords?)$",
    re.IGNORECASE,
)
# The last group matches after a literal that is a key, as in `{"password": ...}`. Such a literal is not a secret.
_LITERAL = re.compile(r"""(["'`])((?:\\.|(?!\1)[^\\])*)\1(\s*:|\]\s*=)?""")
_BARE_VALUE = re.compile(r"""[=:]\s*([^\s"'`]+)\s*(?:#.*)?$""")
_RANDOM_WORD = re.compile(r"(?<![\w+/-])(?=[\w+/-]*\d)[\w+/-]{16,}")
_DISTINCTIVE = re.compile(r"(?=.*\d)(?=.*[A-Za-z]).{7,}|.{16,}")
_SHORTEST = 6
# A longer line is minified code, most of whose values are not secrets.
_LONGEST = 5000


@cache
def flags_secrets(tool: str, rule: Rule | None = None) -> bool:
    return bool(_SCANNER.search(tool)) or any(map(_RULE.search, (rule.id, *rule.labels) if rule else ()))


class Secrets:
    """Finds the lines that tools flagged as secrets, and the values on those lines, wherever else they appear."""

    def __init__(self, flagged: Iterable[str] = ()) -> None:
        lines = {line.strip() for text in flagged for line in text.split("\n") if len(line) <= _LONGEST}
        values = {value for line in lines for value in (line, *_values(line)) if len(value) >= _SHORTEST}
        self._any = _one_of(values)
        self._distinctive = _one_of({value for value in values if _DISTINCTIVE.fullmatch(value)})

    def __bool__(self) -> bool:
        return self._any is not None

    def are_in(self, text: str) -> bool:
        """Return whether a text holds a distinctive flagged value. Short words such as `bearer` do not count."""
        return bool(self._distinctive and self._distinctive.search(text))

    def masked(self, text: str) -> str:
        return self._any.sub("[withheld]", text) if self._any else text

    def left_out_of(self, window: TextWindow) -> list[TextWindow]:
        if not self.are_in(window.text):
            return [window]
        stretches = groupby(enumerate(window.text.split("\n"), window.start_line), lambda line: self.are_in(line[1]))
        kept = (dict(lines) for is_secret, lines in stretches if not is_secret)
        return [TextWindow(min(lines), "\n".join(lines.values())) for lines in kept]


def _one_of(values: set[str]) -> re.Pattern[str] | None:
    longest_first = sorted(values, key=lambda value: (-len(value), value))
    return re.compile("|".join(map(re.escape, longest_first))) if values else None


def _values(line: str) -> list[str]:
    literals = [text for _, text, is_key in _LITERAL.findall(line) if not is_key]
    return [*literals, *_BARE_VALUE.findall(line), *_RANDOM_WORD.findall(line)]
