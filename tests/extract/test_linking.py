"""Tests the linker's behaviour that is the same in every language."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coresample.resolve.imports.links import ImportEdge, ImportSite, UnresolvedImport
from tests.extract.inline import check_links, links_of

MIXED = {
    "pkg/__init__.py": "from .a import *\nfrom .b import *",
    "pkg/a.py": "from .b import g\ndef f(): g()",
    "pkg/b.py": "import os, sys\nfrom .gone import x, y\ndef g(): pass\ndef f(): pass",
    "main.py": "from pkg import f",
    "web/a.ts": 'import { b } from "./b"; import "react"',
    "web/b.ts": "export const b = 1",
    "web/b.js": "export const b = 2",
}


def test_an_edge_keeps_each_statement_behind_it():
    source = "if TYPE_CHECKING:\n  from b import (\n    A,\n    B,\n  )\ndef f():\n  import b\n  return b.c, A"
    sites = (ImportSite(2, 5, type_only=True, deferred=False), ImportSite(7, 7, type_only=False, deferred=True))
    assert links_of({"a.py": source, "b.py": ""}).edges == [ImportEdge("a.py", "b.py", False, "imports", 2, "b", sites)]


def test_the_imports_of_a_stub_are_type_only():
    files = {"a.pyi": "import os", "a.d.ts": 'import "fs"'}
    check_links(files, "a.pyi", "imports python:os 1 type-only")
    check_links(files, "a.d.ts", "imports node:fs 1 type-only")


def test_each_written_import_counts_once():
    links = links_of(MIXED)
    assert links.import_counts == {"in_tree": 5, "outside": 3, "unresolved": 1}
    assert links.unresolved == [UnresolvedImport("pkg/b.py", ".gone", 2)]


@settings(derandomize=True, max_examples=20, deadline=None)
@given(st.permutations(list(MIXED)))
def test_the_order_of_the_files_changes_nothing(paths):
    links = links_of({path: MIXED[path] for path in paths})
    assert links == links_of(MIXED)
    assert links.edges == sorted(links.edges, key=lambda edge: (edge.source, edge.target, edge.kind))


@pytest.mark.parametrize("manifest", ["pyproject.toml", "package.json", "tsconfig.json"])
@pytest.mark.parametrize("text", ["{ broken", "[1, 2]", "[" * 5000, '{"name": 1, "extends": 2}'], ids=range(4))
def test_a_broken_manifest_costs_a_warning_only(manifest, text):
    links = links_of({**MIXED, manifest: text})
    assert links.edges == links_of(MIXED).edges
    assert [warning.split()[0] for warning in links.warnings] == [manifest]


def test_configs_that_extend_each_other_still_apply():
    files = {
        "tsconfig.json": '{"extends": "./base.json"}',
        "base.json": '{"extends": "./tsconfig.json", "compilerOptions": {"baseUrl": "."}}',
        "a.ts": 'import "b"',
        "b.ts": "",
    }
    assert [edge.target for edge in links_of(files).edges] == ["b.ts"]


def test_a_long_chain_of_re_exports_is_followed():
    files = {f"m{index}.py": f"from m{index + 1} import *" for index in range(1500)}
    links = links_of({**files, "m1500.py": "def f(): pass", "a.py": "from m0 import f"})
    assert [(reference.target, reference.symbol) for reference in links.references] == [("m1500.py", "f")]
