import pytest

from tests.query_core.helpers import forbid, ids, judged, node_ids, pick, repository, rule, span

FILES = {
    "core/model.ts": "// Model\nimport {\n  view,\n} from '../ui/view'\n"
    "import 'lodash'\nexport { view } from '../ui/view'\n",
    "core/typed.ts": "import type { Shape } from '../ui/shape'\nexport let shape: Shape\n",
    "core/model.test.ts": "import '../ui/view'\n",
    "core/plugins/extra.ts": "import '../../ui/view'\n",
    "core/uses-plugin.ts": "import './plugins/extra'\n",
    "core-utils/loose.ts": "import '../ui/view'\n",
    "ui/view.ts": "import '../core/typed'\nimport './parts'\nexport function view() {}\n",
    "ui/shape.ts": "import '../core/typed'\nexport interface Shape {}\n",
    "ui/parts/index.ts": "export const part = 1\n",
    "ui/index.ts": "export { view } from './view'\n",
    "ui/unused/index.ts": "export const unused = 1\n",
    "main.ts": "import './ui'\n",
    "ring/a.py": "import os\nimport ring.b\n",
    "ring/b.py": "import ring.c\n",
    "ring/c.py": "import ring.a\nimport ring.test_d\n",
    "ring/test_d.py": "import ring.c\n",
    "lazy/a.py": "import lazy.b\n",
    "lazy/b.py": "def f():\n    import lazy.a\n",
    "mixed/a.py": "import mixed.b\n",
    "mixed/b.py": "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import mixed.a\n"
    "def f():\n    import mixed.a\n",
    "self.ts": "import './self'\n",
}


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    repo = repository(tmp_path_factory, FILES)
    repo.export()
    return repo


def edges(repo, checked):
    return sorted(f"{row['node']['id']} {row['destination']['id']}" for row in judged(repo, checked).findings())


def test_a_forbidden_import_is_one_finding_on_the_importer_with_its_first_statement(graph):
    (row,) = judged(graph, forbid("core/model.ts", "ui/")).findings()
    assert pick(row, "id", "range", "excess") == ("r|core/model.ts|ui/view.ts", span(2, 4), None)
    assert not {"metric", "value", "threshold"} & set(row)


@pytest.mark.parametrize(
    ("allowed", "expected"),
    [
        (["ui/view.ts"], ["core/typed.ts ui/shape.ts"]),
        (["ui/s*"], ["core/model.test.ts ui/view.ts", "core/model.ts ui/view.ts"]),
        (["view", "ui/"], ["core/model.test.ts ui/view.ts", "core/model.ts ui/view.ts", "core/typed.ts ui/shape.ts"]),
    ],
)
def test_an_exception_is_an_exact_path_or_a_glob_and_never_a_substring(graph, allowed, expected):
    assert edges(graph, forbid("core/*", "ui/**", **{"except": allowed})) == expected


def test_an_external_can_be_forbidden(graph):
    assert edges(graph, forbid("**", "npm:*")) == ["core/model.ts npm:lodash"]


UPWARD = {
    "model": "core/model.ts ui/view.ts",
    "test": "core/model.test.ts ui/view.ts",
    "typed": "core/typed.ts ui/shape.ts",
    "plugin": "core/plugins/extra.ts ui/view.ts",
    "user": "core/uses-plugin.ts core/plugins/extra.ts",
}


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, "model test typed plugin"),
        ({"excludeRoles": ["test"]}, "model typed plugin"),
        ({"excludeRoles": ["source"]}, ""),
        ({"exemptTypeOnly": True}, "model test plugin"),
        ({"layers": [["core/"], ["ui", "core/plugins"]]}, "model test typed user"),
    ],
)
def test_layers_forbid_imports_upward_by_the_longest_prefix_of_whole_segments(graph, fields, expected):
    layered = rule("layered-deps", **{"layers": [["core"], ["ui"]]} | fields)
    assert edges(graph, layered) == sorted(UPWARD[name] for name in expected.split())


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"packageRoots": ["ui"]}, ["ui/parts/index.ts", "ui/unused/index.ts"]),
        ({"packageRoots": ["ui"], "exclude": ["unused"]}, ["ui/parts/index.ts"]),
        ({"packageRoots": ["ui", "ui/parts/"]}, ["ui/unused/index.ts"]),
        ({"packageRoots": ["u"]}, []),
    ],
)
def test_a_barrel_must_be_imported_from_outside_its_root(graph, fields, expected):
    assert node_ids(judged(graph, rule("no-internal-only-barrels", **fields)).findings()) == expected


def cycles(repo, **fields):
    return {row["node"]["id"]: row["value"] for row in judged(repo, rule("no-import-cycles", **fields)).findings()}


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, {"ring/a.py": 4}),
        ({"excludeRoles": ["test"]}, {"ring/a.py": 3}),
        ({"exclude": ["ring/b.py"]}, {"ring/c.py": 2}),
        ({"includeDeferred": True}, {"ring/a.py": 4, "lazy/a.py": 2, "mixed/a.py": 2}),
        ({"includeTypeOnly": True}, {"ring/a.py": 4, "core/typed.ts": 2, "mixed/a.py": 2}),
    ],
)
def test_a_cycle_fires_once_on_its_first_member_with_its_size(graph, fields, expected):
    assert cycles(graph, **fields) == expected | {"self.ts": 1}


def test_a_cycles_id_follows_its_members_and_it_has_no_threshold(graph):
    whole, smaller = (
        judged(graph, rule("no-import-cycles", excludeRoles=roles)).findings() for roles in ([], ["test"])
    )
    assert [before == after for before, after in zip(ids(whole), ids(smaller), strict=True)] == [False, True]
    assert pick(whole[0], "range", "excess") == (span(2, 2), None)
    assert "threshold" not in whole[0]
