"""Tests properties that hold for any arguments, on repositories with random edits, moves and deletions."""

from functools import reduce
from random import Random
from types import SimpleNamespace

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from query_core.contract.bounds import BoundedArguments
from query_core.registry import COMMANDS
from query_core.tables.catalogue import TABLES
from tests.helpers.code import function, lines
from tests.helpers.repository import ANN, BOB, CYD, Answers, day
from tests.query_core.helpers import at_most, entries, forbid, ids, pick, repository, rule, rules_file

FOLDERS = ["", "app/", "app/deep/", "app-b/", "tests/", "generated/"]
NOTES = [f"notes/n{number}.md" for number in range(6)]
HISTORY_RULES = [
    rule("metric-product-max", "hot", metrics=["churn_30d", "cognitive_max", "recency_30d"], max=20),
    at_most("churn_90d", 15, "busy", severity="warning"),
    at_most("file_age_days", 60, "old", severity="warning"),
    rule("metric-min", "silo", metric="bus_factor_90d", min=2),
    rule("metric-min", "idle", metric="churn_30d_commits", min=2, severity="warning"),
]
OTHER_RULES = [
    at_most("symbol_cognitive", 3, "knotty"),
    at_most("fan_in", 1, "used", severity="warning"),
    rule("metric-outlier", "large", metric="loc", kind="file", percentile=70, minSample=3),
    forbid("app/", "**", "ban"),
    rule("no-import-cycles", "cycle"),
]


def random_repository(tmp_path_factory, random):
    repo, today = repository(tmp_path_factory), 0
    paths = [f"{random.choice(FOLDERS)}m{number}.py" for number in range(18)]

    def text(path):
        modules = [other.removesuffix(".py").replace("/", ".") for other in random.sample(paths, 2) if "-" not in other]
        imports = "".join(f"from {module} import f0\nf0(f0)\n" for module in modules) + "import os\n"
        functions = "".join(function(f"f{n}", random.randrange(7), tag=path) for n in range(random.randrange(4)))
        return imports + functions + lines(random.randrange(9), path)

    def note(number):
        links = "".join(f"[{to}](../{to})\n" for to in (*random.sample(NOTES, 2), random.choice(paths)))
        return f"---\ntags: [Topic{number % 2}]\n---\n# Note {number}\n{links}"

    for number in range(20):
        repo.write({NOTES[number % len(NOTES)]: note(number)})
        edited = random.sample(paths, 4) if number else paths
        repo.write({path: text(path) for path in edited})
        if number % 4 == 1:
            paths.append(f"{random.choice(FOLDERS)}moved{number}.py")
            repo.move(paths.pop(0), paths[-1])
        if number % 6 == 2:
            repo.write({paths.pop(0): None, f"new{number}.py": text("new")})
        today += random.randrange(1, 14)
        repo.commit(f"Change {number}", author=random.choice([ANN, BOB, CYD]), date=day(today))
    return repo


@pytest.fixture(scope="module", params=[1, 2])
def world(request, tmp_path_factory):
    repo = random_repository(tmp_path_factory, Random(request.param))
    rules = rules_file(repo, *HISTORY_RULES, *OTHER_RULES)
    export = repo.export(base="HEAD~3", trend=8, source="full", rules=rules)
    nodes = export("hierarchy.get", depth=8, include_symbols=True)["nodes"]
    return SimpleNamespace(
        repo=repo,
        rules=rules,
        export=export,
        store=Answers(repo.path, rules=rules),
        snapshots=export("snapshot.list")["snapshots"],
        nodes=ids(nodes),
        files=[row["id"] for row in nodes if row["kind"] == "file"],
        findings=ids(export.findings()),
    )


def some(*values):
    return st.lists(st.sampled_from(values), max_size=2)


