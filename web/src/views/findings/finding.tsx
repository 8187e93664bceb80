import { Ask } from "../../components/ask";
import { Status } from "../../components/change";
import { ChangedCopy } from "../../components/changed-copy";
import { type Figure, Figures } from "../../components/figures";
import { FindingList, Measure, nameMeasure, Severity, Tool } from "../../components/finding-list";
import { ForgeLink } from "../../components/forge-link";
import { Breadcrumbs, Card, PageHead } from "../../components/layout";
import { Path } from "../../components/node-link";
import { Notice } from "../../components/notice";
import type { Result } from "../../engine/engine";
import { describeSpan, firstLineOf } from "../../format";
import { compared } from "../../queries";
import { CostLegend } from "../../source/line-costs";
import { MissingSource } from "../../source/missing-source";
import { useScriptLanguage } from "../../source/script-language";
import { SourceLines } from "../../source/source-lines";
import { findMetric, ReportContext, useReport } from "../../state/report";
import { linkTo } from "../../state/route";
import { describeSnapshot, pinnedParams } from "../../state/snapshot-choice";
import { Flows, Origin } from "./origin";

type Detail = Result<"finding.get">;

function Measured({ detail: { finding, measured } }: { detail: Detail }) {
  const report = useReport();
  const metric = findMetric(report, finding.metric);
  const figures: Figure[] = [
    {
      label: metric?.label ?? "Measured",
      value: measured.value,
      note: metric ? undefined : (nameMeasure(report, finding) ?? finding.metric),
    },
    { label: "In the baseline", value: measured.baselineValue ?? null },
    { label: "Limit", value: measured.threshold, note: `set by ${finding.rule}` },
    { label: "Percentile", value: measured.percentile, note: `among all ${finding.node.kind}s` },
  ];
  // With no siblings, the median is the value itself, and would make it look normal.
  if (measured.siblingMedian !== measured.value) {
    figures.push({ label: "Typical nearby", value: measured.siblingMedian, note: "the median of its siblings" });
  }
  if (measured.threshold === null) return null;
  return <Figures figures={figures.filter((figure) => figure.value !== null)} />;
}

function Evidence({
  detail: { finding, excerpt, excerptMissing },
  codeHref,
}: {
  detail: Detail;
  codeHref: (line: number) => string;
}) {
  const language = useScriptLanguage(finding.node, !!excerpt);
  const costed = excerpt?.lineCosts && finding.node.span;
  return (
    <Card title={<Path path={finding.node.path} />} lead={excerpt && describeSpan(excerpt)}>
      {costed && <CostLegend />}
      {costed && costed.startLine < excerpt.startLine && (
        <a class="source-gap" href={codeHref(costed.startLine)}>
          This is its costliest part. The function starts on line {costed.startLine}
        </a>
      )}
      {excerpt ? (
        <SourceLines
          {...excerpt}
          language={language}
          marked={costed ? [firstLineOf(costed)] : excerpt.highlights}
          restartAt={excerpt.lineCosts?.[0]?.line ?? excerpt.highlights[0]?.startLine}
        />
      ) : (
        <MissingSource reason={excerptMissing} node={finding.node} span={finding.range} />
      )}
      {excerpt?.truncated && (
        <a class="source-gap" href={codeHref(excerpt.endLine)}>
          Read on from line {excerpt.endLine}
        </a>
      )}
    </Card>
  );
}

/** Render a finding. If `snapshotParams` is given, the links to its code lead to that snapshot. */
function FindingPage({
  detail,
  snapshotParams,
}: {
  detail: Detail;
  snapshotParams?: { snapshot: string; baseline: string };
}) {
  const { finding, rule, related } = detail;
  const { node } = finding;
  const codeHref = (line?: number) => linkTo("node", { id: node.id, line, ...snapshotParams });
  const description = findMetric(useReport(), finding.metric)?.description;
  return (
    <>
      <PageHead
        title={node.kind === "symbol" ? <code>{node.name}</code> : node.name}
        lead={
          <>
            <Status status={finding.status} /> <Tool finding={finding} /> <Measure finding={finding} />
            {node.renamedFrom && ` · moved from ${node.renamedFrom}`}
          </>
        }
        actions={
          <>
            <a class="button" href={codeHref(finding.range?.startLine)}>
              Details of this {node.kind}
            </a>
            <ForgeLink node={node} span={finding.range ?? node.span} />
          </>
        }
      >
        <Breadcrumbs
          steps={[
            ["Findings", linkTo("findings")],
            [rule.id, linkTo("findings", { rule: rule.id })],
          ]}
        />
      </PageHead>
      <Measured detail={detail} />
      <div class="columns detail-columns">
        {detail.copies ? (
          <Card title="Side by side">
            <ChangedCopy key={finding.id} row={detail.copies} />
          </Card>
        ) : (
          <Evidence detail={detail} codeHref={codeHref} />
        )}
        <div class="stack">
          <Card title="Why" actions={<Severity severity={finding.severity} />}>
            <div class="prose">
              <p>{rule.text}</p>
              {description && <p class="muted">{description}</p>}
            </div>
          </Card>
          <Flows paths={detail.paths} />
          <Origin finding={finding} />
          {related.length > 0 && (
            <Card title="Related findings">
              <FindingList findings={related} />
            </Card>
          )}
        </div>
      </div>
    </>
  );
}

/**
 * Render the finding that the URL names. The core only returns open findings, so a resolved one is read from the
 * baseline.
 */
export function FindingView() {
  const report = useReport();
  const { id = "", resolved } = report.params;
  const then = resolved ? report.baseline : undefined;
  return (
    <Ask command="finding.get" args={then ? { id, snapshot: then.id } : { id, ...compared(report) }}>
      {(detail) =>
        then ? (
          <ReportContext.Provider value={{ ...report, snapshot: then, baseline: undefined }}>
            <Notice>This finding is resolved. Here it is as it stood in the baseline, {describeSnapshot(then)}.</Notice>
            <FindingPage
              detail={{ ...detail, related: [] }}
              snapshotParams={pinnedParams({ snapshots: report.snapshots, snapshot: then })}
            />
          </ReportContext.Provider>
        ) : (
          <FindingPage detail={detail} />
        )
      }
    </Ask>
  );
}
