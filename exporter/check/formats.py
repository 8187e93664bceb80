"""The formats of a check. A new one is a file beside this one, and an entry here."""

from collections.abc import Callable
from typing import NamedTuple

import msgspec

from exporter.check.github import annotations, workflow_command
from exporter.check.gitlab import code_quality
from exporter.check.markdown import headline, markdown
from exporter.check.sarif import sarif
from exporter.check.text import text
from exporter.plain_text import printable
from query_core.commands.review_get import Review
from query_core.errors import QueryError


class Format(NamedTuple):
    review: Callable[[Review], str]
    failure: Callable[[QueryError], str] | None = None
    """For a check that got no analysis. Without it nothing is written, as an empty report would close alerts."""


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
