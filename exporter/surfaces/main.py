"""Where the `coresample` command starts."""

import gc
import io
import os
import sys
from pathlib import Path

from exporter.surfaces.terminal import complain
from query_core.errors import CODES, QueryError


def main() -> None:
    # An export makes millions of objects and few cycles.
    gc.set_threshold(200_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        _run(sys.argv[1:])
    except QueryError as error:
        complain("error", error.message)
        sys.exit(error.code)
    except OSError as error:
        complain("error", f"{error.strerror or error}: {error.filename}" if error.filename else str(error))
        sys.exit(CODES["unavailable_index"])
    except Exception as error:
        if os.environ.get("CORESAMPLE_DEBUG"):
            raise
        complain("error", f"coresample crashed with {error!r}. Please report it; CORESAMPLE_DEBUG=1 shows where.")
        sys.exit(CODES["internal"])


def _run(words: list[str]) -> None:
    """Scripts ask many plain queries, and loading the full parser would take longer than answering one."""
    words, origin = (words[:-2], words[-1]) if words[-2:-1] == ["--from"] else (words, ".")
    if words[:1] == ["query"] and len(words) in (2, 3) and not any(word.startswith("-") for word in words):
        from exporter.surfaces.asking import print_answer

        print_answer(*words[1:], origin=Path(origin))
    from exporter.surfaces.cli import app

    app()
