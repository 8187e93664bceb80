import { Ask } from "../../components/ask";
import { Card } from "../../components/layout";
import { SeeAll } from "../../components/lists";
import { describeWindow } from "../../format";
import { kindOfId } from "../../ids";
import type { NodeDetail } from "../../model";
import { type Grain, hotspotArguments } from "../../queries";
import { hasHistory, isNotes, useReport } from "../../state/report";
import { linkTo } from "../../state/route";
import { MentionsCard } from "../docs/mentions";
import { NoHotspots } from "../hotspots/no-hotspots";
import { HotspotTable } from "../hotspots/table";
import { WhyHot } from "../hotspots/why-hot";
import { AskWhom } from "../people/ask-whom";
import { ContentsCard } from "./contents";
import { FindingsCard } from "./findings";
import { MetricsCard } from "./metrics";
import { NeighboursCard } from "./neighbours";
import { OutlineCard } from "./outline";
import { SourceCard } from "./source";

const LISTED = 5;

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
              actions={<SeeAll href={linkTo("hotspots", { scope: id, grain })} total={total} shown={LISTED} />}
            >
              {rows[0] ? <HotspotTable rows={rows} grain={grain} inOneFile topScore={rows[0].score} /> : <NoHotspots />}
            </Card>
          )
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
  return (
    <div class="columns detail-columns">
      <div class="stack">
        {folder && !isNotes(report) && <HotspotsCard id={id} grain="file" />}
        {!folder && (!!childCounts.symbol || node.kind === "symbol") && hasHistory(report) && (
          <HotspotsCard id={id} grain="function" />
        )}
        <FindingsCard id={id} />
        {folder ? <ContentsCard id={id} /> : <SourceCard id={id} />}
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
