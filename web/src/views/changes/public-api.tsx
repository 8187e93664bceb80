import { useState } from "preact/hooks";
import { Card } from "../../components/layout";
import { cutList, Rows } from "../../components/lists";
import { nodeHref, Path } from "../../components/node-link";
import { count, formatNumber } from "../../format";
import type { Review, ReviewedChange } from "../../model";
import { changedWords, type Stretch } from "../../source/diff-rows";
import { useReport } from "../../state/report";
import { linkTo } from "../../state/route";
import { NO_BASELINE } from "../../state/snapshot-choice";
import { CallRow } from "../node/calls/call-row";

type Api = NonNullable<ReviewedChange["api"]>;
type Change = Api["changes"][number];

const TITLE = "What changed for callers";
const FIRST_ROWS = 3;
const IMPACTS = { breaking: "breaking", may_break: "may break", compatible: "compatible" };

function Sentence({ text }: { text: string }) {
  return <>{text.split("`").map((part, index) => (index % 2 ? <code>{part}</code> : part))} </>;
}

function Marked({ text, stretches }: { text: string; stretches: Stretch[] }) {
  const cuts = [0, ...stretches.flat()];
  const pieces = cuts.map((cut, index) => text.slice(cut, cuts[index + 1]));
  return <>{pieces.map((piece, index) => (index % 2 ? <mark>{piece}</mark> : piece))}</>;
}

function Signatures({ change }: { change: Change }) {
  const [before, after] = [change.before?.signature, change.after?.signature];
  if (before === after || !(before || after)) return null;
  const words = before && after ? changedWords(before, after) : { old: [], new: [] };
  return (
    <div class="api-signatures">
      {before && (
        <del>
          <Marked text={before} stretches={words.old} />
        </del>
      )}
      {after && (
        <ins>
          <Marked text={after} stretches={words.new} />
        </ins>
      )}
    </div>
  );
}

function Callers({ change: { callers } }: { change: Change }) {
  // Each caller asks for its source, so a long list is drawn only once it is opened.
  const [open, setOpen] = useState((callers?.notUpdatedCount ?? 0) <= FIRST_ROWS);
  if (!callers) return <p class="hint">Its uses are not followed, so we do not know who depends on it.</p>;
  const { notUpdated, notUpdatedCount, edited, unplaced } = callers;
  const remarks = [
    notUpdatedCount + edited === 0 && "We know of no caller here. Other projects may have some.",
    edited > 0 && `This change edited ${count(edited, notUpdatedCount ? "other caller" : "known caller")}.`,
    unplaced > 0 && `We do not know the target of ${count(unplaced, "other call")} of this name.`,
  ].filter(Boolean);
  const more = notUpdatedCount - notUpdated.length;
  return (
    <>
      {notUpdatedCount > 0 && (
        <details class="api-callers" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary>
            {count(notUpdatedCount, "caller")} {callers.mustChange ? "not updated" : "to check"}
          </summary>
          <ul>
            {(open ? notUpdated : []).map(({ node, lines }) => (
              <li key={node.id}>
                <CallRow node={node} lines={lines} />
              </li>
            ))}
          </ul>
          {more > 0 && <p class="hint">And {formatNumber(more)} more.</p>}
        </details>
      )}
      {remarks.length > 0 && <p class="hint">{remarks.join(" ")}</p>}
    </>
  );
}

function ChangeRow({ change }: { change: Change }) {
  const { before, after, impact } = change;
  const { baseline } = useReport();
  const href = after
    ? nodeHref(after.node, after.line)
    : linkTo("node", { id: before?.node.id, line: before?.line, snapshot: baseline?.id, baseline: NO_BASELINE });
  const isNew = change.change === "added" && impact === "compatible";
  return (
    <li class="api-change">
      <div class="api-head">
        <span class={`tag api-impact ${impact === "may_break" ? "tag-warning" : ""}`} data-impact={impact}>
          {isNew ? "new" : IMPACTS[impact]}
        </span>
        <a class="api-name" href={href}>
          <code>{change.name}</code>
        </a>
        <Path path={(after ?? before)?.node.path ?? ""} />
        {change.internal && (
          <span class="tag" title="Only its own package is meant to use it">
            internal
          </span>
        )}
      </div>
      {change.reasons.length > 0 && (
        <p>
          {change.reasons.map(({ text }) => (
            <Sentence text={text} />
          ))}
        </p>
      )}
      <Signatures change={change} />
      {impact !== "compatible" && before && <Callers change={change} />}
    </li>
  );
}

function tally({ breaking, mayBreak, compatible, added, internal }: Api["counts"]): string {
  const parts = { breaking, "may break": mayBreak, compatible, new: added, internal };
  const named = Object.entries(parts).flatMap(([word, total]) => (total ? `${formatNumber(total)} ${word}` : []));
  return named.length ? `Public declarations: ${named.join(", ")}.` : "";
}

/** List the changes to the public API. The card stands where `urgent` is set only if one of them is notable. */
export function PublicApiCard({ review, urgent = false }: { review: Review; urgent?: boolean }) {
  const api = review.change?.api;
  if (!review.change || urgent !== !!api?.changes[0]?.notable) return null;
  if (!api) {
    return (
      <Card title={TITLE}>
        <p class="list-foot">Not measured. One of the snapshots is from a version that did not record this.</p>
      </Card>
    );
  }
  const unread = cutList(review, "change.api.notCompared", api.notCompared);
  return (
    <Card title={TITLE} lead={tally(api.counts)}>
      <Rows
        list={cutList(review, "change.api.changes", api.changes)}
        param="api"
        first={FIRST_ROWS}
        none="We found no change to a public declaration. What the code does may still differ."
      >
        {(change) => <ChangeRow key={JSON.stringify([change.before, change.after])} change={change} />}
      </Rows>
      {unread.total > 0 && (
        <p class="list-foot">
          Not compared, as {count(unread.total, "file")} could not be read in full: {unread.rows.join(", ")}
        </p>
      )}
    </Card>
  );
}
