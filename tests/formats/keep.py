"""Saves this version's stored formats and their answers as fixtures that every later version must open.

Run `python -m tests.formats.keep` for each version of the package, as a format can gain sections and keep its number.
Never change the fixtures of an earlier version.
"""

import json
import re
import shutil
import sqlite3
import sys
import zipfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import coresample
from coresample.inputs.files.own_output import INDEX
from coresample.publish.report.site import linked_paths
from coresample.store.schema import SCHEMA
from coresample.store.writer import writing_store
from query_core.dataset.manifest import FORMAT_VERSION
from tests.formats.sample import QUESTIONS, WRITTEN_BY_USERS, export_sample, make_repository
from tests.helpers.repository import Answers

KEPT = Path(__file__).with_name("kept")
CURRENT = KEPT / f"dataset{FORMAT_VERSION}-store{SCHEMA.version}-{version('coresample')}"

# The runtime, the views and their licences take megabytes, and coresample never reads them back from a page.
_NOT_DATA = re.compile(rb"<script(?![^>]* data-chunk=).*?</script>|<style>.*?</style>|<pre>.*?</pre>", re.DOTALL)
_WORDED = [
    "detail",
    "evidence",
    "label",
    "leftOut",
    "message",
    "method",
    "phrase",
    "reason",
    "reasons",
    "summary",
    "text",
    "why",
]


def without_runtime(page):
    return _NOT_DATA.sub(b"", page)


def keep(folder, scratch):
    repo = make_repository(scratch / "repo")
    dataset = export_sample(repo, folder / "dataset.coresample")
    (folder / "report.html").write_bytes(without_runtime(coresample.render(dataset, scratch / "a.html").read_bytes()))
    _keep_site(coresample.render(dataset, scratch / "site"), folder / "site.zip")
    repo.git("bundle", "create", "--quiet", folder / "repository.bundle", "HEAD", "main", "release")
    for name in WRITTEN_BY_USERS:
        shutil.copy(repo.path / name, folder)
    _record(Answers(dataset), folder / "export-answers.jsonl")
    _record(Answers(repo.path), folder / "store-answers.jsonl")
    _keep_store(repo.path / ".git" / "coresample", folder / SCHEMA.file_name)


def _keep_site(site, archive):
    page = without_runtime((site / INDEX).read_bytes())
    with zipfile.ZipFile(archive, "w") as zipped:
        for path, data in {INDEX: page, **{p: (site / p).read_bytes() for p in sorted(linked_paths(page))}}.items():
            zipped.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED)


def _keep_store(store, file):
    """Copy the store, removing the path of the folder that it was created in."""
    with writing_store(store) as writer:
        writer.describe_repository(writer.manifest().project, Path("/moved/away"))
    with closing(sqlite3.connect(store / SCHEMA.file_name)) as database:
        database.execute("VACUUM INTO ?", [str(file)])


def _record(answers, file):
    imported = [("finding.get", {"id": row["id"]}) for row in answers.findings(tool=["lint"])]
    asked = ([command, args, _facts(answers(command, **args))] for command, args in [*QUESTIONS, *imported])
    file.write_bytes("".join(json.dumps(line, separators=(",", ":")) + "\n" for line in asked).encode())


def _facts(value):
    """Remove the sentences that the core composes at query time, since a later version may reword them."""
    if not isinstance(value, dict):
        return list(map(_facts, value)) if isinstance(value, list) else value
    is_stored = "startLine" in value or value.get("tool", "check") != "check"
    return {key: _facts(item) for key, item in value.items() if is_stored or key not in _WORDED or not _is_prose(item)}


def _is_prose(value):
    return isinstance(value, str) or (isinstance(value, list) and any(isinstance(item, str) for item in value))


if __name__ == "__main__":
    if CURRENT.exists():
        sys.exit(f"{CURRENT} is already kept. If that version has not been released, remove the folder first.")
    with TemporaryDirectory() as scratch:
        keep(Path(scratch, "kept"), Path(scratch))
        shutil.copytree(Path(scratch, "kept"), CURRENT)
