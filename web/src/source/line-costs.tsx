import type { Result } from "../engine/engine";

export type LineCost = NonNullable<Result<"complexity.explain">["lines"]>[number];

/** A line is tinted from this cost, and tinted more strongly from twice this cost. */
const HIGH_COST = 3;

export function costsByLine(costs: LineCost[]): Map<number, LineCost[]> {
  const byLine = new Map<number, LineCost[]>();
  for (const entry of costs) byLine.set(entry.line, [...(byLine.get(entry.line) ?? []), entry]);
  return byLine;
}

const total = (costs: LineCost[]) => costs.reduce((sum, { cost }) => sum + cost, 0);

export function costLevel(costs: LineCost[] = []): "high" | "highest" | undefined {
  const cost = total(costs);
  return cost >= 2 * HIGH_COST ? "highest" : cost >= HIGH_COST ? "high" : undefined;
}

function describe({ construct, cost }: LineCost): string {
  const name = construct === "boolean" ? "boolean operators" : construct;
  return `${name} +${cost}${cost > 1 ? ` (${cost - 1} for nesting)` : ""}`;
}

/** Render one line's cell of the gutter, which is empty if the line costs nothing. */
export function CostCell({ costs = [] }: { costs?: LineCost[] }) {
  return (
    <span class="line-cost" title={costs.map(describe).join(", ") || undefined}>
      {costs.length > 0 && `+${total(costs)}`}
    </span>
  );
}

export function CostLegend() {
  return (
    <p class="source-legend">
      <span class="line-cost">+2</span> is what a line adds to its function’s own complexity. A branch or a loop costs
      1, and 1 more for each level that it is nested.
    </p>
  );
}
