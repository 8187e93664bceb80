import { Ask } from "../../components/ask";
import { Choice, FileSetChoice, Pager } from "../../components/controls";
import { allRows, CsvButton } from "../../components/download";
import { Bar, Card, Empty, PageHead } from "../../components/layout";
import { Rows, useLength } from "../../components/lists";
import { NodeLink } from "../../components/node-link";
import { PartLink, RootTrail } from "../../components/parts";
import { Term } from "../../components/term";
import { WindowChoice } from "../../components/window-choice";
import type { Result } from "../../engine/engine";
import { count, describeWindow, formatNumber, formatPercent, formatShare } from "../../format";
import { PAGE_SIZE, pageOffset, partsArguments } from "../../queries";
import { type Report, ReportContext, useReport } from "../../state/report";
import { Author } from "./author";
import { OwnersCard } from "./owners";
import { BUS_FACTOR, LEFT_BEHIND, LONG_WINDOW, QUIET_DAYS, quietDays } from "./terms";

type Listing = Result<"ownership.list">;
type Owned = Listing["rows"][number];

const MOST_ROWS = 500;

function peopleArguments(report: Report) {
  return { ...partsArguments(report), window: report.window, inactive_days: quietDays(report) };
}

function Summary({ whole: { byLines, leftBehindShare } }: { whole: Owned }) {
  const report = useReport();
  const over = describeWindow(report.window);
  return (
    <p class="card verdict summary">
      {byLines.busFactor === null ? (
        `Nobody changed this code in ${over}. `
      ) : (
        <>
          In {over},{" "}
          <b>
            {formatNumber(byLines.busFactor)} of {count(byLines.authors, "author")}
          </b>{" "}
          made half or more of the changes to this code.{" "}
        </>
      )}
      <b>{leftBehindShare ? formatShare(leftBehindShare) : "None"}</b> of it was written mostly by people with no commit
      in {quietDays(report)} days.
    </p>
  );
}

function PartRow({
  row: {
    node,
    loc,
    leftBehindShare,
    byLines,
    ask,
    mainAuthors: [main],
  },
}: {
  row: Owned;
}) {
  return (
    <tr>
      <td class="third">
        <PartLink node={node} view="people" />
      </td>
      <td class="number muted optional">{formatNumber(loc)}</td>
      <td class="number">
        {byLines.busFactor === null ? (
          <span class="hint">unchanged</span>
        ) : (
          <>
            <b>{byLines.busFactor}</b> <span class="hint optional">of {byLines.authors}</span>
          </>
        )}
      </td>
      <td class="number optional">
        {leftBehindShare === null ? (
          <abbr title="No person has committed to it">–</abbr>
        ) : (
          <>
            {formatPercent(leftBehindShare)} <Bar share={leftBehindShare} tone="heat" />
          </>
        )}
      </td>
      <td class="third">{ask ? <Author {...ask} /> : <span class="clip muted">Nobody active</span>}</td>
      <td class="third optional">{main && <Author {...main} />}</td>
    </tr>
  );
}

function PartsCard({ listing: { rows, total } }: { listing: Listing }) {
  const report = useReport();
  return (
    <Card
      title="By part"
      lead="The largest first. Open a folder for its own parts."
      actions={<CsvButton name="ownership" rows={() => allRows(report, "ownership.list", peopleArguments(report))} />}
    >
      <table>
        <thead>
          <tr>
            <th>Part</th>
            <th class="number optional">Lines</th>
            <th class="number">
              <Term meaning={BUS_FACTOR}>Bus factor</Term>
            </th>
            <th class="number optional">
              <Term meaning={LEFT_BEHIND}>Left behind</Term>
            </th>
            <th>
              <Term meaning="Of those who still commit, who changed the most of its lines in the window, or else made the most commits.">
                Whom to ask
              </Term>
            </th>
            <th class="optional">Most commits ever</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <PartRow key={row.node.id} row={row} />
          ))}
        </tbody>
      </table>
      <Pager total={total} />
    </Card>
  );
}

function LeftBehindCard() {
  const report = useReport();
  const args = { ...peopleArguments(report), listing: "left_behind" as const };
  return (
    <Card
      title="Its authors have gone quiet"
      lead="The largest files with few commits by anyone active."
      actions={<CsvButton name="left-behind" rows={() => allRows(report, "ownership.list", args)} />}
    >
      <Ask command="ownership.list" args={{ ...args, limit: Math.min(MOST_ROWS, useLength("files")) }}>
        {(list) =>
          list.total === 0 ? (
            <Empty>No file here was written mostly by people who have gone quiet.</Empty>
          ) : (
            <Rows list={list} param="files" most={MOST_ROWS}>
              {({ node, loc, byCommits, mainAuthors: [main] }) => (
                <li key={node.id} class="item">
                  <NodeLink node={node} />
                  <span class="hint number">{count(loc, "line")}</span>
                  <p class="hint">
                    {formatPercent(byCommits.inactiveShare ?? 0)} of {count(byCommits.amount, "commit")}. Most by{" "}
                    {main?.author}.
                  </p>
                </li>
              )}
            </Rows>
          )
        }
      </Ask>
    </Card>
  );
}

function PeoplePage({ listing }: { listing: Listing }) {
  const { whole, total } = listing;
  if (!whole) return <Empty>This needs git history, and the report has none.</Empty>;
  if (total === 0) return <OwnersCard id={whole.node.id} />;
  return (
    <div class="stack">
      <Summary whole={whole} />
      <div class="columns detail-columns">
        <PartsCard listing={listing} />
        <div class="stack">
          <LeftBehindCard />
          <OwnersCard id={whole.node.id} title="Authors, of all files" />
        </div>
      </div>
    </div>
  );
}

export function PeopleView() {
  const outer = useReport();
  const report = { ...outer, window: outer.params.window ?? LONG_WINDOW };
  return (
    <ReportContext.Provider value={report}>
      <PageHead
        title="Who knows what?"
        lead="From commits, without bots. It is no measure of anyone’s work."
        actions={
          <>
            <WindowChoice />
            <Choice
              label="Quiet after"
              param="quiet"
              value={String(quietDays(report))}
              options={QUIET_DAYS.map((days) => [String(days), `${days} days`])}
            />
            <FileSetChoice />
          </>
        }
      >
        <RootTrail view="people" />
      </PageHead>
      <Ask command="ownership.list" args={{ ...peopleArguments(report), offset: pageOffset(report), limit: PAGE_SIZE }}>
        {(listing) => <PeoplePage listing={listing} />}
      </Ask>
    </ReportContext.Provider>
  );
}
