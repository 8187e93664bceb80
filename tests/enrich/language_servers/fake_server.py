"""A language server with one flaw: `fake_server.py FLAW FILE`. It lists its own and a child's process ids in FILE."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

flaw, listed = sys.argv[1:]


def send(**message):
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    sys.stdout.buffer.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    sys.stdout.buffer.flush()


def messages():
    while header := sys.stdin.buffer.readline():
        while sys.stdin.buffer.readline().strip():
            pass
        yield json.loads(sys.stdin.buffer.read(int(header.split(b":")[1])))


def symbols():
    line = 99 if flaw == "wrong-line" else 0
    span = {"start": {"line": line, "character": 4}, "end": {"line": line, "character": 5}}
    return [] if flaw == "empty" else [{"name": "f", "kind": 12, "range": span, "selectionRange": span}]


# The child keeps the pipes open, and leaves the process group, as a build daemon does.
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"], start_new_session=True)
Path(listed).write_text(f"{os.getpid()} {child.pid}")
for message in messages():
    method = message.get("method")
    if flaw == "mute" or (flaw == "hang" and method == "textDocument/prepareCallHierarchy"):
        time.sleep(60)
    elif flaw == "crash" and method == "textDocument/prepareCallHierarchy":
        sys.exit("out of cheese")
    elif flaw == "garbled" and method == "textDocument/documentSymbol":
        send(id=message["id"], result=[{"name": 7}])
    elif flaw == "no-hierarchy" and method == "textDocument/prepareCallHierarchy":
        send(id=message["id"], error={"code": -32601, "message": "unknown method"})
    elif flaw == "indexing" and method == "initialized":
        send(method="$/progress", params={"token": 1, "value": {"kind": "begin", "title": "reading crates"}})
    elif method == "exit":
        break
    elif "id" in message:
        results = {"initialize": {"capabilities": {}}, "textDocument/documentSymbol": symbols()}
        send(id=message["id"], result=results.get(method))
