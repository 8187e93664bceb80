import { Ask, useAnswer } from "../../components/ask";
import { countFindings, FindingList } from "../../components/finding-list";
import { Card } from "../../components/layout";
import type { Result } from "../../engine/engine";
import { describeWindow } from "../../format";
import { kindOfId } from "../../ids";
import type { Finding, NodeDetail, Span } from "../../model";
import { compared, type Grain, hotspotArguments } from "../../queries";
import { hasHistory, useReport } from "../../state/report";
import { linkTo } from "../../state/route";
import { MentionsCard } from "../docs/mentions";
import { NoHotspots } from "../hotspots/no-hotspots";
import { HotspotTable } from "../hotspots/table";
import { WhyHot } from "../hotspots/why-hot";
import { AskWhom } from "../people/ask-whom";
import { ContentsCard } from "./contents";
import { MetricsCard } from "./metrics";
import { NeighboursCard } from "./neighbours";
import { OutlineCard } from "./outline";
import { SourceCard } from "./source";

const LISTED = 5;
const MOST_FINDINGS = 500;

const isResolved = (finding: Finding) => finding.status === "resolved";

function SeeAll({ href, total }: { href: string; total: number }) {
  return total > LISTED ? <a href={href}>See all {total}</a> : null;
}

function FindingsCard({ id, findings: { rows, total, facets } }: { id: string; findings: Result<"findings.list"> }) {
  if (total === 0) return null;
  return (
    <Card
      title={countFindings(total, facets?.status)}
      actions={<SeeAll href={linkTo("findings", { scope: id })} total={total} />}
    >
      <FindingList findings={rows.toSorted((a, b) => Number(isResolved(a)) - Number(isResolved(b))).slice(0, LISTED)} />
    </Card>
  );
}

/** A folder's hottest files, or a file's hottest functions. A file with none says nothing. */
function HotspotsCard({ id, grain }: { id: string; grain: Grain }) {
  const report = useReport();
  const ofFiles = grain === "file";
  const args = { ...hotspotArguments(report, LISTED, id, grain), ...(!ofFiles && { exclude_roles: [] }) };
  return (
    <Ask command="hotspots.list" args={args} quiet={!ofFiles}>
      {({ rows, total }) =>
        rows[0]?.node.id === id && total === 1 ? (
          <Card title="Why it is a hotspot">
            <div class="prose">
              <WhyHot row={rows[0]} />
            </div>
          </Card>
        ) : (
          (ofFiles || total > 0) && (
            <Card
              title={`${ofFiles ? "Hotspots" : "Hottest functions"} in ${describeWindow(report.window)}`}
              actions={<SeeAll href={linkTo("hotspots", { scope: id, grain })} total={total} />}
            >
              {rows[0] ? <HotspotTable rows={rows} grain={grain} inOneFile topScore={rows[0].score} /> : <NoHotspots />}
            </Card>
          )
        )
      }
    </Ask>
  );
}

/** A resolved finding's lines are those of the baseline, so it marks none. */
function flaggedLines({ rows }: Result<"findings.list">): Span[] {
  return rows
    .filter((finding) => !isResolved(finding))
    .flatMap((finding) => finding.range ?? finding.node.span ?? [])
    .sort((a, b) => a.startLine - b.startLine);
}

export function CodeTab({ detail }: { detail: NodeDetail }) {
  const report = useReport();
  const { node, childCounts } = detail;
  const { id } = node;
  const folder = kindOfId(id) === "folder";
  const args = { ...compared(report), scope: id, limit: MOST_FINDINGS, facets: true };
  const findings = useAnswer("findings.list", { snapshot: report.snapshot.id, ...args });
  const flagged = findings?.ok ? flaggedLines(findings.data as Result<"findings.list">) : [];
  return (
    <div class="columns detail-columns">
      <div class="stack">
        {folder && !report.description.capabilities.onlyDocuments && <HotspotsCard id={id} grain="file" />}
        {!folder && (!!childCounts.symbol || node.kind === "symbol") && hasHistory(report) && (
          <HotspotsCard id={id} grain="function" />
        )}
        <Ask command="findings.list" args={args} quiet>
          {(findings) => <FindingsCard id={id} findings={findings} />}
        </Ask>
        {folder ? <ContentsCard id={id} /> : <SourceCard id={id} flagged={flagged} />}
      </div>
      <div class="stack">
        {node.signature && (
          <Card title="Signature">
            <code class="prose">{node.signature}</code>
          </Card>
        )}
        {node.kind === "file" && <MentionsCard node={node} />}
        <MetricsCard detail={detail} />
        <AskWhom id={id} />
        {!!childCounts.symbol && <OutlineCard node={node} />}
        {node.kind === "symbol" && (
          <NeighboursCard node={node} side="inbound" unlessEmpty={node.symbolKind === "method"} />
        )}
      </div>
    </div>
  );
}
