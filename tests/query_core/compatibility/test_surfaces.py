"""Follows one change to the public API to its callers, to each surface, and through the privacy settings."""

import json

import pytest

from tests.formats.keep import KEPT
from tests.helpers.cli import invoke
from tests.helpers.repository import Answers, Repository
from tests.helpers.unpacking import everything_in, found

PRICES = """
def price(item, currency="<b>@euro</b>"):
    return item.cost


def discount(item):
    return 0


class Basket:
    hushed_field = 1

    def __init__(self, owner):
        pass
"""
SHOP = """
from shop.prices import Basket, discount, price


def updated(item):
    return price(item)


def forgotten(item):
    return price(item)


def edited_but_stale(item):
    return discount(item)


def builds():
    return Basket("Ann")


def unknown(thing):
    return thing.price()
"""


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("shop") / "repo")
    repo.commit("Start", {"shop/__init__.py": "", "shop/prices.py": PRICES, "shop/till.py": SHOP})
    prices = PRICES.replace("price(item,", "price(item, day,").replace("def discount(item):\n    return 0\n", "")
    prices = prices.replace("owner)", "owner, size)").replace("hushed_field = 1", "")
    till = SHOP.replace("price(item)", "price(item, 1)", 1).replace("discount(item)", "discount(item) + 1")
    repo.commit("Break", {"shop/prices.py": prices, "shop/till.py": till})
    return repo


def changes_in(answers):
    return {row["name"]: row for row in answers("review.get", baseline="base")["change"]["api"]["changes"]}


def left(row):
    return {caller["node"]["name"]: caller["lines"] for caller in row["callers"]["notUpdated"]}


def test_the_callers_that_were_not_updated_are_listed(shop):
    rows = changes_in(shop.export(base="HEAD~1"))

    assert left(rows["price"]) == {"forgotten": [10]}
    assert (rows["price"]["callers"]["edited"], rows["price"]["callers"]["unplaced"]) == (1, 1)
    assert left(rows["discount"]) == {"edited_but_stale": [14]}
    assert left(rows["Basket.__init__"]) == {"builds": [18]}
    assert rows["Basket.hushed_field"]["callers"] is None
    assert rows["Basket.hushed_field"]["before"]["line"] == 11
    assert rows["price"]["after"]["signature"] == 'def price(item, day, currency="<b>@euro</b>")'


def test_a_caller_of_moved_code_is_updated_by_its_import(repo):
    user = "from lib.{} import run\ndef go():\n    run()\n"
    code = "def run():\n    return 1\n"
    files = {"lib/__init__.py": "", "lib/old.py": code, "lib/a.py": user.format("old"), "lib/b.py": user.format("old")}
    repo.commit("Start", files)
    repo.commit("Move", {"lib/old.py": "", "lib/new.py": code, "lib/a.py": user.format("new")})

    callers = changes_in(repo.export(base="HEAD~1"))["run"]["callers"]

    assert [caller["node"]["id"] for caller in callers["notUpdated"]] == ["lib/b.py#go"]


def test_a_type_that_is_now_imported_leaves_no_user_behind(repo):
    user = "export interface Config { tools: Tools }\n"
    repo.commit("Start", {"a.ts": f"export interface Tools {{}}\n{user}"})
    repo.commit("Import", {"a.ts": f"import type {{ Tools }} from 'tools'\n{user}"})

    assert left(changes_in(repo.export(base="HEAD~1"))["Tools"]) == {}


def test_a_caller_that_may_never_have_passed_the_removed_argument_is_only_to_be_checked(repo):
    user = "import { f, g } from './a'\nfunction go() { f(); g(1) }\n"
    repo.commit("Start", {"b.ts": user, "a.ts": "export function f(a?: A) {}\nexport function g(a: A) {}\n"})
    repo.commit("Drop", {"a.ts": "export function f() {}\nexport function g() {}\n"})

    rows = changes_in(repo.export(base="HEAD~1"))

    assert {name: (row["impact"], row["callers"]["mustChange"]) for name, row in rows.items()} == {
        "f": ("breaking", False),
        "g": ("breaking", True),
    }


def test_an_internal_export_matters_only_with_a_caller_left(repo):
    files = {"package.json": '{"private": true}', "b.ts": "import { f } from './a'\nfunction go() { f() }\n"}
    repo.commit("Start", files | {"a.ts": "export function f() {}\nexport function g() {}\n"})
    repo.commit("Break", {"a.ts": "export function f(a: A) {}\nexport function g(a: A) {}\n"})

    rows = changes_in(repo.export(base="HEAD~1"))

    assert {name: (row["internal"], row["notable"]) for name, row in rows.items()} == {
        "f": (True, True),
        "g": (True, False),
    }


