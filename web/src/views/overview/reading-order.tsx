import { Card, Empty } from "../../components/layout";
import { NodeLink } from "../../components/node-link";
import { count } from "../../format";
import type { Overview } from "../../model";

export function ReadingOrderCard({ overview }: { overview: Overview }) {
  const readingOrder = overview.readingOrder.filter((row) => row.importers > 0);
  return (
    <Card title="New here? Read these first" lead="The files that the rest depends on most, directly or not.">
      {readingOrder.length === 0 && <Empty>No file here imports another, so there is no order to suggest.</Empty>}
      <ol class="rows">
        {readingOrder.map(({ node, fanIn, purpose }) => (
          <li key={node.id} class="item">
            <NodeLink node={node} />
            <span class="hint number">{count(fanIn, "importer")}</span>
            {purpose && <p class="hint">{purpose}</p>}
          </li>
        ))}
      </ol>
    </Card>
  );
}
