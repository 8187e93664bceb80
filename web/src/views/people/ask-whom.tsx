import { Ask } from "../../components/ask";
import { Card } from "../../components/layout";
import type { Result } from "../../engine/engine";
import { count } from "../../format";
import { OPENING_WINDOW } from "../../queries";
import { hasHistory, useReport } from "../../state/report";
import { linkTo } from "../../state/route";
import { Author } from "./author";
import { inactiveDays } from "./choices";

const LISTED = 3;

/** List the active authors. The top author is listed even if inactive, because they may still answer. */
function Names({
  ownership: { rows, grain, node, linesPeriod, commitsPeriod },
}: {
  ownership: Result<"ownership.get">;
}) {
  const people = rows.filter((owner) => !owner.bot).filter((owner, index) => owner.active || index === 0);
  const whose = node.kind === "symbol" && grain === "file" ? "its file" : "it";
  return (
    <Card
      title="Whom to ask"
      lead={
        people.length > 0
          ? `By lines changed in ${whose} ${linesPeriod?.phrase}, then by commits ${commitsPeriod?.phrase}.`
          : `No person’s commit to ${whose} was found ${commitsPeriod?.phrase}.`
      }
      actions={<a href={linkTo("node", { id: node.id, tab: "history" })}>All authors</a>}
    >
      <ul class="rows">
        {people.slice(0, LISTED).map((owner) => (
          <li key={owner.person} class="item">
            <Author {...owner} />
            <span class="hint number">
              {owner.lines > 0 ? count(owner.lines, "line") : count(owner.commits + (owner.coAuthored ?? 0), "commit")},
              last in {owner.lastChange.slice(0, 7)}
            </span>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function AskWhom({ id }: { id: string }) {
  const report = useReport();
  if (!hasHistory(report)) return null;
  return (
    <Ask
      command="ownership.get"
      args={{ id, window: OPENING_WINDOW, inactive_days: inactiveDays(report), limit: 100 }}
      quiet
    >
      {(ownership) => <Names ownership={ownership} />}
    </Ask>
  );
}
