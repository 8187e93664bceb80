import time

import httpx2

import coresample
from coresample.store.writer import KEPT_EXPORTS
from tests.helpers.server import serving
from tests.surfaces.http.waiting import until


def test_it_follows_edits_commits_and_branches_and_outlives_a_broken_config(repo):
    first = repo.commit("First", {".gitignore": "*.log\n", "a.py": "def one():\n    pass\n"})
    store = repo.path / "kept"
    with serving(repo.path, "--watch", "--store", store) as url, httpx2.Client(base_url=url, trust_env=False) as client:

        def data(command, **args):
            return client.post(f"/rpc/{command}", json=args).json()["data"]

        def head_is(commit, dirty):
            newest = data("snapshot.list")["snapshots"][0]
            return (newest["commit"], newest["dirty"]) == (commit, dirty)

        def status():
            return client.get("/status").json()

        before = status()
        repo.write({"build.log": "ignored"})
        coresample.export(repo.path, repo.path / "own.coresample", store=repo.path.parent / "other")
        time.sleep(1)
        assert status() == before

        repo.write({"new/b.py": "def two():\n    pass\n"})
        until(lambda: data("node.resolve", query="two")["candidates"])
        assert head_is(first, True)
        repo.git("switch", "-c", "side")
        repo.git("add", "new")
        repo.git("commit", "-m", "Second")
        second = repo.git("rev-parse", "HEAD")
        until(lambda: head_is(second, False))
        repo.git("switch", "main")
        until(lambda: head_is(first, False))

        repo.write({"coresample.toml": "exclude = ["})
        assert "coresample.toml cannot be read" in until(lambda: status()["problem"])
        assert status()["state"] == "stale" and head_is(first, False)
        repo.write({"coresample.toml": ""})
        until(lambda: head_is(first, True) and status()["state"] == "watching")
        repo.write({"coresample.toml": None})
        until(lambda: head_is(first, False))


def test_it_keeps_the_commit_and_the_baseline_in_use_whatever_else_is_exported(repo):
    old, base, commit = (repo.commit(files={"a.py": f"def v{n}():\n    pass\n"}) for n in range(3))
    repo.write({"a.py": "def edit0():\n    pass\n"})
    with (
        serving(repo.path, "--watch", "--base", base) as url,
        httpx2.Client(base_url=url, trust_env=False) as client,
    ):

        def data(command, **args):
            return client.post(f"/rpc/{command}", json=args).json()["data"]

        def text(**args):
            return data("source.get", id="a.py", **args)["windows"][0]["text"].split("(")[0]

        def edit(number):
            repo.write({"a.py": f"def edit{number}():\n    pass\n"})
            until(lambda: data("file.outline", path="a.py")["symbols"][0]["name"] == f"edit{number}")

        def clean(listed):
            return {snapshot["commit"]: snapshot["id"] for snapshot in listed["snapshots"] if not snapshot["dirty"]}

        repo.export(rev=old)
        ids = clean(data("snapshot.list"))
        assert set(ids) == {old, base, commit}
        data("overview.get", baseline=ids[old])
        for number in range(1, KEPT_EXPORTS + 2):
            edit(number)
        assert clean(coresample.open(repo.path).query("snapshot.list")["data"]) == ids
        assert data("snapshot.list")["total"] == len(ids) + KEPT_EXPORTS

        for number in range(KEPT_EXPORTS + 1):
            repo.export(rev=base, as_of=f"2021-01-0{number + 1}")
        assert set(clean(coresample.open(repo.path).query("snapshot.list")["data"])) == {base}
        assert (text(), text(snapshot="base")) == (f"def edit{KEPT_EXPORTS + 1}", "def v1")
        assert (text(snapshot=ids[commit]), text(snapshot=ids[old])) == ("def v2", "def v0")
        assert data("api.describe")["newest"]["dirty"]
