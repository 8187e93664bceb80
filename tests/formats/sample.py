"""Defines a small repository that fills every section of a dataset, and queries that read every section."""

import json
import warnings

import coresample
from coresample.inputs.options import AnalysisOptions
from coresample.operations.snapshots import save
from coresample.support.progress import Progress
from tests.enrich.tool_findings.shapes import at, result, sarif
from tests.helpers.code import function, lines
from tests.helpers.repository import Repository

CONFIG = """\
name = "Sample"
exclude = ["vendor/"]
no_source = "keys/"
default_rules = true
entry_points = ["shop/cart.py"]

[roles]
lab = ["experiments/"]

[docs]
root = "README.md"
names = { docs = 6 }

[[rules]]
id = "function-complexity"
max = 3
tolerance = 1

[[rules]]
id = "forgotten-twin"
minLines = 8

[[rules]]
id = "changes-are-tested"
type = "changed-coverage-min"
severity = "warning"
min = 0.9
minLines = 1

[[rules]]
id = "nesting"
enabled = false

[[rules]]
id = "tested"
type = "metric-min"
severity = "warning"
metric = "linked_test_count"
min = 1
codeOnly = true
exclude = ["web/**", "keys/"]
excludeRoles = ["test", "lab", "barrel"]

[[rules]]
id = "large-and-busy"
type = "metric-product-max"
metrics = ["loc", "churn_90d_commits"]
max = 100

[[rules]]
id = "unusually-long"
type = "metric-outlier"
metric = "loc"
kind = "file"
percentile = 80
minSample = 5
floor = 20
rankNonZero = true

[[rules]]
id = "no-json"
type = "forbid-import"
from = "shop/cart.py"
to = "**"
except = ["shop/**"]

[[rules]]
id = "layers"
type = "layered-deps"
layers = [["shop"], ["experiments"]]
exemptTypeOnly = true

[[rules]]
id = "any-cycle"
type = "no-import-cycles"
includeTypeOnly = true
includeDeferred = true

[[rules]]
id = "needless-barrel"
type = "no-internal-only-barrels"
packageRoots = ["web"]

[[waivers]]
rule = "function-complexity"
node = "experiments/guess.py#estimate"
reason = "It is a draft."
max = 9

[[waivers]]
tool = "lint"
rule = "R2"
node = "shop/cart.py"
reason = "The import is meant."
"""
RULES = """\
{"rules": [{"id": "short", "type": "metric-max", "metric": "symbol_loc", "max": 11, "severity": "warning",
            "exclude": ["shop/refunds.py", "shop/totals.py"]}]}
"""
TRACE_LINKS = """\
[[links]]
id = "REQ-1"
kind = "requirement"
title = "A price is quoted"
version = "2"
symbols = ["shop/pricing.py#quote", "shop/pricing.py#gone"]
on_change = "warning"
on_missing = "error"
"""
WRITTEN_BY_USERS = {"coresample.toml": CONFIG, "rules.json": RULES, "trace-links.toml": TRACE_LINKS}

_FLOW = {"threadFlows": [{"locations": [{"location": at("shop/cart.py", 7)}, {"location": at("shop/pricing.py", 5)}]}]}
_SARIF = sarif(result("shop/pricing.py", 5, codeFlows=[_FLOW]), result("shop/cart.py", 1, "R2"))
_AUTHORS = "Author 1 <1@example.test>", "Author 2 <2@example.test>"
_CART = (
    "import json\nfrom shop import pricing\n\n\nclass Cart:\n    def total(self):\n        return pricing.quote(1)\n"
)
_TOTALS = """\
def NAME(orders, limit):
    total, late = 0, []
    for order in orders:
        if order.is_open and order.amount > limit:
            for line in order.lines():
                if line.is_taxed or line.is_imported:
                    total += line.price * line.rate(order.country)
                else:
                    total += line.price
        elif order.is_late():
            late.append(order.describe(limit))
    if late:
        print(len(late), max(late))
    return round(total, 2), late
"""
_TEST = """\
import pytest

from shop.pricing import quote


@pytest.fixture
def order():
    return 0


def test_quote(order):
    assert quote(order)
"""
_RUN_BY_TEST = {str(line): ["tests/test_pricing.py::test_quote|run"] for line in (5, 6, 7, 9, 11, 13, 15)}
_COVERAGE = {
    "meta": {"format": 3, "version": "7.6.0", "show_contexts": True},
    "totals": {},
    "files": {
        "shop/pricing.py": {
            "executed_lines": [1, 4, *map(int, _RUN_BY_TEST)],
            "missing_lines": [8, 10, 12, 14],
            "contexts": {"1": [""], "4": [""], **_RUN_BY_TEST},
        }
    },
}

