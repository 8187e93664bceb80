"""Removes from a tool's text whatever is private to the machine that the tool ran on."""

import re
from collections.abc import Sequence

from coresample.enrich.tool_findings.secrets import Secrets
from coresample.support.credentials.masking import masked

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
        """Return the text on one line, without credentials, email addresses or absolute paths.

        A path inside the repository becomes relative, and any other path is cut to its file name.
        """
        text = self._roots.sub("", masked(text)[: 4 * _LONGEST])
        text = _ADDRESS.sub("[address]", _ABSOLUTE_PATH.sub(_shortened, text))
        text = " ".join(_CONTROL.sub("\ufffd", text).split())
        return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"


def _shortened(path: re.Match[str]) -> str:
    """Shorten an absolute path to its file name. A name without a dot is dropped too, as it may be a user's name."""
    name = path["name"] or ""
    return f"…/{name}" if "." in name.rstrip(".") else "…"
