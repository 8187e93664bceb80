"""What is said of each file: its role, its size, and why it was skipped."""

import re
import sqlite3
from contextlib import closing

import pytest

from coresample.enrich.history.completeness import MISSING_HISTORY
from coresample.extract.versions import source_fingerprint
from coresample.pipeline.completeness import SOURCE_CODES
from coresample.resolve.workers.pool import ParserPool
from coresample.store.cache import Cache
from tests.helpers.checkout import CHECKOUT
from tests.helpers.code import function
from tests.helpers.repository import Repository

ROLES = {
    "api.gen.ts": "generated", "api.generated.py": "generated", "src/generated/x.py": "generated",
    "marked/x.py": "generated", "marked/kept.py": "source", "third_party/x.js": "generated", "uv.lock": "generated",
    "web/package-lock.json": "generated", "locale/de.po": "generated", "jquery.min.js": "generated",
    "bundle.js": "generated", "tests/generated/x.py": "generated", "de/LC_MESSAGES/app.js": "generated",
    "experiments/test_x.py": "lab",
    "tests/helper.py": "test", "a/test/x.js": "test", "__tests__/x.js": "test", "a.test.ts": "test",
    "a.spec.js": "test", "test_a.py": "test", "a_test.py": "test", "conftest.py": "test", "Tests/X.PY": "test",
    "tests/fixtures/x.py": "test", "latest/contest.py": "source",
    "b.stories.tsx": "story", "guide.mdx": "story",
    "fixtures/x.json": "fixture", "a.fixture.ts": "fixture", "a.fixtures.ts": "fixture",
    "scripts/run.py": "script", "archive/old.py": "script",
    "bin/tool": "entry", "bin/index.js": "entry",
    "lib/index.ts": "barrel", "pkg/__init__.py": "barrel", "busy/__init__.py": "source",
    "types.ts": "types", "a.types.ts": "types", "prototypes.ts": "source",
    "vite.config.ts": "config", "pkg/core.py": "source",
}  # fmt: skip


def test_roles(repo):
    repo.write(dict.fromkeys(ROLES, "x = 1\n"))
    repo.commit(
        files={
            ".gitattributes": "marked/** linguist-generated\r\nmarked/kept.py -linguist-generated\r\n",
            "third_party/.gitattributes": "\ufeff* linguist-vendored=true\n",
            "coresample.toml": '[roles]\nlab = ["experiments/**"]\n',
            "bundle.js": "var a=1;" * 500,
            "bin/tool": "#!/bin/sh\n",
            "bin/index.js": "\ufeff#!/usr/bin/env node\n",
            "pkg/__init__.py": "from .core import x\n",
            "busy/__init__.py": function("f", 1),
        }
    )
    files = repo.export().files()
    assert {path: files[path]["role"] for path in ROLES} == ROLES


@pytest.fixture(scope="module")
def troubled(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("troubled") / "repo")
    clean = "# é\n\n" + function("f", 2)
    repo.commit(
        files={
            "clean.py": clean,
            "windows.py": "\ufeff" + clean.replace("\n", "\r\n"),
            "latin.py": clean.replace("é", "coding: latin-1 é").encode("latin-1"),
            "broken.py": function("kept", 1) + "def broken(:\n",
            "fixtures/broken.py": "def broken(:\n",
            "huge.py": "x = 1\n" * 1_000_000,
            "data.csv": "1,2\n" * 2_000_000,
            "app.js": "function f(a){if(a){return 1}};" * 400,
            "poetry.lock": "a\nb\n",
            "logo.png": b"\x89PNG\0",
            "notes.txt": "one\n \t\n\ntwo",
        }
    )
    return repo.export(source="full")


@pytest.mark.parametrize("name", ["windows.py", "latin.py"])
def test_a_file_as_people_save_it_gives_what_the_clean_one_does(troubled, name):
    symbol = troubled("source.get", id=f"{name}#f")
    assert symbol["node"]["span"] == {"startLine": 3, "endLine": 8}
    assert symbol["windows"][0]["text"] == function("f", 2).rstrip()
    assert troubled.value(name, "loc") == troubled.value("clean.py", "loc") == 7


def test_other_text_files_get_size_and_history(troubled):
    assert (troubled.value("notes.txt", "loc"), troubled.value("notes.txt", "churn_30d")) == (2, 4)


def test_bundles_lock_files_and_large_files_are_listed_with_the_reason_and_not_ranked(troubled):
    skipped = {path: row["skipped"] for path, row in troubled.files().items() if "skipped" in row}
    assert skipped == {
        "app.js": "minified",
        "poetry.lock": "lock_file",
        "huge.py": "too_large",
        "data.csv": "too_large",
        "logo.png": "binary",
    }
    assert not skipped.keys() & {row["node"]["id"] for row in troubled("hotspots.list")["rows"]}
    assert troubled("source.get", id="logo.png")["missing"] == "not-a-source-file"


