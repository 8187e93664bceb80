import { Ask } from "../../components/ask";
import { STATUSES } from "../../components/change";
import { Choice, type Option, Pager, ScopeChip } from "../../components/controls";
import { allRows, CsvButton } from "../../components/download";
import { countFindings, FindingList, OWN_TOOL } from "../../components/finding-list";
import { Card, Empty, PageHead } from "../../components/layout";
import type { Result } from "../../engine/engine";
import { count } from "../../format";
import { FINDINGS_PAGE_SIZE, findingArguments } from "../../queries";
import { useReport } from "../../state/report";
import { linkWith } from "../../state/route";
import { Facet } from "./facet";

const SORTS: Option[] = [
  ["severity", "Severity"],
  ["excess", "Furthest over the limit"],
  ["path", "Path"],
  ["rule", "Rule"],
];

const STATUS_NAMES = new Map([
  ...Object.entries(STATUSES).map(([status, { label }]): [string, string] => [status, label]),
  ["unknown", "Not read in the baseline"],
]);
const SEVERITY_NAMES = new Map(["error", "warning", "info"].map((name) => [name, name]));

function NoFindings({ rulesNotRun }: { rulesNotRun: number }) {
  const {
    params: { scope, rule, severity, tool, status },
    description,
  } = useReport();
  const rulesRun = description.rules.length - rulesNotRun;
  if (rulesRun === 0) return <Empty>No rule was run, so nothing was checked.</Empty>;
  if (!scope && !rule && !severity && !tool && !status)
    return <Empty>The {count(rulesRun, "rule")} that ran found nothing.</Empty>;
  return (
    <Empty>
      Nothing matches these filters.{" "}
      <a
        href={linkWith({ scope: undefined, rule: undefined, severity: undefined, tool: undefined, status: undefined })}
      >
        Clear them
      </a>
    </Empty>
  );
}

function Results({ list: { rows, total, facets, rulesNotRun, waived } }: { list: Result<"findings.list"> }) {
  const report = useReport();
  const everyRow = () => allRows(report, "findings.list", { ...findingArguments(report), facets: false });
  const hasTools = report.params.tool || Object.keys(facets?.tool ?? {}).some((tool) => tool !== OWN_TOOL);
  return (
    <div class="columns finding-columns">
      <aside>
        {facets?.status && (
          <Facet title="Since the baseline" param="status" counts={facets.status} names={STATUS_NAMES} />
        )}
        <Facet title="Severity" param="severity" counts={facets?.severity} names={SEVERITY_NAMES} />
        {hasTools && <Facet title="Tool" param="tool" counts={facets?.tool} />}
        <Facet title="Rule" param="rule" counts={facets?.rule} />
        <Facet title="Where" param="scope" counts={facets?.child} />
        {rulesNotRun.length > 0 && (
          <section class="facet">
            <h2>Rules not run</h2>
            {rulesNotRun.map(({ rule, reason }) => (
              <p key={rule}>
                {rule} <span class="hint">{reason}</span>
              </p>
            ))}
          </section>
        )}
      </aside>
      <Card
        title={countFindings(total, facets?.status)}
        lead={waived > 0 && `Not listed: ${count(waived, "finding")} waived in the config.`}
        actions={total > 0 && <CsvButton name="findings" rows={everyRow} />}
      >
        {total === 0 ? <NoFindings rulesNotRun={rulesNotRun.length} /> : <FindingList findings={rows} />}
        <Pager total={total} size={FINDINGS_PAGE_SIZE} />
      </Card>
    </div>
  );
}

export function FindingsView() {
  const report = useReport();
  const args = findingArguments(report);
  return (
    <>
      <PageHead
        title="What breaks our rules?"
        lead="Open a finding to see why it was flagged, and the code behind it."
        actions={
          <>
            <ScopeChip />
            <Choice label="Sort" param="sort" value={args.sort ?? ""} options={SORTS} />
          </>
        }
      />
      <Ask command="findings.list" args={args}>
        {(list) => <Results list={list} />}
      </Ask>
    </>
  );
}
