import { Bar, Card, Empty } from "../../components/layout";
import { NodeLink } from "../../components/node-link";
import { count } from "../../format";
import type { Overview } from "../../model";

export function ReadingOrderCard({ overview: { readingOrder } }: { overview: Overview }) {
  return (
    <Card title="New here? Read these first" lead="The files that the rest depends on most, directly or not.">
      {readingOrder.length === 0 && <Empty>No code was analysed, so there is no order to suggest.</Empty>}
      <ol class="rows">
        {readingOrder.map(({ node, centrality, importers, purpose }) => (
          <li key={node.id} class="item">
            <NodeLink node={node} />
            <span class="hint signal-points">
              {count(importers, "importer")} <Bar share={centrality / (readingOrder[0]?.centrality ?? 0)} />
            </span>
            {purpose && <p class="hint">{purpose}</p>}
          </li>
        ))}
      </ol>
    </Card>
  );
}
