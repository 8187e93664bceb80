"""Closing the pool ends its processes, whatever they are doing."""

import os
from contextlib import closing

import psutil
import pytest

from coresample.inputs.files.content import Location
from coresample.inputs.workspace import Workspace
from coresample.resolve.workers.pool import ParserPool
from coresample.resolve.workers.worker import FactsJob
from coresample.support.parallel import in_background
from coresample.support.progress import Cancelled

pytestmark = pytest.mark.usefixtures("unforked_parsers")


def test_closing_ends_busy_and_idle_processes_and_starts_no_more(tmp_path):
    os.mkfifo(tmp_path / "endless")
    (tmp_path / "empty").touch()
    endless, empty = ([FactsJob(name, Location("", name))] for name in (b"endless", b"empty"))
    others = set(psutil.Process().children())
    pool = ParserPool(Workspace(tmp_path, None))
    busy = in_background(pool.analyse, endless)
    with (tmp_path / "endless").open("wb"):  # This returns once the process is reading.
        assert all(pool.analyse(empty))
        assert len(set(psutil.Process().children()) - others) == 2
        pool.close()
        assert isinstance(busy.exception(30), Cancelled)
    with pytest.raises(Cancelled):
        pool.analyse(empty)
    assert set(psutil.Process().children()) <= others


def test_a_job_after_the_idle_processes_were_ended_starts_another(tmp_path):
    (tmp_path / "empty").touch()
    job, others = [FactsJob(b"empty", Location("", b"empty"))], set(psutil.Process().children())
    with closing(ParserPool(Workspace(tmp_path, None))) as pool:
        pool.end_idle()
        assert set(psutil.Process().children()) <= others
        assert all(pool.analyse(job))
