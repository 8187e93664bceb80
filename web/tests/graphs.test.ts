import assert from "node:assert/strict";
import { test } from "node:test";
import { fitCamera, formatCamera, parseCamera, toPixels } from "../src/link-graph/camera";
import { byCommunity, byDistance } from "../src/link-graph/scene";
import { layOut } from "../src/views/architecture/graph-layout";

const FRAME = { width: 456, height: 256 };

test("a camera from the URL puts its point at the frame's centre", () => {
  const camera = parseCamera("10_-20_2", FRAME);
  assert.deepEqual(toPixels({ x: 10, y: -20 }, camera), { x: 228, y: 128 });
  assert.deepEqual(toPixels({ x: 15, y: -30 }, camera), { x: 238, y: 108 });
  assert.equal(formatCamera(camera, FRAME), "10.0_-20.0_2.000");
});

test("a malformed camera is ignored, and a scale out of range is clamped", () => {
  for (const text of [undefined, "", "1_2", "a_b_c", "0_0_Infinity"]) assert.equal(parseCamera(text, FRAME), undefined);
  assert.deepEqual(
    ["0_0_99", "0_0_-1"].map((text) => parseCamera(text, FRAME).k),
    [12, 0.02],
  );
});

test("fitting shows the whole scene inside the margin, but enlarges at most three times", () => {
  const fit = (radius) => formatCamera(fitCamera({ dots: [{ x: 5, y: 7, radius }], circles: [] }, FRAME), FRAME);
  assert.equal(fit(200), "5.0_7.0_0.5000");
  assert.equal(fit(1), "5.0_7.0_3.000");
});

test("communities are outlined, and a document without coordinates is left out with its links", () => {
  const nodes = [
    { id: "a", x: 0, y: 0, community: 0, inDegree: 0, pagerank: 0.1 },
    { id: "b", x: 6, y: 8, community: 0, inDegree: 1, pagerank: 0.5 },
    { id: "c", community: 0, inDegree: 1 },
  ];
  const { dots, links, circles } = byCommunity({
    nodes,
    edges: [
      { source: "a", target: "b" },
      { source: "a", target: "c" },
    ],
  });
  assert.deepEqual(
    dots.map((dot) => dot.node.id),
    ["b", "a"],
  );
  assert.deepEqual(
    links.map((ends) => ends.map((dot) => dot.node.id)),
    [["a", "b"]],
  );
  assert.deepEqual(circles, [{ x: 3, y: 4, radius: 17, community: 0, label: "#1" }]);
});

test("documents are spread evenly on rings by their distance", () => {
  const nodes = [0, 1, 1, 2].map((distance, id) => ({ id, distance, inDegree: 0 }));
  const { dots, circles } = byDistance({ nodes, edges: [] });
  // Adding 0 turns -0 into 0.
  assert.deepEqual(
    dots.map(({ x, y }) => [Math.round(x) + 0, Math.round(y) + 0]),
    [
      [0, 0],
      [100, 0],
      [-100, 0],
      [0, 200],
    ],
  );
  assert.deepEqual(
    circles.map(({ radius, label }) => [radius, label]),
    [
      [100, "1 link"],
      [200, "2 links"],
    ],
  );
});

test("parts are stacked above what they import, even in a cycle, and implied arrows are left out", () => {
  // Without a canvas, labels have no width.
  globalThis.document = { createElement: () => ({ getContext: () => null }) };
  globalThis.getComputedStyle = () => ({});
  const parts = [..."abcd"].map((id) => ({ node: { id, name: id, path: id, kind: "file" } }));
  const links = [
    { from: "a", to: "b" },
    { from: "b", to: "c" },
    { from: "a", to: "c", implied: true },
    { from: "c", to: "a", upward: true },
  ];
  const { boxes, arrows, apart } = layOut({ parts, links, root: { id: "" } });
  // The margin is 12, a box is 30 high, and the gap between layers is 32.
  assert.deepEqual(
    boxes.map(({ part, y }) => [part.node.id, y]),
    [
      ["a", 27],
      ["b", 89],
      ["c", 151],
    ],
  );
  assert.deepEqual(
    arrows.map(({ link }) => link.from + link.to),
    ["ab", "bc", "ca"],
  );
  assert.deepEqual(apart, [parts[3]]);
});
