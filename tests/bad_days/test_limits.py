"""Exceeds each limit in docs/limits.md, and expects a refusal or a reported skip within little memory and time."""

import json
import os
import resource
import subprocess
import zlib

import msgspec
import pytest

from coresample.extract.languages import language_of
from coresample.extract.languages.syntax import TooDeepError
from coresample.inputs.files import listing
from coresample.inputs.workspace import Workspace
from query_core.dataset import columns
from query_core.dataset.chunks import MANIFEST, compress
from query_core.dataset.file import SIGNATURE, dataset_file
from query_core.dataset.manifest import Manifest, Project
from query_core.dataset.patches import Patch
from query_core.dataset.record import SnapshotRecord
from query_core.errors import QueryError
from tests.enrich.tool_findings.shapes import result, sarif
from tests.helpers.cli import COMMAND
from tests.helpers.code import function
from tests.helpers.repository import Answers

MB = 1_000_000
MAX_MEMORY, MAX_CPU_SECONDS = 1000 * MB, 30


def _cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))


def run_capped(*arguments, cwd, **environment):
    """Run the command with caps on memory and CPU time. Each of its child processes has the same caps."""
    environment = os.environ | environment
    return subprocess.run(
        [COMMAND, *arguments], cwd=cwd, env=environment, preexec_fn=_cap, capture_output=True, text=True, timeout=300
    )


def write(file, content):
    """Write text or bytes. A pair of leading content and a size makes a sparse file of that size."""
    start, size = content if isinstance(content, tuple) else (content, 0)
    file.write_bytes(start.encode() if isinstance(start, str) else start)
    if size:
        os.truncate(file, size)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "project").mkdir()
    return tmp_path / "project"


def export_capped(folder, *options, **environment):
    done = run_capped("export", "-o", "../out.coresample", *options, cwd=folder, **environment)
    assert done.returncode == 0, done.stderr
    return Answers(folder.parent / "out.coresample")


def skipped(answers):
    return {file["id"]: file["code"] for file in answers.completeness()["skippedFiles"]}


DEEP_KEY = "a." * 200_000 + "a = 1\n"
REFUSED = {
    "the config's size": ("coresample.toml", ("", 3000 * MB), "coresample.toml is over the limit of 5 MB"),
    "a dotted key": ("coresample.toml", DEEP_KEY, "nested more than 100 deep"),
    "nested arrays": ("coresample.toml", "a = " + "[" * 200_000, "nested more than 100 deep"),
    "a pattern": ("coresample.toml", f'exclude = "{"**/a/" * 7}b"', "more than 6 `**`"),
    "an ignore file's size": (".gitignore", ("", 3000 * MB), ".gitignore is over the limit of 5 MB"),
    "an import's size": ("tool.sarif", ("{", 500 * MB + 1), "tool.sarif is over the limit of 500 MB"),
    "an import's nesting": ("tool.sarif", '{"runs":' * 500_000, "nested too deeply"),
}


@pytest.mark.parametrize("limit", REFUSED)
def test_an_export_is_refused(folder, limit):
    name, content, said = REFUSED[limit]
    write(folder / name, content)
    done = run_capped("export", *(["--import", name] if name.endswith(".sarif") else []), cwd=folder)
    assert done.returncode == 65 and said in " ".join(done.stderr.split()), done.stderr
    assert not (folder / "coresample.html").exists()


def test_a_commit_with_too_many_files_is_refused(repo):
    entry = "100644 blob " + repo.git("hash-object", "-w", "--stdin")
    for count in (101, 100, 100):
        entry = "040000 tree " + repo.git("mktree", stdin="".join(f"{entry}\t{n}\n" for n in range(count)).encode())
    done = run_capped("export", "--rev", repo.git("commit-tree", "-m", "Many", entry.split()[2]), cwd=repo.path)
    assert done.returncode == 65 and "more than 1,000,000 files" in done.stderr


def test_files_on_disk_count_too(repo, folder, monkeypatch):
    monkeypatch.setattr(listing, "MOST_FILES", 2)
    repo.write(dict.fromkeys("abc", "") | {f"../project/{name}": "" for name in "abc"})
    for path in (repo.path, folder):
        with pytest.raises(QueryError, match="more than 2 files"):
            listing.list_disk(Workspace.at(path), None, path / "store")


