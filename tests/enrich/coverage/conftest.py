import pytest

from tests.enrich.coverage.shop import FILES
from tests.helpers.repository import Repository


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("shop") / "repo")
    repo.commit(files=FILES)
    return repo
