"""Tests that a failing server gives a named reason, changes no map and leaves no process behind."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import get_args

import psutil
import pytest

from coresample.enrich.language_servers.adapters import PYTHON
from coresample.enrich.language_servers.client import Server
from coresample.enrich.language_servers.degraded import Degraded, Reason
from query_core.errors import QueryError
from tests.enrich.language_servers.mapping import build, written
from tests.helpers.checkout import CHECKOUT
from tests.helpers.cli import COMMAND, run

FILES = {"pyproject.toml": "", "a.py": "def f():\n    pass\n", "b.py": "def f():\n    pass\n"}
EARLIER = "an earlier map"


@pytest.fixture
def project(repo):
    repo.commit(files=FILES)
    return repo


def fake(project, flaw):
    return [sys.executable, str(Path(__file__).with_name("fake_server.py")), flaw, str(project.path.parent / "pids")]


def survivors(project):
    alive = []
    server, child = map(int, (project.path.parent / "pids").read_text().split())
    for pid in (server, child):
        with suppress(psutil.NoSuchProcess):
            alive += [pid] if psutil.Process(pid).status() != psutil.STATUS_ZOMBIE else []
    return alive


@pytest.mark.parametrize(
    ("flaw", "timeout", "reason", "details"),
    [
        ("hang", 1.5, "lsp-unavailable", "did not answer textDocument/prepareCallHierarchy within 1.5 s"),
        ("crash", 30, "lsp-unavailable", "ended with status 1.\nout of cheese"),
        ("garbled", 30, "lsp-unavailable", "sent a message that cannot be read"),
        ("no-hierarchy", 30, "lsp-unavailable", "has no call hierarchy"),
        ("indexing", 1.5, "lsp-not-indexing", "still busy: reading crates"),
        ("empty", 1.5, "lsp-not-indexing", "gave no symbols for a.py"),
        ("lonely", 30, "lsp-single-file-mode", "2 files have symbols"),
    ],
)
def test_a_flawed_server_gives_a_reason_and_leaves_nothing(project, flaw, timeout, reason, details):
    project.write({".codemap/python.json": EARLIER})
    summary = build(project, server=fake(project, flaw), timeout=timeout)
    assert (summary["degraded"], summary["reason"]) == (True, reason)
    assert details in summary["details"] and summary["action"]
    assert [file.read_text() for file in (project.path / ".codemap").iterdir()] == [EARLIER]
    assert survivors(project) == []


def test_a_map_of_single_files_is_written_on_request_and_marked(project):
    assert build(project, server=fake(project, "lonely"), allow_single_file=True)["single_file"]
    codemap = written(project, "python")
    assert codemap["single_file"] and set(codemap["nodes"]) == {"code:a.f", "code:b.f"}


def test_a_map_that_fails_its_check_is_not_written(project):
    summary = build(project, server=fake(project, "wrong-line"), allow_single_file=True)
    assert "code:a.f is on line 100, outside a.py" in summary["details"]
    assert not (project.path / ".codemap").exists()


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_build_leaves_no_process(project, sent):
    arguments = [COMMAND, "map", "build", project.path, "--server", shlex.join(fake(project, "mute"))]
    pids = project.path.parent / "pids"
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as command:
        while command.poll() is None and not (pids.exists() and pids.read_text()):
            time.sleep(0.02)
        command.send_signal(sent)
        assert "Traceback" not in command.communicate(timeout=30)[1]
    assert command.returncode == 128 + sent
    assert survivors(project) == []


def test_a_server_that_the_repository_supplies_is_not_run(project, monkeypatch, tmp_path):
    project.write({"bin/pyright-langserver": f"#!/bin/sh\n: > '{tmp_path}/ran'\n"})
    (project.path / "bin/pyright-langserver").chmod(0o755)
    (tmp_path / "links").mkdir()
    (tmp_path / "links/basedpyright-langserver").symlink_to(project.path / "bin/pyright-langserver")

    monkeypatch.chdir(project.path)
    monkeypatch.setenv("PATH", os.pathsep.join([str(project.path / "bin"), "bin", str(tmp_path / "links")]))
    with pytest.raises(Degraded, match="lsp-unavailable: No basedpyright-langserver or pyright-langserver"):
        Server(PYTHON, project.path).__enter__()
    assert not (tmp_path / "ran").exists()
    with pytest.raises(Degraded, match="ended with status 0"):
        Server(PYTHON, project.path, command=["bin/pyright-langserver"]).__enter__()
    assert (tmp_path / "ran").exists()


def test_no_adapter_lists_the_project_files(repo):
    repo.commit(files={"a.py": FILES["a.py"]})
    done = run("map", cwd=repo.path)
    summary = json.loads(done.stdout)
    assert (done.returncode, summary["degraded"], summary["reason"]) == (69, True, "no-adapter")
    assert all(name in summary["details"] for name in ("pyproject.toml", "tsconfig.json", "go.mod", "Cargo.toml"))


def test_a_map_is_not_written_through_a_link(project, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (project.path / ".codemap").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(QueryError, match="symbolic link"):
        build(project, server=fake(project, "lonely"), allow_single_file=True)
    assert list((tmp_path / "elsewhere").iterdir()) == []


def test_the_docs_list_every_reason():
    docs = (CHECKOUT / "docs" / "calls.md").read_text()
    assert [reason for reason in get_args(Reason) if f"`{reason}`" not in docs] == []
