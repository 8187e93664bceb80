import { Ask } from "../../components/ask";
import { allRows, CsvButton } from "../../components/download";
import { Card, Empty } from "../../components/layout";
import { FigureHead } from "../../components/term";
import { useProgressiveRows } from "../../components/use-progressive-rows";
import type { Result } from "../../engine/engine";
import { count, describeWindow, formatNumber, formatShare } from "../../format";
import { compared } from "../../queries";
import { useReport } from "../../state/report";
import { Author } from "./author";
import { inactiveDays } from "./choices";

type Ownership = Result<"ownership.get">;
type Knowledge = NonNullable<Ownership["summary"]>["byLines"];

const LISTED = 100;
const VISIBLE_ROWS = 14;

function Sentence({ over, of, now, before }: { over: string; of: string; now: Knowledge; before?: Knowledge }) {
  if (now.busFactor === null) return <p class="muted">Nobody changed it in {over}.</p>;
  const was = before?.busFactor && before.busFactor !== now.busFactor ? ` (${before.busFactor} in the baseline)` : "";
  return (
    <p>
      In {over},{" "}
      <b>
        {formatNumber(now.busFactor)} of {count(now.authors, "author")}
      </b>
      {was} made half or more of the {of}.
      {!!now.inactiveShare && ` ${formatShare(now.inactiveShare)} came from people who are no longer active.`}
    </p>
  );
}

function OwnerRow({ owner }: { owner: Ownership["rows"][number] }) {
  const share = (part: number | null, amount: number, unit: string) => (
    <td class="number" title={count(amount, unit)}>
      {part !== null && amount > 0 ? formatShare(part) : <span class="muted">–</span>}
    </td>
  );
  return (
    <tr>
      <td class="wide">
        <Author {...owner} />
      </td>
      {share(owner.lineShare, owner.lines, "line")}
      {share(owner.commitShare, owner.commits, "commit")}
      <td class="number hint optional" title={owner.lastChange.slice(0, 10)}>
        {owner.lastChange.slice(0, 7)}
      </td>
    </tr>
  );
}

function Owners({ ownership: { summary, baseline, rows, total } }: { ownership: Ownership }) {
  const { window } = useReport();
  const shown = useProgressiveRows(rows, VISIBLE_ROWS);
  if (!summary || total === 0) return <Empty>No commit has touched it yet.</Empty>;
  return (
    <>
      <div class="prose">
        <Sentence
          over={describeWindow(window)}
          of="changes to its lines"
          now={summary.byLines}
          before={baseline?.byLines}
        />
        <Sentence over={describeWindow("lifetime")} of="commits" now={summary.byCommits} before={baseline?.byCommits} />
      </div>
      <div class="scrolls">
        <table class="compact">
          <thead>
            <tr>
              <th>Author</th>
              <FigureHead definition={`Share of the lines changed in ${describeWindow(window)}`}>Lines</FigureHead>
              <FigureHead definition="Share of the commits in all of history">Commits</FigureHead>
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
