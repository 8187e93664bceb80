"""Many clients ask while exports write. For a longer run: python -m tests.surfaces.http.crowd SECONDS"""

import json
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from tests.helpers.cli import run
from tests.helpers.repository import Repository
from tests.helpers.server import Connection, serving

CLIENTS, FILES = 32, 12


def version(number):
    """Every file has as many lines as the version's number, so a mix of two versions shows."""
    return {f"m{file}.py": "".join(f"v{line} = {file}\n" for line in range(number)) for file in range(FILES)}


def ask_until(done, url, client):
    """Counts the whole answers by their version, and the busy ones."""
    seen = Counter()
    with closing(Connection(url)) as connection:
        for turn in count():
            # Half of the questions are new ones, which the server cannot have remembered.
            question = {"metrics": ["loc"], "turn": turn % 2 and f"{client}-{turn}"}
            connection.request("POST", "/rpc/hierarchy.get", json.dumps(question), {"Content-Type": "application/json"})
            response = connection.getresponse()
            envelope = json.loads(response.read())
            if envelope["ok"]:
                number = envelope["data"]["snapshotId"]
                lines = [node["values"]["loc"] for node in envelope["data"]["nodes"]]
                assert lines == [FILES * number] + [number] * FILES
                assert number >= max(seen.keys() - {"busy"}, default=0)
                seen[number] += 1
            else:
                assert (response.status, envelope["reason"], envelope["retryable"]) == (503, "busy_index", True)
                seen["busy"] += 1
            if done.is_set():
                break
    return seen


def crowd(folder, seconds):
    repo, done = Repository(folder / "repo"), Event()
    repo.commit("First", version(1))
    with serving(repo.path) as url, ThreadPoolExecutor(CLIENTS) as pool:
        clients = [pool.submit(ask_until, done, url, client) for client in range(CLIENTS)]
        deadline, number = time.monotonic() + seconds, 1
        try:
            while number == 1 or time.monotonic() < deadline:
                number += 1
                repo.write(version(number))
                exported = run("export", repo.path, "-o", folder / "out.coresample")
                assert exported.returncode == 0, exported.stderr
        finally:
            done.set()
        seen = sum((client.result() for client in clients), Counter())
        return seen + ask_until(done, url, "last"), number


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        answers, last = crowd(Path(scratch), float(sys.argv[1]))
    busy = answers.pop("busy", 0)
    print(f"{last - 1} exports; {answers.total():,} whole answers, of {len(answers)} snapshots; {busy} busy")
