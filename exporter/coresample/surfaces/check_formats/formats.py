"""Lists the output formats of a check. To add one, write a module in this package and add an entry here."""

from collections.abc import Callable
from typing import NamedTuple

import msgspec

from coresample.support.plain_text import printable
from coresample.surfaces.check_formats.github import annotations, workflow_command
from coresample.surfaces.check_formats.gitlab import code_quality
from coresample.surfaces.check_formats.markdown import headline, markdown
from coresample.surfaces.check_formats.sarif import sarif
from coresample.surfaces.check_formats.text import text
from query_core.commands.review_get import Review
from query_core.errors import QueryError


class Format(NamedTuple):
    review: Callable[[Review], str]
    failure: Callable[[QueryError], str] | None = None
    """Formats an error that prevented the analysis. If None, nothing is written, as an empty report closes alerts."""


def _json(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=2).decode() + "\n"


FORMATS = {
    "text": Format(text, lambda error: f"coresample could not judge: {printable(error.message)}\n"),
    "json": Format(lambda review: _json({"ok": True, "data": review}), lambda error: _json(error.envelope())),
    "markdown": Format(markdown, lambda error: headline("unable", error.message) + "\n"),
    "github": Format(annotations, lambda error: workflow_command("error", error.message, title="coresample")),
    "sarif": Format(lambda review: _json(sarif(review))),
    "gitlab": Format(lambda review: _json(code_quality(review))),
}
