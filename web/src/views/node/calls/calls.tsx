import { Ask } from "../../../components/ask";
import { type List, listIn, useBounds } from "../../../components/lists";
import type { NodeDetail, Reached, Traversal } from "../../../model";
import { BlindSpotsCard } from "./blind-spots";
import { CallTreeCard } from "./call-tree";
import { MentionsCard } from "./mentions";
import { UnknownTargetsCard } from "./unknown-targets";

function describeCallers({ kind, symbolKind }: NodeDetail["node"]): string {
  if (kind === "file") return "Code outside tests that calls anything in this file.";
  return symbolKind === "class"
    ? "Code outside tests that creates an instance."
    : "Outside tests. Open a row for its own callers.";
}

function Callers({ node, answer }: { node: NodeDetail["node"]; answer: Traversal }) {
  return (
    <div class="stack">
      <CallTreeCard title="Callers" lead={describeCallers(node)} list={listIn(answer, "rows")} tree="callers" />
      <Ask command="calls.callers" args={{ id: node.id, in_tests: true, ...useBounds("tests") }}>
        {(tests) => <CallTreeCard title="Called from tests" list={listIn(tests, "rows")} tree="tests" />}
      </Ask>
      <MentionsCard list={listIn(answer, "unparsedMentions")} />
      <BlindSpotsCard list={listIn(answer, "blindSpots")} />
      <UnknownTargetsCard list={listIn(answer, "unplacedCalls")} side="callers" />
    </div>
  );
}

/**
 * List what a node calls. A node with members uses `impact.get`, because `calls.callees` leaves out the members' calls.
 */
function Callees({ detail: { node, childCounts } }: { detail: NodeDetail }) {
  const args = { id: node.id, depth: 1, ...useBounds("callees", "callees.unplaced") };
  const draw = (lead: string, list: List<Reached>, unknownCalls: List<Traversal["unplacedCalls"][number]>) => (
    <div class="stack">
      <CallTreeCard title="Callees" lead={lead} list={list} tree="callees" />
      <UnknownTargetsCard list={unknownCalls} side="callees" />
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
  const args = { id: node.id, in_tests: false, ...useBounds("callers", "callers.unplaced", "blind", "mentions") };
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
