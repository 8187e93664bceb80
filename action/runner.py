"""Communicates with GitHub's runner. The action's scripts use only the standard library, as some run before pip."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_ESCAPES = {ord(sign): f"%{ord(sign):02X}" for sign in "%\r\n"}


def log(text: str) -> None:
    sys.stdout.buffer.write(text.encode(errors="replace"))
    sys.stdout.buffer.flush()


def annotate(level: str, message: str) -> None:
    log(f"::{level} title=coresample::{message.translate(_ESCAPES)}\n")


def append(variable: str, text: str) -> None:
    """Append text to the file that an environment variable names."""
    with Path(os.environ[variable]).open("ab") as file:
        file.write(text.encode(errors="replace"))


def set_outputs(**values: object) -> None:
    end = secrets.token_hex(16)
    append("GITHUB_OUTPUT", "".join(f"{name}<<{end}\n{value}\n{end}\n" for name, value in values.items()))


@contextmanager
def commands_stopped() -> Iterator[None]:
    """Stop the runner from interpreting workflow commands in the log, which a file or function name could imitate."""
    token = secrets.token_hex(16)
    log(f"::stop-commands::{token}\n")
    try:
        yield
    finally:
        log(f"\n::{token}::\n")
