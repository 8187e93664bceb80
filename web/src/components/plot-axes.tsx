/** Draws the grid and the titles of a scatter plot. All lengths are in CSS pixels. */
import { formatCompact } from "../format";
import type { Frame } from "./use-size";

export interface Axis {
  title: string;
  scale: (value: number) => number;
  ticks: number[];
}

/** Return the edges of the area inside the margins. */
export const plotArea = ({ width, height }: Frame) => ({ left: 52, right: width - 24, top: 20, bottom: height - 44 });

export function PlotAxes({ x, y, frame }: { x: Axis; y: Axis; frame: Frame }) {
  const { left, right, top, bottom } = plotArea(frame);
  return (
    <>
      {x.ticks.map((tick) => (
        <g key={`x${tick}`} class="tick" transform={`translate(${x.scale(tick)} 0)`}>
          <line y1={top} y2={bottom} />
          <text y={bottom + 14}>{formatCompact(tick)}</text>
        </g>
      ))}
      {y.ticks.map((tick) => (
        <g key={`y${tick}`} class="tick" transform={`translate(0 ${y.scale(tick)})`}>
          <line x1={left} x2={right} />
          <text x={left - 16}>{formatCompact(tick)}</text>
        </g>
      ))}
      <text x={(left + right) / 2} y={frame.height - 10}>
        {x.title} →
      </text>
      <text transform={`translate(12 ${(top + bottom) / 2}) rotate(-90)`}>{y.title} →</text>
    </>
  );
}