def test_a_file_past_a_limit_is_named_and_costs_no_other(folder):
    past = {
        "large.py": (("x = 1\n" * 2000, 1100 * MB), "too_large"),
        "calls.py": ("x = " + "f(" * 100_000 + ")" * 100_000, "too_deep"),
        "functions.ts": ("function f() {\n" * 20_000 + "}\n" * 20_000, "too_deep"),
        "Classes.java": ("class A {\n" * 20_000 + "}\n" * 20_000, "too_deep"),
        "brackets.md": (("[" * 1000 + "\n") * 20, "unread_markdown"),
        "line.md": ("a" * 20_001, "unread_markdown"),
        "front.md": (f"---\n{'a: b' * 25_001}\n---\n", "unread_markdown"),
    }
    within = {"a.py": function("f", 3), "pyproject.toml": DEEP_KEY, "a" * 200: "", ".gitignore": "*a" * 30 + "b"}
    for name, content in (within | {name: content for name, (content, _) in past.items()}).items():
        write(folder / name, content)
    # This short message template expands to 10 GB of text.
    swollen = result("a.py", 1, message={"text": "{0}" * 100_000, "arguments": ["word " * 20_000]})
    write(folder.parent / "tool.sarif", json.dumps(sarif(swollen)))
    answers = export_capped(folder, "--import", "../tool.sarif")
    assert skipped(answers) == {name: code for name, (_, code) in past.items()}
    assert answers.completeness()["source"]["state"] == "incomplete"
    assert "broken_manifest" in {note["code"] for note in answers.completeness()["source"]["notes"]}
    assert answers.value("a.py#f", "symbol_cognitive") == 3
    assert [len(row["message"]) for row in answers.findings(tool=["lint"])] == [1000]


def test_the_deepest_tree_that_is_read():
    """The module, the expression statement and the number take three of the 10,000 levels."""
    grammar = language_of("a.py").grammar
    assert grammar.tree(b"(" * 9997 + b"1" + b")" * 9997)[1] is None
    with pytest.raises(TooDeepError):
        grammar.tree(b"(" * 9998 + b"1" + b")" * 9998)


SHORT_TIMEOUT = """
import faulthandler
later = faulthandler.dump_traceback_later
faulthandler.dump_traceback_later = lambda seconds, **options: later(1, **options)
"""


def test_a_file_that_holds_the_parser_too_long_is_named(folder, tmp_path):
    """The parser's time limit is cut from two minutes to one second for this test."""
    write(folder / "open.py", "(" * 1_000_000)
    write(tmp_path / "sitecustomize.py", SHORT_TIMEOUT)
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    assert skipped(export_capped(folder, PYTHONPATH=str(tmp_path))) == {"open.py": "parser_failed"}
    assert resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before < MAX_CPU_SECONDS / 2, "The cap ended it."


def test_an_old_version_that_holds_the_parser_too_long_is_given_up(repo, tmp_path):
    for text in ("(" * 1_000_000, function("run", 2)):
        repo.commit(files={"open.py": text})
    write(tmp_path / "sitecustomize.py", SHORT_TIMEOUT)
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    assert skipped(export_capped(repo.path, PYTHONPATH=str(tmp_path))) == {}
    assert resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before < MAX_CPU_SECONDS / 2, "The cap ended it."


def dataset_whose_files_are(chunk, patched_from=None, **others):
    record = SnapshotRecord(1, "s", "head", None, False, None, "1", {"files": "held"})
    manifest = Manifest(project=Project("a"), snapshots=[record], refs={}, rules=[], patched_from=patched_from or {})
    return dataset_file({MANIFEST: compress(columns.encode(manifest)), "held": chunk, **others})


def four_gigabytes():
    packer = zlib.compressobj(wbits=31)
    start, again = (packer.compress(bytes(MB)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return dataset_whose_files_are(start + again * 4000)


def swelling_patch():
    patch = compress(columns.encode(Patch(b"", [0] * 4000, [0] * 4000, [MB] * 4000)))
    return dataset_whose_files_are(patch, {"held": "base"}, base=compress(bytes(MB)))


def many_values():
    column = msgspec.msgpack.Ext(1, b"\1" + bytes(50_000_001))
    return dataset_file({MANIFEST: zlib.compress(msgspec.msgpack.encode({"format_version": 1, "refs": column}), 1, 31)})


UNOPENED = {
    "its size": (lambda: (SIGNATURE, 2000 * MB + 1), "over the limit of 2,000 MB"),
    "a section's size": (four_gigabytes, "over the limit of 250 MB, unpacked"),
    "a patched section's size": (swelling_patch, "over the limit of 250 MB, unpacked"),
    "a section's values": (many_values, "over the limit of 50,000,000 values"),
    "patches in a row": (lambda: dataset_whose_files_are(b"", {"held": "held"}), "more than 100 patches"),
}


@pytest.mark.parametrize("limit", UNOPENED)
def test_a_dataset_is_not_opened(folder, limit):
    make, said = UNOPENED[limit]
    write(folder / "a.coresample", make())
    done = run_capped("query", "hierarchy.get", "--from", "a.coresample", cwd=folder)
    assert done.returncode == 65 and said in json.loads(done.stdout)["error"]
