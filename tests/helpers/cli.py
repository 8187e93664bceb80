"""Runs the `coresample` command, either as a subprocess or in the test's own process."""

import os
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

from click.testing import CliRunner

from coresample.surfaces.cli.app import app

COMMAND = Path(sys.executable).with_name("coresample")


def run(*arguments, cwd=None, stdin="", **environment):
    return subprocess.run(
        [COMMAND, *arguments], cwd=cwd, input=stdin, env=os.environ | environment, capture_output=True, encoding="utf-8"
    )


def invoke(*arguments, cwd=".", stdin="", **environment):
    """Run the command in this process. Prefer this to `run`, which must load the product again."""
    with chdir(cwd):
        done = CliRunner().invoke(app, list(map(str, arguments)), stdin, environment, catch_exceptions=False)
    return subprocess.CompletedProcess(arguments, done.exit_code, done.stdout, done.stderr)
