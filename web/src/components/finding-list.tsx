import { count, describeSpan, formatNumber } from "../format";
import type { Finding } from "../model";
import { findMetric, type Report, useReport } from "../state/report";
import { linkTo } from "../state/route";
import { Status } from "./change";
import { Path } from "./node-link";

export function Severity({ severity }: { severity: string }) {
  return (
    <span class="severity" data-severity={severity}>
      {severity}
    </span>
  );
}

/** Return the label of the metric that a finding measures, or of its product of metrics. */
export function nameMeasure(report: Report, { metric = "" }: Finding): string | undefined {
  const labels = metric.split(" * ").map((name) => findMetric(report, name)?.label);
  return labels.every(Boolean) ? labels.join(" × ") : undefined;
}

/** Show the measured value and its limit. Show the finding's message if it has no such figures. */
export function Measure({ finding }: { finding: Finding }) {
  const report = useReport();
  const label = finding.metric?.includes(" * recency_") ? "Hotspot score" : nameMeasure(report, finding);
  if (!label || finding.value == null || finding.threshold == null) return <>{finding.message}</>;
  const before = finding.baselineValue;
  const moved = before !== undefined && before !== finding.value;
  return (
    <>
      {label} <b>{formatNumber(finding.value)}</b>
      {moved && ` (was ${formatNumber(before)})`}, limit {formatNumber(finding.threshold)}
    </>
  );
}

/** The `tool` field of the findings that our own rules produce. */
export const OWN_TOOL = "check";

export function Tool({ finding: { tool } }: { finding: Finding }) {
  if (tool === OWN_TOOL) return null;
  return (
    <span class="tag tool" title="The tool that reported it">
      {tool}
    </span>
  );
}

export function FindingRow({ finding }: { finding: Finding }) {
  const { node, excess } = finding;
  const span = finding.range ?? node.span;
  const { status } = finding;
  return (
    <li class="finding-room">
      <a
        class="finding"
        data-status={status}
        href={linkTo("finding", { id: finding.id, resolved: status === "resolved" ? 1 : undefined })}
      >
        <Severity severity={finding.severity} />
        <span class="finding-location">
          {node.kind === "symbol" && <code class="clip">{node.name}</code>}
          <Path path={node.path} />
          {span && <span class="hint nowrap">{describeSpan(span)}</span>}
          <Status status={status} />
        </span>
        <span class="finding-excess">{excess != null && `${excess.toFixed(1)}× the limit`}</span>
        <span class="finding-measure">
          <Tool finding={finding} /> <span class="tag">{finding.rule}</span>{" "}
          {status === "resolved" && "In the baseline: "}
          <Measure finding={finding} />
          {node.renamedFrom && ` · moved from ${node.renamedFrom}`}
        </span>
      </a>
    </li>
  );
}

export function FindingList({ findings }: { findings: Finding[] }) {
  return (
    <ul class="rows">
      {findings.map((finding) => (
        <FindingRow key={finding.id} finding={finding} />
      ))}
    </ul>
  );
}

/** Describe a number of findings. In a comparison, `total` includes the resolved ones. */
export function countFindings(total: number, statuses: Record<string, number> = {}): string {
  const { resolved } = statuses;
  if (resolved === total) return count(total, "resolved finding");
  return count(total, "finding") + (resolved ? `, ${formatNumber(resolved)} of them resolved` : "");
}