def test_trouble_in_code_makes_the_source_incomplete_and_trouble_elsewhere_is_a_note(troubled):
    completeness = troubled.completeness()
    source = completeness["source"]
    assert source["state"] == "incomplete"
    assert {reason["code"]: reason["count"] for reason in source["reasons"]} == {"syntax_error": 1, "too_large": 1}
    assert {"syntax_error", "too_large", "minified"} <= {note["code"] for note in source["notes"]}
    assert {"id": "broken.py", "code": "syntax_error", "line": 5} in completeness["skippedFiles"]
    assert troubled.value("broken.py#kept", "symbol_cognitive") == 1


def test_a_second_export_parses_nothing_and_gives_the_same_bytes(repo, monkeypatch):
    repo.commit(files={"a.py": "import b\n" + function("f", 2), "b.py": "x = 1\n"})
    repo.write({"b.py": "x = 2\n"})
    cold = repo.export().path.read_bytes()
    monkeypatch.delattr(ParserPool, "analyse")
    assert repo.export().path.read_bytes() == cold


def test_the_cache_keeps_the_running_version_and_the_last_other_one(repo, tmp_path):
    def keys():
        with closing(sqlite3.connect(tmp_path / "store/cache.sqlite")) as cache:
            return {key for (key,) in cache.execute("SELECT key FROM results")}

    repo.commit(files={"a.py": function("f", 2), "a.md": "[b](b.md)\n", "b.md": "# B\n"})
    repo.commit(files={"a.py": function("f", 3)})
    repo.export(store=tmp_path / "store")
    own = keys()
    assert {key.partition("/")[0] for key in own} >= {"facts", "lines", "edits", "diff", "history"}

    for version in ("1" * 12, "3" * 12, "2" * 12):
        last_other = {key.replace(source_fingerprint(), version) for key in own}
        Cache(tmp_path / "store").put(dict.fromkeys(last_other, b"another's"))
    assert len(keys()) == 4 * len(own)
    repo.export(store=tmp_path / "store")
    assert keys() == own | last_other


def test_a_symbols_parent_is_its_dotted_prefix_or_else_the_symbol_around_it(repo):
    python = "class A:\n    class B:\n        def m(self):\n            def inner(): pass\ndef f(): pass\n"
    script = "const a = 1, b = 2;\nconst app = make();\napp.get('/x', () => {\n  function helper() {}\n});\n"
    repo.commit(files={"a.py": python, "s.js": script})
    rows = repo.export()("hierarchy.get", depth=8, include_symbols=True)["nodes"]
    parents = {row["name"]: row["parentId"] for row in rows if row["kind"] == "symbol"}
    route = next(name for name in parents if name.startswith("app.get") and name.endswith(")"))
    assert [parents[name] for name in ("A", "A.B", "A.B.m", "A.B.m.inner", "f")] == [
        "a.py", "a.py#A", "a.py#A.B", "a.py#A.B.m", "a.py",
    ]  # fmt: skip
    assert {parents["b"], parents[route]} == {"s.js"}
    assert next(parent for name, parent in parents.items() if name.endswith("helper")) == f"s.js#{route}"


def test_every_completeness_code_is_documented():
    root = CHECKOUT
    sources = "".join(file.read_text() for file in (root / "exporter").rglob("*.py"))
    codes = {*SOURCE_CODES, *MISSING_HISTORY, *re.findall(r'Reason\(\s*"(\w+)"', sources)}
    documented = set(re.findall(r"^\| `(\w+)`", (root / "docs" / "limits.md").read_text(), re.MULTILINE))
    assert {"shallow_history", "no_code"} <= codes <= documented


def test_a_file_that_says_it_is_generated_is_unless_the_config_gives_it_a_role(repo):
    notices = [
        "// Code generated by protoc. DO NOT EDIT.",
        "/**\n * @generated",
        "# This file was auto-generated from a.y",
    ]
    others = ["# Generates the parser from a.y", "# Checks the code generated by protoc", "x = 'generated by hand'"]
    files = {f"{number}.txt": text for number, text in enumerate([*notices, *others, notices[0]])}
    repo.commit(files={**files, "coresample.toml": "[roles]\nsource = ['6.txt']"})
    roles = [row["role"] for name, row in repo.export().files().items() if name in files]
    assert roles == ["generated"] * 3 + ["source"] * 4
