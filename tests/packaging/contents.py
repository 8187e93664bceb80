"""Checks that the source distribution and the wheel contain only what they should."""

import re
import tarfile
from pathlib import PurePosixPath
from zipfile import ZipFile

# A lock file that names a registry would make every user's build download from that registry.
ADDRESS = re.compile(rb'"resolved": "http|-index-url|--find-links|://(registry\.|pypi\.|files\.pythonhosted)')
BUILT = re.compile(r"(^|/)(node_modules|__pycache__|\.\w+_cache|\.hypothesis|\.venv|dist|generated)/|\.(pyc|tmp)$")
ASSETS = "coresample/publish/report/assets/"
WHEEL_ASSETS = {"app.css", "app.js", "loader.js", "runtime-notices.txt", "ui-notices.txt"} | {
    f"runtime/{part}.gz" for part in ("packages", "stdlib", "wasm", "worker")
}


def check_sdist(path):
    with tarfile.open(path) as archive:
        files = {member.name.partition("/")[2]: archive.extractfile(member).read() for member in archive}
    assert [name for name in files if BUILT.search(name) or name.startswith(f"exporter/{ASSETS}")] == []
    assert [name for name, data in files.items() if not name.startswith("tests/") and ADDRESS.search(data)] == []


def check_wheel(path):
    with ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    tops = {PurePosixPath(name).parts[0] for name in files if ".dist-info/" not in name}
    assert tops == {"coresample", "query_core"}
    assert {name.removeprefix(ASSETS) for name in files if name.startswith(ASSETS)} == WHEEL_ASSETS
    assert [name for name, data in files.items() if BUILT.search(name) or ADDRESS.search(data)] == []
