"""Three packages, and 8 edges between their files.

package   files   internal   outgoing      incoming
base        4        2          0             4
mid         5        1       3 to base        1
top         3        0       1 to each        0
"""

import pytest

from tests.query_core.helpers import failed, ids, judged, pick, repository, rule

IMPORTS = {
    "base/a.ts": ["./b", "lodash"],
    "base/b.ts": ["./types"],
    "base/types.ts": [],
    "base/deep/c.ts": [],
    "mid/a.ts": ["./b", "../base/a", "../base/b"],
    "mid/b.ts": ["../base/deep/c", "../loose"],
    **{f"mid/{name}.ts": [] for name in "cde"},
    "top/a.ts": ["../mid/a", "../base/a"],
    **{f"top/{name}.ts": [] for name in "bc"},
    "loose.ts": ["./base/a"],
    "base/a.test.ts": ["./a", "../top/a"],
    "fixtures/data.ts": ["../base/a"],
}
ROOTS = ["top", "mid/", "base", "mid"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    def text(specifiers):
        imports = "".join(f"import {{ f as f{n} }} from '{name}'\nf{n}(f{n})\n" for n, name in enumerate(specifiers))
        return imports + "export function f() {}\n"

    return repository(tmp_path_factory, {path: text(specifiers) for path, specifiers in IMPORTS.items()})


@pytest.fixture(scope="module")
def answers(project):
    return project.export()


def test_each_edge_counts_once_between_files_that_are_no_tests_or_fixtures(answers):
    stats = answers("packages.stats", packages=ROOTS)
    assert pick(stats, "packagesFrom", "totalEdges", "unassignedFiles") == ("args", 8, 1)
    counts = ("name", "fileCount", "internalEdges", "outgoingEdges", "incomingEdges")
    assert [pick(row, *counts) for row in stats["packages"]] == [
        ("base", 4, 2, 0, 4),
        ("mid", 5, 1, 3, 1),
        ("top", 3, 0, 2, 0),
    ]


def test_cohesion_instability_abstractness_bands_flags_and_modularity(answers):
    stats = answers("packages.stats", packages=ROOTS)
    assert [pick(row, "cohesion", "instability", "abstractness", "band", "flags") for row in stats["packages"]] == [
        (1, 0, 0.25, "foundation", []),
        (0.25, 0.75, 0, "middle", ["weak-boundary"]),
        (0, 1, 0, "top", []),
    ]
    assert stats["modularity"] == pytest.approx(3 / 8 - (8 / 16) ** 2 - (6 / 16) ** 2 - (2 / 16) ** 2, abs=0.00051)


def test_intensity_is_edges_for_each_file_of_the_importing_package(answers):
    def crossings(packages):
        rows = answers("packages.stats", packages=packages)["crossEdges"]
        return [
            (row["from"].rstrip("/"), row["to"].rstrip("/"), *pick(row, "edges", "intensity", "flag")) for row in rows
        ]

    third = pytest.approx(1 / 3, abs=0.0005)
    assert crossings(ROOTS) == [
        ("mid", "base", 3, 0.6, "tight"),
        ("top", "base", 1, third, "moderate"),
        ("top", "mid", 1, third, "moderate"),
    ]
    assert crossings(["mid", "base/deep"]) == [("mid", "base/deep", 1, 0.2, "none")]


def test_a_file_belongs_to_the_longest_root_and_a_root_without_files_has_zeros(answers):
    rows = answers("packages.stats", packages=["base", "base/deep", "bas"])["packages"]
    assert [pick(row, "id", "name", "fileCount") for row in rows] == [
        ("bas", "bas", 0),
        ("base", "base", 3),
        ("base/deep", "deep", 1),
    ]
    assert pick(rows[0], "cohesion", "instability", "abstractness", "flags") == (0, 0, 0, [])


def test_an_empty_list_of_roots_is_still_the_callers_choice(answers):
    stats = answers("packages.stats", packages=[])
    assert pick(stats, "packagesFrom", "packages", "modularity", "unassignedFiles") == ("args", [], 0, 13)


@pytest.mark.parametrize("packages", [[""], ["a"] * 501, "base"])
def test_roots_are_at_most_five_hundred_non_empty_strings(answers, packages):
    assert failed(answers, "packages.stats", packages=packages) == (65, "invalid_input")


def test_without_arguments_the_roots_are_the_layers_and_the_earliest_rule_gives_the_tier(project, answers):
    layered = judged(
        project,
        rule("layered-deps", "z-first", layers=[["base/"], ["mid"]]),
        rule("layered-deps", "a-second", layers=[["mid"], ["top"]]),
    )
    stats = layered("packages.stats")
    assert stats["packagesFrom"] == "tiers"
    assert [pick(row["layer"], "status", "tier", "rule") for row in stats["packages"]] == [
        ("declared", 0, "z-first"),
        ("declared", 1, "z-first"),
        ("declared", 1, "a-second"),
    ]
    assert layered("packages.stats", packages=["base/deep"])["packages"][0]["layer"] == {"status": "undeclared"}


def test_without_layers_the_roots_are_the_top_source_folders(answers):
    stats = answers("packages.stats")
    assert (stats["packagesFrom"], ids(stats["packages"])) == ("detected", ["base", "mid", "top"])


def test_manifests_mark_roots_and_a_flat_repository_has_none(repo):
    repo.commit("Flat", {"a.py": ""})
    repo.commit("Two", {f"libs/{name}/{file}": "{}" for name in "xy" for file in ("package.json", "src/a.js")})
    answers = repo.export(base="HEAD~1")
    assert ids(answers("packages.stats")["packages"]) == ["libs/x", "libs/y"]
    assert pick(answers("packages.stats", snapshot="base"), "packagesFrom", "packages") == ("none", [])
