import asyncio
import gc
import os
import signal
import subprocess

import pytest
from hypothesis import settings

from coresample.resolve.workers import pool
from tests.helpers.forked_parsers import subprocess_with_forking
from tests.helpers.repository import Repository
from tests.helpers.wheel import build_once

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_configure():
    # A shell starts a background job with SIGINT ignored, and child processes inherit that. Installing a handler
    # gives them the default action again, so tests can interrupt them.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    # The collected tests and the loaded modules live until the end, so the garbage collector need not scan them.
    gc.freeze()
    gc.set_threshold(50_000)  # Like the command, collect less often than Python does by default.


@pytest.fixture(autouse=True, scope="session")
def isolated_environment(tmp_path_factory):
    """Keep every test from reading the user's git config and from writing to the user's data folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        patch.delenv("CORESAMPLE_DEBUG", raising=False)
        patch.delenv("CORESAMPLE_TOKEN", raising=False)
        yield


@pytest.fixture(autouse=True, scope="session")
def forked_parsers(isolated_environment):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pool, "subprocess", subprocess_with_forking())
        yield


@pytest.fixture
def unforked_parsers(monkeypatch):
    """Start parser processes exactly as the product does, for a test of how they start or end."""
    monkeypatch.setattr(pool, "subprocess", subprocess)


@pytest.fixture(autouse=True, scope="module")
def hide_playwrights_event_loop(request):
    """Let tests outside tests/browser run an event loop, though Playwright leaves its own marked as running."""
    playwright_loop = asyncio._get_running_loop()
    asyncio._set_running_loop(playwright_loop if request.path.parent.name == "browser" else None)
    yield
    asyncio._set_running_loop(asyncio._get_running_loop() or playwright_loop)


@pytest.fixture
def repo(tmp_path):
    return Repository(tmp_path / "repo")


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """Return the product's unpacked source and its wheel. Building is slow, so all pytest workers share one build."""
    base = tmp_path_factory.getbasetemp()
    return build_once((base if worker_id == "master" else base.parent) / "built")
