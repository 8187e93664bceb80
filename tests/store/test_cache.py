"""After any edit, an analysis through the cache gives the bytes that a clean one does."""

import json
import shutil
from random import Random

import pytest

import coresample

NAMES = ["alpha", "beta", "gamma", "delta"]


def python_module(random, paths):
    modules = [
        path.removesuffix(".py").removeprefix("src/").replace("/", ".") for path in paths if path.endswith(".py")
    ]
    lines = [
        f"from {module} import {random.choice([*NAMES, '*'])}"
        for module in random.sample(modules, min(2, len(modules)))
    ]
    for name in random.sample(NAMES, 2):
        lines += [f"def {name}(x):", f"    if x > {random.randrange(3)}:", f"        return {random.choice(NAMES)}(x)"]
    lines += [
        f"class Job({random.choice(['object', 'Job'])}):",
        f"    def run(self): return self.{random.choice(NAMES)}()",
    ]
    return "\n".join([*lines, *(["oops = = 1"] if random.random() < 0.15 else []), ""])


def typescript_module(random, paths):
    targets = ["@lib/" + path.rpartition("/")[2].removesuffix(".ts") for path in paths if path.endswith(".ts")] or [
        "gone"
    ]
    used, own = random.sample(NAMES, 2)
    return (
        f'import {{ {used} }} from "{random.choice(targets)}";\nexport function {own}(x) {{\n  if (x) {used}(x);\n}}\n'
    )


def change(repo, random, paths):
    path, step = (
        random.choice(paths),
        random.choice(["edit", "edit", "add", "move", "copy", "delete", "config", "aliases", "go"]),
    )
    new = f"{random.choice(['', 'src/', 'pkg/', 'web/', 'tests/'])}m{random.randrange(1000)}{path[-3:]}"
    if step in ("edit", "add"):
        text = (python_module if path.endswith(".py") else typescript_module)(random, paths)
        repo.write({path if step == "edit" else new: text})
    elif step in ("move", "copy"):
        # A copy under the other language's name has the same blob, and other facts.
        new = new if step == "move" else new[:-3] + random.choice([".py", ".ts"])
        repo.write({new: (repo.path / path).read_bytes(), **({path: None} if step == "move" else {})})
    elif step == "go":
        own, used = random.sample(NAMES, 2)
        repo.write({f"cmd/{own}.go": f"package cmd\n\nfunc {own}() {{\n\t{used}()\n}}\n"})
    elif step == "delete":
        repo.write({path: None})
    elif step == "config":
        settings = f"exclude = ['{random.choice(['pkg/', 'none'])}']\n[roles]\ngenerated = ['{path}']\n"
        repo.write({"coresample.toml": settings, ".mailmap": f"Name {random.randrange(9)} <ann@example.test>\n"})
    else:
        aliases = {"@lib/*": [random.choice(["./web/*", "./src/*"])]}
        repo.write({"tsconfig.json": json.dumps({"compilerOptions": {"paths": aliases}})})


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("seed", range(3))
def test_random_edits_moves_and_config_changes(repo, tmp_path, seed, monkeypatch):
    if seed == 0:  # One series has a cache so small that each run drops results.
        monkeypatch.setattr("coresample.store.cache.SPARE_BYTES", 0)
        monkeypatch.setattr("coresample.store.cache.SPARE_RESULTS", 0)
    if seed == 1:  # In another, the search for copies always starts from the edited files, as in a large repository.
        monkeypatch.setattr("coresample.resolve.duplicates.baseline._LARGEST_CHANGE", 100)
    random = Random(seed)
    paths = [
        f"{folder}m{n}{kind}"
        for n, (folder, kind) in enumerate([("pkg/", ".py"), ("src/", ".py"), ("web/", ".ts")] * 3)
    ]
    repo.commit(
        files={path: (python_module if path.endswith(".py") else typescript_module)(random, paths) for path in paths}
    )
    commits, digests = [repo.git("rev-parse", "HEAD")], set()
    for _ in range(6):
        for _ in range(3):
            change(repo, random, sorted(str(file.relative_to(repo.path)) for file in repo.path.rglob("m*.[pt][ys]")))
        if random.random() < 0.6:
            repo.commit()
            commits.append(repo.git("rev-parse", "HEAD"))
        # The base has often been a head or a base before, under this config or another.
        base = random.choice(commits)
        cached = coresample.export(repo.path, tmp_path / "cached.coresample", base=base)
        clean = coresample.export(repo.path, tmp_path / "clean.coresample", base=base, store=tmp_path / "store")
        shutil.rmtree(tmp_path / "store")
        assert cached.read_bytes() == clean.read_bytes()
        digests.add(coresample.open(cached).query("api.describe")["data"]["newest"]["digest"])
    assert len(digests) == 6
