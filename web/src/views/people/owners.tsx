import { Ask } from "../../components/ask";
import { allRows, CsvButton } from "../../components/download";
import { Card, Empty } from "../../components/layout";
import { FigureHead } from "../../components/term";
import { useProgressiveRows } from "../../components/use-progressive-rows";
import type { Result } from "../../engine/engine";
import { capitalise, count, formatNumber, formatShare } from "../../format";
import { compared } from "../../queries";
import { useReport } from "../../state/report";
import { Author } from "./author";
import { inactiveDays } from "./choices";

type Ownership = Result<"ownership.get">;
type Knowledge = NonNullable<Ownership["summary"]>["byLines"];

const LISTED = 100;
const VISIBLE_ROWS = 14;

function Sentence({ over, of, now, before }: { over: string; of: string; now: Knowledge; before?: Knowledge }) {
  if (now.busFactor === null) return <p class="muted">Nobody changed it {over}.</p>;
  const was = before?.busFactor && before.busFactor !== now.busFactor ? ` (${before.busFactor} in the baseline)` : "";
  return (
    <p>
      {capitalise(over)},{" "}
      <b>
        {formatNumber(now.busFactor)} of {count(now.authors, "author")}
      </b>
      {was} made half or more of the {of}.
      {!!now.inactiveShare && ` ${formatShare(now.inactiveShare)} came from people who are no longer active.`}
    </p>
  );
}

function OwnerRow({ owner }: { owner: Ownership["rows"][number] }) {
  const shared = owner.coAuthored ? `, and ${formatNumber(owner.coAuthored)} as a co-author` : "";
  const share = (part: number | null, amount: number, title: string) => (
    <td class="number" title={title}>
      {part !== null && amount > 0 ? formatShare(part) : <span class="muted">–</span>}
    </td>
  );
  return (
    <tr>
      <td class="wide">
        <Author {...owner} />
      </td>
      {share(owner.lineShare, owner.lines, count(owner.lines, "line"))}
      {share(owner.commitShare, owner.commits + (owner.coAuthored ?? 0), count(owner.commits, "commit") + shared)}
      <td class="number hint optional" title={owner.lastChange.slice(0, 10)}>
        {owner.lastChange.slice(0, 7)}
      </td>
    </tr>
  );
}

function Owners({ ownership }: { ownership: Ownership }) {
  const { summary, baseline, rows, total, linesPeriod, commitsPeriod } = ownership;
  const shown = useProgressiveRows(rows, VISIBLE_ROWS);
  if (!summary || !linesPeriod || !commitsPeriod)
    return <Empty>This needs git history, and the report has none.</Empty>;
  if (total === 0) return <Empty>No commit has touched it {commitsPeriod.phrase}.</Empty>;
  return (
    <>
      <div class="prose">
        <Sentence
          over={linesPeriod.phrase}
          of="changes to its lines"
          now={summary.byLines}
          before={baseline?.byLines}
        />
        <Sentence over={commitsPeriod.phrase} of="commits" now={summary.byCommits} before={baseline?.byCommits} />
        {commitsPeriod.leftOut.length > 0 && <p class="hint">{commitsPeriod.leftOut.join(" ")}</p>}
      </div>
      <div class="scrolls">
        <table class="compact">
          <thead>
            <tr>
              <th>Author</th>
              <FigureHead definition={`Share of the lines changed ${linesPeriod.phrase}`}>Lines</FigureHead>
              <FigureHead definition={`Share of the commits ${commitsPeriod.phrase}. Co-authors share a commit.`}>
                Commits
              </FigureHead>
              <FigureHead optional definition="The author's last change to it">
                Last
              </FigureHead>
            </tr>
          </thead>
          <tbody>
            {shown.map((owner) => (
              <OwnerRow owner={owner} />
            ))}
          </tbody>
        </table>
        {total > rows.length && (
          <p class="source-gap">
            The first {rows.length} of {formatNumber(total)}
          </p>
        )}
      </div>
    </>
  );
}

export function OwnersCard({ id, title = "Who knows it" }: { id: string; title?: string }) {
  const report = useReport();
  const args = { ...compared(report), id, window: report.window, inactive_days: inactiveDays(report), limit: LISTED };
  return (
    <Card
      title={title}
      lead={`An author is inactive after ${args.inactive_days} days without a commit anywhere.`}
      actions={<CsvButton name="authors" rows={() => allRows(report, "ownership.get", args)} />}
    >
      <Ask command="ownership.get" args={args}>
        {(ownership) => <Owners ownership={ownership} />}
      </Ask>
    </Card>
  );
}
