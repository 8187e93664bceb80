import { scaleLinear } from "d3-scale";
import { Card } from "../../components/layout";
import { RunAgain } from "../../components/run-again";
import { Term } from "../../components/term";
import { useSize } from "../../components/use-size";
import type { Result } from "../../engine/engine";
import { count } from "../../format";
import type { Trend } from "../../model";
import { useReport } from "../../state/report";
import { describeSnapshot } from "../../state/snapshot-choice";
import { TrendSentence } from "./direction";
import { MEASURES, type Measure } from "./measures";

type Point = Result<"trend.get">["rows"][number];

/** The chart's padding, in CSS pixels. */
const INSET = 10;

/**
 * Return each point's time. If two snapshots share a time, as a working tree does with its commit, space all points
 * evenly.
 */
function positions(points: Point[]): number[] {
  const times = points.flatMap(({ snapshot }) => (snapshot.takenAt ? Date.parse(snapshot.takenAt) : []));
  return new Set(times).size === points.length ? times : points.map((_, index) => index);
}

/**
 * Draw one measure across the snapshots. A snapshot with no value leaves a gap. The caption has the two values that the
 * verdict compares, or the first and the last if there is no verdict.
 */
function Series({ measure, points, trend }: { measure: Measure; points: Point[]; trend?: Trend | null }) {
  const { name, label, definition, format, leastSpan } = measure;
  const read = (point: Point) => point.condition?.[name] ?? null;
  const { snapshot, baseline } = useReport();
  const { ref, width, height } = useSize();
  const [times, values] = [positions(points), points.map(read)];
  const known = values.filter((value) => value !== null);
  if (known.length === 0) return null;
  const [low, high] = [Math.min(...known), Math.max(...known)];
  const spare = Math.max(0, leastSpan(high) - (high - low)) / 2;
  const x = scaleLinear([Math.min(...times), Math.max(...times)], [INSET, width - INSET]);
  const y = scaleLinear([low - spare, high + spare], [height - INSET, INSET]);
  const dots = points.flatMap((point, index) => {
    const value = read(point);
    const joined = (values[index - 1] ?? null) !== null;
    return value === null ? [] : [{ point, value, joined, x: x(times[index] ?? 0), y: y(value) }];
  });
  const ends = trend ? [trend.before?.[name], trend.now[name]] : [known[0], known.length > 1 ? known.at(-1) : null];
  const role = ({ snapshot: { id } }: Point) =>
    id === snapshot.id ? "current" : id === baseline?.id ? "baseline" : undefined;
  return (
    <figure class="series">
      <figcaption>
        <span class="hint">
          <Term definition={definition}>{label}</Term>
        </span>
        <b class="nowrap">{ends.flatMap((value) => (typeof value === "number" ? format(value) : [])).join(" → ")}</b>
      </figcaption>
      <div ref={ref}>
        <svg
          class="series-chart"
          role="img"
          width="100%"
          height="100%"
          viewBox={`0 0 ${width} ${height}`}
          aria-label={`${label} in each snapshot: ${known.map(format).join(", ")}`}
        >
          <path d={dots.map((dot) => `${dot.joined ? "L" : "M"}${dot.x} ${dot.y}`).join("")} />
          {dots.map(({ point, value, x, y }) => (
            <circle
              key={point.snapshot.id}
              class={`series-dot ${role(point) ?? ""}`}
              cx={x}
              cy={y}
              r={role(point) ? 4.5 : 2.5}
            >
              <title>{`${describeSnapshot(point.snapshot)}: ${format(value)}`}</title>
            </circle>
          ))}
        </svg>
      </div>
    </figure>
  );
}

export function TrendCard({
  title = "Trend",
  points,
  trend,
}: {
  title?: string;
  points: Point[];
  trend?: Trend | null;
}) {
  const report = useReport();
  if (points.length < 2) {
    return (
      <Card
        title="Trend"
        lead={
          <>
            This report holds one snapshot. Run <RunAgain flag="--trend 12" /> to see how health and size moved.
          </>
        }
      />
    );
  }
  const dates = points.flatMap((point) => point.snapshot.takenAt?.slice(0, 10) ?? []);
  const lead = [
    `${count(points.length, "snapshot")}${dates.length > 0 ? `, from ${dates[0]} to ${dates.at(-1)}` : ""}.`,
    report.baseline && "The ring is the baseline.",
    points.some((point) => !point.node) && "It is not in all of them.",
  ];
  return (
    <Card title={title} lead={lead.filter(Boolean).join(" ")}>
      {trend && <TrendSentence trend={trend} />}
      <div class="all-series">
        {MEASURES.map((measure) => (
          <Series key={measure.name} {...{ measure, points, trend }} />
        ))}
      </div>
    </Card>
  );
}
