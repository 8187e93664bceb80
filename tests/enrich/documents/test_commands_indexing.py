"""The root, the vocabulary, the dates and the layout, as the exporter finds them."""

import os
from math import log2

import pytest

import coresample
from tests.benchmarks.notes import write_notes
from tests.helpers.cli import run
from tests.helpers.repository import Answers, Repository, export_of

LINK = "[a](/a.md)\n"


def vault(folder, files):
    Repository(folder / "vault", init=False).write(files)
    return folder / "vault"


@pytest.mark.parametrize(
    ("files", "root"),
    [
        ({"README.md": LINK, "docs/index.md": LINK}, "README.md"),
        (
            {"README.md": "[me](README.md) [code](a.py)", "a.py": "", "docs/index.md": LINK, "AGENTS.md": LINK},
            "docs/index.md",
        ),
        ({"AGENTS.md": LINK, "CLAUDE.md": LINK}, "AGENTS.md"),
        ({"CLAUDE.md": LINK}, "CLAUDE.md"),
        ({"Readme.md": LINK}, "Readme.md"),
        ({"README.md": LINK, "coresample.toml": "[docs]\nroot = './a.md'"}, "a.md"),
    ],
)
def test_the_root_is_configured_or_the_first_usual_one_with_a_link(tmp_path, files, root):
    ask = export_of(vault(tmp_path, {"a.md": "", **files}))
    assert ask("docs.meta")["defaultRoot"] == {"path": root, "virtual": False}


def test_with_no_root_nothing_is_reachable_or_unreachable(tmp_path):
    folder = vault(tmp_path, {"a.md": "", "index.md": LINK, "coresample.toml": "[docs]\nroot = 'home.md'"})
    with pytest.warns(UserWarning, match="docs.root names home.md, and there is no such file"):
        ask = Answers(coresample.export(folder, tmp_path / "out.coresample"))
    result = ask("docs.discovery")
    assert result["nodes"] == [] and not {"reachableCount", "unreachableCount"} & result.keys()
    assert (ask("docs.meta")["defaultRoot"], ask("docs.maintenance")["unreachable"]) == (None, [])


def test_an_excluded_root_is_virtual(repo):
    files = {"README.md": LINK, "a.md": "[[b]]", "b.md": "", "c.md": "", "coresample.toml": "exclude = 'README.md'"}
    repo.commit(files=files)
    ask = repo.export()
    meta, result = ask("docs.meta"), ask("docs.discovery")
    assert (meta["defaultRoot"], meta["nodeCount"], meta["edgeCount"]) == ({"path": "README.md", "virtual": True}, 3, 1)
    assert [(node["id"], node["path"], node["distance"], node.get("virtual")) for node in result["nodes"]] == [
        (0, "README.md", 0, True),
        (1, "a.md", 1, None),
        (2, "b.md", 2, None),
    ]
    assert result["edges"] == [{"source": 0, "target": 1}, {"source": 1, "target": 2}]
    assert (result["reachableCount"], result["unreachableCount"]) == (2, 1)
    assert ask("docs.discovery", root="README.md") == result
    assert ask.failure("docs.walk", path="README.md")["reason"] == "not_found"
    assert coresample.verify(ask.path, repo.path)["verdict"] == "matched"


def test_the_vocabulary_follows_its_formula(tmp_path):
    files = {
        "coresample.toml": '[docs.names]\n"people" = 6\n"./work/clients/" = 2.5\n',
        "one.md": "---\ntitle: Orion\ntags: [Vega, plain, cafe\u0301, слово, 東京]\n---\n"
        "**Orion** and **Orion**, the GPU, a CPU, [[Lyra]], **Note**, **loud** and `TPU TPU`.\n",
        "two.md": "---\ntitle: Overview\ntags: [orioN]\n---\n**Orion** has a GPU, and another GPU. **iPhone**\n",
        "people/Zoe/cv.md": "",
        "people/Zoe/plan.md": "",
        "people/Vega/cv.md": "",
        "people/list.md": "",
        "work/clients/Acme/deal.md": "",
        "work/Other Co/deal.md": "",
    }
    ask = export_of(vault(tmp_path, files))
    result = ask("docs.vocabulary", limit=99)
    assert [(row["term"], row["score"]) for row in result["terms"]] == [
        ("Orion", 8 + log2(1 + 3) + 5 / 4 + 4 / 4),
        ("iPhone", 8 + log2(1 + 1)),
        ("Vega", 6 + 5 / 4),
        ("GPU", 4 + log2(1 + 3)),
        ("Zoe", 6),
        ("café", 5),
        ("東京", 5),
        ("Lyra", 4),
        ("Acme", 2.5),
    ]
    assert (ask("docs.vocabulary", limit=2)["terms"], result["extractorVersion"]) == (result["terms"][:2], 1)


def test_without_git_only_front_matter_gives_a_date(tmp_path):
    folder = vault(tmp_path, {"dated.md": "---\nupdated: 2020-01-01\n---\n", "plain.md": ""})
    ask = export_of(folder)
    assert [row["updated"] for row in ask("docs.find")["rows"]] == ["2020-01-01T00:00:00Z", None]
    result = ask("docs.maintenance")
    assert (result["indexedAt"], result["stale"]) == (None, []) and "Give `now`" in ask.warnings[0]
    for result in (
        ask("docs.maintenance", now="2030-01-01T00:00:00Z"),
        export_of(folder, as_of="2030-01-01")("docs.maintenance"),
    ):
        assert [row["path"] for row in result["stale"]] == ["dated.md"]


def test_a_last_commit_is_known_however_long_ago_it_was(repo):
    repo.import_commits([{"old.md": "Old.\n"}, *({"busy.txt": f"{number}\n"} for number in range(1_100))])
    assert repo.export()("docs.find")["rows"] == [{"path": "old.md", "updated": "2020-01-01T12:00:00Z"}]


def test_a_project_with_no_documents_has_a_valid_empty_index(tmp_path):
    ask = export_of(vault(tmp_path, {"a.py": ""}))
    meta = ask("docs.meta")
    assert (meta["available"], meta["nodeCount"], meta["communities"]) == (True, 0, [])
    assert ask("docs.clusters")["nodes"] == ask("docs.list")["rows"] == ask("docs.vocabulary", limit=1)["terms"] == []


def test_the_same_notes_give_the_same_communities_and_layout(tmp_path):
    def answers(ask):
        return ask("docs.meta"), ask("docs.clusters"), ask("docs.vocabulary", limit=99)

    here, elsewhere, output = tmp_path / "here", tmp_path / "some/where else", tmp_path / "other.coresample"
    for folder in (here, elsewhere):
        write_notes(folder, 150)
    cold, warm = answers(export_of(here)), answers(export_of(here))
    other_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    assert run("export", elsewhere, "-o", output, PYTHONHASHSEED=other_seed).returncode == 0
    assert cold == warm == answers(Answers(output))
    assert cold[0]["edgeCount"] == 750 and len(cold[0]["communities"]) > 1
