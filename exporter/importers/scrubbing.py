"""Takes out of a tool's text what is private to the machine that it ran on."""

import re
from collections.abc import Sequence

from exporter.importers.secrets import Secrets

_LONGEST = 1000
_PART = r"""[^\s/\\"'`‘’<>|()\[\],;:]+"""
_ABSOLUTE_PATH = re.compile(
    rf"""(?:\bfile:/+(?:[A-Za-z]:/)?|\b[A-Za-z]:[\\/]+|(?<![\w\\])\\\\(?=\w)|(?:(?<![\w./…*<>)\]~])|(?<=-[IL])(?<!\S-[IL]))~?/(?={_PART}/))"""
    rf"""(?:{_PART}(?: {_PART})??[\\/]+)*(?P<name>{_PART})?"""
)
_ADDRESS = re.compile(r"(?<![\w.+%-])[\w.+%-]+(\[bot\])?@[\w-]+(\.[\w-]+)*\.[A-Za-z]{2,}\b")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_COLOUR_OR_LINK = re.compile(r"\x1b\[[0-9;]*[mK]|\x1b\]8;[^\a\x1b]*(?:\a|\x1b\\)")


def without_colours(text: str) -> str:
    return _COLOUR_OR_LINK.sub("", text)


class Scrubber:
    def __init__(self, roots: Sequence[str], secrets: Secrets) -> None:
        self._secrets = secrets
        spelled = (re.escape(root).replace("/", r"[\\/]") for root in roots if root != "/")
        self._roots = re.compile(rf"(?:file:/*)?(?<![\w.])(?:{'|'.join(spelled) or '(?!)'})", re.IGNORECASE)

    def __call__(self, text: str) -> str:
        return self.name(self._secrets.masked(without_colours(text)))

    def name(self, text: str) -> str:
        """On one line. A path in the repository becomes relative, and any other is cut to its file's name."""
        text = self._roots.sub("", text[: 4 * _LONGEST])
        text = _ADDRESS.sub("[address]", _ABSOLUTE_PATH.sub(_shortened, text))
        text = " ".join(_CONTROL.sub("\ufffd", text).split())
        return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"


def _shortened(path: re.Match[str]) -> str:
    """A name without a dot may be a user's folder."""
    name = path["name"] or ""
    return f"…/{name}" if "." in name.rstrip(".") else "…"
