import { Ask } from "../../components/ask";
import { verdictOn } from "../../components/change";
import { FileSetChoice, Pager } from "../../components/controls";
import { allRows, CsvButton } from "../../components/download";
import { Card, Empty, PageHead } from "../../components/layout";
import { PartLink, RootTrail } from "../../components/parts";
import { RunAgain } from "../../components/run-again";
import { FigureHead, Term } from "../../components/term";
import type { Result } from "../../engine/engine";
import type { Trend } from "../../model";
import { PAGE_SIZE, pageOffset, partsArguments } from "../../queries";
import { useReport } from "../../state/report";
import { isEarlier } from "../../state/snapshot-choice";
import { Direction } from "./direction";
import { JUDGED, MEASURES, type Measure } from "./measures";
import { TrendCard } from "./trend-card";

type Listing = Result<"trend.list">;

function Movement({ trend, measure: { name, direction, format } }: { trend: Trend; measure: Measure }) {
  const [was, now] = [trend.before?.[name] ?? null, trend.now[name]];
  const moved = was !== null && now !== null && was !== now;
  const verdict = moved && trend.moved.includes(name) ? verdictOn(now - was, direction) : undefined;
  return (
    <td class="number optional">
      {moved && <span class="muted">{format(was)} → </span>}
      {now === null ? (
        <abbr title="Nothing to measure">–</abbr>
      ) : verdict ? (
        <b data-verdict={verdict}>{format(now)}</b>
      ) : (
        format(now)
      )}
    </td>
  );
}

function PartsCard({ listing: { rows, total }, save }: { listing: Listing; save: () => Promise<object[]> }) {
  const measures = MEASURES.filter(
    ({ name }) => !["coverage", "duplicated"].includes(name) || rows.some(({ course }) => course.now[name] !== null),
  );
  return (
    <Card
      title="By part"
      lead="The largest first. Open a folder for its own parts."
      actions={<CsvButton name="trends" rows={save} />}
    >
      <table class="trend-table">
        <thead>
          <tr>
            <th>Part</th>
            <th>
              <Term definition={JUDGED}>Verdict</Term>
            </th>
            {measures.map(({ name, label, definition }) => (
              <FigureHead key={name} optional definition={definition}>
                {label}
              </FigureHead>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ node, course: trend }) => (
            <tr key={node.id}>
              <td class="wide">
                <PartLink node={node} view="trends" />
              </td>
              <td title={trend.summary}>
                <Direction trend={trend} />
              </td>
              {measures.map((measure) => (
                <Movement key={measure.name} trend={trend} measure={measure} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <Pager total={total} />
    </Card>
  );
}

function between(points: Result<"trend.get">["rows"], ...ids: (number | undefined)[]) {
  const indexes = ids.map((id) => points.findIndex(({ snapshot }) => snapshot.id === id));
  return points.slice(Math.max(0, Math.min(...indexes)), Math.max(...indexes) + 1);
}

function NoTrend() {
  return (
    <Card title="There is no earlier snapshot to compare with">
      <Empty>
        {useReport().snapshots.length > 1 ? (
          "Choose a later snapshot above."
        ) : (
          <>
            To see which folders got better or worse over the last year, run <RunAgain flag="--trend 12" />.
          </>
        )}
      </Empty>
    </Card>
  );
}

function Trends() {
  const report = useReport();
  const { root, exclude_roles } = partsArguments(report);
  // The default baseline of a pull request's report is too recent to show a trend, so only a chosen one is used.
  const chosen = report.params.baseline ? report.baseline : undefined;
  const args = { root, exclude_roles, since: chosen && isEarlier(chosen, report.snapshot) ? chosen.id : undefined };
  return (
    <Ask command="trend.list" args={{ ...args, offset: pageOffset(report), limit: PAGE_SIZE }}>
      {(listing) =>
        listing.whole ? (
          <div class="stack">
            <Ask command="trend.get" args={{ id: root, exclude_roles, since: listing.since?.id, limit: 500 }} quiet>
              {({ rows }) => (
                <TrendCard
                  title={`${root || "All the code"} since ${listing.since?.takenAt?.slice(0, 10) ?? "then"}`}
                  points={between(rows, listing.since?.id, listing.snapshotId)}
                  trend={listing.whole?.course}
                />
              )}
            </Ask>
            {listing.total > 0 && <PartsCard listing={listing} save={() => allRows(report, "trend.list", args)} />}
          </div>
        ) : (
          <NoTrend />
        )
      }
    </Ask>
  );
}

export function TrendsView() {
  const { snapshots } = useReport();
  const hasSeveral = snapshots.length > 1;
  return (
    <>
      <PageHead
        title="Is it getting better or worse?"
        lead={
          <>
            The verdict is based on health: how much of the code is in functions that are easy to follow. Files are
            followed through moves and renames.
            {snapshots.length === 2 && (
              <span class="hint aside">
                For the whole last year, run <RunAgain flag="--trend 12" />.
              </span>
            )}
          </>
        }
        actions={hasSeveral && <FileSetChoice />}
      >
        <RootTrail view="trends" />
      </PageHead>
      {hasSeveral ? <Trends /> : <NoTrend />}
    </>
  );
}
