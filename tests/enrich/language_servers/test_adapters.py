"""Tests the rules of the adapters whose servers the suite does not install."""

import re

import pytest

from coresample.enrich.language_servers.adapters import ADAPTERS
from coresample.enrich.language_servers.naming import Namer
from coresample.enrich.language_servers.sources import Sources
from coresample.inputs.config.settings import load_config
from coresample.inputs.files.content import ContentReader
from coresample.inputs.files.listing import list_disk
from coresample.inputs.workspace import Workspace
from coresample.store.location import default_store

FILES = {
    "api/go.mod": "module example.test/api\n",
    "api/store/rows.go": "",
    "tool/Cargo.toml": '[package]\nname = "my-tool"\n',
    "tool/src/net/mod.rs": "",
    "lib/job.cc": "",
}


@pytest.mark.parametrize(
    ("language", "symbol", "fqn", "folders"),
    [
        ("go", "(*Rows[T]).Next", "example.test/api/store.Rows.Next", ["api"]),
        ("rust", "impl<T> fmt::Display for &Socket<T>", "my_tool::net::Socket", ["tool"]),
        ("rust", "impl<T: Read> Socket<T>", "my_tool::net::Socket", ["tool"]),
        ("cpp", "Job::run", "Job::run", [""]),
    ],
)
def test_a_name_is_qualified_as_its_language_does(repo, language, symbol, fqn, folders):
    repo.write(FILES)
    workspace = Workspace.at(repo.path)
    listing = list_disk(workspace, None, default_store(workspace))
    with ContentReader(workspace) as reader:
        sources = Sources(ADAPTERS[language], listing, load_config(workspace, None), reader)
    namer, [path] = Namer(sources), sources.texts
    assert namer.joined(namer.module(path), namer.rewritten(symbol)) == fqn
    assert sources.workspace_folders() == folders


@pytest.mark.parametrize(("language", "generic"), [("go", "[int]"), ("cpp", "<int>")])
def test_calls_are_not_looked_for_in_comments_or_strings(language, generic):
    text = f'a.run(\'"\', "no()") // no()\n/* no(\n) */ make{generic}(1)'
    assert [found["name"] for found in re.finditer(ADAPTERS[language].call_pattern, text) if found["name"]] == [
        "run",
        "make",
    ]
