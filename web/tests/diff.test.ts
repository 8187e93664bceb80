import assert from "node:assert/strict";
import { test } from "node:test";
import type { ChangedFile, FileDiff } from "../src/model";
import { colour } from "../src/source/diff-colours";
import { changedWords, gapsOf, linesOfGap, numberedLines, readable, runsOf } from "../src/source/diff-rows";
import { matching, pageAround } from "../src/views/changes/diff/choices";

function hunk(oldStart: number, newStart: number, lines: string[]) {
  const total = (signs: string) => lines.filter(([sign = ""]) => signs.includes(sign)).length;
  return { oldStart, oldLines: total(" -"), newStart, newLines: total(" +"), lines, within: null };
}

const linesOf = (lines: string[], more = {}) =>
  numberedLines({
    hunks: [hunk(5, 5, lines)],
    oldLacksFinalNewline: false,
    newLacksFinalNewline: false,
    ...more,
  } as FileDiff).flat();

for (const [before, after, deleted, added] of [
  ["return 30", "return 33", ["30"], ["33"]],
  ["f(a, b)", "g(a, b, c)", ["f"], ["g", ", c"]],
  ["the old grey cat", "the new black cat", ["old grey"], ["new black"]],
  ["x = 1", "    x = 1", [], ["    "]],
] as const) {
  test(`the changed words of "${before}" and "${after}"`, () => {
    const found = changedWords(before, after);
    assert.deepEqual(
      [found.old.map((at) => before.slice(...at)), found.new.map((at) => after.slice(...at))],
      [deleted, added],
    );
  });
}

test("a line stands beside its other version, and the rest fill the rows between", () => {
  const lines = linesOf([" a", "-total = price * count", "-gone()", "+# A comment.", "+total = price * amount", " z"]);
  const pairs = runsOf(lines).flatMap((run) => run.pairs);
  assert.deepEqual(
    pairs.map((pair) => `${pair.old?.old ?? "-"}|${pair.new?.new ?? "-"}`),
    ["5|5", "-|6", "6|7", "7|-", "8|8"],
  );
  assert.deepEqual(
    lines.map((line) => line.changed?.map((at) => line.text.slice(...at)).join()),
    [undefined, "count", undefined, undefined, "amount", undefined],
  );
});

test("a line that moved has no changed words", () => {
  const lines = linesOf(["-total = price * count", "+total = price * amount"]);
  runsOf(lines, (line) => !!line.old);
  assert.ok(lines.every((line) => !line.changed));
});

test("a change of line endings can be seen", () => {
  const endings = (...given: Parameters<typeof linesOf>) => linesOf(...given).map(({ ending }) => ending ?? "");
  assert.deepEqual(endings(["-a", "+a\r"]), ["", "CRLF"]);
  assert.deepEqual(endings(["-a\r", "+b\r"]), ["", ""]);
  assert.deepEqual(endings(["-a", "+a"], { oldLacksFinalNewline: true, oldLineCount: 5 }), ["no final newline", ""]);
});

test("characters that could disguise code are spelled out", () => {
  assert.equal(readable("\ta\u202eb\rc\r"), "\ta‹U+202E›b‹U+000D›c");
});

test("the gaps hold every line that no hunk does", () => {
  const gaps = gapsOf([hunk(3, 3, [" c", "+new"]), hunk(6, 7, [" f", "-g"])], 9);
  assert.deepEqual(gaps, [
    { old: 1, new: 1, length: 2 },
    { old: 4, new: 5, length: 2 },
    { old: 8, new: 8, length: 2 },
  ]);
  assert.deepEqual(
    gaps.map((gap) =>
      linesOfGap(gap, [..."abc", "new", ..."defh"])
        ?.map(({ text }) => text)
        .join(""),
    ),
    ["ab", "de", undefined],
  );
  assert.ok(
    [hunk(0, 1, ["+a"]), hunk(1, 0, ["-a"])].every((only) => gapsOf([only], only.newLines).every((gap) => !gap.length)),
  );
});

test("a hunk that starts inside a docstring is highlighted as one", () => {
  const lines = linesOf(["     if it is text.", '     """', "+    return 1"]);
  const pieces = colour(lines, "a.py");
  assert.deepEqual(
    lines.map((line) => pieces.get(line)?.find(({ text }) => text.trim())?.kind),
    ["triple-quoted-string", "triple-quoted-string", "keyword"],
  );
});

test("the pages of 2,000 files hold each file once, and a test stays with its subject", () => {
  const file = (index: number) => ({ added: index % 90, deleted: 0, subject: index % 3 ? undefined : "a" });
  const files = Array.from({ length: 2000 }, (_, index) => file(index + 1) as ChangedFile);
  let next = 0;
  while (next < files.length) {
    const [start, end] = pageAround(files, next);
    assert.deepEqual([start, pageAround(files, end - 1)], [next, [start, end]]);
    assert.ok(end - start < 100 && !files[start]?.subject);
    next = end;
  }
});

test("the filter takes words in any order, and knows a file's old name", () => {
  const files = [{ path: "src/Tax.py", oldPath: "lib/levy.py" }, { path: "tests/tax.py" }] as ChangedFile[];
  const found = (find: string) => matching(files, find).map(({ path }) => path);
  assert.deepEqual([found("tax src"), found("levy"), found("").length], [["src/Tax.py"], ["src/Tax.py"], 2]);
});
