"""Installs the committed product in every way that users do, and uses each install outside the checkout.

Usage: python -m tests.packaging.check_installs [--python PATH]... [--only PATTERN]

`make install-check` runs it. It takes minutes, so it is no part of the suite.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from itertools import product
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.helpers.checkout import CHECKOUT
from tests.packaging.contents import check_sdist, check_wheel
from tests.publish.report.sample import make_sample

FORMS = ("wheel", "sdist without Node", "sdist", "git URL")
# An install may use only these programs from the machine, besides Python and Node.
BARE_PROGRAMS = ("git", "sh")
# No code is run on these platforms, but each dependency must have a wheel for them, so that no compiler is needed.
PLATFORMS = (
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "aarch64-manylinux_2_28",
    "x86_64-unknown-linux-musl",
)


def run(*command, cwd, **environment):
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | environment
    done = subprocess.run(command, cwd=cwd, env=variables, capture_output=True, encoding="utf-8", timeout=1200)
    assert done.returncode == 0, f"{' '.join(map(str, command))}\n{done.stdout[-3000:]}{done.stderr[-3000:]}"
    return done.stdout


def with_pip(python, requirement, folder, **environment):
    run(python, "-m", "venv", "venv", cwd=folder)
    run(folder / "venv/bin/pip", "install", "--no-compile", requirement, cwd=folder, **environment)
    return folder / "venv/bin/coresample"


def with_uv(python, requirement, folder, **environment):
    folders = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    command = [sys.executable, "-m", "uv", "tool", "install", "--python", python, requirement]
    run(*command, cwd=folder, **environment, **folders)
    return folder / "bin/coresample"


INSTALLERS = {"pip": with_pip, "uv": with_uv}


class Matrix:
    def __init__(self, scratch, browser):
        self.scratch, self.browser = scratch, browser
        run("git", "clone", "--quiet", CHECKOUT, "clone", cwd=scratch)
        run(sys.executable, "-m", "build", "--outdir", "dist", "clone", cwd=scratch)
        [self.sdist], [self.wheel] = scratch.glob("dist/*.tar.gz"), scratch.glob("dist/*.whl")
        check_sdist(self.sdist)
        check_wheel(self.wheel)
        self.shop = make_sample(scratch / "shop")
        self.bare_path = scratch / "programs"
        self.bare_path.mkdir()
        for name in BARE_PROGRAMS:
            (self.bare_path / name).symlink_to(shutil.which(name))

    def cases(self, pythons):
        """Yield the name and the function of each check."""
        for python in map(shutil.which, pythons):
            version = run(python, "--version", cwd=self.scratch).strip()
            for platform in PLATFORMS:
                yield f"dependencies for {platform}, {version}", partial(self._resolve, platform, python)
            for form, installer in product(FORMS, INSTALLERS):
                yield f"{form}, {installer}, {version}", partial(self._install, form, installer, python)

    def _resolve(self, platform, python):
        options = ["--python", python, "--python-platform", platform, "--only-binary", ":all:"]
        run(sys.executable, "-m", "uv", "pip", "compile", *options, "clone/pyproject.toml", cwd=self.scratch)

    def _install(self, form, installer, python):
        with tempfile.TemporaryDirectory(prefix="an install ", dir=self.scratch) as folder:
            caches = {"PIP_CACHE_DIR": str(self.scratch / "pip"), "UV_CACHE_DIR": str(self.scratch / "uv")}
            path = os.environ["PATH"] if form in ("sdist", "git URL") else str(self.bare_path)
            requirement = self._requirement(form, Path(folder))
            command = INSTALLERS[installer](python, requirement, Path(folder), PATH=path, **caches)
            self._use(command, Path(folder))

    def _requirement(self, form, folder):
        """Copy the package to a new path, so that no installer reuses another case's build from its cache."""
        if form == "git URL":
            run("git", "clone", "--quiet", "--bare", self.scratch / "clone", "coresample.git", cwd=folder)
            return f"git+{(folder / 'coresample.git').as_uri()}"
        return shutil.copy(self.wheel if form == "wheel" else self.sdist, folder)

    def _use(self, command, folder):
        bare = {"cwd": folder, "PATH": str(self.bare_path)}
        run(command, "export", self.shop, "--store", "store", "-o", "shop.html", **bare)
        answer = json.loads(run(command, "query", "hotspots.list", "--from", "shop.html", **bare))
        assert answer["data"]["rows"][0]["node"]["id"] == "shop/pricing.py", answer
        # The page has no precomputed answer to this query, so its engine must run.
        asked = ["node.resolve", {"query": "quote"}]
        expected = json.loads(run(command, "query", asked[0], json.dumps(asked[1]), "--from", "shop.html", **bare))
        with self.browser.new_context(offline=True) as context:
            page = context.new_page()
            page.goto((folder / "shop.html").as_uri())
            page.evaluate("coresample.ready")
            assert page.evaluate("asked => coresample.query(...asked)", asked) == expected


def interpreter_behind(command):
    """Return the real interpreter, because a version manager's shim cannot run on the minimal PATH of some cases."""
    return subprocess.check_output([command, "-c", "import sys; print(sys.executable)"], text=True).strip()


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--python", action="append", help="An interpreter to install for. By default, this one.")
    parser.add_argument("--only", default="", help="Run the cases whose name matches this pattern.")
    arguments = parser.parse_args()
    failures = 0
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        matrix = Matrix(Path(scratch), playwright.chromium.launch(executable_path=shutil.which("chromium")))
        for name, check in matrix.cases(list(map(interpreter_behind, arguments.python or [sys.executable]))):
            if re.search(arguments.only, name):
                try:
                    check()
                    print(f"ok: {name}", flush=True)
                except AssertionError as failure:
                    print(f"FAILED: {name}\n{failure}", flush=True)
                    failures += 1
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
