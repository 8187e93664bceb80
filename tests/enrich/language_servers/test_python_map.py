"""Tests building, querying, refreshing and exporting the map of a small project, with the real pyright."""

import json
import shutil
import subprocess
import sys

import pytest

import coresample
from coresample.store.packed import PackedSection
from query_core.dataset import columns
from query_core.dataset.calls import VIAS, Calls
from query_core.dataset.chunks import MANIFEST, ChunkSource
from query_core.dataset.file import dataset_file, read_dataset_file
from tests.enrich.language_servers.mapping import build, edges, resolved_by_server, written
from tests.helpers.cli import run
from tests.helpers.repository import Repository

JOBS = """\
class Job:
    def run(self):
        return helper()


class Other:
    def run(self):
        return 2


def helper():
    return 1


def make():
    return Job()
"""
# Nothing calls these, so only narrowing by `isinstance` tells what their parameters hold.
NARROWED = """\
from shop.jobs import Job, Other


def one(x):
    if isinstance(x, Job):
        return "😀😀😀😀😀", x.run()


def mixed(x, unknown):
    if isinstance(x, Job):
        return x.run(), unknown.run()


def outer(x):
    def inner(y):
        if isinstance(y, Other):
            y.run()

    return len(x)
"""
FILES = {
    "pyproject.toml": "",
    "src/shop/__init__.py": "",
    "src/shop/jobs.py": "\ufeff" + JOBS.replace("\n", "\r\n"),
    "src/shop/narrowed.py": NARROWED,
    "src/shop/alone.py": "def alone():\n    return 0\n",
    "mes outils/café.py": "from shop import jobs\n\n\ndef main():\n    jobs.make().run()\n",
    "later.py": "from shop import jobs\n\n\ndef early():\n    jobs.not_yet()\n",
}
MAIN = "mes outils.café.main"


@pytest.fixture(scope="module")
def built(tmp_path_factory, servers_on_path):
    repo = Repository(tmp_path_factory.mktemp("map") / "un dépôt")
    repo.commit(files=FILES)
    done = run("map", cwd=repo.path)
    assert done.returncode == 0, done.stderr
    repo.summary = json.loads(done.stdout)
    return repo


@pytest.fixture
def copy(built, tmp_path):
    return Repository(shutil.copytree(built.path, tmp_path / "copy"), init=False)


def test_the_map_has_the_declarations_and_the_calls_between_them(built):
    codemap = written(built, "python")
    assert (codemap["project"], codemap["commit"]) == (str(built.path), built.git("rev-parse", "HEAD"))
    assert (codemap["language"], codemap["adapter_version"]) == ("python", "python-v1")
    assert codemap["nodes"]["code:shop.jobs.Job.run"].items() >= {
        ("kind", "method"),
        ("file", "src/shop/jobs.py"),
        ("line", 2),
        ("fqn", "shop.jobs.Job.run"),
        ("enclosing", "code:shop.jobs.Job"),
    }
    assert edges(codemap) == {
        ("shop.jobs.Job.run", "shop.jobs.helper"),
        ("shop.jobs.make", "shop.jobs.Job"),
        ("shop.narrowed.one", "shop.jobs.Job.run"),
        ("shop.narrowed.mixed", "shop.jobs.Job.run"),
        ("shop.narrowed.outer.inner", "shop.jobs.Other.run"),
        (MAIN, "shop.jobs.make"),
        (MAIN, "shop.jobs.Job.run"),
    }
    assert {edge["caller"] for edge in codemap["call_edges"] if edge["cross_module"]} == {f"code:{MAIN}"}
    counts = {name: built.summary[name] for name in ("nodes_by_kind", "edges", "cross_module_edges", "files")}
    kinds = {"class": 2, "function": 9, "method": 2}
    assert counts == {"nodes_by_kind": kinds, "edges": 7, "cross_module_edges": 2, "files": 6}
    assert (built.path / ".codemap/.gitignore").read_text() == "*\n"
    assert built.git("status", "--porcelain") == ""


@pytest.mark.parametrize(
    ("question", "sentence", "nodes"),
    [
        (["query", "--defined", "helper"], "shop.jobs.helper is defined at src/shop/jobs.py:11.", 1),
        (["--callers", "Other.run"], "shop.jobs.Other.run has 1 caller: shop.narrowed.outer.inner.", 2),
        (["--callees", "main"], f"{MAIN} has 2 callees: shop.jobs.Job.run, shop.jobs.make.", 3),
        (
            ["--impact", "src/shop/jobs.py:12"],
            "An edit to shop.jobs.helper could affect 4 callers and 0 callees, within 2 steps.",
            5,
        ),
    ],
)
def test_a_query_prints_a_sentence_and_then_json(built, question, sentence, nodes):
    first, rest = run("map", *question, cwd=built.path).stdout.split("\n", 1)
    assert (first, len(json.loads(rest)["nodes"])) == (sentence, nodes)


def test_a_query_never_builds(copy):
    shutil.rmtree(copy.path / ".codemap")
    done = run("map", "query", "--defined", "helper", cwd=copy.path)
    assert (done.returncode, done.stderr) == (66, "error: There is no map yet. Run `coresample map build`.\n")
    assert not (copy.path / ".codemap").exists()


