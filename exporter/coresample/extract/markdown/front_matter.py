"""Reads the YAML or TOML at the top of a document."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, date, datetime, time
from typing import Any

from coresample.extract.markdown.facts import FrontMatter
from coresample.inputs.config.dates import parse_date
from coresample.support.credentials.masking import truncated
from coresample.support.toml import parse_toml
from query_core.errors import QueryError

_BLOCK = re.compile(r"(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_LONGEST_BLOCK, _LONGEST_TEXT, _MOST_ITEMS = 100_000, 500, 100


def split_front_matter(text: str) -> tuple[FrontMatter, str]:
    """Return the front matter, and the text with the front matter replaced by blank lines."""
    block = _BLOCK.match(text)
    if block is None:
        return FrontMatter(), text
    body = "\n" * block[0].count("\n") + text[block.end() :]
    if len(block[2]) > _LONGEST_BLOCK:
        return FrontMatter(problem=(1, f"its front matter has over {_LONGEST_BLOCK:,} characters")), body
    import yaml  # It is slow to import, and most documents have no front matter.

    try:
        # The base loader leaves every value as it is written: `no` is no boolean, and `1.10` no number.
        written = yaml.load(block[2], yaml.BaseLoader) if block[1] == "---" else parse_toml(block[2])
    except (yaml.YAMLError, ValueError, OverflowError, RecursionError) as error:
        mark, in_message = getattr(error, "problem_mark", None), re.search(r"at line (\d+)", str(error))
        line = mark.line + 2 if mark else int(in_message[1]) + 1 if in_message else 1
        return FrontMatter(problem=(line, "its front matter does not parse")), body
    if written is not None and not isinstance(written, dict):
        return FrontMatter(), text  # This is prose between two horizontal rules.
    return _read({str(key).lower(): value for key, value in (written or {}).items()}, block[2]), body


def _read(fields: dict[str, Any], block: str) -> FrontMatter:
    front = FrontMatter(
        title=_text(fields.get("title")),
        type=_text(fields.get("type")),
        status=_text(fields.get("status")),
        relevance=_text(fields.get("relevance")),
        summary=_text(fields.get("summary")),
        tags=_distinct(tag.lstrip("#") for tag in _items(fields.get("tags", fields.get("tag")), spaced=True)),
        aliases=_distinct(_items(fields.get("aliases", fields.get("alias")), spaced=False)),
        routes=_distinct(_text(fields.get(name)) for name in ("slug", "id", "permalink")),
        id=_text(fields.get("id")),
        is_unlisted="orphan" in fields
        or any(_text(fields.get(key)).lower() == "true" for key in ("draft", "unlisted")),
    )
    if updated := _text(fields.get("updated")):
        try:
            front.updated = _seconds(parse_date(updated))
        except (QueryError, ValueError) as error:
            key = re.search(r"(?im)^\W?updated\b", block)
            message = error.message if isinstance(error, QueryError) else f"{updated!r} is not a date"
            front.problem = block.count("\n", 0, key.start() if key else 0) + 2, message.removesuffix(".")
    return front


def _seconds(moment: datetime | date) -> int:
    moment = moment if isinstance(moment, datetime) else datetime.combine(moment, time())
    return max(0, min(int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()), 1 << 37))


def _text(value: object) -> str:
    is_absent = value is None or isinstance(value, list | dict) or value in ("null", "~")
    text = "" if is_absent else str(value).encode(errors="replace").decode()
    return truncated(unicodedata.normalize("NFC", " ".join(text.split())), _LONGEST_TEXT)


def _items(value: object, *, spaced: bool) -> list[str]:
    """Read a list, or split a string at commas. If `spaced` is set, a string without commas is split at spaces."""
    if isinstance(value, list):
        return [_text(item) for item in value[:_MOST_ITEMS]]
    text = _text(value)
    return [item.strip() for item in text.split("," if "," in text or not spaced else " ")]


def _distinct(items: Iterable[str]) -> list[str]:
    return list({item.casefold(): item for item in items if item}.values())
