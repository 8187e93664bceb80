/** The core unpacks and indexes a section when it is first asked about it. These get that done before a click does. */
import type { Arguments, Command } from "../engine/engine";
import { compared, overviewArguments, partsArguments } from "../queries";
import type { Report } from "../state/report";
import { architectureArguments, FIRST_IN_GRAPH } from "./architecture/choices";
import { layOut } from "./architecture/graph-layout";
import { metricsToShow } from "./node/metrics";
import { LONG_WINDOW } from "./people/choices";

const MOST_WARMED = 25;

export async function warmUp(report: Report): Promise<void> {
  const { answers, window } = report;
  const snapshot = report.snapshot.id;
  const overview = await answers.data("overview.get", { snapshot, ...overviewArguments(report) });
  const [top] = overview.lookFirst;
  const file = (top ?? overview.readingOrder[0])?.node.id;
  if (file === undefined) return;
  const ask = <C extends Command>(command: C, args: Arguments<C>) => answers.whenIdle(command, { snapshot, ...args });
  const askDetails = (id: string) =>
    ask("node.get", { ...compared(report), id, window, metrics: metricsToShow(report, id) });
  const owned = { ...partsArguments(report), window: LONG_WINDOW };
  await ask("findings.list", { ...compared(report), scope: file });
  await askDetails(file);
  await askDetails(top?.worstFunction?.id ?? file);
  await ask("hotspots.list", { grain: "function", window });
  await ask("source.get", { id: file });
  await ask("ownership.get", { id: file });
  await ask("file.outline", { path: file });
  await ask("docs.references", { path: file });
  await ask("impact.get", { id: file });
  const architecture = await ask("architecture.get", architectureArguments(report, FIRST_IN_GRAPH));
  if (architecture.ok) layOut(architecture.data);
  await ask("ownership.list", owned);
  await ask("ownership.list", { ...owned, listing: "left_behind" });
  await ask("ownership.get", { id: "", window: LONG_WINDOW });
  await ask("hierarchy.get", { root: file, metrics: ["symbol_cognitive"], include_symbols: true });
  await ask("coupling.list", { scope: file, window: LONG_WINDOW });
  await askDetails("");
  await askDetails(file.slice(0, file.indexOf("/") + 1));
  await ask("node.resolve", { query: file });
  await ask("docs.meta", {});
  // One snapshot more each time, so that a click never waits behind them all.
  for (let limit = 1; limit <= Math.min(report.snapshots.length, MOST_WARMED); limit++)
    await ask("trend.get", { limit });
  await answers.whenIdle("api.schema", {});
}
