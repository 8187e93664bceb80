import json
from hashlib import sha256

import pytest
from jsonschema import Draft4Validator, FormatChecker

from tests.action.tools import tool
from tests.helpers.cli import invoke
from tests.helpers.code import function, lines

# This is the SHA-256 of sarif-2.1/schema/sarif-schema-2.1.0.json (Errata 01) in oasis-tcs/sarif-spec.
OFFICIAL = "c3b4bb2d6093897483348925aaa73af03b3e3f4bd4ca38cef26dcb4212a2682e"


@pytest.fixture(scope="module")
def problems():
    schema = tool("sarif-2.1.0.json").read_bytes()
    assert sha256(schema).hexdigest() == OFFICIAL
    validator = Draft4Validator(json.loads(schema), format_checker=FormatChecker(["uri", "uri-reference"]))
    return lambda log: [f"{error.json_path}: {error.message}" for error in validator.iter_errors(log)]


def sarif(repo, *flags):
    return json.loads(invoke("check", repo.path, "--format=sarif", *flags).stdout)


def test_findings_of_each_shape_and_state_pass_the_official_schema(repo, problems):
    base = repo.commit(files={"same.py": function("same", 26), "worse.py": function("worse", 26)})
    cycle = {"a.py": "import b\n", "b.py": "import a\n"}
    repo.commit(files=cycle | {"worse.py": function("worse", 27), "é [1] 100%#.py": function("f", 26) + lines(1001)})

    log = sarif(repo, "--base", base)

    results = log["runs"][0]["results"]
    assert {result["ruleId"] for result in results} >= {"function-complexity", "import-cycle", "file-size"}
    assert {result["baselineState"] for result in results} == {"new", "updated", "unchanged"}
    assert problems(log) == []

    results[0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] = "not encoded.py"
    assert len(problems(log)) == 1


@pytest.mark.parametrize(("source", "judged"), [("x = 1\n", True), ("def (:\n", False)])
def test_a_run_without_findings_passes_the_official_schema(repo, problems, source, judged):
    repo.commit(files={"a.py": source})

    log = sarif(repo, "--require-complete")

    assert log["runs"][0]["invocations"][0]["executionSuccessful"] is judged
    assert problems(log) == []
