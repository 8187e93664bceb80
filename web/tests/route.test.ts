import assert from "node:assert/strict";
import { test } from "node:test";
import { currentRoute, linkTo, linkWith } from "../src/state/route";
import { chooseSnapshots } from "../src/state/snapshot-choice";
import { findSnapshot, nameSnapshot } from "../src/state/snapshot-names";

function visit(hash: string) {
  globalThis.location = { hash };
}

test("a hash is parsed into a view and its parameters", () => {
  visit("#/node?id=a/b.py%23f+g&tab=calls");
  assert.deepEqual(currentRoute(), { view: "node", params: { id: "a/b.py#f g", tab: "calls" }, ignored: [] });
});

test("a value that means nothing is set aside", () => {
  visit("#/hotspots?window=abc&page=2");
  assert.deepEqual(currentRoute(), { view: "hotspots", params: { page: "2" }, ignored: ["window=abc"] });
});

test("a URL that names no view gives the default view", () => {
  visit("");
  assert.equal(currentRoute().view, "overview");
  visit("#/?window=90d");
  assert.deepEqual(currentRoute("docs"), { view: "docs", params: { window: "90d" }, ignored: [] });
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

/** As in a store, the ids are not in order of time: 5 is an old commit that was analysed last. */
const SNAPSHOTS = [
  { id: 5, refs: [], commit: "0000000111111111", takenAt: "2019-01-01T00:00:00Z" },
  { id: 4, refs: ["head"], commit: "cccccccccccccccc", takenAt: "2020-03-01T00:00:00Z", dirty: true },
  { id: 3, refs: [], commit: "cccccccccccccccc", takenAt: "2020-03-01T00:00:00Z" },
  { id: 2, refs: ["base"], commit: "bbbbbbbbbbbbbbbb", takenAt: "2020-02-01T00:00:00Z" },
  { id: 1, refs: [], commit: "bbbbbbbbbbbbbbbb", takenAt: "2020-02-01T00:00:00Z" },
].map((snapshot) => ({ dirty: false, digest: `s${String(snapshot.id).repeat(32)}`, ...snapshot }));

for (const [params, expected] of [
  [{}, [4, 2]],
  [{ snapshot: "3" }, [3, 2]],
  [{ snapshot: "base" }, [2, undefined]],
  [{ snapshot: "5" }, [5, undefined]],
  [{ baseline: "none" }, [4, undefined]],
  [{ snapshot: "1", baseline: "head" }, [1, 4]],
  [{ snapshot: "9" }, [4, 2, "snapshot"]],
  [{ baseline: "9" }, [4, undefined, "baseline"]],
  [{ snapshot: "ccccccc", baseline: "000000011111" }, [3, 5]],
  [{ snapshot: "cccccccccccc-99999999" }, [4, 2, "snapshot"]],
  [{ snapshot: "dddddddddddd" }, [4, 2, "snapshot"]],
]) {
  test(`the snapshot and the baseline for ${JSON.stringify(params)}`, () => {
    const { snapshot, baseline, unknown } = chooseSnapshots(SNAPSHOTS, params);
    assert.deepEqual([snapshot.id, baseline?.id, ...unknown], expected);
  });
}

test("snapshots are ordered by time, and each has a name that finds it", () => {
  const { snapshots } = chooseSnapshots(SNAPSHOTS, {});
  const names = snapshots.map((snapshot) => nameSnapshot(snapshots, snapshot));
  assert.deepEqual(names, ["cccccccccccc-44444444", "cccccccccccc", "bbbbbbbbbbbb", "bbbbbbbbbbbb.1", "000000011111"]);
  assert.deepEqual(
    names.map((name) => findSnapshot(snapshots, name)?.id),
    [4, 3, 2, 1, 5],
  );
});
