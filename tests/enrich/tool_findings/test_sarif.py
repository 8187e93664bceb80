import subprocess
import sys
from pathlib import Path

import pytest

from tests.enrich.tool_findings.shapes import APP, all_bytes, at, export, imported, places, result, sarif
from tests.helpers.cli import run


@pytest.fixture
def app(repo):
    repo.commit(files={"app.py": APP, "a b.py": "x = 1\n", "a%20b.py": "y = 1\n", "src/app.py": APP + "\n"})
    return repo


def test_real_ruff_output_gates_and_leaves_the_tree_clean(repo):
    repo.commit(files={"app.py": APP})
    repo.commit(files={"app.py": APP.replace("return order", "return missing")})
    ruff = [Path(sys.executable).with_name("ruff"), "check", "--isolated", "--no-cache", "--select", "F"]
    subprocess.run([*ruff, "--output-format", "sarif", "-o", "ruff.sarif"], cwd=repo.path)
    checked = run("check", "--base", "HEAD~1", "--import", "ruff.sarif", cwd=repo.path)
    assert checked.returncode == 1
    assert "ruff/F821" in checked.stdout and "F401" not in checked.stdout

    answers = repo.export(imports=repo.path / "ruff.sarif")
    assert places(answers) == [("F401", "error", "app.py", 1), ("F821", "error", "app.py#sell", 11)]
    assert not answers("overview.get")["snapshot"]["dirty"]
    assert str(repo.path).encode() not in all_bytes(answers)


def test_levels_rules_and_messages_are_looked_up(app):
    rules = [
        {"id": "default", "defaultConfiguration": {"level": "note"}},
        {"id": "overridden", "defaultConfiguration": {"level": "note"}},
        {"id": "indexed", "messageStrings": {"m": {"text": "{0} in {{braces}}, see [here](1)"}}},
    ]
    override = {"descriptor": {"index": 1}, "configuration": {"level": "error"}}
    log = sarif(
        result(rule="default", level=None),
        result(rule="default/below", level=None),
        result(rule="overridden", level=None),
        result(rule=None, level=None, ruleIndex=2, message={"id": "m", "arguments": ["x"]}),
        result(rule="review", level=None, kind="review"),
        rules=rules,
        invocations=[{"executionSuccessful": True, "ruleConfigurationOverrides": [override]}],
    )
    rows = {row["rule"]: row for row in imported(export(app, log))}
    assert {rule: row["severity"] for rule, row in rows.items()} == {
        "default": "info", "default/below": "info", "overridden": "error", "indexed": "warning", "review": "info",
    }  # fmt: skip
    assert rows["indexed"]["message"] == "x in {braces}, see here"


def test_what_is_suppressed_absent_or_passed_is_no_finding(app):
    log = sarif(
        result(rule="in-source", suppressions=[{"kind": "inSource"}]),
        result(rule="accepted", suppressions=[{"kind": "external", "status": "accepted"}]),
        result(rule="absent", baselineState="absent"),
        result(rule="pass", kind="pass", level=None),
        result(rule="empty", suppressions=[]),
        result(rule="rejected", suppressions=[{"kind": "external", "status": "rejected"}]),
        result(rule="under-review", suppressions=[{"kind": "external", "status": "underReview"}]),
    )
    assert [row[0] for row in places(export(app, log))] == ["empty", "rejected", "under-review"]


