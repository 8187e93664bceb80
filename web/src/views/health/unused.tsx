import { Ask } from "../../components/ask";
import { type Option, Pager, ScopeChip, Switch } from "../../components/controls";
import { allRows, CsvButton } from "../../components/download";
import { Card, Empty, PageHead } from "../../components/layout";
import { NodeLink } from "../../components/node-link";
import { CoreText } from "../../components/notice";
import type { Result } from "../../engine/engine";
import { count, describeNoSuchNode, formatNumber } from "../../format";
import { pageOffset } from "../../queries";
import { useReport } from "../../state/report";
import { ScopeTrail } from "./fix-first";
import { UnusedRow, unusedKey } from "./unused-row";

type Unused = Result<"unused.list">;

const PAGE_SIZE = 20;
const KINDS = { file: "Files", symbol: "Symbols", export: "Exports", dependency: "Dependencies" } as const;
const USERS: Option[] = [
  ["nothing", "Unused"],
  ["tests", "Only tests use it"],
];

function KindSwitch({ unused, kind }: { unused: Unused; kind?: string }) {
  const options = Object.entries(KINDS).flatMap(([name, label]): Option[] => {
    const rows = unused.counts[name] ?? 0;
    return rows || name === kind ? [[name, `${label} ${formatNumber(rows)}`]] : [];
  });
  if (options.length < 2 && !kind) return null;
  return <Switch label="Kind" param="kind" resets="page" value={kind ?? ""} options={[["", "All"], ...options]} />;
}

function NotJudged({ unused: { notJudged } }: { unused: Unused }) {
  if (notJudged.length === 0) return null;
  return (
    <Card title="Not judged" lead="Nothing is listed in these files, and all that they use counts as used.">
      <ul class="rows">
        {notJudged.map(({ files, example, reason }) => (
          <li key={reason} class="unused-row">
            <div class="priority-name">
              <NodeLink node={example} />
              {files > 1 && <span class="hint">and {count(files - 1, "other file")}</span>}
            </div>
            <p>
              <CoreText text={reason} />
            </p>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function UnusedView() {
  const report = useReport();
  const { scope = "", users } = report.params;
  const kind = (Object.keys(KINDS) as (keyof typeof KINDS)[]).find((name) => name === report.params.kind);
  const only_tests = users === "tests";
  const args = { scope, kind, only_tests, offset: pageOffset(report, PAGE_SIZE), limit: PAGE_SIZE };
  return (
    <>
      <PageHead
        title="What can we delete?"
        lead="Code that no entry point reaches, with what frees most lines first."
        actions={
          <>
            <ScopeChip />
            <Switch label="List" param="users" resets="page" value={only_tests ? "tests" : "nothing"} options={USERS} />
          </>
        }
      >
        {scope && <ScopeTrail scope={scope} />}
      </PageHead>
      <Ask command="unused.list" args={args} notFound={describeNoSuchNode(scope)}>
        {(unused) => (
          <div class="stack">
            <Card
              title={
                unused.total ? count(unused.total, "item") : unused.measured ? "Nothing is listed" : "Not measured"
              }
              lead={unused.total > 0 && unused.summary}
              actions={
                <>
                  <KindSwitch unused={unused} kind={kind} />
                  {unused.total > 0 && <CsvButton name="unused" rows={() => allRows(report, "unused.list", args)} />}
                </>
              }
            >
              {unused.total === 0 && <Empty>{unused.summary}</Empty>}
              <ol class="rows">
                {unused.rows.map((row) => (
                  <UnusedRow key={unusedKey(row)} row={row} />
                ))}
              </ol>
              <Pager total={unused.total} size={PAGE_SIZE} />
            </Card>
            <NotJudged unused={unused} />
          </div>
        )}
      </Ask>
    </>
  );
}
