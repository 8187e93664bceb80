/** The core unpacks and indexes a section when it is first asked about it. These get that done before a click does. */
import { compared, overviewArguments, partsArguments } from "../queries";
import type { Report } from "../state/report";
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
  const details = (id: string): [string, object] => [
    "node.get",
    { ...compared(report), id, window, metrics: metricsToShow(report, id) },
  ];
  const questions: [string, object][] = [
    ["findings.list", { ...compared(report), scope: file }],
    details(file),
    details(top?.worstFunction?.id ?? file),
    ["hotspots.list", { grain: "function", window }],
    ["source.get", { id: file }],
    ["ownership.get", { id: file }],
    ["file.outline", { path: file }],
    ["docs.references", { path: file }],
    ["impact.get", { id: file }],
    ["architecture.get", partsArguments(report)],
    ["ownership.list", { ...partsArguments(report), window: LONG_WINDOW }],
    ["ownership.list", { ...partsArguments(report), window: LONG_WINDOW, listing: "left_behind" }],
    ["hierarchy.get", { root: file, metrics: ["symbol_cognitive"], include_symbols: true }],
    ["coupling.list", { scope: file, window: LONG_WINDOW }],
    details(""),
    ["ownership.get", {}],
    details(file.slice(0, file.indexOf("/") + 1)),
    ["node.resolve", { query: file }],
    // One snapshot more each time, so that a click never waits behind them all.
    ...report.snapshots.slice(0, MOST_WARMED).map((_, place): [string, object] => ["trend.get", { limit: place + 1 }]),
  ];
  answers.askWhenIdle(questions.map(([command, args]) => [command, { snapshot, ...args }]));
  answers.askWhenIdle([["api.schema", {}]]);
}
