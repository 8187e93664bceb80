import socket
import sqlite3
from contextlib import closing

import httpx2
import pytest

import coresample
from coresample.surfaces.http.replies import STATUSES
from query_core.errors import CODES
from tests.helpers.cli import invoke
from tests.helpers.server import serving

JSON = {"Content-Type": "application/json"}
LIMIT = 1024 * 1024


def failure(response):
    envelope = response.json()
    assert list(envelope) == ["ok", "error", "code", "reason", "retryable"] and envelope["ok"] is False
    assert not [name for name in response.headers if name.startswith("access-control")]
    return response.status_code, envelope["reason"]


def test_an_answer_is_the_envelope_of_the_python_api_when_asked_again_too(client, shop):
    expected = coresample.open(shop.path).query("file.outline", path="shop/cart.py", typo=1)
    assert expected["ok"] and expected["warnings"]
    for _ in range(2):
        response = client.post("/rpc/file.outline", json={"path": "shop/cart.py", "typo": 1})
        assert (response.status_code, response.json()) == (200, expected)


def test_no_body_and_a_byte_order_mark_mean_no_arguments(client):
    marked = client.post(
        "/rpc/snapshot.list", content=b"\xef\xbb\xbf{}\r\n", headers={"Content-Type": "Application/JSON; charset=utf-8"}
    )
    assert marked.status_code == 200 and marked.json() == client.post("/rpc/snapshot.list").json()


@pytest.mark.parametrize(
    ("method", "path", "body", "headers", "expected"),
    [
        ("POST", "/rpc/no.such", b"{", JSON, (404, "unknown_command")),
        ("POST", "/rpc/node.get/", b"{}", JSON, (404, "unknown_command")),
        ("POST", "/rpc/node.get", b'{"id": "gone.py"}', JSON, (404, "not_found")),
        ("POST", "/rpc/node.get", b'{"id": 1}', JSON, (400, "invalid_input")),
        ("POST", "/rpc/node.get", b"[", JSON, (400, "invalid_input")),
        ("POST", "/rpc/node.get", b'{"id": "\xff"}', JSON, (400, "invalid_input")),
        ("GET", "/rpc/snapshot.list", None, {}, (405, "invalid_input")),
        ("OPTIONS", "/rpc/snapshot.list", None, {}, (405, "invalid_input")),
        ("POST", "/", b"{}", JSON, (405, "invalid_input")),
        ("POST", "/rpc/snapshot.list", b"{}", {"Content-Type": "text/plain"}, (415, "invalid_input")),
        (
            "POST",
            "/rpc/snapshot.list",
            b"",
            {"Content-Type": "application/x-www-form-urlencoded"},
            (415, "invalid_input"),
        ),
        ("POST", "/rpc/snapshot.list", b"{}", {}, (415, "invalid_input")),
    ],
)
def test_every_failure_is_an_envelope(client, method, path, body, headers, expected):
    assert failure(client.request(method, path, content=body, headers=headers)) == expected


def test_every_reason_has_a_status():
    assert set(STATUSES) == set(CODES)


@pytest.mark.parametrize(
    "sent_as", [lambda body: body, lambda body: iter([body[:9], body[9:]])], ids=["sized", "chunked"]
)
def test_a_body_is_limited(client, sent_as):
    assert client.post("/rpc/snapshot.list", content=sent_as(b"{}".ljust(LIMIT)), headers=JSON).status_code == 200
    too_long = client.post("/rpc/snapshot.list", content=sent_as(b"{}".ljust(LIMIT + 1)), headers=JSON)
    assert failure(too_long) == (413, "invalid_input")


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: 9000000000\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\nFFFFFFFF\r\n" + b" " * (LIMIT + 1),
    ],
    ids=["sized", "chunked"],
)
def test_the_refusal_does_not_wait_for_the_rest_of_the_body(client, rest):
    with socket.create_connection(("127.0.0.1", client.base_url.port), timeout=60) as connection:
        connection.sendall(
            b"POST %brpc/snapshot.list HTTP/1.1\r\nHost: localhost\r\n" % client.base_url.raw_path + rest
        )
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_nesting_is_limited_and_brackets_in_a_string_are_text(client):
    def sent(value):
        return client.post("/rpc/snapshot.list", content=f'{{"extra": {value}}}', headers=JSON)

    assert sent("[" * 63 + "]" * 63).status_code == 200
    assert sent('"\\"' + "[" * 100 + '"').status_code == 200
    assert sent("[" + "[], " * 100 + "[]]").status_code == 200
    for refused in (sent("[" * 64 + "]" * 64), sent('["\\\\", ' + '{"a":' * 200_000)):
        assert failure(refused) == (400, "invalid_input")
        assert "limit of 64 levels" in refused.json()["error"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.test"},
        {"Host": "localhost.rebound.test"},
        {"Host": "rebound.test", "Origin": "http://rebound.test"},
        {"Origin": "https://other.test"},
        {"Origin": "https://other.test", "Content-Type": "text/plain"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
    ],
)
def test_other_pages_are_refused(client, headers):
    for method, path in [
        ("POST", "/rpc/snapshot.save"),
        ("OPTIONS", "/rpc/api.describe"),
        ("GET", "/"),
        ("GET", "/status"),
    ]:
        assert failure(client.request(method, path, headers=headers)) == (403, "invalid_input")


