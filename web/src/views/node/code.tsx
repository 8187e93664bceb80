import { Ask } from "../../components/ask";
import { Card } from "../../components/layout";
import { SeeAll } from "../../components/lists";
import { describeWindow } from "../../format";
import { kindOfId } from "../../ids";
import type { NodeDetail } from "../../model";
import { excludedRoles, type Grain, openingArguments } from "../../queries";
import { hasHistory, isNotes, useReport } from "../../state/report";
import { linkTo } from "../../state/route";
import { MentionsCard } from "../docs/mentions";
import { WhyRanked } from "../health/why-ranked";
import { NoHotspots } from "../hotspots/no-hotspots";
import { HotspotTable } from "../hotspots/table";
import { AskWhom } from "../people/ask-whom";
import { ContentsCard } from "./contents";
import { CopiesCard } from "./copies";
import { FindingsCard } from "./findings";
import { MetricsCard } from "./metrics";
import { NeighboursCard } from "./neighbours";
import { OutlineCard } from "./outline";
import { SimplifyCard } from "./simplify";
import { SourceCard } from "./source";

const LISTED = 5;

/** List a folder's top hotspot files, or a file's top hotspot functions. Render nothing for a file that has none. */
function HotspotsCard({ node: { id, role }, grain }: { node: NodeDetail["node"]; grain: Grain }) {
  const report = useReport();
  const ofFiles = grain === "file";
  const args = openingArguments<"hotspots.list">(report, "hotspotPage", {
    scope: id,
    grain,
    limit: LISTED,
    exclude_roles: ofFiles ? undefined : [],
  });
  // The functions of a file are listed here whatever its role, so the full list must not leave that role out.
  const isLeftOut = !ofFiles && excludedRoles(report)?.some((excluded) => excluded === role);
  const seeAll = linkTo("hotspots", { scope: id, grain, show: isLeftOut ? "all" : undefined });
  return (
    <Ask command="hotspots.list" args={args} quiet={!ofFiles}>
      {({ rows, total }) =>
        (ofFiles || total > 0) && (
          <Card
            title={`${ofFiles ? "Hotspots" : "Hotspot functions"} in ${describeWindow(report.window)}`}
            actions={<SeeAll href={seeAll} total={total} shown={LISTED} />}
          >
            {rows[0] ? <HotspotTable rows={rows} grain={grain} inOneFile topScore={rows[0].score} /> : <NoHotspots />}
          </Card>
        )
      }
    </Ask>
  );
}

export function CodeTab({ detail }: { detail: NodeDetail }) {
  const report = useReport();
  const { node, childCounts } = detail;
  const { id } = node;
  const folder = kindOfId(id) === "folder";
  const hasComplexity = detail.metrics.some(({ name, value }) => name === "symbol_own_cognitive" && !!value);
  return (
    <div class="columns detail-columns">
      <div class="stack">
        {folder && !isNotes(report) && <HotspotsCard node={node} grain="file" />}
        {node.kind === "symbol" && <WhyRanked id={id} />}
        {!folder && !!childCounts.symbol && hasHistory(report) && <HotspotsCard node={node} grain="function" />}
        <FindingsCard id={id} />
        {hasComplexity && <SimplifyCard id={id} language={node.language} />}
        {folder ? <ContentsCard id={id} /> : <SourceCard id={id} />}
      </div>
      <div class="stack">
        {node.signature && (
          <Card title="Signature">
            <code class="prose">{node.signature}</code>
          </Card>
        )}
        {node.kind === "file" && <MentionsCard node={node} />}
        {!folder && node.language && <CopiesCard node={node} />}
        <MetricsCard detail={detail} />
        <AskWhom id={id} />
        {!!childCounts.symbol && <OutlineCard node={node} />}
        {node.kind === "symbol" && <NeighboursCard node={node} side="inbound" unlessEmpty />}
      </div>
    </div>
  );
}
