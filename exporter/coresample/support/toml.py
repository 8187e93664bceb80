"""Parses untrusted TOML, with a limit on its nesting depth."""

import re
import tomllib
from typing import Any

DEEPEST = 100

_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
# tomllib's time and memory grow with the square of a dotted key's length.
_DEEP_KEY = re.compile(rf"(?:^|[\[{{,])[ \t]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{DEEPEST}}}", re.MULTILINE)
_TOO_DEEP = f"it is nested more than {DEEPEST} deep"


def parse_toml(text: str) -> dict[str, Any]:
    """Parse a TOML document. Raise `ValueError` if it is invalid or nested too deeply."""
    if _DEEP_KEY.search(text):
        raise ValueError(_TOO_DEEP)
    try:
        document = tomllib.loads(text)
    except RecursionError as error:
        raise ValueError(_TOO_DEEP) from error
    level: list[Any] = [document]
    for _ in range(DEEPEST):
        inner = (item for outer in level for item in (outer.values() if isinstance(outer, dict) else outer))
        level = [item for item in inner if isinstance(item, dict | list)]
        if not level:
            return document
    raise ValueError(_TOO_DEEP)
