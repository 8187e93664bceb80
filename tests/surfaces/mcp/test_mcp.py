import json
import os
import shutil
import subprocess
from threading import Event

import jsonschema
import pytest
from mcp import MCPError

import coresample
from coresample.operations import snapshots
from coresample.operations.open_source import SourceAt
from coresample.surfaces.mcp.session import Session
from tests.helpers.agent import connected
from tests.helpers.checkout import CHECKOUT
from tests.helpers.cli import COMMAND, invoke
from tests.helpers.repository import Repository
from tests.surfaces.http.waiting import until

CONFIGURATION = json.loads((CHECKOUT / "examples/mcp.json").read_bytes())["mcpServers"]["coresample"]
TAX = "def levy(price):\n    return price / 5\n"
SHOP = {
    "tax.py": TAX,
    "cart.py": "from tax import levy\n\n\ndef total(price):\n    return price + levy(price)\n",
    "test_cart.py": "from cart import total\n\n\ndef test_total():\n    assert total(5) == 6\n",
}
# Whenever the server starts a process, it prints, and so does a child that inherits its descriptors.
NOISE = """import os, sys
def make_noise(event, _):
    if event == "subprocess.Popen" and "mcp" in sys.argv:
        print("buffered")
        os.system("echo from a child")
sys.addaudithook(make_noise)
"""


def ids(rows):
    return [row["node"]["id"] for row in rows]


def test_an_agent_finds_a_function_edits_it_and_sees_what_to_check(repo):
    repo.commit(files=SHOP)
    assert CONFIGURATION["command"] == COMMAND.name
    with connected(*CONFIGURATION["args"], cwd=repo.path) as agent:
        nothing = agent("node.resolve", query="levy")
        assert (nothing["reason"], "coresample__snapshot__save" in nothing["error"]) == ("missing_index", True)
        assert "coresample__snapshot__save" in agent("snapshot.list")["warnings"][0]
        assert not (repo.path / ".git/coresample").exists()

        before = agent("snapshot.save")["data"]["snapshotId"]
        found = agent("node.resolve", query="levy")
        assert (ids(found["data"]["candidates"]), found.get("warnings")) == (["tax.py#levy"], None)
        assert ids(agent("impact.get", id="tax.py#levy")["data"]["tests"]) == ["test_cart.py#test_total"]

        repo.write({"tax.py": TAX.replace("(price)", "(price, rate)") + "\n\ndef refund():\n    pass\n"})
        [warning] = agent("calls.callers", id="tax.py#levy")["warnings"]
        assert warning.startswith(f"Snapshot {before} is stale: the working tree differs in 1 file (tax.py).")
        assert "is stale" in agent("entity.get", id="tax.py#refund")["error"]

        agent("snapshot.save")
        diff = agent("snapshot.diff", baseline=before)
        assert ids(diff["data"]["entities"]["changed"]) == ["tax.py#levy"]
        assert ids(diff["data"]["entities"]["added"]) == ["tax.py#refund"]
        assert "warnings" not in diff
        assert "is stale" in agent("file.outline", path="tax.py", snapshot=before)["warnings"][0]

        # git's status of the file stays the same, and so does its size.
        saved = (repo.path / "tax.py").read_text()
        repo.write({"tax.py": saved.replace("5", "6")})
        assert "is stale" in agent("file.outline", path="tax.py")["warnings"][0]
        repo.write({"tax.py": saved})
        assert "warnings" not in agent("file.outline", path="tax.py")

        repo.commit()
        assert "history is that of another commit" in agent("file.outline", path="tax.py")["warnings"][0]

        def current():
            return agent("summary.get")["data"]["snapshotId"]

        working = current()
        assert agent("snapshot.save", rev="HEAD")["data"]["snapshotId"] != working == current()
        repo.export()
        assert current() == coresample.open(repo.path).query("summary.get")["data"]["snapshotId"] != working
        repo.write({"tax.py": TAX})
        assert agent("snapshot.save")["data"]["snapshotId"] == current()
        assert agent("snapshot.verify")["data"]["verdict"] == "matched"


