"""Coverage that was recorded test by test. The expected lines were worked by hand from the project's two tests."""

import pytest

from query_core.coverage.by_test import Ran, has_per_test_coverage, recorded_tests, who_ran
from query_core.dataset.file import dataset_source
from query_core.model.snapshot import Snapshot
from tests.enrich.coverage.shop import CART, FILES, PRICE_TS, RECORDED, TEST_CART, recorded
from tests.helpers.unpacking import everything_in, found

EMPTY, COUPON = f"{TEST_CART}::test_empty", f"{TEST_CART}::test_coupon[Lady Marmalade]"


def head_of(answers):
    source = dataset_source(answers.path.read_bytes())
    snapshot = Snapshot.load(source, source.manifest.snapshots[-1], [])
    return snapshot, snapshot.tree.file_rows


def test_contexts_name_the_tests_of_each_line(shop):
    snapshot, rows = head_of(shop.export(coverage=RECORDED / "coverage-py.json"))
    assert recorded_tests(snapshot) == [COUPON, EMPTY]
    assert has_per_test_coverage(snapshot, rows[CART])
    assert who_ran(snapshot, rows[CART], [3, 11, 12, 14, 20]) == Ran({COUPON: 2, EMPTY: 2}, [3], [20], [14])
    assert not has_per_test_coverage(snapshot, rows[PRICE_TS])
    assert who_ran(snapshot, rows[PRICE_TS], [7]) is None


def test_lcov_names_tests_and_an_unnamed_run_is_outside_them(shop, tmp_path):
    records = [("first", 11), ("second", 11), ("second", 12), ("", 3)]
    (file := tmp_path / "lcov.info").write_text(
        "".join(f"TN:{test}\nSF:{CART}\nDA:{line},1\nDA:30,0\nend_of_record\n" for test, line in records)
    )
    snapshot, rows = head_of(shop.export(coverage=file))
    assert who_ran(snapshot, rows[CART], [3, 11, 12, 30]) == Ran({"first": 1, "second": 2}, [3], [], [30])


def test_lines_of_a_report_that_names_no_tests_may_have_been_run_by_any(shop):
    snapshot, rows = head_of(shop.export(coverage=[RECORDED / "coverage-py.json", RECORDED / "coverage-py.xml"]))
    assert who_ran(snapshot, rows[CART], [12]) == Ran({COUPON: 1}, [12], [], [])


def test_a_report_without_contexts_has_no_tests(shop):
    snapshot, _ = head_of(shop.export(coverage=RECORDED / "coverage-py.info"))
    assert (has_per_test_coverage(snapshot), recorded_tests(snapshot)) == (False, [])


@pytest.mark.parametrize("hidden_by", ["source", "config", "nothing"])
def test_parameters_are_exported_only_with_their_source(repo, hidden_by):
    config = {"coresample.toml": 'no_source = ["tests/**"]\n'} if hidden_by == "config" else {}
    repo.commit(files=FILES | config)
    answers = repo.export(coverage=RECORDED / "coverage-py.json", source="none" if hidden_by == "source" else "windows")
    is_public = hidden_by == "nothing"
    assert bool(found(["Marmalade"], everything_in(answers.path))) == is_public
    assert recorded_tests(head_of(answers)[0]) == [COUPON if is_public else f"{TEST_CART}::test_coupon", EMPTY]


def test_a_credential_takes_the_parameters_with_it(shop, tmp_path):
    token = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
    (file := tmp_path / "coverage.json").write_text(recorded("coverage-py.json").replace("Lady Marmalade", token))
    answers = shop.export(coverage=file)
    assert not found([token], everything_in(answers.path))
    assert recorded_tests(head_of(answers)[0]) == [f"{TEST_CART}::test_coupon", EMPTY]
