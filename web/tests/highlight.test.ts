import assert from "node:assert/strict";
import { test } from "node:test";
import { highlight, highlighter } from "../src/source/highlight";

const kinds = (lines) =>
  lines.map((pieces) =>
    pieces
      .map(({ kind }) => kind)
      .filter(Boolean)
      .join(" "),
  );

test("a line is split into tokens by its file's language", () => {
  assert.deepEqual(highlight(["return 1 # <b>"], "A.PY", 0), [
    [
      { text: "return", kind: "keyword" },
      { text: " ", kind: "" },
      { text: "1", kind: "number" },
      { text: " ", kind: "" },
      { text: "# <b>", kind: "comment" },
    ],
  ]);
});

test("an unknown language and minified text stay plain", () => {
  assert.deepEqual(highlight(["return 1"], "a.txt", 0), [[{ text: "return 1", kind: "" }]]);
  assert.deepEqual(kinds(highlight(["return", "x".repeat(2001)], "a.js", 0)), ["", ""]);
});

test("an excerpt may start inside a docstring", () => {
  const lines = ["if only", '"""', "return"];
  assert.deepEqual(kinds(highlight(lines, "a.py", 2)), ["triple-quoted-string", "triple-quoted-string", "keyword"]);
});

test("an excerpt may end inside a docstring", () => {
  assert.deepEqual(kinds(highlight(["return", '"""if only'], "a.py", 0)), ["keyword", "triple-quoted-string"]);
});

test("an excerpt may start or end inside a block comment", () => {
  const lines = [" * if", " */", "return", "/* if"];
  assert.deepEqual(kinds(highlight(lines, "a.go", 0)), ["comment", "comment", "keyword", "comment"]);
});

test("a glob is not taken for the end of a comment", () => {
  assert.deepEqual(kinds(highlight(["return", '"**/x"'], "a.js", 0)), ["keyword", "string"]);
});

test("ranges are highlighted in the context of the lines before them", () => {
  const range = highlighter(["return", "/*", "if", "*/", "1"], "a.js", 0);
  assert.deepEqual(kinds(range(0, 1)), ["keyword"]);
  assert.deepEqual(kinds(range(2, 40)), ["comment", "comment", "number"]);
});

test("a component's tags, comments and script are all highlighted", () => {
  const lines = highlight(["<Card>it's</Card><!-- a -->", "const a"], "A.vue", 0);
  const marked = lines.flat().filter(({ kind }) => kind === "keyword" || kind === "comment");
  assert.deepEqual(
    marked.map(({ text }) => text),
    ["Card", "Card", "<!-- a -->", "const"],
  );
});
