import { Bar, Card } from "../../components/layout";
import { formatNumber } from "../../format";
import type { Overview } from "../../model";
import { linkTo } from "../../state/route";

export function SignalsCard({ overview: { signals, window } }: { overview: Overview }) {
  const behind: Record<string, string> = {
    hotspots: linkTo("hotspots"),
    findings: linkTo("findings"),
    complexity: linkTo("map"),
    "hidden-coupling": linkTo("node", { tab: "connections", pairs: "hidden", window }),
  };
  return (
    <Card title="What needs attention" lead="More points, more reason to look. They do not predict bugs.">
      <ul class="rows">
        {signals.map(({ key, label, penalty, cap, measured, detail }) => (
          <li key={key} class="item">
            <a href={behind[key]}>
              <b>{label}</b>
            </a>
            <span class="hint signal-points">
              {measured ? `${formatNumber(penalty)} of ${formatNumber(cap)} points ` : "Not measured"}
              {measured && <Bar share={penalty / cap} tone="heat" />}
            </span>
            <p>{detail}</p>
          </li>
        ))}
      </ul>
    </Card>
  );
}