def test_uris_lead_to_the_right_files(app):
    bases = {"ROOT": {"uri": "file:///C:/Users/ann/work"}, "SRC": {"uri": "src", "uriBaseId": "ROOT"}}
    log = sarif(
        result("a%20b.py", 1, "1"),
        result("a%2520b.py", 1, "2"),
        result({"uri": "app.py", "uriBaseId": "SRC"}, 1, "3"),
        result({"uri": "app.py", "uriBaseId": "%SRCROOT%"}, 1, "4"),
        result({"index": 0}, 1, "5"),
        result("c:\\Users\\ann\\work\\app.py", 1, "6"),
        result("file:///usr/lib/python3/app.py", 1, "7"),
        result("gone.py", 3, "8"),
        originalUriBaseIds=bases,
        artifacts=[{"location": {"uri": "./src/app.py"}}],
    )
    answers = export(app, log)
    assert [row[2] for row in places(answers)] == [
        "a b.py", "a%2520b.py", "src/app.py", "app.py", "src/app.py", "app.py", "", "",
    ]  # fmt: skip
    lost = imported(answers, kind=["repo"])
    assert [row["origin"]["unmatchedPath"] for row in lost] == ["…/app.py", "gone.py"]
    assert answers("finding.get", id=lost[1]["id"])["excerptMissing"] == "not-a-source-file"
    assert lost[1]["message"] == "gone.py:3: Bad."
    tools = answers.completeness()["tools"]
    assert (tools["state"], tools["notes"][0]["code"], tools["notes"][0]["count"]) == ("complete", "unmatched_path", 2)


def test_a_tool_that_ran_in_a_folder_is_followed_but_an_ignored_file_stands_for_no_other(repo):
    repo.commit(files={"web/src/app.py": APP, "lib.py": APP, ".gitignore": "build/\n"})
    repo.write({"build/lib.py": APP})
    copy = sarif(result((repo.path / "build/lib.py").as_uri(), rule="copy"), name="other")
    found = places(export(repo, sarif(result("src/app.py")), copy))
    assert [row[2] for row in found] == ["web/src/app.py#Shop.buy", ""]


def test_a_codeql_path_keeps_its_steps_and_origin(app):
    steps = [
        {"location": at("src/app.py", line) | {"message": {"text": text}}} for line, text in [(10, "in"), (6, "out")]
    ]
    flow = result(rule="py/eval", level=None, codeFlows=[{"threadFlows": [{"locations": steps}]}])
    log = sarif(
        flow | {"rule": {"id": "py/eval", "index": 0, "toolComponent": {"index": 0}}},
        name="CodeQL",
        versionControlProvenance=[{"repositoryUri": "https://example.test/x", "revisionId": "f" * 40}],
        automationDetails={"id": "python/run-7"},
        properties={"database": "shop-db"},
    )
    rule = {"id": "py/eval", "defaultConfiguration": {"level": "error"}, "shortDescription": {"text": "Injection"}}
    log["runs"][0]["tool"]["extensions"] = [
        {"name": "codeql/python-queries", "semanticVersion": "1.0", "rules": [rule]}
    ]
    answers = export(app, log)
    [row] = imported(answers)
    assert (row["tool"], row["severity"]) == ("codeql", "error")
    assert row["provenance"] == {"kind": "imported", "source": "codeql/py/eval"}
    assert row["origin"] == {
        "version": "1.2",
        "configuration": "python, codeql/python-queries@1.0",
        "revision": "f" * 40,
        "otherRevision": True,
        "database": "shop-db",
        "query": "codeql/python-queries: py/eval",
    }
    report = answers("finding.get", id=row["id"])
    assert [(step["node"]["id"], step["line"], step["message"]) for step in report["paths"][0]] == [
        ("src/app.py#sell", 10, "in"),
        ("src/app.py#Shop.buy", 6, "out"),
    ]
    assert report["rule"]["text"] == "Injection" and "eval(order)" in report["excerpt"]["text"]
    assert [reason["code"] for reason in answers.completeness()["tools"]["reasons"]] == ["other_revision"]
    assert answers("findings.list", facets=True, tool=["codeql"])["facets"]["provenance"] == {"imported": 1}
    assert row in answers("paths.impact", paths=["app.py"])["rows"][0]["findings"]
    assert answers("api.describe")["capabilities"]["findings"] == "store"


@pytest.mark.parametrize("failure", [{"results": None}, {"invocations": [{"executionSuccessful": False}]}])
def test_a_failed_tool_is_no_clean_run(app, failure):
    answers = export(app, sarif(**failure), base_imports=[sarif(result())], base="HEAD")
    assert answers.completeness()["tools"]["reasons"][0]["code"] == "tool_failed"
    review = answers("review.get", baseline="base")
    assert (review["verdict"], review["counts"]["resolved"]) == ("unable", 0)
