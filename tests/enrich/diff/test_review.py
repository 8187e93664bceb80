"""Tests the order of review, moved code and the notes at a diff's lines, on a change that was worked by hand."""

import pytest

import coresample
from coresample.enrich.diff.whitespace import only_whitespace
from query_core.dataset import columns
from query_core.dataset.chunks import compress, decompress, section_hash
from query_core.dataset.diff import DiffIndex
from tests.helpers.repository import Repository
from tests.query_core.helpers import Dataset


def nested(name, depth):
    """Return a function of `depth` nested conditions, whose complexity is 1 + 2 + … + depth."""
    conditions = "".join(f"{'    ' * level}if value > {level}:\n" for level in range(1, depth + 1))
    return f"def {name}(value):\n{conditions}{'    ' * (depth + 1)}return value\n"


def indented(text):
    return "".join(f"    {line}" for line in text.splitlines(keepends=True))


HELPER = "def convert(amount, currency):\n    rate = lookup_rate(currency)\n    return round(amount * rate, DIGITS)\n"
STEPS = "first_step(argument, another)\nsecond_step(argument, another)\nthird_step(argument, another)\n"
PADDING = "".join(f"CONSTANT_{number} = {number}\n" for number in range(10))
BEFORE = {
    "tax.py": f"{PADDING}{nested('levy', 2)}",
    "cart.py": f"{HELPER}{PADDING}{nested('total', 1)}",
    "money.py": "DIGITS = 2\n",
    "steps.py": f"import os\n{STEPS}",
    "tests/test_tax.py": "A = 1\n",
    "tests/test_basket.py": "import cart\n",
    "tests/test_alone.py": "A = 1\n",
    "tests/steps.py": "A = 1\n",
    "other/tests/steps.py": "A = 1\n",
    "README.md": "One\n",
    "ci.yml": "a: 1\n",
    "uv.lock": "a\n",
    "was.py": "SAME = 1\n",
    "page.js": "if (a) {\nb();\n}\n",
}
AFTER = {
    "tax.py": f"{PADDING}{nested('levy', 8)}",
    "cart.py": f"{PADDING}{nested('total', 3)}",
    "money.py": f"DIGITS = 2\nclass Money:\n{indented(HELPER)}",
    "steps.py": f"import os\nwith os.lock:\n{indented(STEPS)}",
    "tests/test_tax.py": "A = 2\n",
    "tests/test_basket.py": "import cart\nA = 2\n",
    "tests/test_alone.py": "A = 2\n",
    "tests/steps.py": "A = 2\n",
    "other/tests/steps.py": "A = 2\n",
    "README.md": "Two\n",
    "ci.yml": "a: 2\n",
    "uv.lock": "b\n",
    "was.py": None,
    "now.py": "SAME = 1\n",
    "page.js": "if (a) {\n  b();\n\n}\n",
}


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("review") / "repo")
    repo.commit(files=BEFORE)
    repo.commit(files=AFTER)
    return repo.export(base="HEAD~")


@pytest.fixture(scope="module")
def files(exported):
    return {file["id"]: file for file in exported("diff.list", baseline="base")["rows"]}


def test_the_riskiest_come_first_with_their_tests_and_mechanical_changes_last(files):
    assert [(name, file["group"], file.get("subject") or file.get("mechanical")) for name, file in files.items()] == [
        ("tax.py", "flagged", None),
        ("tests/test_tax.py", "flagged", "tax.py"),
        ("cart.py", "code", None),
        ("tests/test_basket.py", "code", "cart.py"),
        ("steps.py", "code", None),
        ("tests/steps.py", "code", "steps.py"),
        ("money.py", "code", None),
        ("ci.yml", "other", None),
        ("other/tests/steps.py", "tests", None),
        ("tests/test_alone.py", "tests", None),
        ("README.md", "docs", None),
        ("now.py", "mechanical", "rename"),
        ("page.js", "mechanical", "whitespace"),
        ("uv.lock", "mechanical", "lock-file"),
    ]


def test_each_place_has_its_reasons(files):
    assert files["tax.py"]["reasons"][:2] == [
        "1 new error, 1 new warning.",
        "The complexity of `levy` went from 3 to 36.",
    ]
    assert files["money.py"]["reasons"] == ["3 of its 4 changed lines only moved."]


def test_findings_and_complexity_stand_at_their_lines(exported):
    diff = exported("diff.get", id="tax.py", baseline="base")

    assert [(note["side"], note["line"], note["finding"]["value"]) for note in diff["findings"]] == [
        ("new", 11, 36),
        ("new", 11, 8),  # The depth of nesting.
    ]
    assert [(note["line"], note["complexityBefore"], note["complexity"]) for note in diff["functions"]] == [(11, 3, 36)]
    assert [hunk["within"] for hunk in diff["hunks"]] == ["levy"]


def test_a_move_is_seen_from_both_files_and_an_indented_block_has_not_moved(exported):
    def moves(file_id):
        return [tuple(move.values()) for move in exported("diff.get", id=file_id, baseline="base")["moves"]]

    assert moves("cart.py") == [(1, 3, "old", "money.py", "money.py", 3)]
    assert moves("money.py") == [(3, 5, "new", "cart.py", "cart.py", 1)]
    assert moves("steps.py") == []


def test_both_lists_can_be_paged(exported, files):
    page = exported("diff.list", baseline="base", offset=2, limit=3)
    diff = exported("diff.get", id="cart.py", baseline="base", offset=1, limit=1)

    assert ([file["id"] for file in page["rows"]], page["total"]) == (list(files)[2:5], 14)
    assert ([hunk["oldStart"] for hunk in diff["hunks"]], diff["total"]) == ([13], 2)


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        ("a.go", "a  = 1", "\ta = 1 \r", True),
        ("a.go", 'a = "x y"', 'a = "x  y"', False),
        ("a.js", "return a", "returna", False),
        ("a.js", "return a", "return\na", False),
        ("a.py", "if a:\n    b\nc", "if a:\n    b\n    c", False),
        ("a.py", "a\nb", "a \n\nb", True),
        ("a.yml", "a:\nb:", "a:\n  b:", False),
        ("a.md", "a\nb", "a\n\nb", False),
    ],
)
def test_white_space_that_can_change_the_meaning_is_not_mechanical(path, old, new, expected):
    assert only_whitespace(path, old.split("\n"), new.split("\n")) is expected


def test_verify_finds_a_forged_line(exported):
    dataset = Dataset(exported)
    index = columns.decode(decompress(dataset.chunks[dataset.manifest.diff_index]), DiffIndex)
    forged = decompress(dataset.chunks[index.packs[0]]).replace(b"+Two", b"+Six")
    index.packs[0] = section_hash(forged)
    dataset.manifest.diff_index = section_hash(columns.encode(index))
    dataset.chunks |= {section_hash(part): compress(part) for part in (forged, columns.encode(index))}

    result = coresample.verify(dataset.open().path, exported.path.parent / "repo")

    assert [(row["section"], row["field"]) for row in result["differences"]] == [("diff", "README.md")]
