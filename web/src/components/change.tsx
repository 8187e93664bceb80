/** Shows differences from the baseline. A sign or a word always repeats what the colour says. */
import { formatMetricChange } from "../format";
import type { Metric, NodeRef } from "../model";

export type Verdict = "worse" | "better" | "neutral";

export function verdictOn(delta: number, direction: Metric["direction"]): Verdict {
  if (direction === "neutral" || delta === 0) return "neutral";
  return delta > 0 === (direction === "higher-worse") ? "worse" : "better";
}

/** Show a signed difference. Render nothing if it is zero or if there is no baseline. */
export function Delta({
  delta,
  direction,
  metric,
}: {
  delta?: number | null;
  direction: Metric["direction"];
  metric?: string;
}) {
  if (!delta) return null;
  const verdict = verdictOn(delta, direction);
  const signed = formatMetricChange(metric, delta);
  const judged = verdict === "neutral" ? "" : `, which is ${verdict}`;
  return (
    <span class="delta" data-verdict={verdict} title={`${signed} since the baseline${judged}`}>
      {signed}
    </span>
  );
}

export const STATUSES = {
  new: { label: "New", verdict: "worse" },
  worsened: { label: "Worse", verdict: "worse" },
  improved: { label: "Better", verdict: "better" },
  resolved: { label: "Resolved", verdict: "better" },
  carryover: { label: "Unchanged", verdict: "neutral" },
} satisfies Record<string, { label: string; verdict: Verdict }>;

/** Show a finding's status or a hotspot's mark. Render nothing for one that did not change. */
export function Status({ status, title }: { status?: keyof typeof STATUSES; title?: string }) {
  if (!status || status === "carryover") return null;
  return (
    <span class="status" data-verdict={STATUSES[status].verdict} title={title}>
      {STATUSES[status].label}
    </span>
  );
}

export function Moved({ node: { renamedFrom } }: { node: NodeRef }) {
  if (!renamedFrom) return null;
  return (
    <span class="tag moved" title={`Moved from ${renamedFrom}`}>
      moved
    </span>
  );
}
