"""cycles.list, and the cuts that it ranks."""

from hypothesis import given
from hypothesis import strategies as st

from query_core.graph.cuts import largest_cycle_after_cut


def modules(**imports):
    return {f"{name}.py": "".join(f"import {other}\n" for other in others) for name, others in imports.items()}


def step(row):
    return row["from"]["name"][0] + row["to"]["name"][0], [span["startLine"] for span in row["lines"]]


def test_a_cycle_has_its_shortest_loop_and_its_best_cut_first(repo):
    # Two loops, a → b → c → a and b → d → e → a → b, share only a → b.
    repo.commit(files=modules(a="xb", b="cd", c="a", d="e", e="a", x="", y="z", z="y"))
    big, small = repo.export()("cycles.list")["rows"]
    assert ([member["id"] for member in small["members"]], big["size"], big["imports"]) == (["y.py", "z.py"], 5, 6)
    assert list(map(step, big["loop"])) == [("ab", [2]), ("bc", [1]), ("ca", [1])]
    cuts = [(step(cut)[0], cut["remaining"], cut["shrinksBy"]) for cut in big["cuts"]]
    assert cuts == [("ab", 0, 5), ("bd", 3, 2), ("de", 3, 2), ("ea", 3, 2), ("bc", 4, 1), ("ca", 4, 1)]


def test_imports_that_do_not_run_at_load_count_only_when_asked(repo):
    typed = "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import b\n"
    repo.commit(files={"a.py": typed, "c.py": "def f():\n    import d\n", **modules(b="a", d="c")})
    answers = repo.export()
    assert answers("cycles.list")["total"] == 0
    for flag, first in (("include_type_only", "a.py"), ("include_deferred", "c.py")):
        assert [row["members"][0]["id"] for row in answers("cycles.list", **{flag: True})["rows"]] == [first]
    assert answers("cycles.list", include_type_only=True, include_deferred=True, scope="d.py")["total"] == 1


def test_statuses_against_a_baseline(repo):
    repo.commit(files=modules(a="b", b="ac", c="a", p="q", q="p", y="z", z=""))
    repo.commit(files=modules(b="a", z="y"))
    rows = repo.export(base="HEAD~1")("cycles.list", baseline="base")["rows"]
    assert [row["status"] for row in rows] == ["improved", "carryover", "new"]


def largest_cycle(edges, vertices):
    reaches = set(edges)
    for via in vertices:
        reaches |= {(a, b) for a in vertices for b in vertices if (a, via) in reaches and (via, b) in reaches}
    return max(sum((a, b) in reaches and (b, a) in reaches for b in vertices) for a in vertices)


@given(st.integers(1, 8), st.sets(st.tuples(st.integers(0, 7), st.integers(0, 7)), max_size=10))
def test_cuts_agree_with_trying_each_one(size, chords):
    vertices = range(size)
    edges = {(a, (a + 1) % size) for a in vertices} | {(a % size, b % size) for a, b in chords}
    left = largest_cycle_after_cut({a: [b for source, b in edges if source == a] for a in vertices})
    assert {edge: left.get(edge, size) for edge in edges} == {e: largest_cycle(edges - {e}, vertices) for e in edges}
