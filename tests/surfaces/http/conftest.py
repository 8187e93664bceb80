import httpx2
import pytest

from tests.helpers.repository import Repository
from tests.helpers.server import serving

SHOP = {
    ".gitignore": "*.env\n",
    "shop/cart.py": "from shop.prices import price\n\n\ndef total(items):\n    return sum(map(price, items))\n",
    "shop/prices.py": "def price(item):\n    if item.free:\n        return 0\n    return item.cents\n",
}


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    shop = Repository(tmp_path_factory.mktemp("served") / "shop")
    shop.commit("Open the shop", SHOP)
    shop.write({"keys.env": "hunter2\n", "draft.py": "DRAFT = 1\n"})
    return shop


@pytest.fixture(scope="module")
def client(shop):
    with serving(shop.path) as url, httpx2.Client(base_url=url, timeout=60, trust_env=False) as client:
        yield client
