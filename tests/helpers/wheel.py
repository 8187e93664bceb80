"""Builds the wheel by running the GitHub action's first steps, which leave it in the action's cache."""

import fcntl
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from tests.action.runner import Runner
from tests.helpers.checkout import CHECKOUT


class Built(NamedTuple):
    source: Path
    cache: Path
    wheel: Path


def build_once(folder):
    folder.mkdir(exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not any(folder.glob("cache/*/*.whl")):
            _build(folder)
    [source], [wheel] = folder.glob("source/*"), folder.glob("cache/*/*.whl")
    return Built(source, folder / "cache", wheel)


def _build(folder):
    """Build from the source distribution, so that the wheel cannot depend on anything built in the checkout."""
    subprocess.run([sys.executable, "-m", "build", "--sdist", "--outdir", folder / "dist", CHECKOUT], check=True)
    [archive] = folder.glob("dist/*.tar.gz")
    shutil.unpack_archive(archive, folder / "source", filter="data")
    [source] = folder.glob("source/*")
    # The action runs in a pull request's checkout, and must not import a module from it.
    (folder / "pip.py").write_text("raise SystemExit('A file of the workspace ran.')")
    job = Runner(source, folder / "runner", folder / "cache").run(folder, {}, "0" * 40, until="install")
    assert (job.status, job.steps["build"]["outcome"]) == (0, "success"), job.log
