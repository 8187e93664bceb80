import pytest

from tests.helpers.repository import export_of
from tests.query_core.changed import changed_export
from tests.query_core.helpers import repository
from tests.query_core.hot import hot_repository
from tests.query_core.shop import FILES


@pytest.fixture(scope="session")
def shop_repo(tmp_path_factory):
    return repository(tmp_path_factory, FILES)


@pytest.fixture(scope="session")
def shop(shop_repo):
    return shop_repo.export(source="full")


@pytest.fixture(scope="session")
def shop_store(shop_repo, shop):
    """Return the shop's repository after an export has filled its store."""
    return shop_repo


@pytest.fixture(scope="session")
def shop_without_git(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plain") / "shop"
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return export_of(folder)


@pytest.fixture(scope="session")
def hot(tmp_path_factory):
    return hot_repository(tmp_path_factory).export()


@pytest.fixture(scope="session")
def changed(tmp_path_factory):
    return changed_export(tmp_path_factory)
