/** A quantity that the map's cells are sized or coloured by. */
import { describeMissing, formatMetric, formatMetricChange, spanLength } from "../format";
import type { Hotspot, Metric, TreeRow } from "../model";
import { findMetric, type Report } from "../state/report";

export interface Measure {
  /** The name of the metric that it reads, if it reads one. */
  metric?: string;
  label: string;
  description: string;
  direction: Metric["direction"];
  value(row: TreeRow): number | null;
  whyMissing(row: TreeRow): string;
  /** The words for each value, if the values stand for categories. */
  categories?: string[];
  /** Return the difference from the baseline, to show beside the value. */
  delta?(row: TreeRow): number | null | undefined;
  /**
   * Set if only the highest values are known. The other cells get this label and a pale shade, and do not count as
   * missing.
   */
  rest?: string;
  /** Whether the values are themselves differences from the baseline. */
  isChange?: boolean;
}

export function metricMeasure(report: Report, name: string): Measure {
  const { label = name, description = "", direction = "neutral" } = findMetric(report, name) ?? {};
  return {
    metric: name,
    label,
    description,
    direction,
    value: (row) => row.values[name] ?? null,
    whyMissing: (row) => describeMissing(row.missing?.[name]),
    delta: (row) => row.deltas?.[name],
  };
}

export function changeIn(measure: Measure): Measure {
  return {
    metric: measure.metric,
    label: `Change in ${measure.label.toLowerCase()}`,
    description: `Now, minus the baseline. ${measure.description}`,
    direction: measure.direction,
    value: (row) => measure.delta?.(row) ?? null,
    whyMissing(row) {
      if (row.inBaseline === false) return "new";
      return measure.value(row) === null ? measure.whyMissing(row) : "not measured in the baseline";
    },
    isChange: true,
  };
}

export const isNew = (measure: Measure, row: TreeRow) => !!measure.isChange && row.inBaseline === false;

export const HOTSPOT_SCORE = "Hotspot score";

export function hotspotMeasure({ rows, total }: { rows: Hotspot[]; total: number }): Measure {
  const scores = new Map<string, number>();
  for (const { node, score } of rows.toReversed()) {
    scores.set(node.id, score);
    for (const slash of node.id.matchAll(/\//g)) scores.set(node.id.slice(0, slash.index + 1), score);
  }
  const rest = total > rows.length ? `below the top ${rows.length}` : undefined;
  return {
    label: HOTSPOT_SCORE,
    description:
      "Lines changed in the window, times the complexity of the file's hardest function. A folder shows the highest score of its files.",
    direction: "higher-worse",
    value: (row) => scores.get(row.id) ?? (rest ? null : 0),
    whyMissing: () => rest ?? describeMissing(),
    rest,
  };
}

export const SPAN_MEASURE: Measure = {
  label: "Lines",
  description: "The lines from a declaration's first to its last.",
  direction: "neutral",
  value: (row) => (row.span ? spanLength(row.span) : null),
  whyMissing: () => describeMissing(),
};

export function describeValue(measure: Measure, row: TreeRow): string {
  const value = measure.value(row);
  if (value === null) return measure.whyMissing(row);
  if (measure.categories) return measure.categories[value] ?? "";
  return (measure.isChange ? formatMetricChange : formatMetric)(measure.metric, value);
}
