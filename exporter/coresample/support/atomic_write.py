"""Replaces a file atomically, so that a failure leaves the previous version intact."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from coresample.support.errors import io_failure

TEMPORARY_NAME = re.compile(r"\.coresample-[0-9a-f]{8}\.tmp")


def replace_file(output: Path, data: bytes) -> None:
    """Replace a regular file atomically. Write directly to a device or a pipe, which must not be replaced."""
    with writing_to(output):
        if output.is_char_device() or output.is_fifo():
            output.write_bytes(data)
        else:
            replace_atomically(output, data)


def replace_atomically(output: Path, data: bytes) -> None:
    target = output.resolve()
    partial = target.with_name(f".coresample-{secrets.token_hex(4)}.tmp")
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with partial.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def writing_to(output: Path) -> Iterator[None]:
    """Turn an `OSError` into an error that names the output file."""
    try:
        yield
    except OSError as error:
        raise io_failure(f"{output} cannot be written: {error.strerror}.") from error
