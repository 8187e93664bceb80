import assert from "node:assert/strict";
import { test } from "node:test";
import { changeScale, colourScale } from "../src/treemap/colour-scale";
import { layOut, leavesOf, localName, wholeLevels } from "../src/treemap/layout";
import { hotspotMeasure } from "../src/treemap/measures";

const ONE_TO_HUNDRED = Array.from({ length: 100 }, (_, index) => index + 1);

test("five shades start at the quantiles, and zero and missing values have their own", () => {
  const { steps, shade } = colourScale([0, 0, null, ...ONE_TO_HUNDRED], "higher-worse");
  assert.deepEqual(
    steps.map(({ label }) => label),
    ["0", "1+", "46+", "71+", "88+", "97+"],
  );
  assert.deepEqual([null, 0, 0.5, 45, 46, 500].map(shade), [
    "shade-missing",
    "shade-zero",
    "heat-1",
    "heat-1",
    "heat-2",
    "heat-5",
  ]);
});

test("where lower is worse, the lowest value gets the strongest shade", () => {
  assert.deepEqual([0, 1, 2].map(colourScale([0, 1, 2], "lower-worse").shade), ["heat-3", "heat-2", "heat-1"]);
});

test("equal values share one shade, and a neutral metric is drawn cool", () => {
  assert.deepEqual(colourScale([7, 7, 7], "neutral").steps.slice(1), [{ shade: "cool-1", label: "7+" }]);
});

test("the largest third of the changes gets the stronger shade of its direction", () => {
  const deltas = [-9, -1, 0, null, 2, 3, 4, 8];
  const shades = (direction) => deltas.map(changeScale(deltas, direction).shade).join(" ");
  assert.equal(shades("higher-worse"), "cool-4 cool-2 shade-zero shade-missing heat-2 heat-2 heat-2 heat-4");
  assert.equal(shades("lower-worse"), "heat-4 heat-2 shade-zero shade-missing cool-2 cool-2 cool-2 cool-4");
});

const node = (id, parentId, kind, depth, size = 0) => ({ id, name: id, parentId, kind, depth, size });
const SIZE = { value: (row) => row.size };
const ROOT = node("root", null, "repo", 0);

test("cells share the frame by size, the largest first, with a gap of two pixels", () => {
  const rows = [
    ROOT,
    node("small", "root", "file", 1, 1),
    node("large", "root", "file", 1, 3),
    node("empty", "root", "file", 1),
  ];
  const boxes = layOut(rows, SIZE, 398, 100).map(({ label, left, top, width, height }) => [
    label,
    left,
    top,
    width,
    height,
  ]);
  assert.deepEqual(boxes, [
    ["large", 0, 0, 298, 100],
    ["small", 300, 0, 98, 100],
  ]);
});

test("a folder that holds only a folder is merged with it, and has room for a title", () => {
  const rows = [
    ROOT,
    node("src", "root", "directory", 1),
    node("b", "root", "file", 1, 1),
    node("shop", "src", "directory", 2),
    node("a", "shop", "file", 3, 3),
  ];
  const cells = layOut(rows, SIZE, 398, 100).map(({ label, role, top }) => [label, role, top]);
  assert.deepEqual(cells, [
    ["src/shop", "titled-group", 0],
    ["b", "leaf", 0],
    ["a", "leaf", 20],
  ]);
  assert.deepEqual(
    leavesOf(rows).map(({ id }) => id),
    ["b", "a"],
  );
});

test("the last level of a truncated tree is dropped, unless it is the only one", () => {
  const depths = (truncated, ...all) =>
    wholeLevels({ truncated, nodes: all.map((depth) => ({ depth })) }).map(({ depth }) => depth);
  assert.deepEqual(depths(true, 0, 1, 2), [0, 1]);
  assert.deepEqual(depths(true, 0, 1, 1), [0, 1, 1]);
  assert.deepEqual(depths(false, 0, 1, 2), [0, 1, 2]);
});

test("a method's label leaves out its class", () => {
  assert.equal(localName({ kind: "symbol", name: "Till.ring" }, { name: "Till" }), "ring");
  assert.equal(localName({ kind: "file", name: "shop.py" }, { name: "shop" }), "shop.py");
});

test("a folder has its top file's hotspot score, and a file past the end of a cut list has none", () => {
  const rows = [
    { node: { id: "a/x.py" }, score: 9 },
    { node: { id: "a/b/y.py" }, score: 4 },
  ];
  const scores = (total) => ["a/", "a/b/", "z.py"].map((id) => hotspotMeasure({ rows, total }).value({ id }));
  assert.deepEqual(scores(2), [9, 4, 0]);
  assert.deepEqual(scores(3), [9, 4, null]);
});
