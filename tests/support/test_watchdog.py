"""The watchdog ends a process that is stuck in one step, and no other."""

import subprocess
import sys

import pytest

# The pattern backtracks for ever, in C and with the interpreter's lock, as a grammar does.
PROGRAM = """
import re, sys, time
from coresample.support import watchdog

watchdog.MAX_SECONDS, watchdog._REARM_SECONDS = 1, 0.05
for step in watchdog.exit_if_stuck(sys.argv[1].split()):
    re.fullmatch("(a+)+", "a" * 99 + "b") if step == "stuck" else time.sleep(0.1)
time.sleep(float(sys.argv[2]))
print("done")
"""


@pytest.mark.parametrize(
    ("steps", "idle_seconds", "outcome"),
    [("quick stuck", 0, (1, "")), ("quick " * 15, 0, (0, "done\n")), ("quick", 1.5, (0, "done\n"))],
    ids=["a stuck step", "many steps that add up", "a wait after the last step"],
)
def test_only_a_stuck_step_ends_the_process(steps, idle_seconds, outcome):
    command = [sys.executable, "-c", PROGRAM, steps, str(idle_seconds)]
    ran = subprocess.run(command, capture_output=True, text=True, check=False, timeout=60)
    assert (ran.returncode, ran.stdout) == outcome
    assert not ran.stderr
