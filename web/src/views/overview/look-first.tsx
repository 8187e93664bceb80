import { useState } from "preact/hooks";
import { Bar, Card } from "../../components/layout";
import { NodeLink, nodeHref } from "../../components/node-link";
import { COMPLEXITY, Term } from "../../components/term";
import { formatNumber } from "../../format";
import type { Overview } from "../../model";
import { linkTo } from "../../state/route";
import { Legend } from "../../treemap/legend";
import { type Drawing, Treemap } from "../../treemap/treemap";
import { NoHotspots } from "../hotspots/no-hotspots";
import { FILE_SCORE } from "../hotspots/table";
import { AskDrawing, DEFAULT_COLOUR, HOTSPOT_COLOUR } from "../map/ask-drawing";

type Row = Overview["lookFirst"][number];

/** The core's sentence, with the function that it names made a link. */
function Summary({ row: { summary, worstFunction } }: { row: Row }) {
  const start = worstFunction ? summary.indexOf(` ${worstFunction.name} has `) + 1 : 0;
  if (!worstFunction || start === 0) return <p>{summary}</p>;
  return (
    <p>
      {summary.slice(0, start)}
      <a href={nodeHref(worstFunction)}>
        <code>{worstFunction.name}</code>
      </a>
      {summary.slice(start + worstFunction.name.length)}
    </p>
  );
}

function Ranking({ rows, onPoint }: { rows: Row[]; onPoint: (id?: string) => void }) {
  if (rows.length === 0) return <NoHotspots />;
  return (
    <ol class="rows">
      {rows.map((row, index) => (
        <li key={row.node.id} class="look" onPointerEnter={() => onPoint(row.node.id)} onPointerLeave={() => onPoint()}>
          <span class="pin">{index + 1}</span>
          <NodeLink node={row.node} />
          <span class="number" title="Hotspot score">
            <Bar share={row.score / (rows[0]?.score ?? 0)} tone="heat" />
            <span class="look-score">{formatNumber(row.score)}</span>
          </span>
          <Summary row={row} />
        </li>
      ))}
    </ol>
  );
}

function RankingAndMap({ rows, drawing, colour }: { rows: Row[]; drawing: Drawing; colour: string }) {
  const [pointedAt, setPointedAt] = useState<string>();
  return (
    <div class="columns overview-columns">
      <Card
        title="Look here first"
        lead={
          <>
            Files that are <Term meaning={COMPLEXITY}>complex</Term> and keep changing, by their{" "}
            <Term meaning={FILE_SCORE}>score</Term>.
          </>
        }
        actions={<a href={linkTo("hotspots")}>All hotspots</a>}
      >
        <Ranking rows={rows} onPoint={setPointedAt} />
      </Card>
      <Card
        title="The code at a glance"
        lead={
          drawing.isCut
            ? "There are too many files to draw, so a box can be a whole folder."
            : "Each box is a file, inside its folder."
        }
        actions={<a href={linkTo("map", { colour })}>Open the map</a>}
      >
        <Treemap drawing={drawing} pointedAt={pointedAt} />
        <Legend drawing={drawing} />
      </Card>
    </div>
  );
}

/** The top hotspots, beside a map on which they are numbered alike. */
export function LookFirst({ rows }: { rows: Row[] }) {
  const colour = rows.length > 0 ? HOTSPOT_COLOUR : DEFAULT_COLOUR;
  const pins = new Map(rows.map((row, index) => [row.node.id, index + 1]));
  return (
    <AskDrawing root="" size="loc" colour={colour} href={nodeHref}>
      {(drawing) => <RankingAndMap rows={rows} drawing={{ ...drawing, pins }} colour={colour} />}
    </AskDrawing>
  );
}
