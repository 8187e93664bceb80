import pytest

from tests.query_core.helpers import failed, pick, repository


def resolve(answers, **args):
    return [(row["node"]["id"], *pick(row, "score", "match")) for row in answers("node.resolve", **args)["candidates"]]


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("app/pay.py", ("app/pay.py", 100, "exact")),
        ("PAY.PY", ("app/pay.py", 100, "exact")),
        ("cart.total", ("app/cart.py#Cart.total", 100, "exact")),
        ("app/util", ("app/util/", 100, "exact")),
        ("util/", ("app/util/", 100, "exact")),
        ("util/text.py", ("app/util/text.py", 80, "suffix")),
        ("text.py#trim", ("app/util/text.py#trim", 80, "suffix")),
        ("total.price", ("app/cart.py#Cart.total.price", 80, "suffix")),
        ("sca", ("app/util/money.py#scale", 60, "prefix")),
        ("eadm", ("README.md", 40, "substring")),
    ],
)
def test_the_first_test_that_fits_gives_the_score(shop, query, best):
    assert resolve(shop, query=query)[0] == best


def test_candidates_sort_by_score_then_id_up_to_the_limit(shop):
    expected = [
        ("app/cart.py#Cart.total", 80, "suffix"),
        ("app/cart.py#Cart.total.price", 40, "substring"),
        ("tests/test_cart.py#test_total", 40, "substring"),
    ]
    assert resolve(shop, query="total") == expected
    assert resolve(shop, query="total", limit=2) == expected[:2]
    assert len(resolve(shop, query="a")) == 10


def test_a_path_searches_files_only(shop):
    assert resolve(shop, path="cart") == [("app/cart.py", 60, "prefix"), ("tests/test_cart.py", 40, "substring")]


@pytest.mark.parametrize("query", ["nothing", "requests", "a.p.", "cart.py#Cart:7"])
def test_no_hit_is_an_empty_list(shop, query):
    assert resolve(shop, query=query) == []


@pytest.mark.parametrize(
    ("line", "symbol"), [(6, "Cart"), (7, "Cart.total"), (10, "Cart.total.price"), (14, "Cart.total"), (15, "Cart")]
)
def test_a_line_gives_the_smallest_symbol_around_it_with_the_files_score(shop, line, symbol):
    expected = [(f"app/cart.py#{symbol}", 40, "span")]
    assert resolve(shop, path="p/cart.py", line=line) == resolve(shop, query=f"p/cart.py:{line}") == expected


@pytest.mark.parametrize("line", [2, 999])
def test_a_line_in_no_symbol_leaves_the_file(shop, line):
    assert resolve(shop, path="app/cart.py", line=line) == [("app/cart.py", 100, "exact")]


@pytest.mark.parametrize(
    "args",
    [{}, {"query": ""}, {"path": ""}, {"query": "a", "path": "a"}, {"query": "a", "line": 1}, {"path": "a", "line": 0}],
)
def test_any_other_mix_of_arguments_is_invalid(shop, args):
    assert failed(shop, "node.resolve", **args) == (65, "invalid_input")


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    files = {
        "pkg/__init__.py": "from pkg.helpers import reply\n",
        "pkg/app.py": "class App:\n    def run(self):\n        pass\n",
        "pkg/core.py": "class Pkg:\n    def reply(self):\n        pass\n",
        "pkg/helpers.py": "def reply():\n    pass\n",
    }
    return repository(tmp_path_factory, files).export()


@pytest.mark.parametrize(
    ("pasted", "found"),
    [
        ("pkg/app.py:3:9", "pkg/app.py#App.run"),
        ("pkg/app.py:2-3", "pkg/app.py#App.run"),
        ("./pkg/app.py", "pkg/app.py"),
        ("/builds/shop/pkg/app.py:1", "pkg/app.py#App"),
        ("C:\\shop\\pkg\\app.py:3", "pkg/app.py#App.run"),
        ("reply()", "pkg/helpers.py#reply"),
        ("`App.run(1, f(2))`", "pkg/app.py#App.run"),
        ("self.run()", "pkg/app.py#App.run"),
        ("App::run", "pkg/app.py#App.run"),
        ("App#run", "pkg/app.py#App.run"),
        ("pkg.reply", "pkg/helpers.py#reply"),
        ("pkg.reply()", "pkg/helpers.py#reply"),
        ("Pkg.reply", "pkg/core.py#Pkg.reply"),
        ("pkg/app.py::App::run", "pkg/app.py#App.run"),
        ("FAILED pkg\\app.py::App::run[a-1] - assert 1:2", "pkg/app.py#App.run"),
        ("https://example.org/o/shop/tree/main/pkg", "pkg/"),
        ("pkg.app", "pkg/app.py"),
        ("pkg.app.App.run", "pkg/app.py#App.run"),
    ],
)
def test_a_location_is_found_as_other_tools_print_it(package, pasted, found):
    assert package("node.resolve", query=pasted)["candidates"][0]["node"]["id"] == found


@pytest.mark.parametrize(
    "pasted",
    [
        "app.py#L3",
        "https://example.org/o/shop/blob/a/b/pkg/%61pp.py?plain=1#L3-L9",
        "https://example.org/o/shop/src/main/pkg/app.py#lines-3:9",
        '  File "/srv/my shop/pkg/app.py", line 3, in run',
        "pkg/app.py:3:9: error: see other.py:7",
        "    at App.run (file:///srv/pkg/app.py:3:9)",
        "at org.shop.App.run(app.py:3)",
        "at App.Run() in C:\\shop\\pkg\\app.py:line 3",
        "from pkg/app.py:3:in 'run'",
        " --> pkg/app.py:3:9",
        "pkg/app.py(3,9): error TS2304",
    ],
)
def test_a_line_is_found_as_other_tools_print_it(package, pasted):
    result = package("node.resolve", query=pasted)
    assert (result["candidates"][0]["node"]["id"], result["line"]) == ("pkg/app.py#App.run", 3)
