import assert from "node:assert/strict";
import { test } from "node:test";
import { formatCsv } from "../src/csv";
import {
  count,
  describeSpan,
  describeWindow,
  formatCompact,
  formatPercent,
  formatShare,
  formatSigned,
} from "../src/format";
import { escapeSeparator, fileId, kindOfId, pathOfId } from "../src/ids";
import { shellLine } from "../src/views/console/shell-line";

test("a difference has a sign, and only zero reads as 0", () => {
  assert.deepEqual([1234.567, -2, 0, 0.0004, -0.001].map(formatSigned), ["+1,234.57", "−2", "0", "+0.0004", "−0.001"]);
});

test("a share is never rounded to none or to all", () => {
  assert.deepEqual([0, 0.004, 0.126, 0.996, 1].map(formatShare), ["<1%", "<1%", "13%", ">99%", "100%"]);
  assert.deepEqual([0, 0.004].map(formatPercent), ["0%", "<1%"]);
});

test("numbers are shortened from a thousand up", () => {
  assert.deepEqual([999, 1000, 12_340, 2_500_000].map(formatCompact), ["999", "1K", "12.3K", "2.5M"]);
});

test("counts, windows and spans are put into words", () => {
  assert.deepEqual(
    [0, 1, 1200].map((total) => count(total, "file")),
    ["0 files", "1 file", "1,200 files"],
  );
  assert.deepEqual(["90d", "lifetime"].map(describeWindow), ["the last 90 days", "the history that was read"]);
  assert.equal(describeSpan({ startLine: 3, endLine: 3 }), "line 3");
  assert.equal(describeSpan({ startLine: 3, endLine: 9 }), "lines 3–9");
});

test("an id tells its kind, and a path's special characters are escaped in it", () => {
  assert.deepEqual(["", "a/", "a/b.py", "a%23b.py", "a.py#f"].map(kindOfId), [
    "folder",
    "folder",
    "file",
    "file",
    "symbol",
  ]);
  assert.equal(fileId("100% #1|%23.md"), "100%25 %231%7C%2523.md");
  assert.equal(pathOfId("100%25 %231%7C%2523.md"), "100% #1|%23.md");
  assert.equal(escapeSeparator("a.js#x | y"), "a.js#x %7C y");
});

test("CSV flattens nested fields, joins lists of text and has the columns of all rows", () => {
  const rows = [
    { node: { id: 'a,"b"' }, tags: ["x", "y"], size: null },
    { node: { id: "c" }, size: -1, owners: [{ name: "d" }] },
  ];
  assert.equal(formatCsv(rows), '\uFEFFnode.id,tags,size,owners.0.name\n"a,""b""",x | y,,\nc,,-1,d\n');
});

test("CSV keeps text that looks like a formula from running", () => {
  const rows = ["=1+1", " @x", "-2", "＋3", "\tx", "a=b", ["=x", "y"]].map((text) => ({ text }));
  assert.equal(formatCsv(rows), "\uFEFFtext\n'=1+1\n' @x\n'-2\n'＋3\n'\tx\na=b\n'=x | y\n");
});

function openPage(pathname: string, served?: string) {
  globalThis.location = { origin: "http://localhost:8000", pathname };
  globalThis.document = { documentElement: { dataset: { served }, hasAttribute: () => served !== undefined } };
}

test("a shell line names the report's file, or the folder of a site", () => {
  openPage("/reports/my%20shop.html");
  assert.equal(shellLine("api.describe", {}), "coresample query api.describe --from 'my shop.html'");
  openPage("/site/index.html");
  assert.equal(shellLine("api.describe", {}), "coresample query api.describe --from '.'");
});

test("a shell line quotes whatever a shell would expand", () => {
  openPage("/shop.html");
  assert.equal(
    shellLine("a;b", { id: "it's $HOME" }),
    `coresample query 'a;b' '{"id":"it'\\''s $HOME"}' --from shop.html`,
  );
});

test("the shell line of a served page calls the server", () => {
  openPage("/prefix/", "/prefix");
  assert.equal(
    shellLine("node.get", { id: "a" }),
    `curl 'http://localhost:8000/prefix/rpc/node.get' -H 'Content-Type: application/json' -d '{"id":"a"}'`,
  );
});
