"""Handles the token, a secret first segment of every path that keeps out other users and programs on this machine."""

import re
import secrets

from coresample.support.errors import bad_input

# These characters need no escaping in a URL, and the first rules out the segments `.` and `..`.
_FORM = re.compile(r"[A-Za-z0-9_-][A-Za-z0-9_.~-]{0,255}")


def choose_token(given: str | None) -> str:
    """Validate the user's token, or make a random one of 128 bits. An error never repeats the token."""
    if given is None:
        return secrets.token_hex(16)
    if not _FORM.fullmatch(given):
        raise bad_input(
            "--token and CORESAMPLE_TOKEN take 1 to 256 ASCII letters, digits, `-`, `_`, `.` and `~`, "
            "not starting with `.` or `~`. `openssl rand -hex 16` makes a good one."
        )
    return given


def path_under(token: str, path: str) -> str | None:
    """Return the rest of a path that starts with the token, or None for any other path."""
    first, _, rest = path.removeprefix("/").partition("/")
    return f"/{rest}" if secrets.compare_digest(first.encode(errors="replace"), token.encode()) else None
