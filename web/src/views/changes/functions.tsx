import { Fragment } from "preact";
import { verdictOn } from "../../components/change";
import { CsvButton } from "../../components/download";
import { Card } from "../../components/layout";
import { cutList, Rows, UNBOUNDED, useLength } from "../../components/lists";
import { Path } from "../../components/node-link";
import { COMPLEXITY, Term } from "../../components/term";
import { formatNumber } from "../../format";
import { escapeSeparator, ID_SEPARATOR } from "../../ids";
import type { EditedFunction, Review, ReviewedChange, Snapshot } from "../../model";
import { useReport } from "../../state/report";
import { linkWith } from "../../state/route";
import { FunctionSource } from "./function-source";

const FIRST_ROWS = 15;

/** Return a row's key in the URL. A removed function gets a prefix, because another function may now have its id. */
const keyOf = ({ change, node }: EditedFunction) => (change === "removed" ? "-" : "") + escapeSeparator(node.id);

/** Return helpers that read and change the row keys that the URL lists under `param`. */
function useChosen(param: string) {
  const keys = useReport().params[param]?.split(ID_SEPARATOR) ?? [];
  const linkToOnly = (chosen: string[]) => linkWith({ [param]: chosen.join(ID_SEPARATOR) });
  return {
    has: (key: string) => keys.includes(key),
    linkToOnly,
    toggle: (key: string) => linkToOnly(keys.includes(key) ? keys.filter((other) => other !== key) : [...keys, key]),
  };
}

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

function FunctionRow({ row, baseline }: { row: EditedFunction; baseline: Snapshot }) {
  const { change, node, before, docsOnly } = row;
  const [key, open, whole] = [keyOf(row), useChosen("open"), useChosen("whole")];
  const was = before && before.id !== node.id && (before.name === node.name ? `in ${before.path}` : before.name);
  return (
    <li class="edit" data-change={change}>
      <a class="edit-head" href={open.toggle(key)} aria-expanded={open.has(key)}>
        <span class="edit-arrow" aria-hidden="true">
          ›
        </span>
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
      {open.has(key) && (
        <FunctionSource row={row} baseline={baseline} wholeHref={whole.has(key) ? undefined : whole.toggle(key)} />
      )}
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
  const open = useChosen("open");
  const shown = list.rows.slice(0, useLength("functions", FIRST_ROWS)).map(keyOf);
  const allOpen = shown.every(open.has);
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
          With their <Term definition={COMPLEXITY}>complexity</Term>, the largest rise first. Open one for its diff.
        </>
      }
      actions={
        <>
          {list.total > 0 && <CsvButton name="changed-functions" rows={everyRow} />}
          {list.total > 1 && <a href={open.linkToOnly(allOpen ? [] : shown)}>{allOpen ? "Close" : "Open"} all</a>}
        </>
      }
    >
      <Rows list={list} param="functions" first={FIRST_ROWS} none={whyNone(change)}>
        {(row) => (
          <Fragment key={keyOf(row)}>
            {row === firstTest && <li class="rows-heading">In tests</li>}
            <FunctionRow row={row} baseline={baseline} />
          </Fragment>
        )}
      </Rows>
    </Card>
  );
}
