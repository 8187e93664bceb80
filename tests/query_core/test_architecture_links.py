"""Tests the links between parts. In a Cargo workspace, the expected arrows are those of its manifests."""

import pytest

from tests.query_core.helpers import repository


def manifest(name, normal="", dev=""):
    def table(names):
        return "".join(f'{each} = {{ path = "../{each}" }}\n' for each in names.split())

    return f'[package]\nname = "{name}"\n[dev-dependencies]\n{table(dev)}[dependencies]\n{table(normal)}'


SEARCHER = """\
pub fn search() {
    use matcher::find;
    find();
}
#[cfg(all(test, not(loom)))]
mod helpers;

#[cfg(test)]
mod tests {
    #[test]
    fn finds() {
        if true { if true { regex::compile(); super::search(); } }
    }
}
"""
FILES = {
    "Cargo.toml": '[workspace]\n[patch.crates-io]\nmatcher = { path = "matcher" }\n',
    "app/Cargo.toml": manifest("app", "facade"),
    "app/src/main.rs": "use facade::searcher::search;\nfn main() { search(); facade::compile(); }\n",
    "facade/Cargo.toml": manifest("facade", "searcher regex"),
    "facade/src/lib.rs": "pub extern crate searcher;\ncfg_regex! { pub use regex::compile; }\n",
    "searcher/Cargo.toml": manifest("searcher", "matcher", dev="regex"),
    "searcher/src/lib.rs": SEARCHER,
    "searcher/src/helpers.rs": "mod data;\n",
    "searcher/src/helpers/data.rs": "fn sample() { regex::compile() }\n",
    "searcher/examples/demo.rs": "use regex::compile;\nfn main() { compile() }\n",
    "matcher/fuzz/Cargo.toml": '[dependencies]\nregex = { path = "../../regex" }\n',
    "matcher/fuzz/targets/all.rs": "use regex::compile;\n",
    "regex/Cargo.toml": manifest("regex") + 'matcher = "1"\n',
    "regex/src/lib.rs": "pub fn compile() { matcher::find() }\nactor! { on Ping => fn reply() {} }\n",
    "matcher/Cargo.toml": manifest("matcher"),
    "matcher/src/lib.rs": "mod error;\npub struct Span;\ncfg_std! { pub fn find() {} }\n",
    "matcher/src/error.rs": "use crate::Span;\nstruct Error(Span);\n",
    "tool/go.mod": "module tool\n",
    "tool/a.go": "package tool\nfunc A() { B() }\n",
    "tool/b.go": "package tool\nfunc B() { A() }\n",
}
DECLARED = {"app facade", "facade searcher", "facade regex", "searcher matcher", "regex matcher"}


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    return repository(tmp_path_factory, FILES).export()


def arrows(links):
    return {f"{link['from']} {link['to']}".replace("/", "") for link in links}


@pytest.mark.parametrize("deferred", [False, True])
def test_arrows_are_the_normal_dependencies_and_the_others_hide_none(workspace, deferred):
    answer = workspace("architecture.get", expand=[], include_deferred=deferred)
    assert arrows(answer["links"]) == DECLARED
    assert not any(link["implied"] or link["upward"] for link in answer["links"])
    assert [(link["from"], link["to"], link["imports"]) for link in answer["devLinks"]] == [
        ("searcher/", "regex/", 2 + deferred),
        ("matcher/", "regex/", 1),
    ]


def test_a_rake_task_does_not_put_its_folder_above_the_application(repo):
    files = {
        "app/user.rb": "class User\n  def name = Text.clean\nend\n",
        "app/post.rb": "class Post\nend\n",
        "lib/text.rb": "module Text\n  def self.clean = 1\nend\n",
        "lib/seed.rake": "task :seed do\n  User.new\n  Post.new\nend\n",
    }
    repo.commit(files=files)
    answer = repo.export()("architecture.get", expand=[])
    assert [(link["from"], link["to"], link["upward"]) for link in answer["links"]] == [("app/", "lib/", False)]
    assert arrows(answer["devLinks"]) == {"lib app"}


def test_leaving_out_tests_leaves_out_inline_ones(workspace):
    answer = workspace("architecture.get", expand=[], include_deferred=True, exclude_roles=["test", "example"])
    assert (arrows(answer["links"]), answer["devLinks"]) == (DECLARED, [])
    assert arrows(workspace("packages.stats")["crossEdges"]) == DECLARED


@pytest.mark.parametrize("root", ["matcher/src/", "tool/"])
def test_files_of_one_unit_do_not_point_the_wrong_way(workspace, root):
    links = workspace("architecture.get", root=root)["links"]
    assert sorted((link["upward"], link["mutual"]) for link in links) == [(False, False), (False, True)]


def test_calls_pass_through_the_facade_and_admit_the_unread_macro(workspace):
    answer = workspace("calls.callers", id="searcher/src/lib.rs#search")
    assert {row["node"]["id"] for row in answer["rows"]} == {"app/src/main.rs#main", "searcher/src/lib.rs#tests.finds"}
    assert not answer["complete"]
    assert [spot["at"]["id"] for spot in answer["blindSpots"]] == ["regex/src/lib.rs"]


def test_inline_tests_do_not_count_in_a_files_metrics(workspace):
    names = ["loc", "inline_test_loc", "function_count", "cognitive_max", "symbol_cognitive"]
    answer = workspace("node.get", id="searcher/src/lib.rs", metrics=names)
    assert {each["name"]: each["value"] for each in answer["metrics"]} == dict(zip(names, [4, 9, 1, 0, 0], strict=True))
    assert workspace("node.get", id="searcher/src/helpers/data.rs")["node"]["role"] == "test"
