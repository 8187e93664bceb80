"""Which logs are clean runs, and which are failed ones.

`recorded/` holds what real tools printed for a project at `/project`. Here, each tool's exit status is the expectation.
"""

from pathlib import Path

import pytest

import coresample
from coresample.enrich.tool_findings.formats import read_tool_report
from tests.enrich.tool_findings.shapes import export, imported, sarif, written

RECORDED = Path(__file__).parent / "recorded"
UNUSED = [("-Wunused-variable", 2)]
MYPY = [("assignment", 3), ("name-defined", 4)]
RUFF = [("F401", 1), ("F821", 4)]


def recorded(name):
    return (RECORDED / f"{name}.log").read_text(encoding="utf-8")


@pytest.fixture
def read(tmp_path):
    def run_of(text, tool="", encoding="utf-8"):
        (tmp_path / "log").write_bytes(text.encode(encoding))
        [run] = read_tool_report(Path(f"{tool}={tmp_path / 'log'}" if tool else tmp_path / "log"))
        return run

    return run_of


@pytest.mark.parametrize(
    ("tool", "name"),
    [
        *(("gcc", f"make-{name}") for name in ("ok", "sub", "tolerant", "uptodate")),
        *(("gcc", name) for name in ("cmake-make", "ninja", "ninja-again", "gcc-json-clean")),
        ("clang-tidy", "tidy-clean"),
        ("rustc", "cargo-clean"),
        *(("", name) for name in ("cargo-json-clean", "mypy-clean", "ruff-clean")),
    ],
)
def test_a_clean_run_is_clean(read, tool, name):
    run = read(recorded(name), tool)
    assert (run.results, run.failure) == ([], "")


@pytest.mark.parametrize(
    ("name", "tool", "findings"),
    [
        ("make-warn", "gcc", UNUSED),
        ("gcc-werror", "gcc", UNUSED),
        ("tidy-warn", "clang", [("clang-diagnostic-unused-variable", 2)]),
        ("cargo-warn", "rustc", [("warning", 2)]),
        ("cargo-json-warn", "rustc", [("unused_variables", 2)]),
        ("mypy", "mypy", MYPY),
        ("mypy-pretty", "mypy", MYPY),
        ("ruff-concise", "ruff", RUFF),
        ("ruff-full", "ruff", RUFF),
        ("ty", "ty", [("invalid-assignment", 3), ("unresolved-reference", 4)]),
        ("eslint-unused", "eslint", [("unused-directive", 2)]),
    ],
)
def test_a_finished_run_gives_its_tool_and_findings(read, name, tool, findings):
    text = recorded(name)
    as_powershell_saves_it = read("\ufeff" + text.replace("\n", "\r\n"), encoding="utf-16-le")
    padded = read(text.replace("\n", "  \n"))
    for run in (read(text), padded, read(text.rstrip() if tool != "gcc" else text), as_powershell_saves_it):
        assert (run.tool, run.failure) == (tool, "")
        assert [(result.rule.id, result.location.first) for result in run.results] == findings


def test_a_wrapped_message_is_the_unwrapped_one(read):
    assert read(recorded("mypy-pretty")).results == read(recorded("mypy")).results
    code_on_its_own_line = recorded("mypy-pretty").replace("  [assignment]", "\n [assignment]")
    assert read(code_on_its_own_line).results == read(recorded("mypy")).results


def test_flake8_is_read_when_it_is_named(read):
    assert [(result.rule.id, result.location.first) for result in read(recorded("flake8"), "flake8").results] == RUFF


@pytest.mark.parametrize(
    ("line", "tool"),
    [
        ("A.java:2: warning: [rawtypes] found raw type: List", "javac"),
        ("run.sh:2:6: warning: x is referenced but not assigned. [SC2154]", "shellcheck"),
        ("m.c:2:7: warning: Null pointer dereference [nullPointer]", "unknown"),
        ("app.py:2:7: error: Some other checker's message", "unknown"),
        ("Makefile:9: warning: overriding recipe for target 'all'", "make"),
        ("table.def:2:7: warning: unused [-Wunused]", "gcc"),
    ],
)
def test_only_gccs_lines_are_labelled_gcc(read, line, tool):
    assert read(line + "\n").tool == tool


@pytest.mark.parametrize(
    "name",
    [
        *(f"make-{name}" for name in ("bad", "crash", "inc", "json-bad", "link", "missing", "nothing", "script")),
        *("make-silent", "ninja-link", "gcc-json-inc", "gcc-json-link", "tidy-bad", "tidy-missing", "javac"),
        *("cargo-bad", "cargo-json-bad", "cargo-json-nomanifest", "rustc-json-bad"),
        *("mypy-missing", "mypy-syntax", "eslint-unparsed"),
    ],
)
def test_a_run_that_stopped_has_failed(read, name):
    assert read(recorded(name), "gcc").failure


