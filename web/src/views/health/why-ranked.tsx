import { Ask } from "../../components/ask";
import { Card } from "../../components/layout";
import { useReport } from "../../state/report";
import { linkTo } from "../../state/route";
import { rankingArguments } from "./choices";

/** Give a function's reasons from the ranking of what to fix first. Render nothing if it is not in that ranking. */
export function WhyRanked({ id }: { id: string }) {
  return (
    <Ask command="priorities.list" args={rankingArguments(useReport(), "function", { scope: id })} quiet>
      {({ rows }) => {
        const row = rows.find(({ node }) => node.id === id);
        if (!row) return null;
        return (
          <Card title="Why it is in the ranking" actions={<a href={linkTo("health")}>What to fix first</a>}>
            <p class="prose">{row.reasons.join(" ")}</p>
          </Card>
        );
      }}
    </Ask>
  );
}
