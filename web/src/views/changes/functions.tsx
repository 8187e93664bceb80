import { Fragment } from "preact";
import { verdictOn } from "../../components/change";
import { CsvButton } from "../../components/download";
import { Card } from "../../components/layout";
import { cutList, Rows, UNBOUNDED } from "../../components/lists";
import { Path } from "../../components/node-link";
import { COMPLEXITY, Term } from "../../components/term";
import { formatNumber } from "../../format";
import type { EditedFunction, Review, ReviewedChange, Snapshot } from "../../model";
import { useReport } from "../../state/report";
import { lineHref } from "./diff/choices";

const FIRST_ROWS = 15;

function Complexity({ row: { complexity: now, complexityBefore: then } }: { row: EditedFunction }) {
  const moved = now !== null && then !== null && now !== then;
  return (
    <span class="number">
      {moved && <span class="muted">{formatNumber(then)} → </span>}
      {now === null ? (
        <span class="muted">was {formatNumber(then ?? 0)}</span>
      ) : (
        <b data-verdict={moved ? verdictOn(now - then, "higher-worse") : undefined}>{formatNumber(now)}</b>
      )}
    </span>
  );
}

function FunctionRow({ row }: { row: EditedFunction }) {
  const { change, node, before, docsOnly } = row;
  const was = before && before.id !== node.id && (before.name === node.name ? `in ${before.path}` : before.name);
  const [file = ""] = node.id.split("#");
  return (
    <li>
      <a
        class="edit"
        data-change={change}
        href={lineHref(file, node.span?.startLine, change === "removed" ? "old" : "new")}
      >
        <span class="finding-location">
          <code class="clip" title={node.name}>
            {node.name}
          </code>
          <Path path={node.path} />
          {change !== "changed" && <span class="tag">{change === "added" ? "new" : "removed"}</span>}
          {docsOnly && <span class="tag">docstring only</span>}
          {was && <span class="hint clip">was {was}</span>}
        </span>
        <Complexity row={row} />
      </a>
    </li>
  );
}

function whyNone({ counts: { files, unparsedFiles } }: ReviewedChange): string {
  if (files === 0) return "The two snapshots hold the same files.";
  if (files === unparsedFiles) return "None of the changed files was parsed as code.";
  return "No function’s code changed. The edits are to comments, layout, names of files or code outside functions.";
}

export function FunctionsCard(props: { review: Review; change: ReviewedChange; baseline: Snapshot }) {
  const { review, change, baseline } = props;
  const list = cutList(review, "change.functions", change.functions);
  const { answers, snapshot } = useReport();
  async function everyRow() {
    const args = { ...UNBOUNDED, snapshot: snapshot.id, baseline: baseline.id };
    return (await answers.data("review.get", args)).change?.functions ?? [];
  }
  const firstTest = list.rows.find((row) => row.inTests);
  return (
    <Card
      title="Functions"
      lead={
        <>
          With their <Term definition={COMPLEXITY}>complexity</Term>, the largest rise first. Each leads to its place in
          the diff.
        </>
      }
      actions={list.total > 0 && <CsvButton name="changed-functions" rows={everyRow} />}
    >
      <Rows list={list} param="functions" first={FIRST_ROWS} none={whyNone(change)}>
        {(row) => (
          <Fragment key={row.change + row.node.id}>
            {row === firstTest && <li class="rows-heading">In tests</li>}
            <FunctionRow row={row} />
          </Fragment>
        )}
      </Rows>
    </Card>
  );
}
