import pytest

from tests.query_core.helpers import pick, repository

FILES = {
    # 8 uses flow into `outer`, which passes on 1 name to `a` and 3 to `inner`. That passes on 1 to `b` and 2 to `c`.
    "main.ts": "import { a, b } from './outer'\nimport { c } from './c'\na(a, a, a, a, a, b, b, c)\n",
    "outer/index.ts": "export { a } from '../a'\nexport { b, c, d } from '../inner'\n",
    "inner/index.ts": "export * from '../b'\nexport { c, d } from '../c'\n",
    "a.ts": "export function a() {}\n",
    "b.ts": "export function b() {}\n",
    "c.ts": "export function c() {}\nexport function d() {}\n",
    "leaf/index.ts": "export const leaf = 1\n",
    "user.ts": "import { leaf } from './leaf'\nimport 'lodash'\nexport const twice = leaf + leaf\n",
    "both.ts": "import { e } from './e'\nexport { f } from './e'\ne()\n",
    "e.ts": "export function e() {}\nexport function f() {}\n",
    "alone.ts": "export {}\n",
    "ping/index.ts": "export * from '../pong'\n",
    "pong/index.ts": "export * from '../ping'\nexport * from '../ball'\n",
    "ball.ts": "export function ball() {}\n",
    "player.ts": "import { ball } from './ping'\nball(ball, ball)\n",
}


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    return repository(tmp_path_factory, FILES).export()


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("main.ts", (0, 2, 1)),
        ("outer/index.ts", (1, 2, 0.667)),
        ("c.ts", (2, 0, 0)),
        ("user.ts", (0, 2, 1)),
        ("e.ts", (2, 0, 0)),
        ("alone.ts", (0, 0, None)),
    ],
)
def test_fan_in_fan_out_and_instability_count_import_edges(answers, file, expected):
    assert tuple(answers.value(file, name) for name in ("fan_in", "fan_out", "instability")) == expected


def test_two_kinds_of_edge_to_one_file_are_two_rows(answers):
    rows = answers("node.neighbors", id="both.ts")["outbound"]
    assert [pick(row, "kind", "weight") for row in rows] == [("imports", 1), ("re-exports", 1)]


def test_utilization_passes_through_chains_of_barrels_in_proportion(answers):
    expected = {"outer/index.ts": 0, "inner/index.ts": 0, "a.ts": 2, "b.ts": 2, "c.ts": 4 + 1}
    assert {file: answers.value(file, "utilization") for file in expected} == expected


def test_a_barrel_without_targets_keeps_the_weight(answers):
    assert answers.value("leaf/index.ts", "utilization") == 2


def test_barrels_in_a_loop_pass_the_weight_out_of_it(answers):
    assert [answers.value(file, "utilization") for file in ("ping/index.ts", "pong/index.ts", "ball.ts")] == [0, 0, 3]


def test_a_symbols_utilization_is_the_uses_of_its_name(answers):
    assert [answers.value(symbol, "utilization") for symbol in ("a.ts#a", "b.ts#b", "c.ts#d")] == [6, 2, 0]
