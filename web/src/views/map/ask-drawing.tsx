import type { ComponentChildren } from "preact";
import { Ask } from "../../components/ask";
import type { Result } from "../../engine/engine";
import { kindOfId } from "../../ids";
import { compared, hotspotArguments, MOST_HOTSPOTS, treeArguments } from "../../queries";
import { useReport } from "../../state/report";
import { changeScale, colourScale } from "../../treemap/colour-scale";
import { leavesOf, wholeLevels } from "../../treemap/layout";
import { changeIn, hotspotMeasure, type Measure, metricMeasure, SPAN_MEASURE } from "../../treemap/measures";
import type { Drawing } from "../../treemap/treemap";

export const DEFAULT_COLOUR = "cognitive_max";

/** Stands where a metric's name would, to colour by the hotspot score. */
export const HOTSPOT_COLOUR = "hotspot";

/** The file metrics that are the highest of a function metric. The two share a colour scale. */
export const FUNCTION_METRICS = new Map([
  ["cognitive_max", "symbol_cognitive"],
  ["cyclomatic_max", "symbol_cyclomatic"],
  ["max_nesting_depth", "symbol_max_nesting"],
]);

interface Props {
  root: string;
  /** Names of file metrics. Inside a file, size is lines and `colour` must be a key of FUNCTION_METRICS. */
  size: string;
  colour: string;
  /** Colours by the change in `colour` since the baseline. */
  byChange?: boolean;
  href: Drawing["href"];
  children: (drawing: Drawing) => ComponentChildren;
}

/**
 * Asks for all that a map needs. Colours are spread over the whole repository, so zooming never changes them.
 * Where that is too large to list, they are spread over what is drawn.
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
      const scale = (byChange ? changeScale : colourScale)(values, fileColour.direction);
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
          <Ask command="hotspots.list" args={hotspotArguments(report, MOST_HOTSPOTS)}>
            {(hotspots) => askRoot(everything, hotspotMeasure(hotspots))}
          </Ask>
        ) : (
          askRoot(everything, colourBy(colour))
        )
      }
    </Ask>
  );
}