QUOTE = "shop/pricing.py#quote"
QUESTIONS = [
    ("snapshot.list", {}),
    ("overview.get", {"readingLimit": 1, "lookLimit": 1}),
    ("hierarchy.get", {"depth": 3, "includeSymbols": True, "metrics": ["loc", "symbol_cognitive"]}),
    ("hierarchy.get", {"snapshot": "base", "root": "shop/", "metrics": ["loc"]}),
    ("node.get", {"id": "shop/pricing.py", "metrics": ["churn_90d_commits", "fan_in", "cognitive_max"]}),
    ("node.neighbors", {"id": QUOTE}),
    ("source.get", {"id": QUOTE}),
    ("source.get", {"id": QUOTE, "snapshot": "base"}),
    ("source.get", {"id": "keys/sign.py"}),
    ("findings.list", {"baseline": "base"}),
    ("hotspots.list", {"grain": "function", "limit": 2}),
    ("imports.list", {}),
    ("packages.stats", {}),
    ("ownership.get", {"id": "shop/"}),
    ("history.list", {"id": QUOTE}),
    ("entity.get", {"id": QUOTE}),
    ("calls.callers", {"id": QUOTE}),
    ("snapshot.diff", {"baseline": "base"}),
    ("snapshot.view", {"scope": "web/"}),
    ("docs.clusters", {}),
    ("docs.maintenance", {}),
    ("docs.vocabulary", {"limit": 5}),
    ("docs.meta", {}),
    ("complexity.explain", {"id": "shop/totals.py#invoiced"}),
    ("compatibility.get", {"baseline": "base"}),
    ("coverage.get", {"id": QUOTE, "baseline": "base", "includeLines": True}),
    ("diff.list", {"baseline": "base"}),
    ("diff.get", {"id": "shop/totals.py", "baseline": "base"}),
    ("tests.select", {"ids": [QUOTE]}),
    ("duplicates.list", {}),
    ("unused.list", {}),
    ("people.list", {}),
    ("table.get", {"table": "files", "columns": ["path", "role", "loc", "duplicated_share"]}),
]


def _pricing(branches):
    return f"import shop.cart\n\n\n{function('quote', branches)}\n\n{lines(12)}"


def make_repository(path):
    """Build the sample, in which `quote` has a cognitive complexity of 2 at the tag `release` and 5 at HEAD."""
    repo = Repository(path)
    repo.git("remote", "add", "origin", "https://github.com/example/sample.git")
    repo.write({".git/info/exclude": "\n".join(WRITTEN_BY_USERS), **WRITTEN_BY_USERS})
    first = {
        "README.md": "# Sample\n\nSee [prices](docs/Prices/index.md) and [what is gone](gone.md).\n",
        "docs/Prices/index.md": "---\ntags: [Money]\nsummary: How much.\n---\n# Prices\n\nAsk the **Till**.\n",
        "experiments/guess.py": function("guess", 4),
        "keys/sign.py": function("sign", 1),
        "mkdocs.yml": "site_name: Sample\nnav:\n  - Prices/index.md\n",
        "shop/__init__.py": "",
        "shop/cart.py": _CART,
        "shop/post.py": function("send", 4),
        "shop/pricing.py": _pricing(2),
        "shop/receipt.jinja": "<p>{{ cart.total() }}</p>\n",
        "shop/refunds.py": _TOTALS.replace("NAME", "_refunded"),
        "shop/totals.py": _TOTALS.replace("NAME", "invoiced"),
        "tests/test_pricing.py": _TEST,
        "vendor/other.py": "",
        "web/index.ts": "export { format } from './money';\n",
        "web/money.ts": "/** In cents. */\nexport function format(cents: number) {\n  return cents ? '¢' : '';\n}\n",
        "web/package.json": '{"name": "web"}\n',
    }
    repo.commit("Open the shop", first, author=_AUTHORS[0])
    repo.git("tag", "release")
    repo.move("shop/post.py", "shop/delivery.py")
    renamed = function("estimate", 4, tag="guess").replace("return x", "return -x")
    second = {"shop/pricing.py": _pricing(5), "experiments/guess.py": renamed}
    second["shop/totals.py"] = _TOTALS.replace("NAME", "invoiced").replace("round(total, 2)", "round(total, 3)")
    repo.commit(f"Price more orders\n\nCo-authored-by: {_AUTHORS[0]}", second, author=_AUTHORS[1])
    return repo


def export_sample(repo, output):
    """Export the sample. The store then holds the saved snapshot `release`, and the export's `base` and `head`."""
    findings, coverage = repo.path.parent / "lint.sarif", repo.path.parent / "coverage.json"
    coverage.write_text(json.dumps(_COVERAGE), encoding="utf-8")
    findings.write_text(json.dumps(_SARIF), encoding="utf-8")
    save(repo.path, AnalysisOptions(rev="release"), "release", Progress())
    with warnings.catch_warnings(action="error"):
        imports = [findings, repo.path / "trace-links.toml"]
        return coresample.export(repo.path, output, base="release", imports=imports, coverage=coverage)