def test_its_own_page_is_answered_through_a_forwarded_port_and_may_be_linked_to_but_not_framed(client):
    own = {"Host": "localhost:9000", "Origin": "http://localhost:9000", "Sec-Fetch-Site": "same-origin"}
    assert client.post("/rpc/snapshot.list", headers=own).status_code == 200
    page = client.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    assert (page.status_code, page.headers["x-frame-options"]) == (200, "DENY")
    assert "frame-ancestors 'none'" in page.headers["content-security-policy"]


def test_no_file_is_served_that_is_not_in_a_snapshot(client, shop):
    for name in ("keys.env", ".git/config", "../shop/keys.env", str(shop.path / "keys.env")):
        assert failure(client.post("/rpc/source.get", json={"id": name})) == (404, "not_found")
    for path in ("/keys.env", "/shop/cart.py", "/app.js/..%2f..%2fpage.py", "/runtime/wasm.gz"):
        assert failure(client.get(path)) == (404, "unknown_command")


def test_a_remembered_answer_outlives_no_change_of_rules_store_or_uncommitted_text(client, shop):
    def data(command, **args):
        return client.post(f"/rpc/{command}", json=args).json()["data"]

    assert "DRAFT = 1" in str(data("source.get", id="draft.py"))
    shop.write({"draft.py": "DRAFT = 2\n"})
    assert data("source.get", id="draft.py")["missing"] == "changed-since-snapshot"

    assert data("api.describe")["rules"]
    shop.write({"coresample.toml": "default_rules = false\n"})
    assert data("api.describe")["rules"] == []
    shop.write({"coresample.toml": None})

    before = len(data("snapshot.list")["snapshots"])
    assert data("snapshot.save")["snapshotId"] == before + 1
    assert len(data("snapshot.list")["snapshots"]) == before + 1


def test_a_busy_port_gets_one_sentence(shop):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = invoke("serve", shop.path, "--port", str(port))
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (69, "", 1)
    assert f"Port {port} is in use" in done.stderr


def test_from_indexes_nothing(repo):
    done = invoke("serve", "--from", repo.path, "--port", "0")
    assert (done.returncode, done.stdout) == (66, "") and not (repo.path / ".git" / "coresample").exists()
    assert invoke("serve", "--from", repo.path, "--watch").returncode == 65


def test_an_export_is_served_without_its_host_commands(shop):
    exported = shop.export()
    with serving("--from", exported.path) as url, httpx2.Client(base_url=url, trust_env=False) as client:
        assert client.post("/rpc/api.describe").json()["data"] == exported("api.describe")
        assert failure(client.post("/rpc/snapshot.verify")) == (501, "not_served")


def test_a_locked_store_is_busy_and_then_answers(shop, tmp_path):
    shop.export(store=tmp_path)
    with serving("--from", tmp_path) as url, httpx2.Client(base_url=url, trust_env=False) as client:
        with closing(sqlite3.connect(tmp_path / "store.sqlite", isolation_level=None)) as holder:
            holder.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
            busy = client.post("/rpc/snapshot.list")
        assert failure(busy) == (503, "busy_index") and busy.json()["retryable"]
        assert client.post("/rpc/snapshot.list").status_code == 200
