"""Checks that the core wheel holds only byte code, and gives the same answers in stock Pyodide as in CPython.

`make core-wheel` runs this. It is not part of the test suite, so that the suite does not need Python 3.14.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZipFile

import coresample
from query_core.registry import COMMANDS
from tests.helpers.questions import few_questions, samples_of
from tests.publish.report.sample import make_sample_with_changes

HOST = Path(__file__).with_name("ask_pyodide.mjs")


def check(folder, scratch):
    [core], [msgspec] = folder.glob("coresample_core-*.whl"), folder.glob("msgspec-*.whl")
    with ZipFile(core) as wheel:
        files = [name for name in wheel.namelist() if ".dist-info/" not in name and not name.endswith("py.typed")]
    assert [name for name in files if not (name.startswith("query_core/") and name.endswith(".pyc"))] == []

    shop = make_sample_with_changes(scratch / "shop")
    dataset = coresample.export(shop, scratch / "shop.coresample", base="release", trend=2)
    cpython = coresample.open(dataset)
    samples = samples_of(cpython)
    asked = [(command, arguments) for command in COMMANDS for arguments in few_questions(command, samples, cpython)]
    questions, answers = scratch / "questions.json", scratch / "answers.json"
    questions.write_text(json.dumps(asked))

    subprocess.run(["node", HOST, dataset, questions, answers, msgspec, core], check=True)

    answered = set()
    for (command, arguments), answer in zip(asked, json.loads(answers.read_bytes()), strict=True):
        assert answer == cpython.query(command, arguments), (command, arguments)
        answered |= {command} if answer["ok"] else set()
    assert answered == {name for name, command in COMMANDS.items() if command.run}
    print(f"{core.name} gives CPython's answers in Pyodide: {len(asked)} questions to {len(COMMANDS)} commands.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(sys.argv[1]).resolve(), Path(scratch))
