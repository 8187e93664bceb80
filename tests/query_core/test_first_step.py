"""Tests the first step of each ranked row. The lines and the complexities are worked out by hand."""

import pytest

import coresample
from tests.helpers.repository import Answers
from tests.publish.report.sample import tangled

# Every branch leaves the function, so nothing can be extracted. The branches are on lines 3, 5, 7 and so on.
RETURNS = tangled("long", 30) + "\n\n" + tangled("short", 11)

# The `if` on line 2 costs 1, and the six inside it cost 2 each. As a guard clause, it leaves seven that cost 1.
WRAPPED = "def wrapped(x):\n    if x:\n" + "".join(f"        if x == {n}:\n            return {n}\n" for n in range(6))

# Lines 6 to 9 cost 2 + 3 + 4. The outer loop and the two branches that leave the function cost 1 each.
NESTED = """def nested(rows):
    if rows is None:
        return None
    print(rows)
    for row in rows:
        for cell in row:
            for part in cell:
                if part:
                    print(part)
    if not rows:
        return 0
    return 1
"""

EXIT = "    if x:\n        return\n"
# Five nested branches cost 15 on lines 2 to 6, and seven more cost 1 each on lines 8 to 20.
KNOT = (
    "def knot(x):\n" + "".join(f"{'    ' * level}if x:\n" for level in range(1, 6)) + "    " * 6 + "return\n" + EXIT * 7
)

# Each loop costs 6, which alone is under a tenth of the 63.
LOOP = "    for a in x:\n        for b in a:\n            if b:\n                print(b)\n"
SMALL = "def small(x):\n" + LOOP + EXIT + LOOP + EXIT * 50


@pytest.fixture(scope="module")
def steps(tmp_path_factory):
    folder = tmp_path_factory.mktemp("steps")
    (folder / "code").mkdir()
    files = {"returns.py": RETURNS, "wrapped.py": WRAPPED, "nested.py": NESTED, "easy.py": tangled("easy", 1)}
    files |= {"knot.py": KNOT, "small.py": SMALL}
    for name, text in files.items():
        (folder / "code" / name).write_text(text)
    answers = Answers(coresample.export(folder / "code", folder / "code.coresample"))
    rows = [row for grain in ("function", "file") for row in answers("priorities.list", grain=grain)["rows"]]
    return {row["node"]["id"]: row["firstStep"] for row in rows}


@pytest.mark.parametrize(
    ("node", "line", "text"),
    [
        ("returns.py#long", 3, "Split it into steps: its complexity of 30 is spread evenly over lines 3–61."),
        ("returns.py#short", 68, "Split it into steps: its complexity of 11 is spread evenly over lines 68–88."),
        ("returns.py", 3, "In long, split it into steps: its complexity of 30 is spread evenly over lines 3–61."),
        ("knot.py#knot", 2, "Simplify lines 2–7, with 15 of its complexity of 22."),
        ("small.py#small", 2, "Extract lines 2–5 and 8–11 into functions, which lowers the complexity from 63 to 51."),
        (
            "wrapped.py#wrapped",
            2,
            "Turn the condition at line 2 into a guard clause, which lowers the complexity from 13 to 7.",
        ),
        ("nested.py#nested", 6, "Extract lines 6–9 into a function, which lowers the complexity from 12 to 3."),
    ],
)
def test_the_step_names_its_lines(steps, node, line, text):
    assert (steps[node]["span"]["startLine"], steps[node]["text"]) == (line, text)


def test_a_files_step_is_in_its_top_function_and_an_easy_file_has_none(steps):
    assert steps["returns.py"]["node"]["id"] == "returns.py#long"
    assert steps["easy.py"] is None
