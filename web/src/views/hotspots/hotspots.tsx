import { useState } from "preact/hooks";
import { Ask } from "../../components/ask";
import { FileSetChoice, type Option, Pager, ScopeChip, Switch } from "../../components/controls";
import { allRows, CsvButton } from "../../components/download";
import { Card, PageHead } from "../../components/layout";
import { WindowChoice } from "../../components/window-choice";
import type { Result } from "../../engine/engine";
import { count, describeWindow } from "../../format";
import { type Grain, OPENING_QUERIES, openingArguments, pageOffset } from "../../queries";
import { useReport } from "../../state/report";
import { NoHotspots } from "./no-hotspots";
import { Plot } from "./plot";
import { HotspotTable } from "./table";

const PAGE_SIZE = OPENING_QUERIES.hotspotPage.arguments.limit;
const GRAINS: Option[] = [
  ["file", "Files"],
  ["function", "Functions"],
];

function Ranking({ list, grain }: { list: Result<"hotspots.list">; grain: Grain }) {
  const { rows: top, total, measuredFiles } = list;
  const report = useReport();
  const [pointedAt, setPointedAt] = useState<string>();
  const offset = pageOffset(report, PAGE_SIZE);
  const args = openingArguments<"hotspots.list">(report, "hotspotPage", { scope: report.params.scope, grain, offset });
  const remarks = [
    measuredFiles !== undefined &&
      `Changes are traced to functions in ${count(measuredFiles, "file")}, the top hotspots.`,
    report.baseline &&
      "The baseline is scored over the same dates, so “New” may just mean that the code has only changed since the baseline.",
  ];
  const plotted = total > top.length ? `The top ${top.length}` : `Each dot is a ${grain}`;
  return (
    <div class={`columns hotspot-columns${report.baseline ? " compared" : ""}`}>
      <Card
        title={`${count(total, grain)}, by score`}
        lead={remarks.filter(Boolean).join(" ")}
        actions={<CsvButton name="hotspots" rows={() => allRows(report, "hotspots.list", args)} />}
      >
        <Ask command="hotspots.list" args={args}>
          {({ rows }) => (
            <HotspotTable
              rows={rows}
              grain={grain}
              offset={offset}
              topScore={top[0]?.score ?? 0}
              pointedAt={pointedAt}
              onPoint={setPointedAt}
            />
          )}
        </Ask>
        <Pager total={total} size={PAGE_SIZE} />
      </Card>
      <div class="sticky">
        <Card title="Change against complexity" lead={`${plotted}. The top right is where effort pays back first.`}>
          <Plot rows={top} pointedAt={pointedAt} onPoint={setPointedAt} />
        </Card>
      </div>
    </div>
  );
}

export function HotspotsView() {
  const report = useReport();
  const grain = report.params.grain === "function" ? "function" : "file";
  const changed = `lines changed in ${describeWindow(report.window)}`;
  const formula = {
    file: `A file scores its ${changed}, times the complexity of its hardest function. New files are discounted.`,
    function: `A function scores its own ${changed}, times its complexity.`,
  };
  return (
    <>
      <PageHead
        title="What is complex and keeps changing?"
        lead={formula[grain]}
        actions={
          <>
            <ScopeChip />
            <Switch label="Rank" param="grain" value={grain} options={GRAINS} />
            <WindowChoice />
            <FileSetChoice />
          </>
        }
      />
      <Ask
        command="hotspots.list"
        args={openingArguments<"hotspots.list">(report, "topHotspots", { scope: report.params.scope, grain })}
      >
        {(list) => (list.total === 0 ? <NoHotspots grain={grain} /> : <Ranking list={list} grain={grain} />)}
      </Ask>
    </>
  );
}
