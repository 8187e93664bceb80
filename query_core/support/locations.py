"""Reads a place in the code as other tools print it: in a stack trace, a compiler's error, a test's id or a URL."""

import re
from typing import NamedTuple

_LONGEST = 1000
_PATH = r"(?P<path>(?:[a-z]:)?[^\s:()#\"']+)"
_LINE = r"(?P<line>[0-9]{1,9})(?![0-9])"
_WITH_A_LINE = (
    rf"^File \"(?P<path>[^\"]+)\", line {_LINE}",  # Python
    rf"^(?P<path>[^#]+)#(?:L|lines-){_LINE}(?:C[0-9]+)?(?:[-:]L?[0-9]+(?:C[0-9]+)?)?$",  # A forge
    rf"^(?!at |from |--> )(?P<path>(?:[a-z]:)?[^#:(]+):{_LINE}(?:$|[-:\s])",
    rf"(?:^|[\s(@]){_PATH}(?::line |:| on line ){_LINE}(?:$|[:)\s])",  # A frame of JavaScript, Java, C#, Ruby or PHP
    rf"(?:^|\s){_PATH}(?<=\w)\({_LINE}(?:, ?[0-9]+)?\)(?:$|:)",  # tsc and MSBuild
    rf"^(?P<path>[^#]+):{_LINE}(?:[:-][0-9]+)?:?$",
)
_URL = re.compile(r"\b(?:https?|file|webpack)://[^/\s]*(/[^\s?#)]*)(?:\?[^\s#:)]*)?", re.IGNORECASE)
_ESCAPES = re.compile(r"(?:%[0-9a-f]{2})+", re.IGNORECASE)
_TEST_ID = re.compile(r"(?:FAILED |ERROR |PASSED )?([^\s:]+\.\w+|[a-z]:\S+?\.\w+)::([\w:]+)", re.IGNORECASE)


class Location(NamedTuple):
    text: str
    """A path if there is a line, and otherwise any part of an id."""
    line: int | None = None


def read_location(pasted: str) -> Location:
    text = pasted.strip()
    if len(text) > _LONGEST:
        return Location(text)
    if len(text) > 2 and text[0] == text[-1] and text[0] in "`'\"":
        text = text[1:-1]
    text = _URL.sub(lambda url: _ESCAPES.sub(_unescaped, url[1]), text)
    if test := _TEST_ID.match(text):
        return Location(f"{test[1]}#{test[2].replace('::', '.')}")
    for pattern in _WITH_A_LINE:
        if found := re.search(pattern, text, re.IGNORECASE):
            return Location(found["path"], int(found["line"]))
    return Location(re.sub(r"^(?:self\.|this\.|\$this->)(?=\w)", "", text))


def _unescaped(escapes: re.Match[str]) -> str:
    return bytes.fromhex(escapes[0].replace("%", "")).decode(errors="replace")
