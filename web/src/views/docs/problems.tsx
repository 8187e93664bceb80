import type { ComponentChildren } from "preact";
import { Ask } from "../../components/ask";
import { Choice, type Option } from "../../components/controls";
import { CsvButton } from "../../components/download";
import { Card, Empty } from "../../components/layout";
import { ListCard, Rows, Total, whole } from "../../components/lists";
import { Path } from "../../components/node-link";
import { count, formatNumber } from "../../format";
import type { DocsMeta, DocumentNode, Maintenance } from "../../model";
import { useReport } from "../../state/report";
import { filters, isFiltered, pageHref } from "./choices";
import { DocumentRow, NoRoot } from "./pieces";

type FaultyLink = Maintenance["brokenLinks"][number];
type ListName = "brokenLinks" | "notChecked" | "orphans" | "unreachable" | "notInNavigation" | "stale";

const FIRST_ROWS = 10;
const STALE_DAYS = [30, 90, 180, 365, 730];

const FAULTS: Record<FaultyLink["reason"], string> = {
  missing_file: "No such file",
  missing_heading: "No such heading",
  ambiguous: "Several match",
  not_checked: "Not checked",
};

export function describeUnread({ unread }: Maintenance): string {
  const formats = unread.map((each) => count(each.count, `${each.extension} file`));
  return formats.length > 0 ? `Links were not checked in ${formats.join(", ")}.` : "";
}

function Unread({ maintenance }: { maintenance: Maintenance }) {
  const paths = maintenance.unread.flatMap((each) => each.paths);
  return (
    <ListCard
      title="Not read"
      lead={`Only Markdown is checked. ${describeUnread(maintenance)}`}
      list={{ rows: paths, total: maintenance.totals.unread ?? 0 }}
      param="unread"
      most={paths.length}
    >
      {(path) => (
        <li key={path}>
          <a class="document-row" href={pageHref(path)}>
            <Path path={path} />
          </a>
        </li>
      )}
    </ListCard>
  );
}

export function FaultyLinks({ links, param }: { links: FaultyLink[]; param: string }) {
  return (
    <Rows list={whole(links)} param={param} first={FIRST_ROWS}>
      {({ sourcePath, line, target, reason }) => (
        <li>
          <a class="document-row" href={pageHref(sourcePath, line)}>
            <code class="clip" title={target}>
              {target}
            </code>
            <span class="tag">{FAULTS[reason]}</span>
            <Path path={sourcePath} />
            <span class="hint number">line {line}</span>
          </a>
        </li>
      )}
    </Rows>
  );
}

function Documents({ rows, param }: { rows: DocumentNode[]; param: string }) {
  return (
    <Rows list={whole(rows)} param={param} first={FIRST_ROWS}>
      {(row) => (
        <DocumentRow key={row.id} document={row}>
          {row.updated?.slice(0, 10)}
        </DocumentRow>
      )}
    </Rows>
  );
}

function Lists({ maintenance, meta }: { maintenance: Maintenance; meta: DocsMeta }) {
  const among = isFiltered(useReport()) ? " among the documents that match the filters" : "";
  const none = (text: string, rest = "") => <Empty>{`${text}${among}. ${rest}`}</Empty>;
  const { notJudged, totals } = maintenance;
  const judged = notJudged.length > 0 ? ", as far as we can tell" : "";
  function list(name: ListName, title: string, lead: string, empty: ComponentChildren) {
    const [{ length }, total] = [maintenance[name], maintenance.totals[name] ?? 0];
    return (
      <Card
        title={
          <>
            {title} {total > 0 && <Total list={{ total }} />}
          </>
        }
        lead={total > length ? `${lead} Only the first ${formatNumber(length)} are listed.` : lead}
        actions={
          <>
            {name === "stale" && (
              <Choice label="After" param="days" value={`${maintenance.staleDays}`} options={days} />
            )}
            {total > 0 && <CsvButton name={title.toLowerCase().replaceAll(" ", "-")} rows={() => maintenance[name]} />}
          </>
        }
      >
        {total === 0 ? (
          empty
        ) : name === "brokenLinks" || name === "notChecked" ? (
          <FaultyLinks links={maintenance[name]} param={name} />
        ) : (
          <Documents rows={maintenance[name]} param={name} />
        )}
      </Card>
    );
  }
  const root = meta.defaultRoot?.path;
  const age = count(maintenance.staleDays, "day");
  const days = [...new Set([...STALE_DAYS, maintenance.staleDays])].map(
    (each): Option => [`${each}`, count(each, "day")],
  );
  return (
    <div class="columns two-columns">
      <div class="stack">
        {list(
          "brokenLinks",
          "Broken links",
          "Click one to see its line. Links to the web are never fetched.",
          none("No broken link was found in Markdown", describeUnread(maintenance)),
        )}
        {list(
          "notChecked",
          "Not checked",
          "These links match no file, but a site generator may still resolve them.",
          none("No link in Markdown was left unchecked"),
        )}
        {list(
          "orphans",
          "Orphans",
          "No link or navigation leads to them. A README, a licence and the like need none. The newest come first.",
          none(`There is no orphan${judged}`),
        )}
        {notJudged.length > 0 && (
          <Card title="Not checked for orphans" lead="We found no way to these documents, but there may be one.">
            <ul class="rows">
              {notJudged.map((each) => (
                <li key={each.reason} class="list-foot">
                  {count(each.count, "document")}: {each.reason}
                </li>
              ))}
            </ul>
          </Card>
        )}
        <Unread maintenance={maintenance} />
      </div>
      <div class="stack">
        {list(
          "unreachable",
          "Unreachable",
          `No chain of links leads to them from ${root ?? "the root"}, or from a site’s navigation.`,
          root ? none(`No document is unreachable${judged}`) : <NoRoot />,
        )}
        {!!totals.notInNavigation &&
          list(
            "notInNavigation",
            "Not in the navigation",
            "Their site builds these pages, and no menu lists them.",
            null,
          )}
        {list(
          "stale",
          "Stale",
          `Not updated in the ${age} before ${maintenance.indexedAt?.slice(0, 10) ?? "today"}, the oldest first.`,
          none(`None is older than ${age}`, "A document with no commit and no “updated” date is never stale."),
        )}
      </div>
    </div>
  );
}

export function ProblemsTab({ meta }: { meta: DocsMeta }) {
  const report = useReport();
  const stale_days = Number.parseInt(report.params.days ?? "", 10) || undefined;
  // The time is rounded down to the day, so that the query stays the same between renders.
  const now = meta.indexedAt ? undefined : `${new Date().toISOString().slice(0, 10)}T00:00:00Z`;
  return (
    <Ask command="docs.maintenance" args={{ ...filters(report), stale_days, now }}>
      {(maintenance) => <Lists maintenance={maintenance} meta={meta} />}
    </Ask>
  );
}
