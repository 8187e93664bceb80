import { Ask } from "../../../components/ask";
import { Card, Empty } from "../../../components/layout";
import { NodeLink } from "../../../components/node-link";
import { count } from "../../../format";
import type { NodeDetail } from "../../../model";

type Lens = NonNullable<NonNullable<NodeDetail["lenses"]>["tests"]>;

function Tests({ lens: { tests, indexedCount } }: { lens: Lens }) {
  return (
    <>
      {tests.length === 0 && <Empty>No test file is named after it.</Empty>}
      <ul class="rows scrolls">
        {tests.map((test) => (
          <li key={test.id} class="item">
            <NodeLink node={test} />
          </li>
        ))}
      </ul>
      {indexedCount !== null && indexedCount > tests.length && (
        <p class="source-gap">{count(indexedCount, "test file")}, counting those that usually change with it</p>
      )}
    </>
  );
}

export function TestsCard({ id }: { id: string }) {
  return (
    <Card title="Linked tests" lead="Test files that are named after it. This is not test coverage.">
      <Ask command="node.get" args={{ id, metrics: ["loc"], lenses: ["tests"] }}>
        {({ lenses }) => lenses?.tests && <Tests lens={lenses.tests} />}
      </Ask>
    </Card>
  );
}