@pytest.mark.parametrize("before", ["", "make-ok", "make-warn", "gcc-json-clean", "cargo-json-clean", "mypy"])
@pytest.mark.parametrize(
    "line",
    [
        "bash: line 1: gcc: command not found",
        "sh: 1: cargo: not found",
        "'make' is not recognized as an internal or external command,",
        "Killed",
        "./build.sh: line 3:  4242 Segmentation fault      (core dumped) ./generate",
        "cc1plus: out of memory allocating 65536 bytes",
        "m.c:2:7: internal compiler error: in expand_expr",
        "thread 'main' panicked at build.rs:2:5:",
        'Traceback (most recent call last):\n  File "a.py", line 1',
        "/usr/bin/ld: cannot find -lgone",
        "Makefile:3: *** missing separator.  Stop.",
        "m.c:2:7: Fehler: »x« nicht deklariert",
        "m.c(2): error C2065: 'x': undeclared identifier",
        "##[error]Process completed with exit code 2.",
    ],
)
def test_trouble_fails_a_run_whatever_came_before(read, before, line):
    assert read((recorded(before) if before else "") + line + "\n", "gcc").failure


@pytest.mark.parametrize(
    "text",
    ["Hello\n", "<html>Not Found</html>\n", "[]\nHello\n", *map(recorded, ("flake8", "pylint", "pyright-text"))],
    ids=lambda text: text[:10],
)
@pytest.mark.parametrize("tool", ["gcc", "rustc", "joern"])
def test_unknown_text_is_no_clean_run(read, tool, text):
    assert read(text, tool).failure


@pytest.mark.parametrize("text", ["Hello\n", recorded("make-nothing"), '{"reason": "Forbidden"}'])
def test_unknown_text_of_no_named_tool_is_refused(read, text):
    with pytest.raises(coresample.Error, match="none of the formats") as refusal:
        read(text)
    assert "clean build" not in refusal.value.message


@pytest.mark.parametrize(
    ("name", "cut_before"),
    [
        ("make-ok", "k.o ok.c"),
        ("make-warn", "warn.c:2"),
        ("make-warn", "iable ‘"),
        ("make-sub", "cc   ok.o"),
        ("cmake-make", "[100%]"),
        ("ninja", "[4/4]"),
        ("cargo-warn", "    Finished"),
        ("cargo-json-warn", '{"reason":"build-finished"'),
        ("mypy", "Found"),
        ("ruff-full", "F821"),
    ],
)
def test_a_log_that_is_cut_short_has_failed(read, name, cut_before):
    assert read(recorded(name).partition(cut_before)[0], "gcc").failure


def test_words_of_trouble_in_commands_and_excerpts_fail_nothing(read):
    log = """\
cc -Werror=format -c error.c -o error.o
test -f error.o || echo "error: command not found"
error.c: In function ‘fail’:
error.c:2:3: warning: No such file or directory in ‘Segmentation fault’ [-Wformat]
    2 |   puts("a.c:1: error: Killed");
      |   ^~~~
rm: cannot remove 'old.o': No such file or directory
100% tests passed, 0 tests failed out of 3
"""
    run = read(log)
    assert (len(run.results), run.failure) == (1, "")


def test_sarif_without_a_run_or_with_an_error_notification_has_failed(repo):
    repo.commit(files={"app.py": "x = 1\n"})
    note = {"level": "error", "message": {"text": "Bad rule."}}
    noted = sarif(invocations=[{"executionSuccessful": True, "toolExecutionNotifications": [note]}])
    reasons = export(repo, sarif() | {"runs": []}, noted).completeness()["tools"]["reasons"]
    assert [reason["message"] for reason in reasons] == [
        "unknown failed: Its SARIF holds no run.",
        "lint failed: Bad rule.",
    ]


def test_a_failed_build_resolves_nothing_and_an_old_unused_directive_is_old(repo):
    repo.commit(files={"warn.c": "int main(void) {\n  int unused;\n}\n", "k.js": "let a;\n// eslint-disable-line\n"})
    repo.write({"k.js": "let a;\n// eslint-disable-line\na = 1;\n"})
    logs = [f"gcc={written(repo, recorded('make-nothing'))}", written(repo, recorded("eslint-unused"))]
    answers = repo.export(imports=logs, base_imports=[written(repo, recorded("make-warn"))], base="HEAD")
    [row] = imported(answers, baseline="base")
    assert (row["node"]["id"], row["range"]["startLine"], row["status"]) == ("k.js", 2, "carryover")
    [reason] = answers.completeness()["tools"]["reasons"]
    assert reason["message"].startswith("gcc failed: make: *** No rule")
