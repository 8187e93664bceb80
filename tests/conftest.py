import asyncio
import os

import pytest
from hypothesis import settings

from tests.support.repository import Repository
from tests.support.wheel import build_once

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def apart_from_the_user(tmp_path_factory):
    """No test reads the user's git config, or writes to the user's data folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        patch.delenv("CORESAMPLE_DEBUG", raising=False)
        yield


@pytest.fixture(autouse=True, scope="module")
def apart_from_the_browser(request):
    """Once it has started, Playwright marks its event loop as running, and no other could run on this thread."""
    playwrights = asyncio._get_running_loop()
    asyncio._set_running_loop(playwrights if request.path.parent.name == "browser" else None)
    yield
    asyncio._set_running_loop(asyncio._get_running_loop() or playwrights)


@pytest.fixture
def repo(tmp_path):
    return Repository(tmp_path / "repo")


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """The product's source and wheel. Building is slow, so all of a run's processes share one."""
    base = tmp_path_factory.getbasetemp()
    return build_once((base if worker_id == "master" else base.parent) / "built")
