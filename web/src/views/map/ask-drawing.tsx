import type { ComponentChildren } from "preact";
import { Ask } from "../../components/ask";
import type { Result } from "../../engine/engine";
import { kindOfId } from "../../ids";
import { compared, openingArguments, treeArguments } from "../../queries";
import { useReport } from "../../state/report";
import { changeScale, colourScale, FIXED_SCALES } from "../../treemap/colour-scale";
import { leavesOf, wholeLevels } from "../../treemap/layout";
import { changeIn, hotspotMeasure, type Measure, metricMeasure, SPAN_MEASURE } from "../../treemap/measures";
import type { Drawing } from "../../treemap/treemap";

export const DEFAULT_COLOUR = "cognitive_max";

/** The value that takes the place of a metric's name to colour the map by hotspot score. */
export const HOTSPOT_COLOUR = "hotspot";

/** Maps each file metric that is the maximum of a function metric to that metric. The two share a colour scale. */
export const FUNCTION_METRICS = new Map([
  ["cognitive_max", "symbol_cognitive"],
  ["line_coverage", "line_coverage"],
  ["cyclomatic_max", "symbol_cyclomatic"],
  ["max_nesting_depth", "symbol_max_nesting"],
]);

interface Props {
  root: string;
  /**
   * `size` and `colour` name file metrics. Inside a file, the size is in lines and `colour` must be a key of
   * FUNCTION_METRICS.
   */
  size: string;
  colour: string;
  /** Whether to colour by the change in `colour` since the baseline. */
  byChange?: boolean;
  href: Drawing["href"];
  children: (drawing: Drawing) => ComponentChildren;
}

/**
 * Run the queries that a map needs. The colour scale spans the whole repository, so zooming in never changes it. If the
 * repository is too large to list, the scale spans only what is drawn.
 */
export function AskDrawing({ root, size, colour, byChange, href, children }: Props) {
  const report = useReport();
  const metrics = colour === HOTSPOT_COLOUR ? [size] : [size, colour];
  const functionMetric = kindOfId(root) === "folder" ? undefined : FUNCTION_METRICS.get(colour);
  const rootArguments = functionMetric
    ? { ...compared(report), root, depth: 8, metrics: [functionMetric], include_symbols: true }
    : treeArguments(report, root, metrics);
  const colourBy = (name: string) => (byChange ? changeIn(metricMeasure(report, name)) : metricMeasure(report, name));

  function askRoot(everything: Result<"hierarchy.get">, fileColour: Measure) {
    const measures = functionMetric
      ? { size: SPAN_MEASURE, colour: colourBy(functionMetric) }
      : { size: metricMeasure(report, size), colour: fileColour };
    function draw(tree: Result<"hierarchy.get">) {
      const rows = wholeLevels(tree);
      const values = everything.truncated
        ? leavesOf(rows).map(measures.colour.value)
        : everything.nodes.filter((row) => row.kind === "file").map(fileColour.value);
      const fixed = byChange ? undefined : FIXED_SCALES.get(colour);
      const scale = fixed ?? (byChange ? changeScale : colourScale)(values, fileColour.direction);
      return children({ rows, isCut: tree.truncated, scale, href, ...measures });
    }
    return (
      <Ask command="hierarchy.get" args={rootArguments}>
        {draw}
      </Ask>
    );
  }

  return (
    <Ask command="hierarchy.get" args={treeArguments(report, "", metrics)}>
      {(everything) =>
        colour === HOTSPOT_COLOUR ? (
          <Ask command="hotspots.list" args={openingArguments<"hotspots.list">(report, "topHotspots")}>
            {(hotspots) => askRoot(everything, hotspotMeasure(hotspots))}
          </Ask>
        ) : (
          askRoot(everything, colourBy(colour))
        )
      }
    </Ask>
  );
}