def test_a_refresh_asks_about_few_files_and_equals_a_build(copy):
    assert build(copy, refresh=True, server=["no-such-server"])["skipped"] == 6
    edited = "# Moved down.\n\n" + JOBS.replace("return Job()", "return Other()") + "\n\ndef not_yet():\n    pass\n"
    copy.write({"src/shop/jobs.py": edited, "src/shop/alone.py": None})
    summary = build(copy, refresh=True)
    refreshed = written(copy, "python")
    assert (summary["refreshed"], summary["skipped"]) == (3, 2)
    assert {(MAIN, "shop.jobs.Other.run"), ("later.early", "shop.jobs.not_yet")} <= edges(refreshed)
    build(copy)
    assert refreshed | {"built_at": ""} == written(copy, "python") | {"built_at": ""}


def test_a_refresh_follows_a_changed_import_into_the_files_that_use_it(repo):
    run_it = "from door import Job, make\n\n\ndef main():\n    make().run()\n"
    door = "from {} import Job\n\n\ndef make():\n    return Job()\n"
    files = {"old.py": JOBS, "new.py": JOBS, "door.py": door.format("old"), "main.py": run_it, "apart.py": "x = 1\n"}
    repo.commit(files=files | {"setup.cfg": ""})
    build(repo)
    repo.write({"door.py": door.format("new")})
    assert build(repo, refresh=True)["skipped"] == 1
    called = {callee for caller, callee in edges(written(repo, "python")) if caller == "main.main"}
    assert called == {"door.make", "new.Job.run"}


def test_a_map_resolves_undetermined_calls_and_no_others(built):
    without, with_map = built.export(), built.export(map=True)
    file = "src/shop/narrowed.py"
    assert resolved_by_server(with_map, f"{file}#one") == {"src/shop/jobs.py#Job.run"}
    assert resolved_by_server(with_map, f"{file}#outer.inner") == {"src/shop/jobs.py#Other.run"}
    assert resolved_by_server(with_map, f"{file}#mixed") == set()
    before, after = without.completeness()["calls"], with_map.completeness()["calls"]
    assert after == before | {"in_tree": before["in_tree"] + 2, "undetermined": before["undetermined"] - 2}
    assert without("overview.get")["snapshot"]["digest"] != with_map("overview.get")["snapshot"]["digest"]


def test_an_export_is_the_same_from_any_folder_and_at_any_time(built, copy):
    moved = written(copy, "python") | {"project": "/elsewhere", "built_at": "2001-01-01T00:00:00Z"}
    copy.write({".codemap/python.json": "\ufeff" + json.dumps(moved, indent=2, sort_keys=True).replace("\n", "\r\n")})
    assert copy.export(map=True).path.read_bytes() == built.export(map=True).path.read_bytes()


def test_verify_needs_no_map_and_catches_an_altered_edge(copy):
    dataset = copy.export(map=True).path
    shutil.rmtree(copy.path / ".codemap")
    result = coresample.verify(dataset, copy.path)
    assert result["verdict"] == "matched"
    assert "language-server edges, which were checked by their hash only" in result["notReplayed"]

    chunks = dict(read_dataset_file(dataset.read_bytes()))
    source = ChunkSource(chunks.__getitem__)
    manifest = source.manifest
    calls = columns.decode(source.section(manifest.snapshots[0].sections["calls"]), Calls)
    calls.target_places[sum(calls.target_counts[: calls.callee_vias.index(VIAS.index("lsp"))])] += 1
    altered = PackedSection.of(calls)
    manifest.snapshots[0].sections["calls"] = altered.hash
    dataset.write_bytes(
        dataset_file(chunks | {altered.hash: altered.chunk, MANIFEST: PackedSection.of(manifest).chunk})
    )
    assert coresample.verify(dataset, copy.path)["verdict"] == "diverged"


@pytest.mark.parametrize(
    ("edit", "named"),
    [
        ({"src/shop/alone.py": "x = 1\n"}, "python.json is stale: src/shop/alone.py differs"),
        ({"new.py": ""}, "python.json is stale: new.py differs"),
        ({"later.py": None}, "python.json is stale: later.py differs"),
        ({"pyrightconfig.json": "{}"}, "python.json is stale: pyrightconfig.json differs"),
        ({".codemap/python.json": "{"}, "python.json is damaged"),
        ({".codemap/python.json": None}, "--map needs a map"),
    ],
)
def test_a_map_that_cannot_be_used_is_refused_by_name(copy, edit, named):
    copy.write(edit)
    with pytest.raises(coresample.Error, match=named):
        copy.export(map=True)


def test_freshness_goes_by_the_texts_that_are_analysed(copy):
    copy.commit(files={"README.md": "Another commit.\n", "src/shop/jobs.py": JOBS})
    copy.write({"later.py": "edited = True\n"})
    assert resolved_by_server(copy.export(map=True, rev="HEAD"), "src/shop/narrowed.py#one")


def test_the_map_is_not_analysed_even_without_its_ignore_file(copy):
    copy.write({".codemap/.gitignore": None})
    answers = copy.export()
    assert not answers("overview.get")["snapshot"]["dirty"]
    assert len(answers.files()) == len(FILES)


@pytest.mark.parametrize("command", [["check"], ["diff"], ["snapshot", "save"], ["export"]])
def test_every_analysis_takes_the_flag(copy, command):
    copy.write({"new.py": ""})
    done = run(*command, "--map", cwd=copy.path)
    assert done.returncode == 69 and ".codemap/python.json is stale" in done.stderr


def test_other_commands_do_not_load_the_protocol():
    modules = "coresample.surfaces.cli.app, coresample.operations.export, "
    modules += "coresample.enrich.language_servers.call_matching"
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"pygls", "lsprotocol", "psutil"}.isdisjoint(loaded)
