"""Injects a fault into every Python process. A test installs this file as `sitecustomize`.

The environment variable `FAULT` names the fault. Faults in the grammar occur only in a file that contains the word
`fragile`.
"""

import ctypes
import os
import resource
import signal
import sys
from pathlib import Path

import tree_sitter

FAULT = os.environ["FAULT"]
RealParser = tree_sitter.Parser


def stall():
    """Tell the test this process's id and wait for a signal. Only the first process to get here waits."""
    stalled = Path(os.environ["STALLED"])
    if not stalled.is_symlink():
        stalled.symlink_to(str(os.getpid()))
        signal.pause()


def crash():
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    ctypes.string_at(0)


class Parser:
    def __init__(self, *arguments, **options):
        self._real = RealParser(*arguments, **options)

    def parse(self, source, *arguments, **options):
        if b"fragile" in source:
            {"crash in the grammar": crash, "stall in the grammar": stall}[FAULT]()
        return self._real.parse(source, *arguments, **options)


def stall_at(event, is_the_moment):
    sys.addaudithook(lambda name, arguments: name == event and is_the_moment(*arguments) and stall())


if FAULT.endswith("in the grammar"):
    tree_sitter.Parser = Parser
elif FAULT == "stall while loading":
    stall_at("import", lambda module, *_: module == "sqlite3")
elif FAULT == "stall as a worker starts":
    if os.getpid() != os.getsid(0):
        stall()
elif FAULT == "stall before the page is in place":
    stall_at("os.rename", lambda _, target, *__: os.fspath(target).endswith(".html"))
elif FAULT.startswith("room for "):
    resource.setrlimit(resource.RLIMIT_FSIZE, (int(FAULT.split()[2]),) * 2)
