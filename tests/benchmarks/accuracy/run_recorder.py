"""A pytest plugin that records which functions each test runs, and who calls them, for `complete_answers.py`.

A function is its file, first line and name. Its caller is the nearest frame of the current folder, so a callback that
outside code runs is called by the function that called the outside code. A test includes its setup and teardown.
"""

import json
import os
import sys
import threading
from pathlib import Path

import pytest

_ROOT = f"{Path.cwd()}{os.sep}"
_FUNCTIONS, _CALLS, _TESTS = {}, set(), {}
_running = set()


def _number(code):
    return _FUNCTIONS.setdefault((code.co_filename, code.co_firstlineno, code.co_name), len(_FUNCTIONS))


def _record(frame, _event, _argument):
    if frame.f_code.co_filename.startswith(_ROOT):
        callee, caller = _number(frame.f_code), frame.f_back
        _running.add(callee)
        while caller is not None and not caller.f_code.co_filename.startswith(_ROOT):
            caller = caller.f_back
        if caller is not None:
            _CALLS.add((_number(caller.f_code), callee))


def pytest_configure():
    threading.settrace(_record)
    sys.settrace(_record)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    _running.clear()
    sys.settrace(_record)
    try:
        return (yield)
    finally:
        _TESTS.setdefault(item.nodeid.partition("[")[0], set()).update(_running)


def pytest_unconfigure():
    sys.settrace(None)
    recording = {
        "functions": [(Path(file).relative_to(_ROOT).as_posix(), line, name) for file, line, name in _FUNCTIONS],
        "calls": sorted(_CALLS),
        "tests": {test: sorted(functions) for test, functions in _TESTS.items()},
    }
    Path(os.environ["RECORDED_RUN"]).write_text(json.dumps(recording))
