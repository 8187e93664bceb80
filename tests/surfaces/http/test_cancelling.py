"""The server runs in this process here, so that the test can hold a real replay at its start and see how it ends."""

import socket
from queue import Queue
from threading import Event, Thread

import httpx2
import uvicorn

from coresample.operations.open_source import SourceAt
from coresample.operations.verify import verification
from coresample.surfaces.http.answers import Answers
from coresample.surfaces.http.app import make_app
from coresample.surfaces.http.server import listen, url_of
from tests.surfaces.http.waiting import until


def test_a_dropped_verify_stops_its_work_and_keeps_no_other_request_waiting(shop, monkeypatch):
    shop.export()
    started, go_on, results, real = Queue(), Event(), Queue(), verification.verify

    def held(*arguments):
        started.put(arguments[-2])
        go_on.wait(60)
        results.put(result := real(*arguments))
        return result

    monkeypatch.setattr(verification, "verify", held)
    server = uvicorn.Server(uvicorn.Config(make_app(Answers(SourceAt(shop.path), None), None, "t"), log_config=None))
    with listen(0) as listener, httpx2.Client(base_url=url_of(listener, "t"), timeout=60, trust_env=False) as client:
        thread = Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            with socket.create_connection(listener.getsockname()) as dropped:
                dropped.sendall(b"POST /t/rpc/snapshot.verify HTTP/1.1\r\nHost: localhost\r\n\r\n")
                progress = started.get(timeout=60)
                assert client.post("/rpc/snapshot.list").status_code == 200
                assert not progress._cancel.is_set()
            until(progress._cancel.is_set)
            go_on.set()
            assert results.get(timeout=60).reason == "cancelled"
            assert client.post("/rpc/snapshot.verify").json()["data"]["verdict"] == "matched"
        finally:
            go_on.set()
            server.should_exit = True
            thread.join()
