/** Plots two numeric columns of an answer against each other. */
import { scaleLinear, scaleSymlog } from "d3-scale";
import { useMemo, useState } from "preact/hooks";
import { Choice, type Option } from "../../components/controls";
import { Empty } from "../../components/layout";
import { type Axis, PlotAxes, plotArea } from "../../components/plot-axes";
import { Tooltip } from "../../components/tooltip";
import { useSize } from "../../components/use-size";
import { count, formatNumber } from "../../format";
import { useReport } from "../../state/report";
import { type Heading, isNumeric, type Page, type Row } from "./question";
import { formatValue, hrefOf } from "./rows";

export const MOST_DOTS = 2000;
const RADIUS = 4.5;
const TICKS = 5;
const SKEW = 10;

/** Make an axis. It is logarithmic if a few large values would press the rest into one corner. */
function axisOf(name: string, rows: Row[], range: [number, number]): Axis {
  const values = rows.map((row) => Number(row[name])).sort((one, other) => one - other);
  const [low, high] = [Math.min(0, values[0] ?? 0), Math.max(1, values.at(-1) ?? 0)];
  if (low < 0 || high < SKEW * Math.max(2, values[values.length >> 1] ?? 0)) {
    const scale = scaleLinear([low, high], range).nice(TICKS);
    const areWhole = values.every(Number.isInteger);
    return { title: name, scale, ticks: scale.ticks(TICKS).filter((tick) => !areWhole || Number.isInteger(tick)) };
  }
  const powers = Array.from({ length: Math.floor(Math.log10(high)) + 1 }, (_, power) => 10 ** power);
  const ticks = [
    0,
    ...powers.flatMap((tick) => (high > 1000 * Math.max(1, values[0] ?? 0) ? [tick] : [tick, 3 * tick])),
  ];
  const [start, end] = [Math.floor((values[0] ?? 0) / 1.2), high * 1.2];
  return {
    title: `${name} (logarithmic)`,
    scale: scaleSymlog([start, end], range),
    ticks: ticks.filter((tick) => tick >= start && tick <= end),
  };
}

function Dots({ rows, named, across, up }: { rows: Row[]; named: Heading; across: string; up: string }) {
  const { ref, width, height } = useSize();
  const [pointed, setPointed] = useState<Row>();
  const { left, right, top, bottom } = plotArea({ width, height });
  const [x, y] = useMemo(
    () => [axisOf(across, rows, [left, right]), axisOf(up, rows, [bottom, top])] as const,
    [rows, across, up, width, height],
  );
  const centre = (row: Row) => ({ cx: x.scale(Number(row[across])), cy: y.scale(Number(row[up])) });
  // The dots are memoized, so that hovering redraws only one ring.
  const dots = useMemo(
    () => (
      <g>
        {rows.map((row, index) => (
          <a
            key={index}
            class="dot plain-dot"
            href={hrefOf(named, row)}
            aria-label={hrefOf(named, row) && String(row[named.name] || "./")}
            tabindex={-1}
            onPointerEnter={() => setPointed(row)}
            onPointerLeave={() => setPointed(undefined)}
          >
            <circle {...centre(row)} r={RADIUS} />
          </a>
        ))}
      </g>
    ),
    [x, y],
  );
  const shown = pointed && rows.includes(pointed) ? pointed : undefined;
  return (
    <div class="plot" ref={ref}>
      <svg width="100%" height="100%" viewBox={`0 0 ${width} ${height}`} aria-label={`${up} by ${across}`}>
        <PlotAxes x={x} y={y} frame={{ width, height }} />
        {width > 0 && dots}
        {shown && <circle class="dot-ring" {...centre(shown)} r={RADIUS} />}
      </svg>
      {shown && (
        <Tooltip
          title={String(shown[named.name])}
          facts={[...new Set([across, up])].map((name) => [name, formatValue(Number(shown[name]))])}
          anchor={{ left: centre(shown).cx, top: centre(shown).cy - 8, width: 0, height: 16 }}
          frame={{ width, height }}
        />
      )}
    </div>
  );
}

export function Scatter({ page }: { page: Page }) {
  const { params } = useReport();
  const numeric = page.columns.filter((heading) => isNumeric(heading) && heading.name !== "id").map(({ name }) => name);
  const across = numeric.find((name) => name === params.x) ?? numeric[0];
  const up = numeric.find((name) => name === params.y) ?? numeric.find((name) => name !== across);
  const rows = useMemo(
    () => (page.rows as Row[]).filter((row) => across && up && row[across] !== null && row[up] !== null),
    [page, across, up],
  );
  const named = page.columns.find(({ link }) => link) ?? page.columns[0];
  if (!across || !up || !named) return <Empty>A plot needs two columns of numbers. Add a column above.</Empty>;
  const options = numeric.map((name): Option => [name, name]);
  const unknown = page.rows.length - rows.length;
  return (
    <>
      <div class="controls plot-choices">
        <Choice label="Across" param="x" value={across} options={options} />
        <Choice label="Up" param="y" value={up} options={options} />
      </div>
      <Dots rows={rows} named={named} across={across} up={up} />
      {page.total > rows.length && (
        <p class="list-foot">
          {page.total > page.rows.length &&
            `These are the first ${formatNumber(page.rows.length)} of ${formatNumber(page.total)} rows. `}
          {unknown > 0 && `The plot leaves out ${count(unknown, "row")} with a value that is not known.`}
        </p>
      )}
    </>
  );
}
