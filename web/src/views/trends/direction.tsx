import type { Verdict } from "../../components/change";
import type { Trend } from "../../model";

const DIRECTIONS: Record<Trend["direction"], [label: string, verdict: Verdict]> = {
  better: ["Better", "better"],
  worse: ["Worse", "worse"],
  mixed: ["Mixed", "neutral"],
  same: ["Steady", "neutral"],
  new: ["New", "neutral"],
  unknown: ["Not judged", "neutral"],
};

export function Direction({ trend: { direction } }: { trend: Trend }) {
  const [label, verdict] = DIRECTIONS[direction];
  return (
    <span class={verdict === "neutral" ? "tag direction" : "status direction"} data-verdict={verdict}>
      {label}
    </span>
  );
}

export function TrendSentence({ trend }: { trend: Trend }) {
  return (
    <p class="trend-summary">
      <Direction trend={trend} /> {trend.summary}
    </p>
  );
}
