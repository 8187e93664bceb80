"""The server runs in this process here, so that the test can hold a real replay at its start and see how it ends."""

import socket
from queue import Queue
from threading import Event, Thread

import httpx2
import uvicorn

from exporter.evidence import verification
from exporter.opening import SourceAt
from exporter.server.answers import Answers
from exporter.server.app import make_app
from exporter.server.running import listen, url_of
from tests.server.waiting import until


def test_a_dropped_verify_stops_its_work_and_keeps_no_other_request_waiting(shop, monkeypatch):
    shop.export()
    started, go_on, results, real = Queue(), Event(), Queue(), verification.verify

    def held(*arguments):
        started.put(arguments[-2])
        go_on.wait(60)
        results.put(result := real(*arguments))
        return result

    monkeypatch.setattr(verification, "verify", held)
    server = uvicorn.Server(uvicorn.Config(make_app(Answers(SourceAt(shop.path), None), None), log_config=None))
    with listen(0) as listener, httpx2.Client(base_url=url_of(listener), timeout=60, trust_env=False) as client:
        thread = Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            with socket.create_connection(listener.getsockname()) as dropped:
                dropped.sendall(b"POST /rpc/snapshot.verify HTTP/1.1\r\nHost: localhost\r\n\r\n")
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
