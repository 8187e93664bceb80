import { Ask } from "../../components/ask";
import { Choice, type Option, Pager } from "../../components/controls";
import { allRows, CsvButton } from "../../components/download";
import { Card, Empty, PageHead } from "../../components/layout";
import { FigureHead } from "../../components/term";
import type { Arguments, Result } from "../../engine/engine";
import { formatNumber } from "../../format";
import { PAGE_SIZE, pageOffset } from "../../queries";
import { useReport } from "../../state/report";
import { replaceParams } from "../../state/route";
import { Author } from "./author";
import { teamArguments } from "./choices";
import { TeamControls } from "./team-controls";

type Listing = Result<"people.list">;
type Order = NonNullable<Arguments<"people.list">["order_by"]>;

const ORDERS: (Option & [Order, string])[] = [
  ["commits", "Commits"],
  ["knows", "Lines known"],
  ["only_they_know", "Lines only they know"],
];
const COMMITS = "The commits that they authored, also to files since deleted, as in git shortlog --no-merges.";

function AuthorsTable({ listing: { rows, total, method, measured } }: { listing: Listing }) {
  if (!measured) return <Empty>This needs git history, and the report has none.</Empty>;
  if (total === 0) return <Empty>No author has such a name.</Empty>;
  return (
    <>
      <table>
        <thead>
          <tr>
            <th>Author</th>
            <FigureHead definition={COMMITS}>Commits</FigureHead>
            <FigureHead optional definition="The commits of others that name them in Co-authored-by.">
              Co-authored
            </FigureHead>
            <FigureHead optional definition={method}>
              Lines known
            </FigureHead>
            <FigureHead definition="The lines of the files that they know, and no other active person does.">
              Only they
            </FigureHead>
            <th class="number optional">Last commit</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.person}>
              <td class="wide">
                <Author {...row} />
              </td>
              <td class="number">{formatNumber(row.commits)}</td>
              <td class="number muted optional">
                {row.coAuthored === null ? <abbr title="Not measured">–</abbr> : formatNumber(row.coAuthored)}
              </td>
              <td class="number optional">{row.bot ? "–" : formatNumber(row.knows.loc)}</td>
              <td class="number">{row.bot ? "–" : formatNumber(row.onlyTheyKnow.loc)}</td>
              <td class="number hint optional">{row.lastCommit.slice(0, 10)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <Pager total={total} />
    </>
  );
}

export function AuthorsView() {
  const report = useReport();
  const { name = "", sort } = report.params;
  const order = ORDERS.find(([value]) => value === sort)?.[0] ?? "commits";
  const args = { ...teamArguments(report), name, order_by: order };
  return (
    <>
      <PageHead
        title="Who has worked here?"
        lead="This is based on commits. It does not measure anyone’s performance."
        actions={
          <>
            <label class="choice">
              <span>Name</span>
              <input
                type="search"
                value={name}
                onInput={(event) => replaceParams({ name: event.currentTarget.value, page: undefined })}
              />
            </label>
            <Choice label="Sort by" param="sort" value={order} options={ORDERS} />
            <TeamControls />
          </>
        }
      />
      <Card
        title="Authors"
        lead="Bots come last. If two rows are one person, or one row is two, say so in .mailmap."
        actions={<CsvButton name="people" rows={() => allRows(report, "people.list", args)} />}
      >
        <Ask command="people.list" args={{ ...args, offset: pageOffset(report), limit: PAGE_SIZE }}>
          {(listing) => <AuthorsTable listing={listing} />}
        </Ask>
      </Card>
    </>
  );
}
