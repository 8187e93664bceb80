import { scaleLinear } from "d3-scale";
import { Card } from "../../components/layout";
import { RunAgain } from "../../components/run-again";
import { Term } from "../../components/term";
import { useSize } from "../../components/use-size";
import type { Result } from "../../engine/engine";
import { count, formatNumber } from "../../format";
import type { Course } from "../../model";
import { describeSnapshot } from "../../state/moments";
import { useReport } from "../../state/report";
import { CourseSentence } from "./course";
import { MEASURES } from "./measures";

type Point = Result<"trend.get">["rows"][number];

/** In CSS pixels. */
const INSET = 10;

/** By time, unless two snapshots share one, as a working tree does with its commit. Then evenly. */
function positions(points: Point[]): number[] {
  const times = points.flatMap(({ snapshot }) => (snapshot.takenAt ? Date.parse(snapshot.takenAt) : []));
  return new Set(times).size === points.length ? times : points.map((_, index) => index);
}

/** The scale spans at least a fifth of the value, so that a small change looks small. A snapshot with no value leaves a gap. */
function Series({
  label,
  meaning,
  points,
  read,
}: {
  label: string;
  meaning: string;
  points: Point[];
  read: (point: Point) => number | null;
}) {
  const { snapshot, baseline } = useReport();
  const { ref, width, height } = useSize();
  const [times, values] = [positions(points), points.map(read)];
  const known = values.filter((value) => value !== null);
  if (known.length === 0) return null;
  const [low, high] = [Math.min(...known), Math.max(...known)];
  const spare = Math.max(0, 0.2 * Math.max(1, high) - (high - low)) / 2;
  const x = scaleLinear([Math.min(...times), Math.max(...times)], [INSET, width - INSET]);
  const y = scaleLinear([low - spare, high + spare], [height - INSET, INSET]);
  const dots = points.flatMap((point, index) => {
    const value = read(point);
    const joined = (values[index - 1] ?? null) !== null;
    return value === null ? [] : [{ point, value, joined, x: x(times[index] ?? 0), y: y(value) }];
  });
  const role = ({ snapshot: { id } }: Point) =>
    id === snapshot.id ? "current" : id === baseline?.id ? "baseline" : undefined;
  return (
    <figure class="series">
      <figcaption>
        <span class="hint">
          <Term meaning={meaning}>{label}</Term>
        </span>
        <b class="nowrap">
          {(known.length > 1 ? [known[0], known.at(-1)] : known).map((value) => formatNumber(value ?? 0)).join(" → ")}
        </b>
      </figcaption>
      <div ref={ref}>
        <svg
          class="series-chart"
          role="img"
          width="100%"
          height="100%"
          viewBox={`0 0 ${width} ${height}`}
          aria-label={`${label} in each snapshot: ${known.map(formatNumber).join(", ")}`}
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
              <title>{`${describeSnapshot(point.snapshot)}: ${formatNumber(value)}`}</title>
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
  course,
}: {
  title?: string;
  points: Point[];
  course?: Course | null;
}) {
  const report = useReport();
  if (points.length < 2) {
    return (
      <Card
        title="Trend"
        lead={
          <>
            This report holds one snapshot. Run <RunAgain flag="--trend 12" /> to see how size and complexity moved.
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
      {course && <CourseSentence course={course} />}
      <div class="all-series">
        {MEASURES.map(([name, label, meaning]) => (
          <Series key={name} {...{ label, meaning, points }} read={(point) => point.condition?.[name] ?? null} />
        ))}
      </div>
    </Card>
  );
}
