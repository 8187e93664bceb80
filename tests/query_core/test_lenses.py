import pytest

from tests.helpers.code import function, lines
from tests.query_core.helpers import by_node, node_ids, pick, repository

LENSES = ["exports", "score", "centrality", "coupling", "tests"]


def lens(answers, node, name, **args):
    lenses = answers("node.get", id=node, lenses=[name], **args)["lenses"]
    assert list(lenses) == [name]
    return lenses[name]


@pytest.mark.parametrize(
    ("node", "covered"), [("", []), ("app/", []), ("app/pay.py", LENSES), ("app/pay.py#pay", ["score"])]
)
def test_a_lens_is_null_on_a_kind_that_it_does_not_cover(shop, node, covered):
    lenses = shop("node.get", id=node, lenses=LENSES)["lenses"]
    assert {name: lenses[name] is not None for name in lenses} == {name: name in covered for name in LENSES}


def test_exports_are_the_eight_most_used_then_the_eight_most_complex_internal_ones(tmp_path_factory):
    library = "".join(function(f"f{n}", n) + function(f"_g{n}", n // 2) for n in range(10)) + "class Bare: ...\n"
    files = {
        "lib.py": library,
        "one.py": "from lib import Bare, f1, f2\nBare(f1, f2, f2)\n",
        "two.py": "from lib import f1\nf1(f1)\n",
    }
    rows = lens(repository(tmp_path_factory, files).export(), "lib.py", "exports")
    assert [pick(row, "name", "utilization", "cognitive", "consumers") for row in rows[:4]] == [
        ("f1", 3, 1, 2),
        ("f2", 2, 2, 1),
        ("Bare", 1, None, 1),
        ("f9", 0, 9, 0),
    ]
    assert " ".join(row["name"] for row in rows[4:]) == "f8 f7 f6 f5 _g8 _g9 _g6 _g7 _g4 _g5 _g2 _g3"
    assert [row["exported"] for row in rows] == [True] * 8 + [False] * 8


def test_the_score_is_the_nodes_row_among_the_hotspots_of_its_grain(hot):
    common = {"window": "30d", "recency": 1}
    assert lens(hot, "tests/test_hot.py", "score") == common | {
        "grain": "file", "score": 200, "churn": 50, "complexity": 4, "rank": 3, "ranked": 5
    }  # fmt: skip
    assert lens(hot, "src/hot.py#mild", "score") == common | {
        "grain": "symbol", "score": 600, "churn": 100, "complexity": 2, "utilization": 3, "rank": 3, "ranked": 3
    }  # fmt: skip
    assert pick(lens(hot, "src/cold.py", "score", window="lifetime"), "window", "score") == ("lifetime", 3280)


@pytest.mark.parametrize("file", ["src/born.py", "src/cold.py", "generated/big.py"])
def test_a_score_of_zero_has_no_factors_and_no_rank(hot, file):
    assert lens(hot, file, "score") == {"grain": "file", "window": "30d", "score": 0, "rank": None, "ranked": 5}


def test_centrality_is_pagerank_over_files_and_externals_without_generated_files(tmp_path_factory):
    files = {
        "main.ts": "import { a } from './a'\nexport { b } from './b'\nimport 'lodash'\na(a, a, a)\n",
        "a.ts": "export const a = 1\n",
        "b.ts": "export const b = 1\n",
        "c.gen.ts": "",
        "d.ts": "",
    }
    answers = repository(tmp_path_factory, files).export()
    # Each of the 6 vertices gets one base share, and `main` passes on 0.85 of its own as 1 : 0.5 : 1.
    base = 1 / (6 + 0.85)
    expected = {"a.ts": base * (1 + 0.85 * 0.4), "b.ts": base * (1 + 0.85 * 0.2), "d.ts": base, "main.ts": base}
    order = answers("overview.get")["readingOrder"]
    assert node_ids(order) == list(expected)
    assert by_node(order, "centrality") == pytest.approx(expected, abs=1e-6)
    assert lens(answers, "b.ts", "centrality") == {"score": order[1]["centrality"], "rank": 2, "of": 4}
    assert lens(answers, "c.gen.ts", "centrality") == {"score": None, "rank": None, "of": 4}


def partners(answers, file, **args):
    return list(by_node(lens(answers, file, "coupling", **args)["partners"], "count").items())


def test_coupling_counts_shared_commits_from_two_and_skips_those_of_over_fifty_files(tmp_path_factory):
    crowd = [f"crowd/{n}" for n in range(49)]
    commits = [["a", "once"], ["a", "z"], ["a", "z", "b"], ["a", "z", "b", "c"], ["a", "c", *crowd[1:]]]
    commits.append(["a", "once", *crowd])
    repo = repository(tmp_path_factory)
    repo.import_commits(dict.fromkeys(paths, lines(number)) for number, paths in enumerate(commits, 1))
    answers = repo.export()
    assert partners(answers, "a") == [("z", 3), ("b", 2), ("c", 2)]
    assert partners(answers, "a", window="2d") == [("c", 2)]
    assert lens(answers, "once", "coupling") == {"measured": True, "partners": []}


def test_coupling_is_unmeasured_only_without_history(shop_without_git):
    assert lens(shop_without_git, "app/pay.py", "coupling") == {"measured": False, "partners": []}
