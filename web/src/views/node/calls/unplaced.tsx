import { type List, ListCard } from "../../../components/lists";
import type { Traversal } from "../../../model";
import { CallRow } from "./call-row";

type Call = Traversal["unplacedCalls"][number];

const STATES: Record<string, string> = {
  unresolved: "its declaration was not found",
  undetermined: "its target is not known",
};

const UNPLACED = {
  callers: {
    title: "Unplaced calls that may lead here",
    lead: "Only the name matches, so they are not counted as callers.",
  },
  chains: {
    title: "Unplaced calls that may lead here",
    lead: "Each has its name, or that of something that reaches it. They are counted nowhere else.",
  },
  changes: {
    title: "Unplaced calls that may reach it",
    lead: "Only a name matches the changed code or a caller of it, so they are not counted above.",
    first: 3,
  },
  callees: { title: "Unplaced calls that it makes", lead: "They may lead into this repository or out of it." },
};

export function UnplacedCard({ list, side }: { list: List<Call>; side: keyof typeof UNPLACED }) {
  return (
    <ListCard {...UNPLACED[side]} list={list} param={`${side}.unplaced`}>
      {({ node, line, name, state }) => (
        <li>
          <CallRow
            node={node}
            lines={[line]}
            remark={
              <>
                {name ? <code>{name}()</code> : "A call with no name"}: {STATES[state] ?? state}
              </>
            }
          />
        </li>
      )}
    </ListCard>
  );
}
