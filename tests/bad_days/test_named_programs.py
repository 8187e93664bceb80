"""Checks that no command runs a program that a repository's git config names, although plain git runs each."""

import os
import pty
import shutil
import subprocess
from contextlib import chdir
from urllib.request import urlopen

import click
import pytest

from coresample.surfaces.cli.app import app
from tests.helpers.agent import connected
from tests.helpers.cli import invoke
from tests.helpers.code import function
from tests.helpers.repository import ANN, Repository
from tests.helpers.server import serving

# This maps each git setting to a plain git command that runs the setting's program.
SETTINGS = {
    "core.fsmonitor": "status",
    "core.pager": "log -1",
    "pager.status": "status",
    "filter.plain.clean": "status",
    "filter.plain.smudge": "cat-file --filters HEAD:a.py",
    "filter.Odd.name=.clean": "hash-object odd.txt",
    "filter.lasting.process": "hash-object lasting.txt",
    "diff.external": "--no-pager diff HEAD~2 HEAD -- notes.md",
    "diff.driven.command": "--no-pager diff HEAD~2 HEAD -- a.py",
    "diff.driven.textconv": "--no-pager log -p -- a.py",
    "gpg.program": "--no-pager log -1",
}
OTHERS = {
    "hook": "add new.py",
    "submodule's filter": "-c filter.lasting.process= status",
}
ATTRIBUTES = "*.py filter=plain diff=driven\nodd.txt filter=Odd.name=\nlasting.txt filter=lasting\n"
COMMANDS = [
    "export --base HEAD~2 --trend 2 --source full -o ../r.coresample",
    "export --rev HEAD~1 -o ../earlier.coresample",
    "render ../r.coresample --no-engine -o ../r.html",
    "verify ../r.coresample",
    "snapshot save",
    "check --base HEAD~2",
    "diff",
    "next",
    "tests --base HEAD~2",
    "coverage",
    "unused",
    "duplicates",
    "hotspots",
    "findings",
    "sql --list",
    "show a.py#f",
    "callers a.py#f",
    "impact a.py#f",
    'query source.get {"id":"a.py"}',
    "map query",
    "init",
    "mailmap",
]


class Spies:
    """Creates harmless programs that record that they ran."""

    def __init__(self, folder):
        self.folder = folder
        self.forget()

    def program(self, name, file=None):
        file = file or self.folder / f"spy-{len(list(self.folder.glob('spy-*')))}"
        file.write_text(f'#!/bin/sh\n: > "{self.folder}/ran/{name}"\nexit 1\n')
        file.chmod(0o700)
        return file

    def ran(self):
        return {marker.name for marker in (self.folder / "ran").iterdir()}

    def forget(self):
        shutil.rmtree(self.folder / "ran", ignore_errors=True)
        (self.folder / "ran").mkdir()


@pytest.fixture
def spies(tmp_path):
    return Spies(tmp_path)


@pytest.fixture
def spied_repo(repo, spies):
    """Build a repository whose config names a spy in every setting.

    Its files have new modification times and unchanged sizes, so git must read each one to tell whether it changed.
    """
    inner = Repository(repo.path / "inner")
    inner.commit(files={".gitattributes": "* filter=inner\n", "inner.txt": "1\n"})
    repo.commit(files={".gitattributes": ATTRIBUTES, "a.py": function("f", 1), "odd.txt": "1\n", "lasting.txt": "1\n"})
    repo.commit(files={"a.py": function("f", 2), "notes.md": "# Notes\n", "b.py": "from a import f\n\nf(1)\n"})
    add_signed_commit(repo)
    repo.write({"a.py": function("f", 2, tag="g"), "new.py": function("h", 1), "test_a.py": function("test_f", 1)})
    for file in (*repo.path.glob("*.*[yt]"), inner.path / "inner.txt"):
        os.utime(file, (1, 1))
    inner.git("config", "filter.inner.clean", spies.program("submodule's filter"))
    spies.program("hook", repo.path / ".git/hooks/post-index-change")
    for key, value in {"log.showSignature": "true", **{key: spies.program(key) for key in SETTINGS}}.items():
        repo.git("config", "--file", ".git/included", key, value)
    repo.git("config", "include.path", "included")
    return repo


