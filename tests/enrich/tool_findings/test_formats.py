import json

import pytest

import coresample
from tests.enrich.tool_findings.shapes import APP, export, imported, result, sarif, written
from tests.helpers.repository import Repository

GCC_JSON = [
    {
        "kind": "warning",
        "option": "-Wanalyzer-double-free",
        "message": "double free",
        "locations": [{"caret": {"file": "m.c", "line": 2}}],
        "path": [{"location": {"file": "m.c", "line": 1}, "description": "freed here"}],
    },
    {"kind": "note", "message": "here", "locations": [{"caret": {"file": "m.c", "line": 1}}]},
]
GCC_TEXT = """\
[100%] Building C object m.o
m.c: In function ‘main’:
\x1b[01m\x1b[Km.c:2:7:\x1b[m\x1b[K error: double free [CWE-415] [-Werror=analyzer-double-free]
    2 |   free(p);
m.c:1:3: note: here
"""
CLANG_TEXT = "../m.c:2:7: warning: unused [-Wunused]\r\n" * 2 + "1 warning generated.\r\n"
SPAN = {"file_name": "m.c", "line_start": 2, "line_end": 2, "is_primary": True}
MACRO = SPAN | {"file_name": "/rustc/abc/library/macros.rs", "expansion": {"span": SPAN}}
RUSTC = {"message": "mismatched", "level": "warning", "code": {"code": "bad_cast"}, "spans": [MACRO]}
EMITTED = {"message": "1 warning emitted", "level": "warning", "code": None, "spans": []}
CARGO = [{"reason": "compiler-artifact"}, {"reason": "compiler-message", "message": RUSTC}]
RANGE = {"start": {"line": 1, "character": 0}, "end": {"line": 2, "character": 0}}
PYRIGHT = {"file": "/ci/work/m.c", "severity": "information", "message": "x", "range": RANGE, "rule": "reportX"}
LOCATION = {"_label": "LOCATION", "filename": "m.c", "lineNumber": 2, "symbol": "gets", "nodeLabel": "CALL"}
PAIRS = [{"key": "name", "value": "call-to-gets"}, {"key": "score", "value": "8.0"}]


def lines(*values):
    return "".join(f"{json.dumps(value)}\n" for value in values)


def published(code):
    diagnostic = {"range": RANGE, "message": "x", "severity": 2, "code": code, "source": "clangd"}
    params = {"uri": "file:///ci/work/m.c", "diagnostics": [diagnostic]}
    message = json.dumps({"jsonrpc": "2.0", "method": "textDocument/publishDiagnostics", "params": params})
    return f"Content-Length: {len(message)}\r\n\r\n{message}"


FORMATS = [
    (lines([], GCC_JSON) + "cc1: note: some options are ignored\n", "gcc/-Wanalyzer-double-free", "warning"),
    (f"[1/2] cc m.c\n{lines(GCC_JSON)}[2/2] cc n.c\n[]\n", "gcc/-Wanalyzer-double-free", "warning"),
    (GCC_TEXT, "gcc/-Wanalyzer-double-free", "error"),
    (CLANG_TEXT, "clang/-Wunused", "warning"),
    ("\ufeff" + json.dumps(sarif(result("m.c", 2), name="GNU C17"), indent=2), "gcc/R1", "error"),
    (lines(RUSTC, EMITTED), "rustc/bad_cast", "warning"),
    (lines(*CARGO, {"reason": "build-finished", "success": True}), "rustc/bad_cast", "warning"),
    ({"version": "1.1", "generalDiagnostics": [PYRIGHT]}, "pyright/reportX", "info"),
    (published("replaced") + published(7), "clangd/7", "warning"),
    ("Loading\nResult: 4.0 : Unchecked read(): m.c:2:main\n", "joern/unchecked-read", "warning"),
    ([{"_label": "FINDING", "keyValuePairs": PAIRS, "evidence": [LOCATION]}], "joern/call-to-gets", "error"),
    ([LOCATION], "joern/traversal", "warning"),
    ([{"elements": [LOCATION | {"lineNumber": 1}, LOCATION]}], "joern/traversal", "warning"),
    ({"tool": "joern", "name": "taint", "severity": "error", "results": [[LOCATION]]}, "joern/taint", "error"),
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("formats") / "repo")
    repo.commit(files={"app.py": APP, "m.c": "free(p);\nfree(p);\n"})
    return repo


