from hashlib import sha256

import pytest

from tests.helpers.code import function, lines
from tests.query_core.helpers import at_most, failed, forbid, ids, judged, pick, repository, rule, span

FILES = {
    "middle.py": lines(10) + function("f", 2) + lines(10),  # `f` is on lines 11 to 16
    "edge.py": function("f", 2),
    "long.py": lines(3) + function("f", 50),
    "late.py": 'def f(x):\n    """\n' + lines(99) + '    """\n' + function("f", 2).partition("\n")[2],
    "eighty.txt": lines(80),
    "unended.txt": "one\n\nthree",
    "empty.txt": "",
    "twice.py": lines(8) + "import edge\n" + lines(3) + "from edge import (\n    f,\n)\n" + lines(8),
    "apart.py": "import edge\n" + lines(90) + "from edge import f\n",
}


@pytest.fixture(scope="module")
def excerpts(tmp_path_factory):
    repo = repository(tmp_path_factory, FILES)
    repo.export()
    return judged(repo, at_most("symbol_cognitive", 1), at_most("loc", -1, "size"), forbid("**", "edge", "ban"))


@pytest.mark.parametrize(
    ("finding", "context", "window", "highlights", "truncated"),
    [
        ("r|middle.py#f", {}, (6, 21), [(11, 16)], False),
        ("r|middle.py#f", {"context_lines": 0}, (11, 16), [(11, 16)], False),
        ("r|middle.py#f", {"context_lines": 20}, (1, 26), [(11, 16)], False),
        ("r|edge.py#f", {}, (1, 6), [(1, 6)], False),
        ("r|long.py#f", {"context_lines": 1}, (4, 83), [(4, 83)], True),
        ("r|late.py#f", {}, (98, 107), [(98, 107)], False),
        ("size|long.py", {}, (1, 80), [], True),
        ("size|eighty.txt", {}, (1, 80), [], False),
        ("size|unended.txt", {}, (1, 3), [], False),
        ("ban|twice.py|edge.py", {"context_lines": 2}, (7, 17), [(9, 9), (13, 15)], False),
        ("ban|apart.py|edge.py", {}, (1, 80), [(1, 1)], True),
    ],
)
def test_an_excerpt_is_the_flagged_lines_with_context_up_to_eighty(
    excerpts, finding, context, window, highlights, truncated
):
    path = finding.split("|")[1].partition("#")[0]
    shown = enumerate(FILES[path].splitlines()[window[0] - 1 : window[1]], window[0])
    costs = [{"line": number, "cost": 1, "construct": "if"} for number, text in shown if text.startswith("    if ")]
    assert excerpts("finding.get", id=finding, **context)["excerpt"] == {
        **({"lineCosts": costs} if finding.startswith("r|") else {}),
        "path": path,
        **span(*window),
        "text": "\n".join(FILES[path].splitlines()[window[0] - 1 : window[1]]),
        "contentHash": sha256(FILES[path].encode()).hexdigest(),
        "origin": "commit",
        "highlights": [span(*flagged) for flagged in highlights],
        "truncated": truncated,
    }


def test_an_empty_file_has_an_empty_excerpt(excerpts):
    assert pick(excerpts("finding.get", id="size|empty.txt")["excerpt"], "text", "truncated") == ("", False)


@pytest.mark.parametrize(
    ("finding", "flagged"),
    [("r|long.py#f", span(4, 105)), ("ban|twice.py|edge.py", span(9, 9)), ("size|edge.py", None)],
)
def test_the_range_is_the_first_import_or_the_symbols_span_and_a_file_has_none(excerpts, finding, flagged):
    assert excerpts("finding.get", id=finding)["finding"].get("range") == flagged


@pytest.fixture(scope="module")
def answers(shop_store):
    return judged(
        shop_store,
        at_most("loc", 1, "big"),
        at_most("symbol_cognitive", 0, "knotty"),
        at_most("fan_in", 0, "used", kind="external"),
        rule("metric-product-max", "product", metrics=["loc", "cognitive_max"], max=60, severity="warning"),
        forbid("app/cart.py", "money", "ban"),
    )


def test_a_finding_comes_with_its_rule_its_reason_and_its_standing(answers):
    report = answers("finding.get", id="big|app/cart.py")
    assert report["finding"] == answers.findings(scope="app/cart.py", rule=["big"])[0]
    assert pick(report["rule"], "id", "type", "severity") == ("big", "metric-max", "error")
    assert report["why"] == f"{report['rule']['text']} loc=14 > 1"
    assert report["measured"] == {"value": 14, "threshold": 1, "percentile": 66.7, "siblingMedian": 17}


@pytest.mark.parametrize(
    ("finding", "value", "threshold"),
    [("product|app/cart.py", 70, 60), ("ban|app/cart.py|app/util/money.py", None, None)],
)
def test_only_a_single_metric_has_a_standing(answers, finding, value, threshold):
    measured = answers("finding.get", id=finding)["measured"]
    assert measured == {"value": value, "threshold": threshold, "percentile": None, "siblingMedian": None}


def test_an_external_has_no_excerpt(answers):
    assert pick(answers("finding.get", id="used|python:os"), "excerpt", "excerptMissing") == (None, "not-a-source-file")


def test_an_unknown_finding_is_not_found(answers):
    assert failed(answers, "finding.get", id="big|app/") == (66, "not_found")


def test_related_findings_are_on_the_same_node_and_then_of_the_same_rule_one_import_away(answers):
    assert ids(answers("finding.get", id="big|app/cart.py")["related"]) == [
        "ban|app/cart.py|app/util/money.py",
        "product|app/cart.py",
        "big|tests/test_cart.py",
        "big|app/pay.py",
        "big|app/util/money.py",
    ]


def test_references_relate_nothing(answers):
    assert answers("finding.get", id="knotty|app/util/money.py#add")["related"] == []


def test_at_most_ten_findings_are_related(shop_store):
    many = judged(shop_store, *(at_most("loc", 1, name) for name in "abcdefghijkl"))
    assert [row["rule"] for row in many("finding.get", id="a|app/pay.py")["related"]] == list("bcdefghijk")
