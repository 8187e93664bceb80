"""What the default gate fails, and what it tells the author. One branch has every case, each in a file of its own."""

import re

import pytest

from tests.helpers.cli import invoke
from tests.helpers.code import function, lines
from tests.helpers.repository import Answers
from tests.surfaces.check_formats.conftest import Branch


def calling(name, branches, *callees):
    return function(name, branches).replace("    return x\n", f"    return [{', '.join(f'{c}(x)' for c in callees)}]\n")


def nested(name, loops):
    """Each loop costs 1 + 2 + 3, and its last `if` is on line 3 × n + 1."""
    loop = "    for item in items:\n        if item.{0}:\n            if item.ok: item.{0}.send()\n"
    return f"def {name}(items):\n" + "".join(loop.format(f"part{n}") for n in range(loops))


def deep(levels):
    """The `if` on each line costs one more than the last, and the return leaves nothing to extract."""
    return (
        "".join(f"{'    ' * level}if x > {level}:\n" for level in range(1, levels + 1))
        + "    " * (levels + 1)
        + "return\n"
    )


# Each case has its file before, its file after, and the functions that fail.
CASES = {
    "grew_by_the_tolerance": (function("a", 30), function("a", 40), []),
    "grew_past_the_tolerance": (function("b", 30), function("b", 41), ["b"]),
    "crossed_the_limit": (function("c", 25), function("c", 26), ["c"]),
    "renamed_and_grew_a_little": (function("d", 30), function("d2", 32, tag="d"), []),
    "renamed_and_grew_a_lot": (function("e", 50), function("e2", 61, tag="e"), ["e2"]),
    "split": (function("f", 90), calling("f", 20, "f1", "f2") + function("f1", 45) + function("f2", 30), []),
    "split_through_a_helper": (
        function("g", 40),
        calling("g", 1, "g1") + calling("g1", 1, "g2") + function("g2", 36),
        [],
    ),
    "split_and_grew": (
        function("h", 60),
        calling("h", 20, "h1", "h2") + function("h1", 40) + function("h2", 26),
        ["h2"],
    ),
    "gained_a_helper": (function("i", 60), calling("i", 60, "i1") + function("i1", 26), ["i1"]),
    "simplified_beside_a_new_one": (function("j", 60), function("j", 2) + function("other", 30), ["other"]),
    "removed_beside_a_new_one": (nested("k", 9), function("unrelated", 30), ["unrelated"]),
    "rewritten": (nested("m", 8) + calling("run", 0, "m"), function("m2", 30) + calling("run", 0, "m2"), []),
    "nested": (nested("n", 4), nested("n", 5), ["n"]),
    "grew_in_the_middle": (
        "def o(x):\n" + deep(7) * 2 + "    return x\n",
        "def o(x):\n" + deep(7) + "    print(x)\n" + deep(5) + deep(7) + "    return x\n",
        ["o"],
    ),
    "test_code": (function("test_p", 2), function("test_p", 60), []),
}
CONFIG = """
[[rules]]
id = "short"
type = "metric-max"
metric = "loc"
max = 500

[[rules]]
id = "strict"
type = "metric-max"
metric = "loc"
max = 550
tolerance = 0
exclude = ["long_by_50", "long_by_51"]
"""


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    before, after = ({f"{name}.py": case[side] for name, case in CASES.items()} for side in (0, 1))
    long = {f"long_by_{more}.txt": more for more in (1, 50, 51)}
    before |= {path: lines(600, path) for path in long} | {"coresample.toml": CONFIG}
    before |= {"hen.py": "import egg\n", "egg.py": "import hen\n"}
    after |= {"egg.py": "import chick\n", "chick.py": "import hen\n"}
    branch = Branch(tmp_path_factory.mktemp("regressed") / "repo", before)
    branch.commit(files=after | {path: lines(600 + more, path) for path, more in long.items()})
    return branch


@pytest.fixture(scope="module")
def checked(changed):
    summary = changed.path.parent / "summary.md"
    return changed.review(f"--output=markdown={summary}")[1], summary.read_text(encoding="utf-8")


def failing_in(review, name):
    return [row for row in review["findings"]["failing"] if row["node"]["path"] == f"{name}.py"]


@pytest.mark.parametrize("name", CASES)
def test_which_functions_fail(checked, name):
    assert [row["node"]["name"] for row in failing_in(checked[0], name)] == CASES[name][2]


def test_another_metric_may_grow_by_a_tenth_of_its_limit_unless_its_rule_says_otherwise(checked):
    failing = {(row["rule"], row["node"]["id"]) for row in checked[0]["findings"]["failing"] if row["metric"] == "loc"}
    assert failing == {("short", "long_by_51.txt"), ("strict", "long_by_1.txt")}
    assert checked[0]["message"] == "6 new errors, and 5 errors got worse by more than their tolerance."


def test_the_store_has_the_same_default_and_new_keeps_its_meaning(changed, checked):
    answers = Answers(changed.path)
    assert answers("review.get", baseline="base")["message"] == checked[0]["message"]
    assert answers("review.get", baseline="base", fail_on="new")["message"] == "11 new errors."


def test_a_failure_says_what_would_pass_and_how_to_get_there(checked):
    review, markdown = checked
    [grown], [new] = failing_in(review, "grew_past_the_tolerance"), failing_in(review, "nested")
    assert (grown["passesAt"], new["passesAt"]) == (40, 25)
    start, end, after = map(int, re.fullmatch(r"Extract lines (\d+)–(\d+) .* to (\d+)\.", *new["advice"]).groups())
    assert after == 30 - 6 * (end - start + 1) / 3 <= 25
    assert "It took over code from f, which had 90." in markdown


def test_an_old_error_names_only_the_costly_lines_that_the_author_added(checked):
    """The new branches are on lines 11 to 15. The old ones above and below them cost up to 7."""
    [grown] = failing_in(checked[0], "grew_in_the_middle")
    assert grown["advice"][-1] == "In the edited part, the costliest lines are 12 (+2), 13 (+3), 14 (+4), 15 (+5)."


def test_an_import_cycle_that_grew_gets_no_credit_for_the_smaller_one(checked):
    cycles = {
        name: [row["value"] for row in checked[0]["findings"][name] if row["rule"] == "import-cycle"]
        for name in ("other", "better")
    }
    assert cycles == {"other": [3], "better": []}


def test_a_function_that_nothing_calls_is_not_said_to_have_0_callers(changed, checked):
    target = "test_code.py#test_p"
    callers, impact = (invoke(command, target, cwd=changed.path).stdout for command in ("callers", "impact"))
    assert "No known caller of test_p" in callers and "Callers: none found" in impact


def test_the_waivers_that_are_offered_make_the_check_pass(changed, checked):
    [shown] = re.findall(r"(?s)```toml\n(.*?)```", checked[1])
    clone = changed.clone(changed.path.parent / "waived")
    clone.write({"coresample.toml": CONFIG + shown})
    left = clone.export(base="origin/main")("review.get", baseline="base")["counts"]
    assert (left["waived"], left["failing"]) == (shown.count("[[waivers]]"), 11 - shown.count("[[waivers]]")) == (5, 6)
