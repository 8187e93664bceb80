import { Ask } from "../../../components/ask";
import { type List, listIn, useBounds } from "../../../components/lists";
import type { NodeDetail, Reached, Traversal } from "../../../model";
import { CallTreeCard } from "./call-tree";
import { UnplacedCard } from "./unplaced";

function describeCallers({ kind, symbolKind }: NodeDetail["node"]): string {
  if (kind === "file") return "Outside tests: what calls anything in this file.";
  return symbolKind === "class" ? "Outside tests: what makes one." : "Outside tests. Open a row for its own callers.";
}

function Callers({ node, answer }: { node: NodeDetail["node"]; answer: Traversal }) {
  return (
    <div class="stack">
      <CallTreeCard title="Callers" lead={describeCallers(node)} list={listIn(answer, "rows")} tree="callers" />
      <Ask command="calls.callers" args={{ id: node.id, in_tests: true, ...useBounds("tests") }}>
        {(tests) => <CallTreeCard title="Called from tests" list={listIn(tests, "rows")} tree="tests" />}
      </Ask>
      <UnplacedCard list={listIn(answer, "unplacedCalls")} side="callers" />
    </div>
  );
}

/** `calls.callees` leaves out the calls of a node's members, which `impact.get` takes in. */
function Callees({ detail: { node, childCounts } }: { detail: NodeDetail }) {
  const args = { id: node.id, depth: 1, ...useBounds("callees", "callees.unplaced") };
  const draw = (lead: string, list: List<Reached>, unplaced: List<Traversal["unplacedCalls"][number]>) => (
    <div class="stack">
      <CallTreeCard title="Callees" lead={lead} list={list} tree="callees" />
      <UnplacedCard list={unplaced} side="callees" />
    </div>
  );
  return childCounts.symbol ? (
    <Ask command="impact.get" args={args}>
      {(answer) =>
        draw(
          "What it and its members call elsewhere in this repository.",
          listIn(answer, "callees"),
          listIn(answer, "unplacedCallees"),
        )
      }
    </Ask>
  ) : (
    <Ask command="calls.callees" args={args}>
      {(answer) => draw("What it calls in this repository.", listIn(answer, "rows"), listIn(answer, "unplacedCalls"))}
    </Ask>
  );
}

export function CallsTab({ detail }: { detail: NodeDetail }) {
  const { node } = detail;
  const args = { id: node.id, in_tests: false, ...useBounds("callers", "callers.unplaced") };
  return (
    <Ask command="calls.callers" args={args} optional>
      {(answer) => (
        <div class="columns two-columns">
          <Callers node={node} answer={answer} />
          <Callees detail={detail} />
        </div>
      )}
    </Ask>
  );
}
