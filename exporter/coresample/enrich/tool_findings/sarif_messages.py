"""Converts a SARIF message to plain text, following sections 3.11.5 to 3.11.7 of the standard."""

import re

from coresample.enrich.tool_findings.sarif_schema import Message

# A short template can expand to text of any length. This limit is far above what a finding keeps.
_LONGEST_MESSAGE = 20_000
_PLACEHOLDER = re.compile(r"\{(\d{1,4})\}|(\{)\{|(\})\}")
_LINK_TO_LOCATION = re.compile(r"(?<!\\)\[((?:\\.|[^\[\]\\])*)\]\(\d+\)")


def message_text(message: Message, *strings: dict[str, Message]) -> str:
    """Return a message's text with its arguments filled in. `strings` are the tables in which to look up its id."""
    stored = next((known[message.id] for known in strings if message.id and message.id in known), message)
    text = (message.text or stored.text or message.markdown or message.id or "")[:_LONGEST_MESSAGE]
    if message.arguments:
        text = _filled_in(text, message.arguments)
    return _LINK_TO_LOCATION.sub(lambda link: re.sub(r"\\([\[\]\\])", r"\1", link[1]), text)


def _filled_in(template: str, arguments: list[str]) -> str:
    room, by_index = _LONGEST_MESSAGE, dict(enumerate(arguments))

    def filling(found: re.Match[str]) -> str:
        nonlocal room
        text = found[2] or found[3] or by_index.get(int(found[1]), "")[: max(0, room)]
        room -= len(text)
        return text

    return _PLACEHOLDER.sub(filling, template)