def arguments(world, command, **fixed):
    """Choose arguments by the names of the command's fields, so that a new command is tested once it is registered."""
    nodes = st.just("") | st.sampled_from(world.nodes)
    ids_by_command = {"finding.get": world.findings, "node.neighbors": world.files, "source.get": world.files}
    code = [node for node in world.nodes if ".py" in node]
    ids_by_command |= dict.fromkeys(["entity.get", "calls.callers", "calls.callees", "impact.get"], code)
    ids_by_command["complexity.explain"] = [node for node in code if "#f" in node]
    required = {
        "id": st.sampled_from(ids_by_command[command]) if command in ids_by_command else nodes,
        "table": st.sampled_from(list(TABLES)),
        "person": st.sampled_from(["Ann", "Bob", "Cyd"]),
        "query": st.sampled_from(["m1", "f0", "app", ".py:4"]),
        "paths": st.lists(st.sampled_from([*world.files, "app", "../x"]), max_size=5),
    }
    optional = {
        "baseline": st.sampled_from(ids(world.snapshots)),
        "scope": nodes,
        "people": some("Ann", "Bob", "Cyd"),
        "window": st.sampled_from(["9d", "30d", "365d", "lifetime"]),
        "exclude_roles": some("test", "generated"),
        "metrics": some("loc", "churn_90d", "bus_factor_lifetime", "utilization", "symbol_cognitive"),
        "lenses": some("exports", "score", "centrality", "coupling", "tests"),
        "grain": st.sampled_from(["file", "symbol", "function"]),
        "cutoff": st.sampled_from([0, 40]),
        "sort": st.sampled_from(["severity", "excess", "value", "path", "rule"]),
        "order": st.sampled_from(["asc", "desc"]),
        "severity": some("error", "warning"),
        "kind": st.sampled_from(["file", "symbol"]) if command == "unused.list" else some("file", "symbol", "external"),
        "depth": st.integers(1, 8),
        "include_symbols": st.booleans(),
        "facets": st.booleans(),
        "max_items": st.integers(0, 60),
        "max_bytes": st.integers(3000, 9000),
    }
    if command == "file.outline":
        required["path"] = st.sampled_from([file for file in world.files if file not in NOTES])
    if command.startswith("docs."):
        required |= dict.fromkeys(["path", "center"], st.sampled_from(NOTES))
    if command == "health.get":
        required["id"] = nodes.filter(lambda node: "#" not in node)
    if command == "priorities.list":
        optional["grain"] = st.sampled_from(["file", "function"])
    if command == "docs.vocabulary":
        required["limit"] = st.integers(1, 5)
    if command == "snapshot.view":
        optional["scope"] = st.sampled_from(world.files)
    if command in ("changes.get", "compatibility.get", "snapshot.diff"):
        required["baseline"] = optional.pop("baseline")
    if command in ("diff.get", "diff.list", "tests.select"):
        # An export holds only the diff from its base.
        required |= {"baseline": st.just("base"), "id": st.sampled_from(world.files)}
        del optional["baseline"]
    fields = set(COMMANDS[command].arguments.__struct_fields__)
    return st.fixed_dictionaries(
        {name: values for name, values in required.items() if name in fields},
        optional={name: values for name, values in optional.items() if name in fields},
    ).map(lambda args: args | fixed)


@given(data=st.data())
def test_each_facet_sums_to_the_total(world, data):
    answer = world.export("findings.list", **data.draw(arguments(world, "findings.list", facets=True, limit=3)))
    assert {sum(counts.values()) for counts in answer["facets"].values()} == {answer["total"]}


@pytest.mark.parametrize(
    "command", [name for name in COMMANDS if "offset" in COMMANDS[name].arguments.__struct_fields__]
)
@settings(max_examples=20)
@given(data=st.data(), size=st.integers(1, 9))
def test_pages_neither_repeat_nor_skip(world, command, data, size):
    args = data.draw(arguments(world, command))
    whole = world.export(command, **args, limit=100)
    lists = {"node.neighbors": ("inbound", "outbound"), "diff.get": ("hunks",), "duplicates.list": ("groups",)}
    for name in lists.get(command, ("rows",)):
        total = whole["total"][name] if command == "node.neighbors" else whole["total"]
        pages = [world.export(command, **args, offset=offset, limit=size) for offset in range(0, total + size, size)]
        rows = [row for page in pages for row in page[name]]
        assert rows[:100] == whole[name]
        assert len(rows) == len(set(map(repr, rows))) == total
        assert all(page["total"] == whole["total"] for page in pages)


ROLLUPS = {"loc": sum, "churn_90d": sum, "function_count": sum, "cognitive_max": max, "symbol_loc": max}


@settings(max_examples=20)
@given(data=st.data(), roles=some("test", "generated"))
def test_a_rollup_equals_its_leaves(world, data, roles):
    snapshot = data.draw(st.sampled_from(ids(world.snapshots)))
    args = {"snapshot": snapshot, "depth": 8, "include_symbols": True, "exclude_roles": roles}
    rows = world.export("hierarchy.get", metrics=list(ROLLUPS), **args)["nodes"]
    for folder in (row for row in rows if row["kind"] in ("repo", "directory")):
        for metric, combine in ROLLUPS.items():
            kind = "symbol" if metric == "symbol_loc" else "file"
            leaves = [
                row["values"][metric] for row in rows if row["kind"] == kind and row["id"].startswith(folder["id"])
            ]
            values = [value for value in leaves if value is not None]
            assert folder["values"][metric] == (combine(values) if values else None)


