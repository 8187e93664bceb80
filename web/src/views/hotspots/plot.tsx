import { type ScaleLogarithmic, scaleLog } from "d3-scale";
import { useMemo } from "preact/hooks";
import { nodeHref } from "../../components/node-link";
import { PlotAxes, plotArea } from "../../components/plot-axes";
import { Tooltip } from "../../components/tooltip";
import { useSize } from "../../components/use-size";
import { formatNumber } from "../../format";
import type { Hotspot } from "../../model";
import { colourScale } from "../../treemap/colour-scale";

const NUMBERED = 8;
/** The radii of the dots, in CSS pixels. */
const RADIUS = { numbered: 10, plain: 5 };

function axis(values: number[], range: [number, number]): ScaleLogarithmic<number, number> {
  return scaleLog([Math.min(...values) / 1.4, Math.max(...values) * 1.4], range);
}

/** Return ticks at 1, 3, 10, 30 and so on. A narrow range gets finer steps if it would have fewer than three ticks. */
function ticks(scale: ScaleLogarithmic<number, number>): number[] {
  const whole = scale.ticks(20).filter(Number.isInteger);
  const steps = [/^[13]0*$/, /^[1235]0*$/].map((pattern) => whole.filter((tick) => pattern.test(String(tick))));
  return steps.find((step) => step.length >= 3) ?? whole.filter((tick) => /^[1-9]0*$/.test(String(tick)));
}

interface Props {
  rows: Hotspot[];
  pointedAt?: string;
  onPoint: (id?: string) => void;
}

export function Plot({ rows, pointedAt, onPoint }: Props) {
  const { ref, width, height } = useSize();
  const { left, right, top, bottom } = plotArea({ width, height });
  const x = axis(
    rows.map((row) => row.churn),
    [left, right],
  );
  const y = axis(
    rows.map((row) => row.complexity),
    [bottom, top],
  );
  const pointed = rows.find((row) => row.node.id === pointedAt);
  const radius = (row: Hotspot) => (rows.indexOf(row) < NUMBERED ? RADIUS.numbered : RADIUS.plain);

  // The dots are memoized, so that hovering redraws only one ring. The highest scores are drawn last, on top.
  const dots = useMemo(() => {
    const scale = colourScale(
      rows.map((row) => row.score),
      "higher-worse",
    );
    const links = rows.map((row, index) => (
      <a
        key={row.node.id}
        class={`dot ${scale.shade(row.score)}`}
        href={nodeHref(row.node)}
        aria-label={`${index + 1} ${row.node.id}`}
        tabindex={-1}
        onPointerEnter={() => onPoint(row.node.id)}
        onPointerLeave={() => onPoint()}
      >
        <circle cx={x(row.churn)} cy={y(row.complexity)} r={radius(row)} />
        {index < NUMBERED && (
          <text x={x(row.churn)} y={y(row.complexity)}>
            {index + 1}
          </text>
        )}
      </a>
    ));
    return width > 0 && <g>{links.reverse()}</g>;
  }, [rows, width, height]);

  return (
    <div class="plot" ref={ref}>
      <svg
        width="100%"
        height="100%"
        viewBox={`0 0 ${width} ${height}`}
        aria-label="Hotspots by lines changed and complexity"
      >
        <PlotAxes
          x={{ title: "Lines changed", scale: x, ticks: ticks(x) }}
          y={{ title: "Complexity", scale: y, ticks: ticks(y) }}
          frame={{ width, height }}
        />
        {dots}
        {pointed && <circle class="dot-ring" cx={x(pointed.churn)} cy={y(pointed.complexity)} r={radius(pointed)} />}
      </svg>
      {pointed && (
        <Tooltip
          title={pointed.node.kind === "symbol" ? pointed.node.name : pointed.node.path}
          facts={[
            ["Lines changed", formatNumber(pointed.churn)],
            ["Complexity", formatNumber(pointed.complexity)],
            ["Score", formatNumber(pointed.score)],
          ]}
          anchor={{ left: x(pointed.churn), top: y(pointed.complexity) - 8, width: 0, height: 16 }}
          frame={{ width, height }}
        />
      )}
    </div>
  );
}
