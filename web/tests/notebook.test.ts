import assert from "node:assert/strict";
import { test } from "node:test";
import { cellRows } from "../src/source/notebook";

const shown = (lines: string[]) =>
  cellRows(lines, 10).map(({ line, kind, text }) => `${line} ${kind ?? "code"} ${text}`);

test("the lines of outputs are left out, and a blank line inside a cell stays", () => {
  assert.deepEqual(shown(["", "a = 1", "", "b = 2", "", "", "# %% [markdown]", "# # Title", "", ""]), [
    "11 code a = 1",
    "12 code ",
    "13 code b = 2",
    "16 cell-heading markdown",
    "17 cell-prose # Title",
  ]);
});

test("lines of code that share a line of the file get a row each", () => {
  assert.deepEqual(shown(["# %% [python]\u2028a\u2028b"]), ["10 cell-heading python", "10 code a", "10 code b"]);
});
