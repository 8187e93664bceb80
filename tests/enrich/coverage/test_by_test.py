"""Coverage that was recorded test by test. The expected lines were worked by hand from the project's two tests."""

import pytest

from query_core.coverage.by_test import Ran, has_per_test_coverage, recorded_tests, who_ran
from query_core.dataset.file import dataset_source
from query_core.model.snapshot import Snapshot
from tests.enrich.coverage.shop import CART, FILES, PRICE_TS, RECORDED, TEST_CART
from tests.helpers.repository import Repository

EMPTY, COUPON = f"{TEST_CART}::test_empty", f"{TEST_CART}::test_coupon[Lady Marmalade]"


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("shop") / "repo")
    repo.commit(files=FILES)
    return repo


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


def test_a_report_without_contexts_has_no_tests(shop):
    snapshot, _ = head_of(shop.export(coverage=RECORDED / "coverage-py.info"))
    assert (has_per_test_coverage(snapshot), recorded_tests(snapshot)) == (False, [])
