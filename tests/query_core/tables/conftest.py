import pytest

from coresample.enrich.history import timeline
from tests.query_core.tables.sample import make_shop


@pytest.fixture(scope="session")
def shop_repo(tmp_path_factory):
    return make_shop(tmp_path_factory.mktemp("tables") / "shop")


@pytest.fixture(scope="session")
def shop(shop_repo):
    """Export the shop as a large repository would be, with lines counted for only the last year."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(timeline, "_MIN_COUNTED_COMMITS", 1)
        return shop_repo.export()
