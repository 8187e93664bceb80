"""Where the `coresample` process starts."""

import gc
import io
import sys

from exporter.surfaces.cli import app


def main() -> None:
    # An export makes millions of objects and few cycles.
    gc.set_threshold(200_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app()
    finally:
        gc.freeze()  # Or Python would search them all for cycles on its way out.