def test_the_summary_of_a_check_has_the_change(shop):
    markdown = invoke("check", "--base", "HEAD~1", "--format", "markdown", cwd=shop.path)
    text = invoke("check", "--base", "HEAD~1", cwd=shop.path).stdout

    assert markdown.returncode == 0
    assert "**Public API: 4 breaking changes**" in markdown.stdout
    assert (
        "- Breaking: `price` in `shop/prices.py:2`. It has a new required parameter `day`. "
        '`def price(item, currency="<b>@euro</b>")` → `def price(item, day, currency="<b>@euro</b>")` '
        "1 caller not updated: `shop/till.py:10`.\n"
    ) in markdown.stdout
    assert "Breaking: discount in shop/prices.py. It was removed." in text


@pytest.mark.parametrize(
    ("after", "last_line"),
    [
        ("def f(a: int, b=1): ...\ndef g(): ...\n", "Nothing needs your attention."),
        ("def f(a: str): ...\n", "Type checkers may notice the change to `f`."),
    ],
)
def test_a_change_that_breaks_no_call_stays_clean(repo, after, last_line):
    repo.commit("Start", {"lib.py": "def f(a: int): ...\n"})
    repo.commit("Change", {"lib.py": after})

    lines = invoke("check", "--base", "HEAD~1", "--format", "markdown", cwd=repo.path).stdout.splitlines()

    assert lines[2:] == [last_line]


def test_diff_shows_it_as_text_and_as_json(shop):
    text = invoke("diff", "--rev", "HEAD", cwd=shop.path).stdout
    data = json.loads(invoke("diff", "--rev", "HEAD", "--json", cwd=shop.path).stdout)["data"]

    assert (
        "  Breaking: Basket.__init__  shop/prices.py:11\n"
        "    - def __init__(self, owner)\n"
        "    + def __init__(self, owner, size)\n"
        "    It has a new required parameter `size`.\n"
        "    1 caller not updated: shop/till.py:18.\n"
    ) in text
    assert data["api"]["counts"]["breaking"] == 4


@pytest.mark.parametrize("how", ["source", "no_source"])
def test_a_withheld_signature_is_neither_shown_nor_called_safe(shop, tmp_path, how):
    repo = shop.clone(tmp_path / "clone")
    repo.write({"coresample.toml": 'no_source = ["shop/prices.py"]\n'} if how == "no_source" else {})

    answers = repo.export(base="HEAD~1", source="none" if how == "source" else "full")
    rows = changes_in(answers)

    assert found(["euro", "currency", "hushed_field", "owner, size"], everything_in(answers.path)) == set()
    assert (rows["price"]["impact"], rows["price"]["after"]["signature"]) == ("may_break", None)
    assert rows["discount"]["impact"] == "breaking"
    assert len(rows) == 4


def test_a_withheld_field_that_changed_is_not_called_safe(repo):
    data = "@dataclass\nclass Point:\n    across: int\n"
    repo.commit("Start", {"a.py": data, "a.ts": "export interface Options { retries: number; kept: T }\n"})
    repo.commit(
        "Change", {"a.py": data + "    down: int\n", "a.ts": "export interface Options { retries: 1; kept: T }\n"}
    )

    answers = repo.export(base="HEAD~1", source="none")

    counts = answers("compatibility.get", baseline="base")["api"]["counts"]
    assert (counts["breaking"], counts["mayBreak"], counts["added"]) == (1, 1, 1)
    assert found(["retries", "across"], everything_in(answers.path)) == set()


def test_a_credential_in_a_type_is_masked(repo):
    token = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"
    repo.commit("Start", {"a.ts": "export type Key = 'old'\n"})
    repo.commit("Change", {"a.ts": f"export type Key = '{token}'\n"})

    answers = repo.export(base="HEAD~1")

    assert changes_in(answers)["Key"]["impact"] == "may_break"
    assert found([token], everything_in(answers.path)) == set()


def test_a_dataset_from_before_the_section_answers_not_measured():
    answers = Answers(min(KEPT.iterdir()) / "dataset.coresample")

    assert answers("compatibility.get", baseline="base")["api"] is None
    assert "not measured" in answers.warnings[0]
    assert answers("review.get", baseline="base")["change"]["api"] is None


@pytest.mark.parametrize(("description", "breaking"), [("Our shop", ["used"]), ("A library", ["spare", "used"])])
def test_a_deployed_server_breaks_only_its_own_callers(repo, description, breaking):
    files = {
        "pyproject.toml": f'[project]\nname = "shop"\ndescription = "{description}"\n',
        "Dockerfile": "FROM python\n",
        "shop/__init__.py": "",
        "shop/app.py": "import flask\nfrom shop.prices import used\n\ndef view():\n    return used(1)\n",
    }
    base = repo.commit(files=files | {"shop/prices.py": "def used(a):\n    return a\n\ndef spare():\n    pass\n"})
    repo.commit(files={"shop/prices.py": "def used(a, b):\n    return a\n"})

    counts = repo.export(base=base)("compatibility.get", baseline="base")["api"]["counts"]

    assert (counts["breaking"], counts["internal"]) == (len(breaking), 2 - len(breaking))
