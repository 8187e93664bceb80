/**
 * Runs likely queries while the engine is idle. The core unpacks and indexes a section on first use, and this saves a
 * click from waiting for that.
 */
import type { Arguments, Command } from "../engine/engine";
import { compared, overviewArguments, partsArguments } from "../queries";
import type { Report } from "../state/report";
import { architectureArguments, FIRST_IN_GRAPH } from "./architecture/choices";
import { layOut } from "./architecture/graph-layout";
import { rankingArguments } from "./health/choices";
import { fileOf } from "./health/ranking";
import { metricsToShow } from "./node/metrics";

const MAX_WARMED = 25;

export async function warmUp(report: Report): Promise<void> {
  const { answers, window } = report;
  const snapshot = report.snapshot.id;
  const overview = await answers.data("overview.get", overviewArguments(report));
  const [top] = (await answers.data("priorities.list", rankingArguments(report, "function"))).rows;
  const file = top ? fileOf(top) : overview.readingOrder[0]?.node.id;
  if (file === undefined) return;
  const ask = <C extends Command>(command: C, args: Arguments<C>) => answers.whenIdle(command, { snapshot, ...args });
  const askDetails = (id: string) =>
    ask("node.get", { ...compared(report), id, window, metrics: metricsToShow(report, id) });
  const owned = { ...partsArguments(report), window };
  await ask("findings.list", { ...compared(report), scope: file });
  await askDetails(file);
  await askDetails(top?.node.id ?? file);
  if (top) await ask("calls.callers", { id: top.node.id });
  await ask("hotspots.list", { grain: "function", window });
  await ask("source.get", { id: file, include_costs: true });
  await ask("ownership.get", { id: file });
  await ask("file.outline", { path: file });
  await ask("docs.references", { path: file });
  await ask("impact.get", { id: file });
  const architecture = await ask("architecture.get", architectureArguments(report, FIRST_IN_GRAPH));
  if (architecture.ok) layOut(architecture.data);
  await ask("ownership.list", owned);
  await ask("ownership.list", { ...owned, listing: "left_behind" });
  await ask("ownership.get", { id: "", window });
  await ask("hierarchy.get", { root: file, metrics: ["symbol_cognitive"], include_symbols: true });
  await ask("coupling.list", { scope: file, window });
  await askDetails("");
  await askDetails(file.slice(0, file.indexOf("/") + 1));
  await ask("node.resolve", { query: file });
  await ask("docs.meta", {});
  // Each query adds one snapshot, so that a click never has to wait for all of them.
  for (let limit = 1; limit <= Math.min(report.snapshots.length, MAX_WARMED); limit++)
    await ask("trend.get", { limit });
  await answers.whenIdle("api.schema", {});
}
