import { Empty } from "../../components/layout";
import { NodeLink, nodeHref, Path } from "../../components/node-link";
import type { Priorities } from "../../model";

type Row = Priorities["rows"][number];

const SCORE = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

interface Props {
  list: Priorities;
  /** The number of rows that rank above the first of these. */
  offset?: number;
  /** Whether to show the scores, which only make sense beside the words that say how they are made. */
  withScores?: boolean;
  /** This is called with the id of the file whose row is under the pointer. */
  onPoint?: (id?: string) => void;
}

export const fileOf = ({ node }: Row) => node.id.split("#")[0] ?? "";

function Advice({ row: { reasons, firstStep } }: { row: Row }) {
  return (
    <>
      <p>{reasons.join(" ")}</p>
      {firstStep && (
        <p class="first-step">
          <a href={nodeHref(firstStep.node, firstStep.span.startLine)}>
            <b>First step</b> {firstStep.text}
          </a>
        </p>
      )}
    </>
  );
}

/** List what to fix first. Each row has its reasons, and a first step that links to the lines that it names. */
export function Ranking({ list: { rows, total, whyEmpty }, offset = 0, withScores, onPoint }: Props) {
  if (total === 0) return <Empty>{whyEmpty}</Empty>;
  return (
    <ol class="rows">
      {rows.map((row, index) => (
        <li
          key={row.node.id}
          class="priority"
          onPointerEnter={() => onPoint?.(fileOf(row))}
          onPointerLeave={() => onPoint?.()}
        >
          <span class="pin">{offset + index + 1}</span>
          <div class="priority-name">
            <NodeLink node={row.node} />
            {row.node.kind === "symbol" && (
              <span class="hint">
                <Path path={row.node.path} />
              </span>
            )}
            {withScores && <span class="hint number optional priority-score">score {SCORE.format(row.score)}</span>}
          </div>
          <Advice row={row} />
        </li>
      ))}
    </ol>
  );
}
