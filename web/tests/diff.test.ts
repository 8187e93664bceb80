import assert from "node:assert/strict";
import { test } from "node:test";
import { commonEnds, counterparts, diffRows, isUnchanged, splitIntoBlocks } from "../src/source/diff-rows";

/** Diff two texts in which each letter stands for a line, and return the rows as in a patch. */
function patch(before: string, after: string): string {
  const rows = diffRows([...before], [...after]);
  return rows
    .map((row) =>
      isUnchanged(row) ? after[row.after] : "after" in row ? `+${after[row.after]}` : `-${before[row.before]}`,
    )
    .join(" ");
}

const numbered = (prefix: string, length: number) => Array.from({ length }, (_, index) => `${prefix}${index}`);

for (const [before, after, expected] of [
  ["", "", ""],
  ["ab", "ab", "a b"],
  ["", "ab", "+a +b"],
  ["ab", "", "-a -b"],
  ["abcd", "axyd", "a -b -c +x +y d"],
  ["abcde", "bcxe", "-a b c -d +x e"],
  ["abcd", "bcda", "-a b c d +a"],
  ["aa", "aaa", "a a +a"],
]) {
  test(`the diff from "${before}" to "${after}"`, () => assert.equal(patch(before, after), expected));
}

test("rows hold each version's own indexes, and blank lines count", () => {
  assert.deepEqual(diffRows(["a", "", "b"], ["", "c"]), [
    { before: 0 },
    { before: 1, after: 0 },
    { before: 2 },
    { after: 1 },
  ]);
});

test("past 4,000 edits, all between the common ends is shown as replaced", () => {
  const version = (prefix: string, half: number) => [
    "first",
    ...numbered(prefix, half),
    "middle",
    ...numbered(prefix, half),
    "last",
  ];
  assert.equal(diffRows(version("a", 1000), version("b", 1000)).filter(isUnchanged).length, 3);

  const rows = diffRows(version("a", 1001), version("b", 1001));
  assert.equal(rows.length, 2 + 2 * 2003);
  assert.deepEqual(rows.filter(isUnchanged), [
    { before: 0, after: 0 },
    { before: 2004, after: 2004 },
  ]);
});

test("the common prefix and suffix do not overlap", () => {
  assert.deepEqual(commonEnds([..."abxc"], [..."abyyc"]), [2, 1]);
  assert.deepEqual(commonEnds([..."aa"], [..."aaa"]), [2, 0]);
});

test("lines are paired only where as many were added as removed", () => {
  // The rows are: -a -b +x +y c -d +u +v
  const rows = diffRows([..."abcd"], [..."xycuv"]);
  const pairs = counterparts(rows);
  assert.deepEqual(
    rows.map((row) => rows.indexOf(pairs.get(row))),
    [2, 3, 0, 1, -1, -1, -1, -1],
  );
});

test("lines over three away from an edit fold, except the first line and short runs", () => {
  const before = numbered("line", 16);
  const blocks = splitIntoBlocks(diffRows(before, before.with(10, "edited")));
  assert.deepEqual(
    blocks.map(({ rows, foldable }) => [rows.length, foldable]),
    [
      [1, false],
      [6, true],
      [8, false],
      [2, false],
    ],
  );
});
