import { nodeHref, Path } from "../../components/node-link";
import type { Result } from "../../engine/engine";
import { count } from "../../format";

type Row = Result<"unused.list">["rows"][number];

export const unusedKey = ({ node, kind, name }: Row) => `${kind} ${node.id} ${name}`;

export function UnusedRow({ row }: { row: Row }) {
  const { node, kind, name, span, lines, evidence, usedBy, lastChanged } = row;
  // A symbol's date is often that of its file, so it may have been left alone for longer.
  const facts = [lines > 1 && count(lines, "line"), lastChanged && `unchanged since ${lastChanged.slice(0, 10)}`];
  return (
    <li class="unused-row">
      <div class="priority-name">
        <a class="node-link" href={nodeHref(node, span?.startLine)}>
          {span ? <code class="clip">{name}</code> : <Path path={node.path} />}
        </a>
        <span class="tag">{kind}</span>
        {span && (
          <span class="hint">
            <Path path={node.path} />
          </span>
        )}
        <span class="hint number priority-score">{facts.filter(Boolean).join(", ")}</span>
      </div>
      <p>{usedBy ? <a href={nodeHref(usedBy)}>{evidence}</a> : evidence}</p>
    </li>
  );
}
