"""A folder of notes, as its owner publishes it."""

import pytest

from tests.helpers.repository import Repository, export_of

VAULT = {
    "Home.md": "Start with [it](%E8%8C%B6.md).\n\n## Actions\n",
    "茶.md": "## Tea\n\nGreen.\n",
    "publish.js": "function start() {}\n",
    ".obsidian/plugins/calendar/main.js": "function load() {}\n",
}


@pytest.fixture(scope="module")
def vault(tmp_path_factory):
    folder = Repository(tmp_path_factory.mktemp("publishing") / "vault", init=False)
    folder.write(VAULT)
    return folder.path


def test_its_plugins_make_it_no_project_and_a_section_is_no_title(vault):
    answers = export_of(vault)
    assert answers("api.describe")["capabilities"]["onlyDocuments"]
    assert [node["title"] for node in answers("docs.walk", path="Home.md")["nodes"]] == ["Home", "Tea"]


@pytest.mark.parametrize(("source", "is_held"), [("windows", False), ("full", True)])
def test_its_text_is_published_only_on_request(vault, source, is_held):
    assert ("Green." in str(export_of(vault, source=source)("source.get", id="茶.md"))) == is_held
