import assert from "node:assert/strict";
import { test } from "node:test";
import { AnswerCache, queryKey } from "../src/engine/answer-cache";
import { findingArguments, openingArguments, pageOffset } from "../src/queries";

/** Return a cache, and the commands that reached its engine. The engine answers with the command's name. */
function makeCache({ embedded = [], ready = Promise.resolve(), reply = (data) => ({ ok: true, data }) } = {}) {
  const asked = [];
  async function query(command: string) {
    asked.push(command);
    return reply(command);
  }
  return { cache: new AnswerCache({ ready, query }, embedded), asked };
}

test("a key ignores the order of the arguments and those that are undefined", () => {
  assert.equal(queryKey("c", { b: 1, a: 2, z: undefined }), queryKey("c", { a: 2, b: 1 }));
  assert.notEqual(queryKey("c", { a: 1 }), queryKey("c", { a: "1" }));
});

test("an embedded answer needs no engine", async () => {
  const embedded = [{ command: "a", arguments: { x: 1 }, envelope: { ok: true, data: "embedded" } }];
  const { cache, asked } = makeCache({ embedded, ready: new Promise(() => {}) });
  assert.equal(await cache.data("a", { x: 1 }), "embedded");
  assert.deepEqual(asked, []);
});

test("a query runs once, however often it is asked", async () => {
  const { cache, asked } = makeCache();
  assert.deepEqual(await Promise.all([cache.data("a", {}), cache.data("a", {})]), ["a", "a"]);
  await cache.data("a", {});
  assert.deepEqual(asked, ["a"]);
});

test("a cancelled query never runs, and an idle one waits for the others", async () => {
  const { cache, asked } = makeCache();
  const idle = cache.whenIdle("idle", {});
  const cancel = cache.ask("cancelled", {}, assert.fail);
  cancel();
  await Promise.all([idle, cache.data("wanted", {})]);
  assert.deepEqual(asked, ["wanted", "idle"]);
});

for (const [failure, runs] of [
  [{ reason: "not_found" }, 1],
  [{ reason: "busy_index", retryable: true }, 2],
  [{ reason: "unavailable_index" }, 2],
]) {
  test(`a ${failure.reason} failure is ${runs === 1 ? "cached" : "tried again"}`, async () => {
    const { cache, asked } = makeCache({ reply: () => ({ ok: false, error: "It failed.", ...failure }) });
    await assert.rejects(cache.data("a", {}), /It failed/);
    await assert.rejects(cache.data("a", {}), /It failed/);
    assert.equal(asked.length, runs);
  });
}

test("the oldest answer is dropped after 200 more", async () => {
  const { cache } = makeCache();
  for (let page = 0; page <= 200; page++) await cache.data("a", { page });
  assert.deepEqual(
    [0, 1].map((page) => cache.peek(queryKey("a", { page }))?.data),
    [undefined, "a"],
  );
});

const report = (params, baseline) => ({ params, snapshot: { id: 2 }, baseline, window: "90d" });

test("an opening query takes its context from the report, and the reader's choices replace its defaults", () => {
  assert.deepEqual(
    openingArguments(report({ show: "tests" }, { id: 1 }), "hotspotPage", { scope: "src/", limit: undefined }),
    {
      snapshot: 2,
      baseline: 1,
      window: "90d",
      exclude_roles: ["generated"],
      grain: "file",
      scope: "src/",
      offset: 0,
      limit: 25,
    },
  );
});

test("findings are filtered by status only against a baseline", () => {
  const params = { status: "new", rule: "r", sort: "path", page: "3" };
  const { status, rule, order, offset } = findingArguments(report(params, { id: 1 }));
  assert.deepEqual([status, rule, order, offset], [["new"], ["r"], "asc", 50]);
  assert.deepEqual(findingArguments(report(params)).status, []);
});

test("a page number that makes no sense gives the first page", () => {
  assert.deepEqual(
    ["2", "0", "-4", "x", undefined].map((page) => pageOffset(report({ page }), 10)),
    [10, 0, 0, 0, 0],
  );
});
