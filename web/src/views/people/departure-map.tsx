import { Ask } from "../../components/ask";
import { nodeHref } from "../../components/node-link";
import type { Result } from "../../engine/engine";
import type { TreeRow } from "../../model";
import { openingArguments } from "../../queries";
import { useReport } from "../../state/report";
import { linkWith } from "../../state/route";
import type { ColourScale } from "../../treemap/colour-scale";
import { wholeLevels } from "../../treemap/layout";
import { Legend } from "../../treemap/legend";
import { type Measure, metricMeasure } from "../../treemap/measures";
import { Treemap } from "../../treemap/treemap";

type Departure = Result<"departure.get">;

const STEPS = [
  { fate: "kept", shade: "shade-zero", label: "still known" },
  { fate: "already_lost", shade: "slate-2", label: "already lost" },
  { fate: "lost", shade: "heat-4", label: "would be lost" },
];

const SCALE: ColourScale = { shade: (value) => STEPS[value ?? -1]?.shade ?? "shade-missing", steps: STEPS };

const href = (row: TreeRow) => (row.kind === "file" ? nodeHref(row) : linkWith({ root: row.id }));

function fateMeasure({ fates, method }: Departure): Measure {
  const values = new Map(STEPS.map(({ fate }, index) => [fate, index]));
  return {
    label: "Knowledge",
    description: method,
    direction: "higher-worse",
    categories: STEPS.map(({ label }) => label),
    value: (row) => values.get(fates?.[row.id] ?? "") ?? null,
    whyMissing: () => "the history shows nobody who knows it",
  };
}

export function DepartureMap({ departure }: { departure: Departure }) {
  const report = useReport();
  const args = openingArguments<"hierarchy.get">(report, "tree", { root: report.params.root });
  return (
    <Ask command="hierarchy.get" args={args}>
      {(tree) => {
        const measures = { size: metricMeasure(report, "loc"), colour: fateMeasure(departure) };
        const drawing = { rows: wholeLevels(tree), isCut: tree.truncated, scale: SCALE, href, ...measures };
        return (
          <div class="card map-card departure-map">
            {drawing.isCut && (
              <p class="hint map-remark">A folder has the colour of most of its lines. Open it to see its files.</p>
            )}
            <Treemap drawing={drawing} />
            <Legend drawing={drawing} />
          </div>
        );
      }}
    </Ask>
  );
}