@pytest.mark.parametrize(("content", "source", "severity"), FORMATS, ids=[source for _, source, _ in FORMATS])
def test_each_format_is_told_from_its_content(project, content, source, severity):
    answers = export(project, content)
    [row] = imported(answers)
    assert (row["provenance"]["source"], row["severity"], row["node"]["id"]) == (source, severity, "m.c")
    assert row["range"] == {"startLine": 2, "endLine": 2}
    assert answers.completeness()["tools"] == {"state": "complete", "reasons": [], "notes": []}


def test_a_flow_keeps_its_steps_query_and_database(project):
    flow = [LOCATION | {"lineNumber": 1}, LOCATION]
    answers = export(
        project, {"tool": "joern", "query": "a.reachableByFlows(b)", "database": "cpg.bin", "results": [flow]}
    )
    [row] = imported(answers)
    assert row["origin"] == {"database": "cpg.bin", "query": "a.reachableByFlows(b)"}
    assert [step["line"] for step in answers("finding.get", id=row["id"])["paths"][0]] == [1, 2]


def test_a_compiler_that_could_not_work_has_failed(project):
    broken = [
        "clang: error: no input files\n",
        [{"kind": "fatal error", "message": "no such file", "locations": []}],
        lines({"reason": "build-finished", "success": False}),
        {"generalDiagnostics": [], "summary": {"filesAnalyzed": 0}},
    ]
    reasons = export(project, *broken).completeness()["tools"]["reasons"]
    assert [reason["message"].split()[0] for reason in reasons] == ["clang", "gcc", "rustc", "pyright"]


def test_json_after_a_build_tools_own_lines_is_no_clean_log(project):
    log = written(project, "   Compiling m v0.1.0\n" + lines(RUSTC | {"message": "\x1b[31mmismatched\x1b[0m"}))
    assert [row["message"] for row in imported(project.export(imports=[f"rustc={log}"]))] == ["mismatched"]


def test_a_silent_compiler_is_named_and_any_other_silent_tool_has_failed(project):
    empty, before = written(project, ""), written(project, GCC_TEXT)
    answers = project.export(imports=[f"gcc={empty}", f"eslint={empty}"], base_imports=[before], base="HEAD")
    assert [row["status"] for row in imported(answers, baseline="base")] == ["resolved"]
    assert [r["message"] for r in answers.completeness()["tools"]["reasons"]] == [
        "eslint failed: It wrote an empty file."
    ]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "is empty"),
        ("Hello", "none of the formats"),
        ({"other": 1}, "none of the formats"),
        (json.dumps(sarif(result()))[:-9], "as JSON: .* line 1"),
        ('{"a":' * 200_000, "as JSON"),
        (sarif() | {"version": "2.0.0"}, "only version 2.1.0"),
        (sarif(result(line="six")), r"results\[0\].*startLine"),
        (sarif(result(line=10**30)), "startLine"),
        (sarif(result(level="fatal")), "fatal"),
        ("{\0}\0", "UTF-8"),
        ("[[links]]\nid = 'a'\nsymbol = 'b'", "trace links: .*symbol"),
        ("[[links]]\nid = 'a", "trace links"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_file_is_refused_before_anything_is_analysed(project, tmp_path, content, said):
    with pytest.raises(coresample.Error, match=said) as refused:
        export(project, content, store=tmp_path / "store")
    assert refused.value.reason == "invalid_input" and "import-" in refused.value.message
    assert not (tmp_path / "store").exists()


def test_a_missing_file_and_a_base_import_with_no_base_are_refused(project):
    with pytest.raises(coresample.Error, match="There is no file"):
        project.export(imports=project.path / "none.sarif")
    with pytest.raises(coresample.Error, match="needs --base"):
        export(project, base_imports=[sarif()])
