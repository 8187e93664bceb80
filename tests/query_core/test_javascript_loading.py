"""Tests what the commands answer about code that a compiler, a bundler or a framework loads in its own way."""

import pytest

from tests.query_core.helpers import repository

FILES = {
    "package.json": '{"name": "shop", "devDependencies": {"nuxt": "^4.0.0"}}',
    "nuxt.config.ts": "export default defineNuxtConfig({})",
    "lib/order.ts": 'import { total } from "./total"\nexport interface Order {}\nexport const sample = total({})',
    "lib/total.ts": 'import { Order } from "./order"\nexport function total(order: Order) {}',
    "lib/package.json": '{"name": "lib"}',
    "lib/pool.ts": 'export const size = 2\nnew Worker(new URL("./work.ts", import.meta.url))',
    "lib/work.ts": 'import { size } from "./pool"\npostMessage(size)',
    "lib/steps/index.ts": 'export const all = import.meta.glob("./*.ts", { eager: true })',
    "lib/steps/pay.ts": 'import { all } from "./index"\nexport function pay() { return all }',
    "lib/main.ts": 'import { Badge } from "./badge"\nexport const setUp = (app) => { app.component("Badge", Badge) }',
    "lib/badge.ts": "export function Badge() {}",
    "lib/Page.vue": "<template><Badge /></template>",
    "app/composables/cart.ts": "export function useCart() { useUser() }",
    "app/composables/user.ts": "export function useUser() { useCart() }",
    "app/extra/price.ts": "export function price() {}",
    "app/pages/index.vue": "<template>{{ price() }}</template>",
}
PRICE = "app/extra/price.ts#price"


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    return repository(tmp_path_factory, FILES)


@pytest.fixture(scope="module")
def ask(repo):
    return repo.export()


def cycles(answer):
    return sorted(sorted(member["name"] for member in row["members"]) for row in answer["rows"])


def test_only_what_runs_at_load_makes_a_cycle(ask):
    assert cycles(ask("cycles.list")) == [["index.ts", "pay.ts"]]
    assert cycles(ask("cycles.list", include_type_only=True, include_deferred=True)) == [
        ["cart.ts", "user.ts"],
        ["index.ts", "pay.ts"],
        ["order.ts", "total.ts"],
        ["pool.ts", "work.ts"],
    ]


@pytest.mark.parametrize("node", ["lib/steps/pay.ts#pay", "lib/badge.ts#Badge", PRICE])
def test_code_that_may_be_loaded_unseen_is_not_said_to_have_no_callers(ask, node):
    answer = ask("calls.callers", id=node)
    assert (answer["rows"], answer["complete"]) == ([], False)


def test_cached_calls_follow_a_change_of_the_scanned_folders(repo, tmp_path):
    """The config's flow is the same before and after, so only its text tells the two solutions apart."""
    copy = repo.clone(tmp_path / "copy")
    totals = []
    for folder in ("./other", "./extra"):
        copy.commit("Scan", {"nuxt.config.ts": f"export default {{ imports: {{ dirs: ['{folder}'] }} }}"})
        totals.append(len(copy.export()("calls.callers", id=PRICE)["rows"]))
    assert totals == [0, 1]
