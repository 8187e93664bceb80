"""`tests.select` with the coverage of each test. What each test runs is worked out by hand, in the tools' formats."""

import json

import pytest

from tests.helpers.cli import invoke
from tests.helpers.repository import Repository

LIBRARY = '''from functools import cache
def sign(x):
    """Tell the sign."""
    if x < 0:
        return -1
    return 1
def at_import():
    return 1
LIMIT = at_import()
def connect():
    return "db"
def unused():
    return 0
'''
FILES = {
    "lib.py": LIBRARY,
    "memo.py": "from functools import cache\n@cache\ndef table():\n    return 1\n",
    "test_sign.py": "import lib\ndef test_negative():\n    pass\ndef test_positive():\n    pass\n"
    "@skip\ndef test_skipped():\n    pass\n@fixture\ndef test_data():\n    pass\n",
    "test_db.py": "import lib\n@fixture(scope='module')\ndef db():\n    pass\n"
    "def test_first():\n    pass\ndef test_second():\n    pass\n",
    "test_memo.py": "import memo\ndef test_first():\n    pass\ndef test_second():\n    pass\n",
    "lazy.py": "def value():\n    global kept\n    if not kept:\n        kept = 1\n    return kept\n",
    "known.py": "KNOWN = {}\ndef get(key):\n    if key not in KNOWN:\n        KNOWN[key] = 1\n    return KNOWN[key]\n",
    "other.py": "def other():\n    return 1\n",
}
NEGATIVE, POSITIVE, SKIPPED = (f"test_sign.py::test_{name}" for name in ("negative", "positive", "skipped"))
CONTEXTS = {
    "lib.py": dict.fromkeys((1, 2, 7, 8, 9, 10, 12), ("",))
    | {4: [f"{NEGATIVE}[a b]|run", f"{POSITIVE}|run"], 5: [f"{NEGATIVE}[a b]|run"], 6: [f"{POSITIVE}|run"]}
    | {11: ["test_db.py::test_first|setup"]},
    "memo.py": dict.fromkeys((1, 2, 3), ("",)) | {4: ["test_memo.py::test_first|run"]},
    "lazy.py": {1: [""], 4: ["test_db.py::test_second|run"]}
    | dict.fromkeys((3, 5), ("test_db.py::test_second|run", "test_memo.py::test_second|run")),
    "known.py": {1: [""], 2: [""], 4: ["test_db.py::test_second|run"]}
    | dict.fromkeys((3, 5), ("test_db.py::test_second|run", "test_memo.py::test_second|run")),
    "other.py": {1: [""], 2: ["test_db.py::test_second|run", "test_memo.py::test_second|run"]},
}
ALL_THAT_LOAD = ["test_db.py", "test_sign.py"]


@pytest.fixture(scope="module")
def measured(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("covered") / "repo")
    repo.commit(files=FILES)
    files = {
        path: {
            "executed_lines": sorted(lines),
            "missing_lines": [13] if path == "lib.py" else [],
            "excluded_lines": [],
            "contexts": lines,
        }
        for path, lines in CONTEXTS.items()
    }
    data = repo.path.parent / "coverage.json"
    data.write_text(json.dumps({"meta": {"format": 3, "show_contexts": True}, "files": files, "totals": {}}))
    return repo, data


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        ("lib.py", "return -1", "return -2", [NEGATIVE, SKIPPED]),
        ("lib.py", "    return 1\ndef at", "    y = 2\n    return y\ndef at", [POSITIVE, NEGATIVE, SKIPPED]),
        ("lib.py", "return 0", "return 2", [SKIPPED]),
        ("lib.py", '"db"', '"other"', ["test_db.py", SKIPPED]),
        ("memo.py", "return 1", "return 2", ["test_memo.py"]),
        ("lazy.py", "kept = 1", "kept = 2", ["test_db.py::test_second", "test_memo.py::test_second"]),
        ("known.py", "] = 1", "] = 2", ["test_db.py::test_second", "test_memo.py::test_second"]),
        ("lib.py", "return 1\nLIMIT", "return 2\nLIMIT", ALL_THAT_LOAD),
        ("lib.py", "def unused", "import os\ndef unused", ALL_THAT_LOAD),
        ("lib.py", "Tell the", "Give the", ALL_THAT_LOAD),
        ("lib.py", "return -1", "return (", ALL_THAT_LOAD),
    ],
    ids=[
        "line",
        "function",
        "not run",
        "shared fixture",
        "cache",
        "global",
        "dictionary",
        "at import",
        "top level",
        "doc string",
        "error",
    ],
)
def test_the_baselines_coverage_narrows_only_what_it_can_answer_for(measured, path, old, new, expected):
    repo, data = measured
    repo.write(FILES | {path: FILES[path].replace(old, new)})
    done = invoke("tests", "--base-coverage", data, cwd=repo.path)
    assert done.stdout.split() == expected, done.stderr


def test_the_heads_coverage_answers_for_a_function_and_keeps_parameters_out(measured):
    repo, data = measured
    repo.write(FILES)
    ask = repo.export(coverage=data)
    answer = ask("tests.select", ids=["lib.py#sign"])
    assert (answer["selectors"], answer["basis"]) == ([NEGATIVE, POSITIVE, SKIPPED], "coverage")
    assert answer["message"] == "Run 3 tests, in 1 of 3 test files, by the coverage of each test."
    assert sorted(ask("tests.select", ids=["lib.py#sign"], use_coverage=False)["selectors"]) == ALL_THAT_LOAD


def test_coverage_of_another_version_narrows_nothing(measured):
    repo, data = measured
    repo.write(FILES | {"other.py": ""})
    answer = repo.export(coverage=data)("tests.select", ids=["lib.py#sign"])
    assert (sorted(answer["selectors"]), answer["basis"]) == (ALL_THAT_LOAD, "imports")
    assert "another version" in answer["reasons"][0]["message"]


def test_lcov_names_test_files_and_new_or_unknown_ones_are_added(repo):
    source = "export function a() {\n  return 1;\n}\nexport function b() {\n  return 2;\n}\n"
    test = "import 'vitest';\nimport './lib';\n"
    repo.commit(files={"lib.ts": source, "a.test.ts": test, "b.test.ts": test, "unknown.test.ts": test})
    data = repo.path.parent / "tests.lcov"
    data.write_text(
        "TN:a.test.ts\nSF:lib.ts\nDA:2,1\nDA:5,0\nend_of_record\nTN:b_test_ts\nSF:lib.ts\nDA:2,0\nDA:5,1\nend_of_record\n"
    )
    repo.write({"lib.ts": source.replace("2", "3"), "new.test.ts": "import 'vitest';\n"})
    done = invoke("tests", "--base-coverage", data, cwd=repo.path)
    assert done.stdout.split() == ["new.test.ts", "b.test.ts", "unknown.test.ts"]
