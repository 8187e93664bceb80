"""Tests how the action retries its comment against the fake GitHub. Delays are recorded instead of slept."""

import json
import runpy
import sys
import time
from email.utils import formatdate
from threading import Thread
from types import SimpleNamespace

import pytest
import yaml

from tests.action.github import BOT, NUMBER, Fault, GitHub
from tests.action.runner import REPOSITORY, TOKEN
from tests.helpers.checkout import CHECKOUT

MARKER = "<!-- coresample: coresample -->\n"
NOW = 1_700_000_000
EXHAUSTED = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(NOW + 40)}


@pytest.fixture
def hub(tmp_path):
    with GitHub(tmp_path) as hub:
        Thread(target=hub.serve_forever, args=[0.01]).start()
        yield hub
        hub.shutdown()


@pytest.fixture
def publish(hub, tmp_path, monkeypatch, capsys):
    """Yield a function that runs the publishing step in this process, for a check that passed."""
    declared = yaml.safe_load((CHECKOUT / "action.yml").read_bytes())["inputs"]
    inputs = {name: about["default"] for name, about in declared.items()} | {"comment": "true", "token": TOKEN}
    event = {"pull_request": {"number": NUMBER, "head": {"sha": "a" * 40}, "base": {"sha": "b" * 40}}}
    files = {"GITHUB_EVENT_PATH": json.dumps(event), "MARKDOWN": "### Passed\n", "GITHUB_OUTPUT": ""}
    for name, text in (files | {"GITHUB_STEP_SUMMARY": ""}).items():
        (tmp_path / name).write_text(text)
        monkeypatch.setenv(name, str(tmp_path / name))
    variables = {
        "INPUTS": json.dumps(inputs),
        "GITHUB_API_URL": f"{hub.url}/api",
        "GITHUB_SERVER_URL": hub.url,
        "GITHUB_REPOSITORY": REPOSITORY,
        "GITHUB_RUN_ID": "77",
        "GITHUB_SHA": "c" * 40,
        "RUNNER_TEMP": str(tmp_path),
        "REPORT_URL": "",
        "UPLOAD": "skipped",
    }
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    monkeypatch.syspath_prepend(CHECKOUT / "action")

    def run(*faults):
        hub.faults, waits = list(faults), []
        with monkeypatch.context() as clock:
            clock.setattr(time, "sleep", waits.append)
            clock.setattr(time, "time", lambda: NOW)
            runpy.run_path(str(CHECKOUT / "action/publish.py"), run_name="__main__")
        return SimpleNamespace(
            waits=waits,
            levels=[line[2:].split()[0] for line in capsys.readouterr().out.splitlines() if line.startswith("::")],
            fails="\n69\n" in (tmp_path / "GITHUB_OUTPUT").read_text(),
            verdicts=[comment["body"].splitlines()[1] for comment in hub.comments],
        )

    yield run
    for file in CHECKOUT.glob("action/*.py"):
        sys.modules.pop(file.stem, None)


@pytest.mark.parametrize(
    ("faults", "waits"),
    [
        ([Fault("GET", 500), Fault("PATCH", 502), Fault("PATCH", None)], [1, 2, 4]),
        ([Fault("PATCH", 503, {"Retry-After": "7"})], [7]),
        ([Fault("PATCH", 429, {"Retry-After": formatdate(NOW + 9, usegmt=True)})], [9]),
        ([Fault("PATCH", 403, {"Retry-After": "30"})], [30]),
        ([Fault("PATCH", 403, EXHAUSTED)], [41]),
        ([Fault("GET", 403, EXHAUSTED, path="/user")], [41]),
        ([Fault("PATCH", 403, message="You have exceeded a secondary rate limit."), Fault("PATCH", 429)], [60, 120]),
    ],
)
def test_an_old_verdict_is_replaced_after_the_delays_that_github_asks_for(hub, publish, faults, waits):
    hub.add_comment(f"{MARKER}### Failed", BOT)
    done = publish(*faults)
    assert (done.waits, done.verdicts, done.levels, done.fails) == (waits, ["### Passed"], [], False)


@pytest.mark.parametrize("status", [502, None])
@pytest.mark.parametrize("lands", ["never", "now", "late"])
def test_a_post_that_failed_leaves_one_comment_whether_or_not_it_landed(publish, status, lands):
    done = publish(Fault("POST", status, lands=lands))
    assert (done.waits, done.verdicts, done.levels) == ([1], ["### Passed"], [])


def test_our_duplicates_are_deleted_and_another_bots_comment_stays(hub, publish):
    for user in (BOT, BOT, {"login": "other[bot]", "type": "Bot"}):
        hub.add_comment(f"{MARKER}### Failed", user)
    assert publish().verdicts == ["### Passed", "### Failed"]
    assert [comment["id"] for comment in hub.comments] == [0, 2]


@pytest.mark.parametrize(
    ("old", "faults", "waits", "level"),
    [
        ("### Failed", [Fault("PATCH", 502)] * 5, [1, 2, 4, 8], "error"),
        ("### Failed", [Fault("GET", 502)] * 5, [1, 2, 4, 8], "error"),
        ("### Failed", [Fault("PATCH", 429, {"Retry-After": "3600"})], [], "error"),
        ("### Failed", [Fault("PATCH", 403)], [], "error"),
        ("### Passed: 2 resolved", [Fault("PATCH", 502)] * 5, [1, 2, 4, 8], "warning"),
        (None, [Fault("POST", 502)] * 5, [1, 2, 4, 8], "warning"),
        (None, [Fault("POST", 422)], [], "warning"),
        (None, [Fault("POST", 403, {"X-RateLimit-Remaining": "99", "X-RateLimit-Reset": str(NOW)})], [], "notice"),
    ],
)
def test_giving_up_fails_the_job_only_if_another_verdict_may_be_showing(hub, publish, old, faults, waits, level):
    if old:
        hub.add_comment(f"{MARKER}{old}", BOT)
    done = publish(*faults)
    assert (done.waits, done.levels, done.fails) == (waits, [level], level == "error")
