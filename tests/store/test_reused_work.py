"""A warm run leaves out the work that an edit did not reach, and gives the same bytes all the same."""

import warnings

import pytest

import coresample
from coresample.pipeline import snapshot_builder
from coresample.publish.dataset import searched_texts
from coresample.resolve.declarations import cached_binder
from coresample.store.cache import Cache

LONG = "# " + "Nothing secret here. " * 60 + "\n"
FILES = {
    "app.py": f"{LONG}import jobs\n\njobs.run()\n",
    "jobs.py": f"{LONG}def run():\n    pass\n\n\ndef idle():\n    pass\n",
    "package.json": "{ broken",
    "page.ts": "import { draw } from 'ui';\ndraw();\n",
}


def noted_calls(monkeypatch, module, name):
    calls, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *arguments: calls.append(arguments[0]) or real(*arguments))
    return calls


@pytest.fixture
def export(repo, tmp_path):
    def run(store="store", **options):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            path = coresample.export(repo.path, tmp_path / "out.coresample", store=tmp_path / store, **options)
        return path.read_bytes(), [str(each.message) for each in caught]

    repo.commit(files=FILES)
    return run


def test_a_committed_tree_is_analysed_once_for_each_config(repo, export, monkeypatch):
    analysed = noted_calls(monkeypatch, snapshot_builder, "code_sections")
    first = export()
    assert any("package.json" in warning for warning in first[1])
    assert export() == first
    base = repo.git("rev-parse", "HEAD")
    repo.write({"app.py": "import jobs\n\njobs.idle()\n"})
    warm = export(base=base)
    assert [analysis.dirty for analysis in analysed] == [False, True]
    assert warm == export("cold", base=base)

    repo.write({"coresample.toml": "entry_points = ['jobs.py']\n"})
    assert export(base=base) == export("other", base=base)


def test_declared_names_are_bound_again_only_if_they_or_a_manifest_changed(repo, export, monkeypatch):
    main = 'package main\n\nimport "example.test/shop/tax"\n\nfunc main() {\n\ttax.Add()\n\thelp()\n}\n'
    others = {"tax/tax.go": "package tax\n\nfunc Add() {}\n", "help.go": "package main\n\nfunc help() {}\n"}
    repo.write({"go.mod": "module example.test/shop\n", "main.go": main, **others})
    export()
    bound = noted_calls(monkeypatch, cached_binder, "bind")
    for number, (edit, count) in enumerate(
        [({"app.py": "pass\n"}, 0), ({"go.mod": "module example.test/other\n"}, 1), ({"main.go": "\n" + main}, 1)]
    ):
        repo.write(edit)
        bound.clear()
        warm = export()
        assert len(bound) == count
        assert warm == export(f"cold-{number}")


def test_only_the_edited_part_of_a_column_is_searched_again(tmp_path, monkeypatch):
    texts = [f"def f{number}({'x' * (number % 41)})" for number in range(8000)]
    first = searched_texts.SearchedTexts(Cache(tmp_path), "sections")
    assert first.masked_in_parts("\0".join(texts)) == "\0".join(texts)
    first.save()
    searched = noted_calls(monkeypatch, searched_texts, "masked")
    texts.insert(100, "postgres://app:Zq8vLx2Rw9Tm@db.internal/app")
    safe = searched_texts.SearchedTexts(Cache(tmp_path), "sections").masked_in_parts("\0".join(texts))
    assert safe == "\0".join(texts).replace("Zq8vLx2Rw9Tm", "[masked]")
    assert sum(map(len, searched)) < len(safe) / 5


def test_a_clean_text_is_searched_once_and_a_new_credential_is_masked(repo, export, tmp_path, monkeypatch):
    export()
    searched = noted_calls(monkeypatch, searched_texts, "masked")
    repo.write({"jobs.py": FILES["jobs.py"] + 'URL = "postgres://app:Zq8vLx2Rw9Tm@db.internal/app"\n'})
    for _ in range(2):
        export()
        shown = str(coresample.open(tmp_path / "out.coresample").query("source.get", {"id": "jobs.py"})["data"])
        assert "postgres://app:[masked]@" in shown
    assert ["Zq8v" in text for text in searched if text.startswith(LONG)] == [True, True]
