import { type List, ListCard } from "../../../components/lists";
import type { Traversal } from "../../../model";
import { CallRow } from "./call-row";

/** List the unparsed files that have the name. There is no card if none has. */
export function MentionsCard({ list }: { list: List<Traversal["unparsedMentions"][number]> }) {
  return (
    <ListCard
      title="Named in files that we do not parse"
      lead="Each may use it, or something else of the same name."
      list={list}
      param="mentions"
    >
      {({ node, name, line }) => (
        <li key={node.id}>
          <CallRow node={node} lines={line ? [line] : []} tag={<code class="hint">{name}</code>} />
        </li>
      )}
    </ListCard>
  );
}
