import { useMemo, useState } from "preact/hooks";
import { Ask } from "../../components/ask";
import { Choice, FileSetChoice, type Option, Switch } from "../../components/controls";
import { CsvButton } from "../../components/download";
import { PageHead } from "../../components/layout";
import { Ancestors, nodeHref, useNodeName } from "../../components/node-link";
import { WindowChoice } from "../../components/window-choice";
import { describeNoSuchNode } from "../../format";
import { kindOfId } from "../../ids";
import type { NodeRef, TreeRow } from "../../model";
import { findMetric, hasHistory, metricsInWindow, useReport } from "../../state/report";
import { linkWith } from "../../state/route";
import { Legend } from "../../treemap/legend";
import { HOTSPOT_SCORE } from "../../treemap/measures";
import { type Drawing, Treemap } from "../../treemap/treemap";
import { AskDrawing, DEFAULT_COLOUR, FUNCTION_METRICS, HOTSPOT_COLOUR } from "./ask-drawing";
import { ContentsTable } from "./contents-table";

const COLOUR_BY: Option[] = [
  ["value", "Value"],
  ["change", "Change"],
];

const zoomHref = (node: NodeRef) => linkWith({ root: node.id });

/** Return a cell's link. A folder, file or class zooms in, and a function opens its details. */
function cellHref(row: TreeRow): string {
  const isFunction = row.kind === "symbol" && Object.values(row.values).some((value) => value !== null);
  return row.childCount > 0 && !isFunction ? zoomHref(row) : nodeHref(row);
}

function Explorer({ drawing }: { drawing: Drawing }) {
  const [pointedAt, setPointedAt] = useState<string>();
  // The table is memoized, so that hovering over a row redraws only the map's outline.
  const table = useMemo(() => <ContentsTable {...drawing} onPoint={setPointedAt} />, [drawing]);
  return (
    <div class="explorer">
      <div class="card map-card">
        {drawing.isCut && (
          <p class="hint map-remark">There is too much to draw at once. Open a folder to see all that is in it.</p>
        )}
        <Treemap drawing={drawing} pointedAt={pointedAt} />
        <Legend drawing={drawing} />
      </div>
      <div class="card explorer-table">
        {table}
        <p class="list-foot">
          <span>Download the map’s data</span> <CsvButton name="map" rows={() => drawing.rows} />
        </p>
      </div>
    </div>
  );
}

function Trail({ root }: { root: string }) {
  const nameOf = useNodeName();
  if (root === "") return <>Where is the code large or complex?</>;
  return (
    <Ask command="node.get" args={{ id: root, metrics: ["loc"] }} notFound={describeNoSuchNode(root)}>
      {({ node, ancestors }) => (
        <span class="trail">
          <Ancestors nodes={ancestors} href={zoomHref} /> {nameOf(node)}
        </span>
      )}
    </Ask>
  );
}

function useMetricOptions(insideFile: boolean): { sizes: Option[]; colours: Option[] } {
  const report = useReport();
  if (insideFile) {
    const labelled = ([name, own]: [string, string]): Option => [name, findMetric(report, own)?.label ?? own];
    const available = [...FUNCTION_METRICS].filter(([name]) => name !== "line_coverage" || findMetric(report, name));
    return { sizes: [], colours: available.map(labelled) };
  }
  const metrics = metricsInWindow(report).filter((metric) => metric.appliesTo.includes("file"));
  const sizes = metrics.map(({ name, label }): Option => [name, label]).sort((a, b) => a[1].localeCompare(b[1]));
  const hotspot: Option[] = hasHistory(report) ? [[HOTSPOT_COLOUR, HOTSPOT_SCORE]] : [];
  return { sizes, colours: [...hotspot, ...sizes] };
}

export function MapView() {
  const { params, window, baseline } = useReport();
  const root = params.root ?? "";
  const insideFile = kindOfId(root) !== "folder";
  const { sizes, colours } = useMetricOptions(insideFile);
  const chosen = (options: Option[], name = "") => {
    const inWindow = name.replace(/\d+d|lifetime/, window);
    return options.find(([value]) => value === inWindow)?.[0];
  };
  const size = chosen(sizes, params.size) ?? "loc";
  const colour = chosen(colours, params.colour) ?? DEFAULT_COLOUR;
  const canCompare = !!baseline && colour !== HOTSPOT_COLOUR;
  const byChange = canCompare && params.by === "change";
  const usesWindow = colour === HOTSPOT_COLOUR || `${size}${colour}`.includes(window);

  const controls = (
    <>
      {!insideFile && <Choice label="Size" param="size" value={size} options={sizes} />}
      <Choice label="Colour" param="colour" value={colour} options={colours} />
      {canCompare && <Switch label="Colour by" param="by" value={byChange ? "change" : "value"} options={COLOUR_BY} />}
      {usesWindow && <WindowChoice />}
      {!insideFile && <FileSetChoice />}
      <a class="button" href={nodeHref({ id: root })}>
        Details
      </a>
    </>
  );
  return (
    <>
      <PageHead title={<Trail root={root} />} actions={controls} />
      <AskDrawing root={root} size={size} colour={colour} byChange={byChange} href={cellHref}>
        {(drawing) => <Explorer key={drawing.rows[0]?.id} drawing={drawing} />}
      </AskDrawing>
    </>
  );
}
