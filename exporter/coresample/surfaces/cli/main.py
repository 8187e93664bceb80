"""Holds the entry point of the `coresample` process."""

import gc
import io
import sys

from coresample.surfaces.cli.app import app


def main() -> None:
    # An export allocates millions of objects with few cycles, so collect garbage rarely.
    gc.set_threshold(200_000)
    # A thread that reads from git or SQLite needs the interpreter back after each piece, and would wait 5 ms for it.
    sys.setswitchinterval(0.0003)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app()
    finally:
        gc.freeze()  # Otherwise Python would search every object for cycles at exit.
