import { Ask } from "../../components/ask";
import { FileSetChoice } from "../../components/controls";
import { PageHead } from "../../components/layout";
import { Provenance } from "../../components/provenance";
import type { Overview } from "../../model";
import { overviewArguments } from "../../queries";
import { useReport } from "../../state/report";
import { ChangesSinceBaseline } from "./changes";
import { FixFirst } from "./fix-first";
import { KeyFigures } from "./key-figures";
import { LimitsCard } from "./limits";
import { ReadingOrderCard } from "./reading-order";

function OverviewPage({ overview }: { overview: Overview }) {
  const { baseline } = useReport();
  return (
    <>
      {overview.unparsed?.message && <p class="notice notice-warning">{overview.unparsed.message}</p>}
      <KeyFigures overview={overview} />
      {baseline && <ChangesSinceBaseline />}
      <FixFirst />
      <div class="columns ranking-columns overview-row">
        <ReadingOrderCard overview={overview} />
        <LimitsCard overview={overview} />
      </div>
    </>
  );
}

export function OverviewView() {
  const report = useReport();
  return (
    <>
      <PageHead title={report.description.project.name} lead={<Provenance />} actions={<FileSetChoice />} />
      <Ask command="overview.get" args={overviewArguments(report)}>
        {(overview) => <OverviewPage overview={overview} />}
      </Ask>
    </>
  );
}
