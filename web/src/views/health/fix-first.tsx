import { Ask } from "../../components/ask";
import { type Option, Pager, ScopeChip, Switch } from "../../components/controls";
import { allRows, CsvButton } from "../../components/download";
import { Breadcrumbs, Card, PageHead } from "../../components/layout";
import { useLength } from "../../components/lists";
import { count, describeNoSuchNode } from "../../format";
import { pathOfId } from "../../ids";
import { type Grain, openingArguments, pageOffset } from "../../queries";
import { useReport } from "../../state/report";
import { linkWith } from "../../state/route";
import { HealthByFolder, PARTS } from "./by-folder";
import { RANKING_PAGE_SIZE, rankingArguments } from "./choices";
import { HealthCard, References } from "./health-card";
import { Ranking } from "./ranking";

const GRAINS: Option[] = [
  ["function", "Functions"],
  ["file", "Files"],
];

/** Link to the same ranking of each folder above the scope. */
export function ScopeTrail({ scope }: { scope: string }) {
  const { project } = useReport().description;
  const folders = scope.replace(/\/$/, "").split("/").slice(0, -1);
  const href = (depth: number) => linkWith({ scope: depth ? `${folders.slice(0, depth).join("/")}/` : undefined });
  return <Breadcrumbs steps={[project.name, ...folders.map(pathOfId)].map((name, depth) => [name, href(depth)])} />;
}

function RankingCard({ grain, scope }: { grain: Grain; scope: string }) {
  const report = useReport();
  const offset = pageOffset(report, RANKING_PAGE_SIZE);
  const args = rankingArguments(report, grain, { scope, offset });
  return (
    <Ask command="priorities.list" args={args} notFound={describeNoSuchNode(scope)}>
      {(list) =>
        // If the snapshot cannot be ranked at all, the answer's warning already says so.
        list.whyEmpty !== list.method && (
          <Card
            title={list.total > 0 ? `${count(list.total, grain)}, the most pressing first` : "Nothing is ranked"}
            lead={list.measured && `${list.caveat ?? ""} ${list.method}`.trim()}
            actions={
              list.total > 0 && <CsvButton name="fix-first" rows={() => allRows(report, "priorities.list", args)} />
            }
          >
            <Ranking list={list} offset={offset} withScores={list.measured} />
            <Pager total={list.total} size={RANKING_PAGE_SIZE} />
          </Card>
        )
      }
    </Ask>
  );
}

function HealthCards({ scope }: { scope: string }) {
  const limit = Math.min(PARTS.most, useLength(PARTS.param, PARTS.first));
  // Health is measured for folders and files, so a symbol shows that of its file.
  const args = openingArguments<"health.get">(useReport(), "health", { id: scope.split("#")[0], limit });
  return (
    <Ask command="health.get" args={args} notFound={describeNoSuchNode(scope)} quiet>
      {(health) => (
        <div class="stack">
          <HealthCard health={health}>{health.standing && <References standing={health.standing} />}</HealthCard>
          <HealthByFolder health={health} args={args} />
        </div>
      )}
    </Ask>
  );
}

export function FixFirstView() {
  const { params } = useReport();
  const grain = params.grain === "file" ? "file" : "function";
  const scope = params.scope ?? "";
  return (
    <>
      <PageHead
        title="What should we fix first?"
        lead="Code that is hard to follow, and that people keep having to change and fix."
        actions={
          <>
            <ScopeChip />
            <Switch label="Rank" param="grain" value={grain} options={GRAINS} />
          </>
        }
      >
        {scope && <ScopeTrail scope={scope} />}
      </PageHead>
      <div class="columns ranking-columns">
        <RankingCard grain={grain} scope={scope} />
        <HealthCards scope={scope} />
      </div>
    </>
  );
}
