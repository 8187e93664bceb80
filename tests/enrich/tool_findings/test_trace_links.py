import pytest

from tests.enrich.tool_findings.shapes import export, imported
from tests.helpers.checkout import CHECKOUT

LINKS = (CHECKOUT / "examples" / "trace-links.toml").read_text()
ORDERS = "class Order:\n    def total(self):\n        return 1\n"
CHARGE = "def charge(order):\n    amount = order.total()\n    print(amount)\n    return amount * 100\n"


@pytest.fixture
def shop(repo):
    files = {"shop/orders.py": ORDERS, "shop/payments.py": CHARGE, "shop/http.py": "def if_none_match(): pass\n"}
    repo.commit(files=files | {"schema/orders.sql": "CREATE TABLE orders (id);\n"})
    return repo


def found(answers):
    rows = imported(answers, baseline="base")
    return sorted((row["node"]["id"], row["rule"], row["severity"], row["status"]) for row in rows)


def test_shifted_lines_break_no_link(shop):
    shop.write({"shop/orders.py": "import os\n\n" + ORDERS})
    assert found(export(shop, LINKS, base="HEAD")) == []


def test_a_link_whose_code_changed_or_went_is_a_new_finding(shop):
    shop.write(
        {
            "shop/orders.py": ORDERS.replace("1", "2"),
            "shop/payments.py": CHARGE.replace("charge", "bill"),
            "shop/http.py": None,
            "schema/orders.sql": "CREATE TABLE orders (id, total);\n",
        }
    )
    answers = export(shop, LINKS, base="HEAD")
    assert found(answers) == [
        ("", "missing", "error", "new"),
        ("schema/orders.sql", "changed", "warning", "new"),
        ("shop/orders.py#Order", "changed", "warning", "new"),
        ("shop/payments.py#bill", "missing", "error", "new"),
    ]
    assert imported(answers, rule=["missing"])[0]["message"] == (
        "shop/http.py#if_none_match is linked to clause RFC 9110, 13.1.2 (version 2022), and does not exist."
    )


def test_a_link_that_was_broken_before_is_not_the_branchs_doing_unless_it_added_it(shop):
    shop.commit(files={"shop/http.py": "x = 1\n"})
    assert found(export(shop, LINKS, base="HEAD")) == [("shop/http.py", "missing", "error", "carryover")]
    assert found(export(shop, LINKS, base_imports=["links = []"], base="HEAD"))[0][3] == "new"
