import pytest

from tests.helpers.code import lines
from tests.query_core.helpers import ids, repository

FILES = """
    web/a.ts web/a.test.ts web/a.spec.ts
    web/b.ts web/__tests__/b.test.ts
    web/c.ts web/__tests__/c.ts
    lib/d.py tests/test_d.py tests/unit/d_test.py
    lib/twin.py other/twin.py tests/test_twin.py
    lib/__init__.py lib/tests/__init__.py
    lib/often.py lib/seldom.py tests/test_flow.py tests/test_helper.py
""".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    flow = ["tests/test_flow.py", "tests/test_helper.py"]
    commits = [FILES, [*flow, "lib/often.py", "lib/seldom.py"], [flow[0], "lib/often.py"], flow, flow]
    commits += [["tests/test_d.py", "lib/twin.py"]] * 2
    repo = repository(tmp_path_factory)
    repo.import_commits(dict.fromkeys(paths, "\n" * number) for number, paths in enumerate(commits, 1))
    repo.commit("Change", {"notes.txt": lines(1)})
    return repo.export()


@pytest.mark.parametrize(
    ("file", "by_path", "count"),
    [
        ("web/a.ts", ["web/a.spec.ts", "web/a.test.ts"], 2),
        ("web/b.ts", ["web/__tests__/b.test.ts"], 1),
        ("web/c.ts", ["web/__tests__/c.ts"], 1),
        ("lib/d.py", ["tests/test_d.py", "tests/unit/d_test.py"], 2),
        # Two files have this name, and `test_d.py`, which changes with it, already has a link.
        ("lib/twin.py", [], 0),
        ("lib/__init__.py", [], 0),
        # This is the strongest partner of `test_flow.py` that is not a test. For `test_helper.py`, it wins a tie.
        ("lib/often.py", [], 2),
        ("lib/seldom.py", [], 0),
    ],
)
def test_a_test_links_by_its_path_or_else_by_changing_with_a_file(answers, file, by_path, count):
    lens = answers("node.get", id=file, lenses=["tests"])["lenses"]["tests"]
    assert (ids(lens["tests"]), lens["indexedCount"], lens["coEditMeasured"]) == (by_path, count, False)
    assert answers.value(file, "linked_test_count") == count


def test_the_count_is_null_where_no_code_was_analysed(tmp_path_factory):
    answers = repository(tmp_path_factory, {"notes.txt": "a\n"}).export()
    assert answers("node.get", id="notes.txt", lenses=["tests"])["lenses"]["tests"]["indexedCount"] is None
