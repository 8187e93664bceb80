import { Delta } from "../../components/change";
import { CsvButton } from "../../components/download";
import { Bar, Card } from "../../components/layout";
import { FigureHead, Term } from "../../components/term";
import { describeMissing, describeWindow, formatNumber } from "../../format";
import { kindOfId } from "../../ids";
import type { Metric, NodeDetail } from "../../model";
import { findMetric, metricsInWindow, type Report, useReport } from "../../state/report";

type Reading = NodeDetail["metrics"][number];

/** A value in the worst tenth of its kind is drawn warm and bold. */
const WORST_SHARE = 10;

const FAMILIES = ["size", "complexity", "history", "structure", "tests"];

/** The metrics of this kind of node in the reader's window, family by family. */
export function metricsToShow(report: Report, id: string): string[] {
  const level = kindOfId(id) === "symbol" ? "symbol" : "file";
  const family = ({ provenance }: Metric) => FAMILIES.findIndex((name) => provenance.source.endsWith(`/${name}`));
  return metricsInWindow(report)
    .filter((metric) => metric.appliesTo.includes(level))
    .sort((a, b) => family(a) - family(b) || a.label.localeCompare(b.label))
    .map((metric) => metric.name);
}

function standsOut({ direction, percentile, value, siblingMedian }: Reading): boolean {
  if (percentile === null || value === siblingMedian) return false;
  if (direction === "lower-worse") return percentile <= WORST_SHARE;
  return direction === "higher-worse" && percentile >= 100 - WORST_SHARE;
}

function Percentile({ reading }: { reading: Reading }) {
  // Where most values are zero, a zero's percentile is high, and would read as “a lot”.
  if (reading.percentile === null || reading.value === 0) return null;
  // So would a value that most nodes share, such as a bus factor of 1.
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

function MetricRow({ reading }: { reading: Reading }) {
  const metric = findMetric(useReport(), reading.name);
  const { value, unit, direction } = reading;
  const worse = { "higher-worse": " Higher is worse.", "lower-worse": " Lower is worse.", neutral: "" }[direction];
  return (
    <tr>
      <td class="wide">
        <Term meaning={`${metric?.description ?? ""}${worse}`}>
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
            <Delta delta={reading.delta} direction={direction} /> <b>{formatNumber(value)}</b>{" "}
            {unit === "days" && <span class="hint">days</span>}
          </td>
          <td class="number percentile">
            <Percentile reading={reading} />
          </td>
        </>
      )}
    </tr>
  );
}

export function MetricsCard({ detail }: { detail: NodeDetail }) {
  const report = useReport();
  const readings = detail.metrics.filter((reading) => reading.missing !== "no-rollup");
  const isWindowed = (reading: Reading) => !!findMetric(report, reading.name)?.window;
  const rows = (windowed: boolean) =>
    readings
      .filter((reading) => isWindowed(reading) === windowed)
      .map((reading) => <MetricRow key={reading.name} reading={reading} />);
  return (
    <Card title="Metrics" actions={<CsvButton name="metrics" rows={() => readings} />}>
      <table class="compact">
        <thead>
          <tr>
            <th>Metric</th>
            <th class="number">Value</th>
            <FigureHead meaning="The share of its kind whose value is the same or lower">Percentile</FigureHead>
          </tr>
        </thead>
        <tbody>
          {rows(false)}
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