def test_only_the_newest_saves_of_agents_are_kept_with_all_that_is_pinned_or_a_persons(repo, monkeypatch):
    monkeypatch.setattr(snapshots, "KEPT_AGENT_SAVES", 2)
    repo.commit(files={"tax.py": TAX})
    person, agent = coresample.open(repo.path), Session(SourceAt(repo.path), 72_000)

    def kept():
        return sorted(row["id"] for row in person.query("snapshot.list")["data"]["snapshots"])

    person.query("snapshot.save")
    for arguments in ({"ref": "start"}, {}, {}, {}, {}):
        assert agent.ask("snapshot.save", arguments, Event())["ok"]
        if kept()[-1] == 3:
            snapshots.pin(repo.path / ".git/coresample", "later", "3")
    assert kept() == [1, 2, 3, 5, 6]
    assert invoke("snapshot", "prune", cwd=repo.path).stdout == "Removed 1 snapshot (5), and kept 4\n"


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    """An agent in a folder without git, where one function has 300 callers."""
    folder = Repository(tmp_path_factory.mktemp("crowded") / "shop", init=False)
    callers = "".join(f"\n\ndef caller_{number}(price):\n    return levy(price)\n" for number in range(300))
    folder.write({"tax.py": TAX, "many.py": f"from tax import levy\n{callers}"})
    with connected("mcp", "--from", folder.path, "--max-bytes", 9000) as agent:
        assert agent("snapshot.save")["ok"]
        yield agent, folder


def test_the_agent_set_has_schemas_and_says_which_tool_writes(crowded):
    agent, _ = crowded
    tools = {name.removeprefix("coresample__"): tool for name, tool in agent.tools().items()}

    assert {"api__describe", "node__get", "node__resolve", "node__neighbors", "findings__list"} <= tools.keys()
    assert {"finding__get", "impact__get", "snapshot__diff", "snapshot__freshness", "snapshot__verify"} <= tools.keys()
    assert "hierarchy__get" not in tools
    assert [name for name, tool in tools.items() if not tool.annotations.read_only_hint] == ["snapshot__save"]
    for tool in tools.values():
        jsonschema.Draft202012Validator.check_schema(tool.input_schema)
        assert tool.input_schema["type"] == "object"
    callers = jsonschema.Draft202012Validator(tools["calls__callers"].input_schema)
    assert [callers.is_valid(args) for args in ({"id": "a"}, {}, {"id": "a", "depth": 9})] == [True, False, False]
    assert "coresample__snapshot__save" in agent.client.instructions


def test_no_answer_is_over_the_limit_and_each_says_how_to_go_on(crowded):
    agent, _ = crowded

    short = agent("calls.callers", id="tax.py#levy")
    longer = agent("calls.callers", id="tax.py#levy", max_items=1000, max_bytes=10**6)
    source = agent("source.get", id="many.py")
    page = agent("hierarchy.get", include_symbols=True)
    echo = agent("node.get", id="x" * 20_000)

    for answer in (short, longer, source, page, echo):
        assert len(json.dumps(answer, separators=(",", ":"))) <= 9000
    assert 0 < len(short["data"]["rows"]) < len(longer["data"]["rows"])
    assert longer["data"]["cuts"] == [{"field": "rows", "kept": len(longer["data"]["rows"]), "total": 300}]
    assert "max_bytes was lowered" in longer["warnings"][-1]
    assert "coresample__file__outline" in source["error"]
    assert agent("source.get", id="many.py#caller_7")["ok"]
    assert "`depth` or `root`" in page["error"]
    assert agent("hierarchy.get", include_symbols=True, depth=1)["ok"]


def test_a_folder_without_git_goes_stale_too(crowded):
    agent, folder = crowded
    assert "warnings" not in agent("file.outline", path="tax.py")

    folder.write({f"new_{number}.py": "" for number in range(5)})

    assert "5 files (new_0.py, new_1.py, new_2.py, …)" in agent("file.outline", path="tax.py")["warnings"][0]
    agent("snapshot.save")


