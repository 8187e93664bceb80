"""A pytest plugin that records the calls between the Python files of the current folder, for `recorded_calls.py`."""

import dis
import inspect
import json
import os
import sys
import threading
from functools import cache
from pathlib import Path

_ROOT = f"{Path.cwd()}{os.sep}"
_SEEN = set()
# A generator's or coroutine's frame is entered by the code that resumes it, not by the call that created it.
_RESUMABLE = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


def _record(frame, event, _):
    if event == "call" and frame.f_code.co_filename.startswith(_ROOT):
        caller = frame.f_back
        if caller is not None and caller.f_code.co_filename.startswith(_ROOT):
            # Code objects compare equal across files, so the files are part of the key.
            files = caller.f_code.co_filename, frame.f_code.co_filename
            _SEEN.add((*files, caller.f_code, caller.f_lasti, frame.f_code))


@cache
def _instructions(_file, code):
    return list(dis.get_instructions(code))


def pytest_configure():
    threading.setprofile(_record)
    sys.setprofile(_record)


def pytest_runtest_setup():
    sys.setprofile(_record)


def pytest_unconfigure():
    sys.setprofile(None)
    rows = set()
    for caller_file, callee_file, caller, offset, callee in _SEEN:
        step = next(each for each in reversed(_instructions(caller_file, caller)) if each.offset <= offset)
        position, name = step.positions, callee.co_name
        is_function = callee.co_flags & inspect.CO_OPTIMIZED and (name == "<lambda>" or not name.startswith("<"))
        if is_function and position.lineno is not None:
            by_call = step.opname.startswith(("CALL", "PRECALL")) and not callee.co_flags & _RESUMABLE
            source, target = (Path(file).relative_to(_ROOT).as_posix() for file in (caller_file, callee_file))
            end = position.end_lineno, position.end_col_offset or 0
            rows.add((source, position.lineno, target, callee.co_firstlineno, name, by_call, *end))
    Path(os.environ["RECORDED_CALLS"]).write_text(json.dumps(sorted(rows)))
