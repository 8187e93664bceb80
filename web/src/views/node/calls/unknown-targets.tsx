import { type List, ListCard } from "../../../components/lists";
import type { Traversal } from "../../../model";
import { CallRow } from "./call-row";

type Call = Traversal["unplacedCalls"][number];

const STATES: Record<string, string> = {
  unresolved: "its declaration was not found",
  undetermined: "its target is not known",
};

const HEADINGS = {
  callers: {
    title: "Calls with an unknown target that may lead here",
    lead: "Only the name matches, so they are not counted as callers.",
  },
  chains: {
    title: "Calls with an unknown target that may lead here",
    lead: "Only the name matches this code or something that calls it, so they are not counted elsewhere.",
  },
  changes: {
    title: "Calls with an unknown target that may reach it",
    lead: "Only a name matches the changed code or a caller of it, so they are not counted above.",
    first: 3,
  },
  callees: {
    title: "Calls with an unknown target that it makes",
    lead: "They may lead into this repository or out of it.",
  },
};

export function UnknownTargetsCard({ list, side }: { list: List<Call>; side: keyof typeof HEADINGS }) {
  return (
    <ListCard {...HEADINGS[side]} list={list} param={`${side}.unplaced`}>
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
