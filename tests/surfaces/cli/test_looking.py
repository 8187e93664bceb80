"""The commands for people, on a repository whose figures are known by construction."""

import json
import os
import pty
import subprocess

import pytest

from tests.helpers.cli import COMMAND, invoke, run
from tests.helpers.code import function
from tests.helpers.repository import Repository

FILES = {
    "app/work.py": function("heavy", 26) + "\n\ndef light():\n    return heavy(1)\n",
    "app/[red]start.py": "from app.work import light\n\n\ndef start(job):\n    job.light()\n    return light()\n",
    "app/other.py": "def start():\n    pass\n",
    "tests/test_work.py": "from app.work import light\n\n\ndef test_light():\n    assert light()\n",
}


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    made = Repository(tmp_path_factory.mktemp("looking") / "shop")
    made.commit("Start", {"README.md": "# Shop\n"})
    made.commit("Work", FILES)
    return made


def rows(repository, *arguments, folder="."):
    done = invoke(*arguments, cwd=repository.path / folder)
    assert done.returncode == 0, done.stderr
    assert "\x1b" not in done.stdout
    return [" ".join(line.split()) for line in done.stdout.splitlines()]


def test_hotspots_and_findings_need_no_export_first(repository):
    assert rows(repository, "hotspots", "--window", "lifetime")[2] == "1,508 58 26 app/work.py"
    assert rows(repository, "findings", "--severity", "ERROR")[2:3] == [
        "error app/work.py:1 heavy: Own complexity 26, limit 25 function-complexity"
    ]


def test_a_path_is_taken_from_the_current_folder(repository):
    shown = rows(repository, "show", "work.py:58", folder="app")
    assert (shown[0], shown[-2:]) == ("light", ["57 def light():", "58 return heavy(1)"])


def test_a_function_is_shown_with_its_costliest_lines(repository):
    shown = rows(repository, "show", "heavy")
    start = shown.index("Costliest lines: 5 of its own complexity of 26")
    assert shown[start + 2 : start + 4] == ["1 app/work.py:2 if if x == 0:", "1 app/work.py:4 if if x == 1:"]


def test_a_complex_function_is_shown_with_what_to_extract(repository):
    shown = " ".join(rows(repository, "show", "heavy"))
    assert "Extract lines 2-13 into a function that takes (x) and returns (x). Complexity falls to 20," in shown
    assert "How to simplify it" not in " ".join(rows(repository, "show", "light"))


def test_callers_and_impact_say_what_is_not_certain(repository):
    shown = rows(repository, "callers", "light")
    assert shown[0] == "2 callers of light"
    assert {"1 start app/[red]start.py:6", "start app/[red]start.py:5"} < set(shown)
    assert "1 tests/test_work.py" in rows(repository, "impact", "app/work.py:3")


def test_json_is_the_envelope_of_the_query(repository):
    printed = invoke("callers", "heavy", "--json", cwd=repository.path).stdout
    arguments = json.dumps({"id": "app/work.py#heavy", "max_items": 20})
    assert json.loads(printed) == json.loads(invoke("query", "calls.callers", arguments, cwd=repository.path).stdout)


def test_a_name_that_fits_several_is_not_guessed(repository):
    done = invoke("callers", "start", cwd=repository.path)
    assert (done.returncode, done.stdout) == (65, "")
    assert "app/other.py#start" in done.stderr and "app/[red]start.py#start" in done.stderr
    assert json.loads(invoke("show", "absent", "--json", cwd=repository.path).stdout)["reason"] == "not_found"


def test_an_edit_is_seen_unless_from_is_given(tmp_path):
    (tmp_path / "code").mkdir()
    file, options = tmp_path / "code/a.py", {"cwd": tmp_path / "code", "XDG_DATA_HOME": str(tmp_path / "data")}
    file.write_text("def first():\n    pass\n")
    assert invoke("show", "first", **options).returncode == 0
    file.write_text("def second():\n    pass\n")
    assert invoke("show", "second", "--from", ".", **options).returncode == 66
    assert invoke("show", "second", **options).returncode == 0


@pytest.mark.parametrize(("setting", "is_coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_colour_unless_it_says_no(repository, setting, is_coloured):
    reader, writer = pty.openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | {"TERM": "xterm"}
    subprocess.run([COMMAND, "findings"], cwd=repository.path, stdout=writer, env=environment | setting, check=True)
    shown = os.read(reader, 1 << 16)
    os.close(writer), os.close(reader)
    assert b"heavy" in shown
    assert (b"\x1b[31m" in shown) == is_coloured


def test_the_shell_completes_commands():
    def completed(words):
        place = str(words.count(" "))
        offered = run(_CORESAMPLE_COMPLETE="bash_complete", COMP_WORDS=words, COMP_CWORD=place).stdout.split()
        return [each.removeprefix("plain,") for each in offered]

    assert completed("coresample ho") == ["hotspots"]
    assert completed("coresample query calls.") == ["calls.callers", "calls.callees"]
