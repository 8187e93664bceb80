import { useState } from "preact/hooks";
import { Ask } from "../../components/ask";
import { Card } from "../../components/layout";
import { nodeHref } from "../../components/node-link";
import { formatNumber } from "../../format";
import type { Priorities } from "../../model";
import { openingArguments } from "../../queries";
import { useReport } from "../../state/report";
import { linkTo } from "../../state/route";
import { Legend } from "../../treemap/legend";
import { type Drawing, Treemap } from "../../treemap/treemap";
import { rankingArguments } from "../health/choices";
import { HealthCard } from "../health/health-card";
import { fileOf, Ranking } from "../health/ranking";
import { AskDrawing, DEFAULT_COLOUR } from "../map/ask-drawing";

const LISTED = 7;

function MapCard({ drawing, pointedAt }: { drawing: Drawing; pointedAt?: string }) {
  return (
    <Card
      title="The code at a glance"
      lead={
        drawing.isCut
          ? "There are too many files to draw, so a box can be a whole folder."
          : "Each box is a file, inside its folder."
      }
      actions={<a href={linkTo("map")}>Open the map</a>}
    >
      <Treemap drawing={drawing} pointedAt={pointedAt} />
      <Legend drawing={drawing} />
    </Card>
  );
}

function Columns({ list, drawing }: { list: Priorities; drawing: Drawing }) {
  const [pointedAt, setPointedAt] = useState<string>();
  const lead = list.measured
    ? (list.caveat ?? "Hard functions that people keep having to change and fix.")
    : list.method;
  return (
    <div class="columns ranking-columns overview-row">
      <Card
        title="Fix first"
        lead={list.total > 0 && lead}
        actions={list.total > 0 && <a href={linkTo("health")}>See all {formatNumber(list.total)}</a>}
      >
        <Ranking list={list} onPoint={setPointedAt} />
      </Card>
      <div class="stack">
        <Ask command="health.get" args={openingArguments<"health.get">(useReport(), "health")} quiet>
          {(health) => <HealthCard health={health} actions={<a href={linkTo("health")}>By folder</a>} />}
        </Ask>
        <MapCard drawing={drawing} pointedAt={pointedAt} />
      </div>
    </div>
  );
}

/** Show the top of the ranking beside the repository's health, and a map that marks each file with its best rank. */
export function FixFirst() {
  function withMap(list: Priorities) {
    const rows = list.rows.slice(0, LISTED);
    const pins = new Map(rows.map((row, index): [string, number] => [fileOf(row), index + 1]).reverse());
    return (
      <AskDrawing root="" size="loc" colour={DEFAULT_COLOUR} href={nodeHref}>
        {(drawing) => <Columns list={{ ...list, rows }} drawing={{ ...drawing, pins }} />}
      </AskDrawing>
    );
  }
  return (
    <Ask command="priorities.list" args={rankingArguments(useReport(), "function")} quiet>
      {withMap}
    </Ask>
  );
}
