import type { ComponentChildren } from "preact";
import { Ask } from "../../components/ask";
import { Choice, type Option } from "../../components/controls";
import { CsvButton } from "../../components/download";
import { Card, Empty } from "../../components/layout";
import { Rows, Total, whole } from "../../components/lists";
import { Path } from "../../components/node-link";
import { count, formatNumber } from "../../format";
import type { DocsMeta, DocumentNode, Maintenance } from "../../model";
import { useReport } from "../../state/report";
import { filters, isFiltered, pageHref } from "./choices";
import { DocumentRow, NoRoot } from "./pieces";

type FaultyLink = Maintenance["brokenLinks"][number];
type ListName = "brokenLinks" | "notChecked" | "orphans" | "unreachable" | "stale";

const FIRST_ROWS = 10;
const STALE_DAYS = [30, 90, 180, 365, 730];

const FAULTS: Record<FaultyLink["reason"], string> = {
  missing_file: "No such file",
  missing_heading: "No such heading",
  ambiguous: "Several match",
  not_checked: "Not checked",
};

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
            {total > 0 && <CsvButton name={title.toLowerCase().replace(" ", "-")} rows={() => maintenance[name]} />}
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
          none("No broken link was found"),
        )}
        {list(
          "notChecked",
          "Not checked",
          "These links match no file, but a site generator may still resolve them.",
          none("No link was left unchecked"),
        )}
        {list(
          "orphans",
          "Orphans",
          "Documents with no links to or from them, the newest first.",
          none("There is no orphan"),
        )}
      </div>
      <div class="stack">
        {list(
          "unreachable",
          "Unreachable",
          `No chain of links leads to them from ${root ?? "the root"}.`,
          root ? none("No document is unreachable") : <NoRoot />,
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
