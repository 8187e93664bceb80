/** Turns what the core says about a file's lines into the notes and marks of its diff. */
import { Status, verdictOn } from "../../../components/change";
import { Measure, Severity, Tool } from "../../../components/finding-list";
import { nodeHref } from "../../../components/node-link";
import { count, formatNumber, spanLength } from "../../../format";
import type { FileDiff, Finding } from "../../../model";
import type { Annotations } from "../../../source/diff-lines";
import { coverageMarks, type LineStates } from "../../../source/line-coverage";
import { useReport } from "../../../state/report";
import { linkTo } from "../../../state/route";
import { lineHref } from "./choices";

function FindingNote({ finding }: { finding: Finding }) {
  const { id, node, severity, status, rule } = finding;
  const isWorse = status === "new" || status === "worsened";
  return (
    <div class="line-note" data-tone={isWorse ? severity : undefined}>
      {status !== "resolved" && <Severity severity={severity} />}
      {status === "carryover" ? <span class="tag">already there</span> : <Status status={status} />}
      <Tool finding={finding} />
      <span>
        {node.kind === "symbol" && <code>{node.name}</code>} {status === "resolved" && "Before: "}
        <Measure finding={finding} />
      </span>
      <a href={linkTo("finding", { id, resolved: status === "resolved" ? 1 : undefined })}>{rule}</a>
    </div>
  );
}

function FunctionNote({ node, complexity: now, complexityBefore: then }: FileDiff["functions"][number]) {
  const name = <code>{node.name}</code>;
  return (
    <div class="line-note">
      {now === null ? name : <a href={nodeHref(node)}>{name}</a>}
      {now === null || then === null ? (
        <span class="muted">
          {now === null ? "is removed. Its complexity was" : "is new, with complexity"}{" "}
          <b>{formatNumber(now ?? then ?? 0)}</b>
        </span>
      ) : (
        <span class="muted">
          complexity {now > then ? "rose" : "fell"} from {formatNumber(then)} to{" "}
          <b data-verdict={verdictOn(now - then, "higher-worse")}>{formatNumber(now)}</b>
        </span>
      )}
    </div>
  );
}

function MoveNote({ move, fileId }: { move: FileDiff["moves"][number]; fileId: string }) {
  const { side, otherId, otherPath, otherLine } = move;
  useReport(); // The link keeps the page's other choices, so it is built again when they change.
  return (
    <div class="line-note" data-tone="moved">
      <span>
        {count(spanLength(move), "line")} moved {side === "old" ? "to" : "from"}{" "}
        <a class="moved-link" href={lineHref(otherId, otherLine, side === "old" ? "new" : "old")}>
          {otherId === fileId ? `line ${otherLine}` : `${otherPath}:${otherLine}`}
        </a>
      </span>
    </div>
  );
}

/** Return the annotations, and apart from them the notes whose lines the hunks do not show. */
export function annotate({ id, findings, functions, moves }: FileDiff, coverage: LineStates) {
  const isToldByFinding = ({ node, complexity, complexityBefore }: FileDiff["functions"][number]) =>
    findings.some(
      ({ finding }) =>
        finding.node.id === node.id &&
        finding.value === complexity &&
        (finding.baselineValue ?? null) === complexityBefore,
    );
  const notes = [
    ...findings.map((note) => ({ ...note, content: <FindingNote finding={note.finding} /> })),
    ...functions.flatMap((note) => (isToldByFinding(note) ? [] : { ...note, content: <FunctionNote {...note} /> })),
    ...moves.map((move) => ({ side: move.side, line: move.startLine, content: <MoveNote move={move} fileId={id} /> })),
  ];
  const annotations: Annotations = {
    notes: notes.flatMap(({ side, line, content }) => (line === null ? [] : { side, line, content })),
    marks: [...moves.map((move) => ({ ...move, kind: "moved" })), ...coverageMarks(coverage)],
  };
  return { annotations, unplaced: notes.flatMap(({ line, content }) => (line === null ? content : [])) };
}
