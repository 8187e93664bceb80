import assert from "node:assert/strict";
import { test } from "node:test";
import { currentRoute, linkTo, linkWith } from "../src/state/route";
import { chooseSnapshots } from "../src/state/snapshot-choice";

function visit(hash: string) {
  globalThis.location = { hash };
}

test("a hash is parsed into a view and its parameters", () => {
  visit("#/node?id=a/b.py%23f+g&tab=calls");
  assert.deepEqual(currentRoute(), { view: "node", params: { id: "a/b.py#f g", tab: "calls" } });
});

test("a URL that names no view gives the default view", () => {
  visit("");
  assert.equal(currentRoute().view, "overview");
  visit("#/?window=90d");
  assert.deepEqual(currentRoute("docs"), { view: "docs", params: { window: "90d" } });
});

test("a link to another view keeps only the carried parameters", () => {
  visit("#/findings?rule=x&page=3&window=90d&baseline=none");
  assert.equal(linkTo("map", { root: "src/" }), "#/map?root=src/&window=90d&baseline=none");
  assert.equal(linkTo("map", { window: "30d" }), "#/map?window=30d&baseline=none");
});

test("a changed parameter leads back to the first page, and an undefined one is dropped", () => {
  visit("#/findings?rule=x&page=3&sort=path");
  assert.equal(linkWith({ rule: undefined, severity: "error" }), "#/findings?sort=path&severity=error");
  assert.equal(linkWith({ page: 4 }), "#/findings?rule=x&page=4&sort=path");
});

test("any id survives the trip through a link", () => {
  const id = "a b/100% &?=+é.py#f";
  visit("");
  visit(linkTo("node", { id }));
  assert.equal(currentRoute().params.id, id);
});

const SNAPSHOTS = [
  { id: 4, refs: ["head"] },
  { id: 3, refs: [] },
  { id: 2, refs: ["base"] },
  { id: 1, refs: [] },
];

for (const [params, expected] of [
  [{}, [4, 2, undefined]],
  [{ snapshot: "3" }, [3, 2, undefined]],
  [{ snapshot: "base" }, [2, undefined, undefined]],
  [{ snapshot: "1" }, [1, undefined, undefined]],
  [{ baseline: "none" }, [4, undefined, undefined]],
  [{ snapshot: "1", baseline: "head" }, [1, 4, undefined]],
  [{ snapshot: "9" }, [4, 2, "9"]],
  [{ baseline: "9" }, [4, undefined, "9"]],
]) {
  test(`the snapshot and the baseline for ${JSON.stringify(params)}`, () => {
    const { snapshot, baseline, unknown } = chooseSnapshots(SNAPSHOTS, params);
    assert.deepEqual([snapshot.id, baseline?.id, unknown], expected);
  });
}
