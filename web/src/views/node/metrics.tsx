import { Delta } from "../../components/change";
import { CsvButton } from "../../components/download";
import { Bar, Card } from "../../components/layout";
import { FigureHead, Term } from "../../components/term";
import { describeMissing, describeWindow, formatMetric, formatPercent, isPercentage } from "../../format";
import { kindOfId } from "../../ids";
import type { Metric, NodeDetail } from "../../model";
import { findMetric, metricsInWindow, type Report, useReport } from "../../state/report";
import { CallerRows } from "./calls/caller-rows";

type Reading = NodeDetail["metrics"][number];

const PERCENTILE = "The share of all its kind in the repository, tests included, whose value is the same or lower";

/** A value is highlighted if it is within this worst percentage of its kind. */
const WORST_SHARE = 10;

/** Lower values of these metrics are easy to read, so they are not highlighted even if most code is simpler still. */
const NOTABLE_FROM: [name: RegExp, value: number][] = [
  [/cognitive|cyclomatic/, 10],
  [/nesting/, 4],
  [/largest_condition|parameters/, 5],
  [/^symbol_loc$/, 50],
];

const FAMILIES = ["size", "complexity", "history", "structure", "tests", "coverage"];

/** Return the metrics that apply to a node in the selected window, sorted by family. */
export function metricsToShow(report: Report, id: string): string[] {
  const level = kindOfId(id) === "symbol" ? "symbol" : "file";
  const family = ({ provenance }: Metric) => FAMILIES.findIndex((name) => provenance.source.endsWith(`/${name}`));
  return metricsInWindow(report)
    .filter((metric) => metric.appliesTo.includes(level))
    .sort((a, b) => family(a) - family(b) || a.label.localeCompare(b.label))
    .map((metric) => metric.name);
}

/** Return whether a reading says something about this node. A zero can also mean that there was nothing to count. */
function isInformative({ name, value, missing }: Reading, node: NodeDetail["node"]): boolean {
  // Recency is a factor of the hotspot score, and does not say how recently the code changed.
  if (missing === "no-rollup" || name.startsWith("recency_")) return false;
  if (value) return true;
  if (node.kind === "symbol") return name !== "utilization" && missing !== "not-measured";
  const isUnparsed = node.kind === "file" && !node.language;
  return isUnparsed ? /^(loc$|churn_|file_age)/.test(name) : name !== "class_count";
}

function standsOut({ name, direction, percentile, value, siblingMedian }: Reading): boolean {
  if (percentile === null || value === null || value === siblingMedian) return false;
  if (NOTABLE_FROM.some(([pattern, least]) => pattern.test(name) && value < least)) return false;
  if (direction === "lower-worse") return percentile <= WORST_SHARE;
  return direction === "higher-worse" && percentile >= 100 - WORST_SHARE;
}

function Percentile({ reading }: { reading: Reading }) {
  // Where most values are zero, a zero's percentile is high, and would read as “a lot”.
  if (reading.percentile === null || reading.value === 0) return null;
  // The same goes for a value that most nodes share, such as a bus factor of 1.
  if (reading.value === reading.siblingMedian && reading.siblingCount > 3 && reading.unit !== "lines") {
    return <small class="muted">typical here</small>;
  }
  const warm = standsOut(reading);
  return (
    <>
      <Bar share={reading.percentile / 100} tone={warm ? "heat" : "quiet"} />
      <span class={warm ? "warm" : "muted"}>{Math.floor(reading.percentile)}</span>
    </>
  );
}

const isShare = (name: string) => isPercentage(name) || name.startsWith("top_author_share_");

function formatValue(name: string, value: number): string {
  if (isShare(name)) return formatPercent(value);
  // Uses through a file that re-exports are shared out among its targets, which leaves fractions of a use.
  return formatMetric(name, name === "utilization" ? Math.ceil(value) : value);
}

function MetricRow({ reading, hasPeers }: { reading: Reading; hasPeers: boolean }) {
  const metric = findMetric(useReport(), reading.name);
  const { value, unit, direction } = reading;
  // `Delta` itself turns the change of a percentage into points.
  const isUnscaled = isShare(reading.name) && !isPercentage(reading.name);
  const delta = isUnscaled ? reading.delta && reading.delta * 100 : reading.delta;
  const worse = { "higher-worse": " Higher is worse.", "lower-worse": " Lower is worse.", neutral: "" }[direction];
  return (
    <tr>
      <td class="wide">
        <Term definition={`${metric?.description ?? ""}${worse}`}>
          {metric?.label.replace(/ \(.*\)$/, "") ?? reading.name}
        </Term>
      </td>
      {value === null ? (
        <td class="number hint" colSpan={2}>
          {describeMissing(reading.missing)}
        </td>
      ) : (
        <>
          <td class="number">
            <Delta delta={delta} direction={direction} metric={reading.name} />{" "}
            <b>{formatValue(reading.name, value)}</b> {unit === "days" && <span class="hint">days</span>}
          </td>
          <td class="number percentile">{hasPeers && <Percentile reading={reading} />}</td>
        </>
      )}
    </tr>
  );
}

export function MetricsCard({ detail }: { detail: NodeDetail }) {
  const report = useReport();
  const { node } = detail;
  const hasPeers = node.kind !== "repo";
  const readings = detail.metrics.filter((reading) => isInformative(reading, node));
  const isWindowed = (reading: Reading) => !!findMetric(report, reading.name)?.window;
  const rows = (windowed: boolean) =>
    readings
      .filter((reading) => isWindowed(reading) === windowed)
      .map((reading) => <MetricRow key={reading.name} reading={reading} hasPeers={hasPeers} />);
  return (
    <Card title="Metrics" actions={<CsvButton name="metrics" rows={() => readings} />}>
      <table class="compact">
        <thead>
          <tr>
            <th>Metric</th>
            <th class="number">Value</th>
            {hasPeers ? <FigureHead definition={PERCENTILE}>Percentile</FigureHead> : <td />}
          </tr>
        </thead>
        <tbody>
          {rows(false)}
          {node.kind === "symbol" && <CallerRows id={node.id} />}
          {readings.some(isWindowed) && (
            <tr>
              <td class="subheading" colSpan={3}>
                In {describeWindow(report.window)}
              </td>
            </tr>
          )}
          {rows(true)}
        </tbody>
      </table>
    </Card>
  );
}
