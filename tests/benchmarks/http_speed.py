"""Times warm queries over HTTP against an empty request. Usage: python -m tests.benchmarks.http_speed REPOSITORY"""

import json
import sys
import time
from collections import defaultdict
from contextlib import closing
from statistics import median

from tests.helpers.server import Connection, serving

ROUNDS, TARGET = 150, 3


def timed(connection, method, path, body=None):
    start = time.perf_counter()
    connection.request(method, path, body, {"Content-Type": "application/json"})
    response = connection.getresponse()
    answer = response.read()
    assert response.status == 200, answer
    return time.perf_counter() - start, answer


def questions(connection):
    hottest = json.loads(timed(connection, "POST", "/rpc/hotspots.list", b'{"grain": "function", "window": "365d"}')[1])
    function = hottest["data"]["rows"][0]["node"]
    return {
        "snapshot.list": {},
        "overview.get": {"window": "365d"},
        "hotspots.list": {"window": "365d"},
        "findings.list": {},
        "hierarchy.get": {},
        "node.get": {"id": function["path"]},
        "node.resolve": {"query": function["name"]},
        "calls.callers": {"id": function["id"]},
        "impact.get": {"id": function["id"]},
        "source.get": {"id": function["id"]},
    }


def main(repository):
    with serving(repository) as url, closing(Connection(url)) as connection:
        asked, times = questions(connection), defaultdict(list)
        for turn in range(ROUNDS + 1):
            for name, arguments in asked.items():
                body = json.dumps(arguments).encode()
                # Each is timed after an idle request, so that none pays for the work of the one before.
                for key, request in {
                    "nothing": ("GET", "/ping"),
                    (name, "again"): ("POST", f"/rpc/{name}", body),
                    # Trailing spaces make the request miss the server's cache.
                    (name, "new"): ("POST", f"/rpc/{name}", body + b" " * (turn + 1)),
                }.items():
                    timed(connection, "GET", "/ping")
                    times[key].append(timed(connection, *request)[0])
    medians = {key: median(values[1:]) for key, values in times.items()}
    nothing = medians["nothing"]
    print(f"A request that does nothing: {nothing * 1000:.2f} ms. The target is {TARGET} times that.\n")
    print("| Command | Asked before | Worked out |\n|---|---|---|")
    for name in asked:
        cells = (
            f"{medians[name, kind] * 1000:.2f} ms, {medians[name, kind] / nothing:.1f}×" for kind in ("again", "new")
        )
        print(f"| `{name}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    main(sys.argv[1])
