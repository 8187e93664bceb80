import { scaleLinear } from "d3-scale";
import { useState } from "preact/hooks";
import { Card, Empty } from "../../../components/layout";
import { Tooltip } from "../../../components/tooltip";
import { useSize } from "../../../components/use-size";
import type { Result } from "../../../engine/engine";
import { describeWindow, formatCompact, formatNumber } from "../../../format";
import { useReport } from "../../../state/report";

type Week = Result<"trend.get">["weeks"][number];

/** The chart's margins. All lengths in this file are in CSS pixels. */
const MARGIN = { top: 12, right: 16, bottom: 28, left: 56 };
const WIDEST_BAR = 28;
const DATE_WIDTH = 130;

function Chart({ weeks }: { weeks: Week[] }) {
  const { ref, width, height } = useSize();
  const [pointed, setPointed] = useState<number>();
  const [left, right, top, bottom] = [MARGIN.left, width - MARGIN.right, MARGIN.top, height - MARGIN.bottom];
  const most = (side: "added" | "deleted") => Math.max(1, ...weeks.map((week) => week[side] ?? 0));
  const y = scaleLinear([-most("deleted"), most("added")], [bottom, top]);
  const step = Math.max(0, right - left) / weeks.length;
  const barWidth = Math.min(WIDEST_BAR, step > 4 ? step - 2 : step);
  const barHeight = (amount: number | null) => (amount ? Math.max(1.5, y(0) - y(amount)) : 0);
  const dated = Math.ceil(DATE_WIDTH / step);
  const week = weeks[pointed ?? -1];
  return (
    <div class="plot weeks" ref={ref}>
      <svg
        width="100%"
        height="100%"
        viewBox={`0 0 ${width} ${height}`}
        aria-label="Lines added and deleted in each week"
        onPointerLeave={() => setPointed(undefined)}
      >
        {y
          .ticks(4)
          .filter(Number.isInteger)
          .map((tick) => (
            <g key={tick} class="tick" transform={`translate(0 ${y(tick)})`}>
              <line x1={left} x2={right} />
              <text x={left - 24}>{formatCompact(Math.abs(tick))}</text>
            </g>
          ))}
        {weeks.map(({ start, added, deleted }, index) => (
          <g
            key={start}
            class="week"
            transform={`translate(${left + (index + 0.5) * step} 0)`}
            onPointerEnter={() => setPointed(index)}
          >
            <rect class="reach" x={-step / 2} width={step} y={top} height={Math.max(0, bottom - top)} />
            <rect
              class="added"
              x={-barWidth / 2}
              width={barWidth}
              y={y(0) - barHeight(added)}
              height={barHeight(added)}
            />
            <rect class="deleted" x={-barWidth / 2} width={barWidth} y={y(0)} height={barHeight(deleted)} />
            {index % dated === 0 && (weeks.length - index) * step > DATE_WIDTH / 3 && (
              <text y={bottom + 16}>{start}</text>
            )}
          </g>
        ))}
      </svg>
      {week && (
        <Tooltip
          title={`Week of ${week.start}`}
          facts={[
            ["Commits", formatNumber(week.commits)],
            ["Lines added", week.added === null ? "not counted" : formatNumber(week.added)],
            ["Lines deleted", week.deleted === null ? "not counted" : formatNumber(week.deleted)],
          ]}
          anchor={{
            left: left + (pointed ?? 0) * step + ((pointed ?? 0) < weeks.length / 2 ? 150 : -150),
            top: 0,
            width: step,
            height: 0,
          }}
          frame={{ width, height }}
        />
      )}
    </div>
  );
}

export function WeeksCard({ weeks }: { weeks: Week[] }) {
  const { window } = useReport();
  const counted = weeks.filter((week) => week.added !== null);
  const first = counted[0];
  const since = first && first !== weeks[0] ? ` Lines are counted from ${first.start}.` : "";
  const shown = first ? weeks.slice(weeks.indexOf(first)) : [];
  const gaps = shown.length > counted.length ? " Weeks whose lines could not be counted have no bar." : "";
  const isUncounted = weeks.some((week) => week.commits > 0);
  return (
    <Card title="Lines changed by week" lead={`Added above the line, deleted below.${since}${gaps}`}>
      {counted.some((week) => week.commits > 0) ? (
        <Chart weeks={shown} />
      ) : (
        <Empty>
          {isUncounted
            ? `The lines that changed in ${describeWindow(window)} were not counted.`
            : `Nothing changed in ${describeWindow(window)}. Try a longer window.`}
        </Empty>
      )}
    </Card>
  );
}