def test_a_request_past_a_limit_is_refused_and_the_next_is_answered(crowded):
    agent, _ = crowded
    with pytest.raises(MCPError, match="limit of 1,048,576 bytes"):
        agent("node.get", id="x" * 3_000_000)
    with pytest.raises(MCPError, match="limit of 64 levels"):
        agent("node.get", id=json.loads("[" * 70 + "]" * 70))
    assert agent("node.get", id="tax.py")["ok"]


def test_a_cancelled_verify_stops_and_holds_up_nothing(repo, tmp_path):
    """git is held up until the request is cancelled. A verify that went on would then parse the files."""
    repo.commit(files=SHOP)
    repo.export()
    gate, waiting, parsed, scratch = (tmp_path / name for name in ("gate", "waiting", "parsed", "scratch"))
    programs = tmp_path / "programs"
    for folder in (programs, scratch):
        folder.mkdir()
    (programs / "git").write_text(f"""#!/bin/sh
while [ -e {gate} ] && [ ! -e {waiting} ] && echo "$*" | grep -q ls-tree; do
  touch {waiting}; while [ -e {gate} ]; do sleep 0.02; done
done
exec {shutil.which("git")} "$@"
""")
    (programs / "git").chmod(0o755)
    (programs / "sitecustomize.py").write_text(f"""import sys
def note_a_grammar(event, details):
    if event == "import" and details[0].startswith("tree_sitter_"):
        open({str(parsed)!r}, "w").close()
sys.addaudithook(note_a_grammar)
""")
    environment = {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}", "PYTHONPATH": str(programs)}

    with connected("mcp", "--from", repo.path, TMPDIR=str(scratch), **environment) as agent:
        untouched = scratch.stat().st_mtime_ns
        gate.touch()
        verifying = agent.start("snapshot.verify", {})
        until(waiting.exists)
        verifying.cancel()
        assert all(agent("snapshot.list")["ok"] for _ in range(3))
        gate.unlink()
        until(lambda: scratch.stat().st_mtime_ns != untouched and not any(scratch.iterdir()))
        assert not parsed.exists()

        assert agent("snapshot.verify")["data"]["verdict"] == "matched"
        assert parsed.exists()


def test_only_the_protocol_reaches_stdout_for_a_client_that_shakes_hands(repo, tmp_path):
    repo.commit(files=SHOP)
    (tmp_path / "sitecustomize.py").write_text(NOISE)
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONUNBUFFERED": ""}

    with subprocess.Popen([COMMAND, "mcp"], cwd=repo.path, env=environment, text=True, **pipes) as server:

        def send(method, width=0, **rest):
            print(json.dumps({"jsonrpc": "2.0", "method": method, **rest}).rjust(width), file=server.stdin, flush=True)
            return json.loads(server.stdout.readline()) if "id" in rest else None

        assert send("initialize", id=1, params=hello)["result"]["serverInfo"]["name"] == "coresample"
        send("notifications/initialized")
        assert send("ping", width=1 << 20, id=7)["result"] == {}
        assert send("ping", width=(1 << 20) + 1, id=8)["error"]["code"] == -32600
        assert (
            send("ping", params={"id": 1, "long": "x" * (5 << 20), "inner": {"a": 1, "id": 2}}, id="last")["id"]
            == "last"
        )
        saved = send("tools/call", id=2, params={"name": "coresample__snapshot__save"})
        rest, log = server.communicate(timeout=60)

    assert json.loads(saved["result"]["content"][0]["text"])["ok"]
    assert (server.returncode, rest) == (0, "")
    assert "buffered" in log and "from a child" in log


def test_a_wrong_path_is_one_sentence(tmp_path):
    result = invoke("mcp", "--from", tmp_path / "gone.html")

    assert (result.returncode, result.stdout) == (66, "")
    assert result.stderr == "error: There is no report, dataset or repository 'gone.html'.\n"