@pytest.mark.parametrize(
    "command", [name for name in COMMANDS if "baseline" in COMMANDS[name].arguments.__struct_fields__]
)
@settings(max_examples=15)
@given(data=st.data())
def test_a_snapshot_compared_with_itself_shows_no_change(world, command, data):
    answer = world.export(command, **data.draw(arguments(world, command, baseline="head")))
    assert answer["comparable"] is True
    for key, value in entries(answer):
        assert key not in ("mark", "renamedFrom")
        if key in ("new", "worsened", "improved", "resolved", "regressions", "crossedCutoff"):
            assert not value
        elif key in ("deltas", "counts"):
            assert not any(count for name, count in value.items() if name != "open")
        elif key == "delta":
            assert not (value.get("score") or value.get("complexity") if isinstance(value, dict) else value)
        elif key == "status" and isinstance(value, str):
            assert value in ("carryover", "indexed", "not-indexed", "outside-repo")


@settings(max_examples=25)
@given(data=st.data())
def test_the_history_findings_of_an_untouched_file_never_get_worse(world, data):
    pair = data.draw(st.lists(st.sampled_from(world.snapshots), min_size=2, max_size=2, unique_by=repr))
    base, head = sorted(pair, key=lambda snapshot: snapshot["id"])
    touched = world.repo.git("log", "--format=", "--name-only", "--no-renames", f"{base['commit']}..{head['commit']}")
    rows = world.export.findings(snapshot=head["id"], baseline=base["id"], rule=ids(HISTORY_RULES))
    assert rows
    assert {row["status"] for row in rows if row["node"]["path"] not in touched.split()} <= {"carryover"}


def without(value, *keys):
    if isinstance(value, dict):
        return {key: without(item, *keys) for key, item in value.items() if key not in keys}
    return [without(item, *keys) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("command", [name for name in COMMANDS if COMMANDS[name].run])
@settings(max_examples=15)
@given(data=st.data())
def test_the_store_and_its_export_answer_alike(world, command, data):
    args = data.draw(arguments(world, command))
    live, static = (answers.engine.query(command, args) for answers in (world.store, world.export))
    assert live["ok"], live
    differing = ("dataset", "capabilities") if command == "api.describe" else ("origin",)
    assert without(live, *differing) == without(static, *differing)


def test_a_store_that_numbers_its_snapshots_otherwise_still_answers_alike(world, tmp_path):
    options = {"store": tmp_path, "rules": world.rules}
    world.repo.export(rev="HEAD~1", **options)
    export, store = world.repo.export(base="HEAD~3", **options), Answers(world.repo.path, **options)
    for command in ("changes.get", "findings.list", "hierarchy.get", "hotspots.list"):
        live, static = store(command, baseline="base"), export(command, baseline="base")
        numbers = ("snapshotId", "baselineSnapshotId")
        assert (pick(live, *numbers), pick(static, *numbers)) == ((3, 2), (2, 1))
        assert without(live, *numbers) == without(static, *numbers)


@pytest.mark.parametrize(
    "command",
    [name for name, command in COMMANDS.items() if command.run and issubclass(command.arguments, BoundedArguments)],
)
@settings(max_examples=15)
@given(data=st.data())
def test_a_bounded_answer_fits_and_is_the_start_of_the_whole_one(world, command, data):
    args = {"max_items": 50, "max_bytes": 4000} | data.draw(arguments(world, command))
    answer, whole = (
        world.export(command, **args),
        world.export(command, **args | {"max_items": 9999, "max_bytes": 10**8}),
    )
    assert len(msgspec.json.encode(answer)) <= args["max_bytes"] and whole["cuts"] == []
    for cut in answer["cuts"]:
        *parents, name = cut["field"].split(".")
        kept, full = (reduce(dict.__getitem__, parents, side) for side in (answer, whole))
        assert cut["kept"] <= args["max_items"] and cut["kept"] < cut["total"] == len(full[name])
        assert not kept.get("complete")
        full[name] = full[name][: cut["kept"]]
    assert without(answer, "cuts", "complete") == without(whole, "cuts", "complete")


@settings(max_examples=25)
@given(data=st.data())
def test_a_diff_explains_all_that_differs_and_reads_the_same_backwards(world, data):
    a, b = (data.draw(st.sampled_from(ids(world.snapshots))) for _ in "ab")
    forth, back = (
        world.export("snapshot.diff", snapshot=x, baseline=y, max_items=999, max_bytes=10**8)
        for x, y in ((a, b), (b, a))
    )
    assert forth["unexplained"] == back["unexplained"] == []
    for family in ("files", "entities", "imports", "calls", "references", "dependencies"):
        assert len(forth[family]["added"]) == len(back[family]["removed"])
        assert a != b or not any(forth[family].values())