def add_signed_commit(repo):
    """Add a commit that looks signed, which git would pass to gpg."""
    tree, parent = repo.git("rev-parse", "HEAD^{tree}", "HEAD").split()
    signature = "-----BEGIN PGP SIGNATURE-----\n \n -----END PGP SIGNATURE-----"
    who = f"{ANN} 1578100000 +0000"
    commit = f"tree {tree}\nparent {parent}\nauthor {who}\ncommitter {who}\ngpgsig {signature}\n\nSigned\n"
    repo.git("update-ref", "HEAD", repo.git("hash-object", "-t", "commit", "-w", "--stdin", stdin=commit.encode()))


def plain_git(folder, command):
    """Run git on a pseudo-terminal, so that it starts its pager.

    The index is not refreshed, so the next command must read the files again.
    """
    environment = {name: value for name, value in os.environ.items() if name != "GIT_PAGER"}
    terminal = pty.openpty()
    streams = {"stdin": subprocess.DEVNULL, "stdout": terminal[1], "stderr": subprocess.DEVNULL}
    subprocess.run(["git", "--no-optional-locks", *command.split()], cwd=folder, env=environment, timeout=60, **streams)
    for end in terminal:
        os.close(end)


def test_plain_git_runs_each_program(spied_repo, spies):
    for name, command in (SETTINGS | OTHERS).items():
        spies.forget()
        plain_git(spied_repo.path, command)
        assert name in spies.ran()


def test_no_command_runs_any_of_them(spied_repo, spies):
    index = (spied_repo.path / ".git/index").read_bytes()

    statuses = {command: invoke(*command.split(), cwd=spied_repo.path).returncode for command in COMMANDS}
    with serving("--watch", cwd=spied_repo.path) as url, urlopen(url) as page:
        assert page.status == 200
    with connected("mcp", "--all", cwd=spied_repo.path) as agent:
        assert agent("source.get", id="a.py")["ok"]

    assert spies.ran() == set()
    assert (spied_repo.path / ".git/index").read_bytes() == index
    assert {command for command, status in statuses.items() if status} == {"map query"}, "There is no map."
    tried = {command.split()[0] for command in COMMANDS} | {"serve", "mcp"}
    assert tried == set(app.list_commands(click.Context(app)))


@pytest.mark.parametrize(
    "setting",
    [
        {"GIT_CONFIG_PARAMETERS": "'core.fsmonitor={spy}'"},
        {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "core.fsmonitor", "GIT_CONFIG_VALUE_0": "{spy}"},
        {"GIT_CONFIG": os.devnull},
    ],
    ids=lambda setting: next(iter(setting)),
)
def test_git_settings_in_the_environment_do_not_outrank_ours(spied_repo, spies, monkeypatch, setting):
    for name, value in setting.items():
        monkeypatch.setenv(name, value.format(spy=spies.program("environment")))

    assert invoke("map", "query", cwd=spied_repo.path).stderr.startswith("error: There is no map")

    assert spies.ran() == set()
    plain_git(spied_repo.path, "status")
    assert "filter.plain.clean" in spies.ran()


def test_a_partial_clone_starts_no_program_to_fetch_what_it_lacks(repo, spies, tmp_path):
    for branches in (1, 2):
        repo.commit(files={"a.py": function("f", branches), "b.py": function("g", 1)})
    repo.git("config", "uploadpack.allowFilter", "true")
    clone = repo.clone(tmp_path / "partial", "--filter=blob:none")
    clone.git("config", "remote.origin.uploadpack", spies.program("uploadpack"))
    clone.git("config", "protocol.file.allow", "always")

    answers = clone.export(rev="HEAD~1")

    # git exits at the missing blob, and the next blob must still be read.
    assert answers.completeness()["skippedFiles"] == [{"id": "a.py", "code": "unreadable"}]
    assert answers.value("b.py#g", "symbol_cognitive") == 1
    assert spies.ran() == set()
    plain_git(clone.path, "--no-pager show HEAD~1:a.py")
    assert spies.ran() == {"uploadpack"}


@pytest.mark.usefixtures("unforked_parsers")
def test_neither_git_nor_a_module_is_taken_from_the_repository(repo, spies, monkeypatch):
    repo.commit(files={"a.py": function("f", 2), "msgspec.py": f"open({str(spies.folder / 'ran/module')!r}, 'w')\n"})
    spies.program("git", repo.path / "git")
    monkeypatch.setenv("PATH", f".{os.pathsep}{os.environ['PATH']}")

    with chdir(repo.path):
        assert repo.export().value("a.py#f", "symbol_cognitive") == 2

    assert spies.ran() == set()
    plain_git(repo.path, "status")
    assert spies.ran() == {"git"}
