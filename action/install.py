"""Installs the wheel and its pinned dependencies apart from the job's Python, and puts `coresample` on PATH."""

import os
import shlex
import shutil
import subprocess
import sys
import venv
from pathlib import Path

from job import GIT_CONFIG, PRODUCT_ROOT, WHEELS, command_folder
from runner import append


def write_launcher(file: Path, command: Path) -> None:
    """Give the command, in later steps too, the settings of python.sh and trust.py that a container job needs."""
    libraries = os.environ["LD_LIBRARY_PATH"].partition(":")[0]
    lines = [
        "#!/bin/sh",
        f'export LD_LIBRARY_PATH={shlex.quote(libraries)}"${{LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}}"',
        f"export GIT_CONFIG_GLOBAL={shlex.quote(str(GIT_CONFIG))}",
        f'exec {shlex.quote(str(command))} "$@"',
    ]
    file.write_bytes(os.fsencode("\n".join(lines) + "\n"))
    file.chmod(0o755)


def main(product: str) -> None:
    folder = command_folder(product)
    if not folder.exists():
        environment, windows = folder.with_name("venv"), sys.platform == "win32"
        venv.create(environment, clear=True, symlinks=not windows)
        # -I keeps the current folder, which is the pull request's, off the import path.
        pip = [sys.executable, "-Im", "pip", "--python", str(environment), "--disable-pip-version-check", "install"]
        pip += ["--quiet", "--no-compile", "--no-deps"]
        subprocess.run(
            [*pip, "--require-hashes", "-r", PRODUCT_ROOT / "build_tools/requirements/runtime.lock"], check=True
        )
        subprocess.run([*pip, *WHEELS.glob("*.whl")], check=True)
        folder.mkdir()
        if windows:
            shutil.copy(environment / "Scripts/coresample.exe", folder)
        else:
            write_launcher(folder / "coresample", environment / "bin/coresample")
    append("GITHUB_PATH", f"{folder}\n")


if __name__ == "__main__":
    main(sys.argv[1])
