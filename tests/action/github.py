"""A fake GitHub on loopback. It serves one private repository over git's HTTP protocol, and the comments API."""

import json
import os
import subprocess
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from tests.action.runner import REPOSITORY, TOKEN

NUMBER = 7
BOT = {"login": "github-actions[bot]", "type": "Bot"}
GIT_HEADER = f"Authorization: Basic {b64encode(f'x-access-token:{TOKEN}'.encode()).decode()}"


class Fault(NamedTuple):
    method: str
    status: int | None
    """The HTTP status to answer with, or None to drop the connection."""
    headers: dict | None = None
    message: str = ""
    lands: str = "never"
    """When the failed request takes effect anyway: "never", "now", or "late", which is at the next POST."""
    path: str = ""


class GitHub(ThreadingHTTPServer):
    def __init__(self, git_dir):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.git_dir = git_dir
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.comments = []
        self.token_owner = BOT
        self.answers_writes_with = None
        self.faults = []
        """The failures to inject, in order. Each one applies to the next request that has its method."""
        self.late = []
        self._ids = count()

    def add_comment(self, body, user):
        self.comments.append({"id": next(self._ids), "body": body, "user": user})
        return self.comments[-1]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address, body = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if address.path.startswith("/api/"):
            self._answer_api(address.path.removeprefix("/api"), parse_qs(address.query), body)
        elif [f"Authorization: {value}" for value in self.headers.get_all("Authorization", [])] != [GIT_HEADER]:
            self._send(401, "text/plain", b"")
        else:
            self._git(address, body)

    do_POST = do_PATCH = do_DELETE = do_GET

    def _answer_api(self, path, query, body):
        hub = self.server
        while hub.late and self.command == "POST":
            self._api(*hub.late.pop())
        if not (hub.faults and hub.faults[0].method == self.command and path.endswith(hub.faults[0].path)):
            status, answer = self._api(path, query, body)
            # Asking for no delay keeps the tests of an outage quick.
            headers = {"Retry-After": "0"} if status >= 500 else None
            self._send(status, "application/json", b"" if status == 204 else json.dumps(answer).encode(), headers)
            return
        fault = hub.faults.pop(0)
        if fault.lands == "now":
            self._api(path, query, body)
        elif fault.lands == "late":
            hub.late.append((path, query, body))
        if fault.status:
            self._send(fault.status, "application/json", json.dumps({"message": fault.message}).encode(), fault.headers)

    def _api(self, path, query, body):
        hub, issues = self.server, f"/repos/{REPOSITORY}/issues"
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            return 401, {"message": "Bad credentials"}
        if path == "/user":
            return (403, {}) if hub.token_owner == BOT else (200, hub.token_owner)
        if (self.command, path) == ("GET", f"{issues}/{NUMBER}/comments"):
            size, page = min(int(query.get("per_page", [30])[0]), 100), int(query.get("page", [1])[0])
            return 200, hub.comments[(page - 1) * size : page * size]
        if hub.answers_writes_with:
            return hub.answers_writes_with, {}
        if (self.command, path) == ("POST", f"{issues}/{NUMBER}/comments"):
            return 201, hub.add_comment(json.loads(body)["body"], hub.token_owner)
        comment = next((one for one in hub.comments if path == f"{issues}/comments/{one['id']}"), None)
        if comment and self.command == "PATCH":
            comment["body"] = json.loads(body)["body"]
            return 200, comment
        if comment and self.command == "DELETE":
            hub.comments.remove(comment)
            return 204, None
        return 404, {}

    def _git(self, address, body):
        request = {
            "GIT_PROJECT_ROOT": self.server.git_dir,
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            "PATH_INFO": address.path.removeprefix(f"/{REPOSITORY}"),
            "QUERY_STRING": address.query,
            "REQUEST_METHOD": self.command,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
        }
        answer = subprocess.check_output(["git", "http-backend"], input=body, env=os.environ | request)
        head, _, content = answer.partition(b"\r\n\r\n")
        self._send(200, dict(line.split(": ", 1) for line in head.decode().splitlines())["Content-Type"], content)

    def _send(self, status, kind, content, headers=None):
        self.send_response(status)
        for name, value in (headers or {}).items():
            self.send_header(name, value)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
