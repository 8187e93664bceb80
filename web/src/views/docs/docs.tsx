import { Ask } from "../../components/ask";
import { Choice, type Option } from "../../components/controls";
import { Card, Empty, PageHead, PageTabs } from "../../components/layout";
import { Notice } from "../../components/notice";
import { count, formatNumber } from "../../format";
import type { DocsMeta, Maintenance } from "../../model";
import { openingArguments, overviewArguments } from "../../queries";
import { isNotes, useReport } from "../../state/report";
import { linkTo } from "../../state/route";
import { filters, problemArguments } from "./choices";
import { GraphTab } from "./graph";
import { describeUnread, ProblemsTab } from "./problems";
import { ReachTab } from "./reach";
import { TableTab } from "./table";
import { VocabularyTab } from "./vocabulary";

const TITLE = "Is the documentation connected?";

const TABS = [
  { name: "graph", title: "Graph", Tab: GraphTab, filtered: true },
  { name: "table", title: "Table", Tab: TableTab, filtered: true },
  { name: "reach", title: "Reachability", Tab: ReachTab, filtered: false },
  { name: "care", title: "Problems", Tab: ProblemsTab, filtered: true },
  { name: "vocabulary", title: "Vocabulary", Tab: VocabularyTab, filtered: false },
] as const;

function Filter({ label, param, values = [] }: { label: string; param: string; values: DocsMeta["tags"] }) {
  const chosen = useReport().params[param] ?? "";
  if (!chosen && values.length < (param === "tag" ? 1 : 2)) return null;
  const options = values.map(({ value, count }): Option => [value, `${value} (${formatNumber(count)})`]);
  if (chosen && !values.some(({ value }) => value === chosen)) options.push([chosen, chosen]);
  return <Choice label={label} param={param} value={chosen} options={[["", "Any"], ...options]} />;
}

function Verdict({ meta, maintenance }: { meta: DocsMeta; maintenance: Maintenance }) {
  const { totals, unread } = maintenance;
  const { brokenLinks = 0, notChecked = 0, orphans = 0, unreachable = 0, notJudged = 0 } = totals;
  const problems = [
    brokenLinks ? count(brokenLinks, "broken link") : `No broken links found${unread.length ? " in Markdown" : ""}`,
    notChecked && `${formatNumber(notChecked)} not checked`,
    orphans && count(orphans, "orphan"),
    unreachable && `${formatNumber(unreachable)} unreachable from ${meta.defaultRoot?.path}`,
    notJudged && `${count(notJudged, "document")} not checked for orphans`,
  ];
  return (
    <>
      <a href={linkTo("docs", { tab: "care" })}>{problems.filter(Boolean).join(", ")}.</a>
      {unread.length > 0 && ` ${describeUnread(maintenance)}`}
    </>
  );
}

/** Say which files could not be read. A folder of notes has no Overview, which would otherwise say so. */
function Gaps() {
  return (
    <Ask command="overview.get" args={overviewArguments(useReport())} quiet>
      {({ completeness: { source } }) => {
        const others = source.notes.find(({ code }) => code === "no_extractor")?.count;
        return (
          <>
            {!!others && <p class="hint docs-verdict">Not analysed: {count(others, "other text file")}.</p>}
            {source.reasons.map(({ code, message }) => (
              <Notice key={code} tone="warning">
                {message}
              </Notice>
            ))}
          </>
        );
      }}
    </Ask>
  );
}

function DocsPage({ meta }: { meta: DocsMeta }) {
  const report = useReport();
  const { name: current, Tab, filtered } = TABS.find(({ name }) => name === report.params.tab) ?? TABS[0];
  const kept = { ...filters(report), community: report.params.community };
  const titles = Object.fromEntries(TABS.map(({ name, title }) => [name, title]));
  return (
    <>
      <PageHead
        title={TITLE}
        actions={
          filtered && (
            <>
              <Filter label="Tag" param="tag" values={meta.tags} />
              <Filter label="Type" param="type" values={meta.types} />
              <Filter label="Status" param="status" values={meta.statuses} />
            </>
          )
        }
      />
      <div class="lead docs-verdict">
        {count(meta.nodeCount ?? 0, "document")}, with {count(meta.edgeCount ?? 0, "link")} between them.{" "}
        <Ask command="docs.maintenance" args={problemArguments(report)} quiet>
          {(maintenance) => <Verdict meta={meta} maintenance={maintenance} />}
        </Ask>
      </div>
      {isNotes(report) && <Gaps />}
      <PageTabs label="Docs" current={current} titles={titles} href={(tab) => linkTo("docs", { tab, ...kept })} />
      <Tab meta={meta} />
    </>
  );
}

export function DocsView() {
  return (
    <Ask command="docs.meta" args={openingArguments<"docs.meta">(useReport(), "documents")}>
      {(meta) =>
        meta.nodeCount ? (
          <DocsPage meta={meta} />
        ) : (
          <>
            <PageHead title={TITLE} />
            <Card title="There are no documents">
              <Empty>
                {meta.available
                  ? "This snapshot holds no Markdown file that was indexed."
                  : "This snapshot was taken without its Markdown. A new one will have it."}
                {meta.available && (
                  <Ask command="docs.maintenance" args={{}} quiet>
                    {describeUnread}
                  </Ask>
                )}
              </Empty>
            </Card>
          </>
        )
      }
    </Ask>
  );
}
