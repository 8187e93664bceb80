"""Each format, as a real tool wrote it. The expected totals are those that the tool printed for the same run."""

import codecs

import pytest

import coresample
from coresample.enrich.coverage import formats
from coresample.enrich.coverage.formats import read_coverage
from coresample.enrich.tool_findings.formats import read_tool_report
from tests.enrich.coverage.shop import CART, PRICE_GO, PRICE_JAVA, PRICE_TS, RECORDED, lcov, ranges, recorded

# The file, its lines and branches as covered and total, and its uncovered ranges.
PYTHON = (CART, (11, 15), (3, 6), [(14, 14), (27, 30)])
TYPESCRIPT = (PRICE_TS, (3, 6), (3, 5), [(8, 8), (16, 17)])
EXPECTED = {
    "coverage-py.json": PYTHON,
    "coverage-py.xml": PYTHON,
    "coverage-py.info": PYTHON,
    "istanbul.json": TYPESCRIPT,
    "istanbul.info": TYPESCRIPT,
    "istanbul.xml": (PRICE_TS, (3, 6), (2, 4), [(8, 8), (16, 17)]),
    "v8.json": (PRICE_TS, (6, 11), (1, 3), [(8, 9), (16, 18)]),
    "jacoco.xml": (PRICE_JAVA, (7, 10), (3, 4), [(3, 3), (8, 8), (16, 16)]),
    # Go prints only statements. Its lines were worked by hand.
    "go.out": (PRICE_GO, (6, 9), None, [(12, 12), (19, 20)]),
}
TOGETHER = [
    ["coverage-py.json", "istanbul.json", "jacoco.xml", "go.out"],
    ["coverage-py.xml", "istanbul.info"],
    ["coverage-py.info", "istanbul.xml"],
    ["v8.json"],
]


def pair(tally):
    return tally and (tally["covered"], tally["total"])


@pytest.mark.parametrize("names", TOGETHER)
def test_totals_are_the_tools_own(shop, names):
    ask = shop.export(coverage=[RECORDED / name for name in names])
    for path, *expected in map(EXPECTED.get, names):
        answer = ask("coverage.get", id=path)
        assert [pair(answer), pair(answer["branches"]), ranges(answer)] == expected
    assert ask("coverage.get")["unmatchedPaths"] == []
    if "go.out" in names:
        assert pair(ask("coverage.get", id="service/")["statements"]) == (5, 7)  # Go printed 71.4%.
        # coverage.py and JaCoCo count functions too.
        functions = {f"{CART}#total": (5, 6), f"{CART}#Cart.refund": (0, 3), f"{PRICE_JAVA}#Price.total": (5, 6)}
        assert {name: pair(ask("coverage.get", id=name)) for name in functions} == functions


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, name):
    text, file = recorded(name), tmp_path / "saved"
    for data in (codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(), text.rstrip().encode("utf-16")):
        file.write_bytes(data)
        assert read_coverage(file).files == read_coverage(RECORDED / name).files


@pytest.mark.parametrize("name", EXPECTED)
def test_a_cut_off_file_is_refused(tmp_path, name):
    (file := tmp_path / name).write_text(recorded(name).rstrip()[:-6])
    with pytest.raises(coresample.Error, match="cut off"):
        read_coverage(file)


@pytest.mark.parametrize("name", EXPECTED)
def test_import_names_the_right_flag(name):
    with pytest.raises(coresample.Error, match="Give it to --coverage"):
        read_tool_report(RECORDED / name)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE coverage [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><coverage>&b;</coverage>', "XML entity"),
        ('<!DOCTYPE report [<!ENTITY a SYSTEM "other.xml">]><report name="&a;"/>', "XML entity"),
        ('<coverage><class filename="a.py"><line number="1"/></class></coverage>', "lacks the attribute 'hits'"),
        ('<coverage generated="1" clover="3.2.0"/>', "Clover"),
        ("SF:a.py\nDA:1,1\nSF:b.py\nDA:1,1\nend_of_record\n", "line 3 is damaged, or a record before it is cut off"),
        ("SQLite format 3\0", "coverage json"),
        ('{"total": {"lines": {}}}', "summary without lines"),
        ("\n", "is empty"),
    ],
)
def test_bad_input_gets_a_reason(tmp_path, text, message):
    (file := tmp_path / "bad").write_text(text)
    with pytest.raises(coresample.Error, match=message):
        read_coverage(file)


def test_the_size_is_limited(tmp_path):
    with (file := tmp_path / "huge.info").open("wb") as stream:
        stream.truncate(formats.LARGEST_COVERAGE_FILE + 1)
    with pytest.raises(coresample.Error, match="over the limit of 500 MB"):
        read_coverage(file)


def test_files_merge_in_any_order(shop, tmp_path):
    other_run = recorded("coverage-py.info").replace("DA:14,0", "DA:14,1").replace("DA:12,1", "DA:12,0")
    other_run = other_run.replace("line 14,0", "line 14,1").replace("line 12,1", "line 12,0")
    (other := tmp_path / "other.info").write_text(other_run)
    files = [RECORDED / "coverage-py.info", other, RECORDED / "coverage-py.xml"]
    first, second = shop.export(coverage=files), shop.export(coverage=files[::-1])
    answer = first("coverage.get", id=CART)
    assert (pair(answer), pair(answer["branches"])) == ((12, 15), (4, 6))
    assert first.path.read_bytes() == second.path.read_bytes()


def test_old_versions_of_coverage_py_list_doc_strings_that_they_do_not_count(shop, tmp_path):
    text = recorded("coverage-py.json").replace('"executed_lines": [3, 6, 8,', '"executed_lines": [1, 22, 3, 6, 8,', 1)
    (file := tmp_path / "old.json").write_text(text.replace('"executed_lines": []', '"executed_lines": [1]', 1))
    assert pair(shop.export(coverage=file)("coverage.get")) == (11, 15)


def test_paths_of_other_roots_and_subfolders(repo, tmp_path):
    one = "export const a = 1;\n"
    repo.commit(
        files=dict.fromkeys(["src/i.ts", "a/src/i.ts", "b/src/i.ts", "c/lib/x.ts", "d/lib/x.ts", "e/w.ts"], one)
    )
    repo.write({"a/coverage/lcov.info": lcov({"src/i.ts": {1: 1}})})
    (windows := tmp_path / "w.info").write_text(lcov({r"d:\a\r\e\w.ts": {1: 0}, r"d:\Users\ann\gone.ts": {1: 0}}))
    (ambiguous := tmp_path / "x.info").write_text(lcov({"lib/x.ts": {1: 1}}))
    ask = repo.export(coverage=[repo.path / "a/coverage/lcov.info", windows, ambiguous])
    values = {path: row["values"]["line_coverage"] for path, row in ask.files(metrics=["line_coverage"]).items()}
    assert {path: value for path, value in values.items() if value is not None} == {"a/src/i.ts": 1, "e/w.ts": 0}
    assert ask("coverage.get")["unmatchedPaths"] == ["lib/x.ts", "…/gone.ts"]
