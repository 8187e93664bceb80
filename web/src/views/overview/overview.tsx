import { Ask } from "../../components/ask";
import { Delta } from "../../components/change";
import { FileSetChoice } from "../../components/controls";
import { type Figure, Figures } from "../../components/figures";
import { PageHead } from "../../components/layout";
import { Provenance } from "../../components/provenance";
import { WindowChoice } from "../../components/window-choice";
import { count, describeWindow, formatNumber } from "../../format";
import type { Overview } from "../../model";
import { overviewArguments } from "../../queries";
import { useReport } from "../../state/report";
import { linkTo } from "../../state/route";
import { ChangesSince } from "./changes";
import { CoverageCard } from "./coverage";
import { WorthRefactoring } from "./functions";
import { LookFirst } from "./look-first";
import { ReadingOrderCard } from "./reading-order";
import { SignalsCard } from "./signals";

function keyFigures({ totals, kpis, signals, window, codeLocDelta }: Overview): Figure[] {
  /** A signal that was not measured must not show as a zero. */
  const unlessUnmeasured = (key: string, figure: Figure): Figure => {
    const signal = signals.find((signal) => signal.key === key);
    return signal?.measured ? { note: signal.detail, ...figure } : { ...figure, value: null, note: signal?.detail };
  };
  const languages = totals.languages.map((language) => language.name).join(", ");
  return [
    {
      label: "Lines of code",
      value: totals.codeLoc,
      change: <Delta delta={codeLocDelta} direction="neutral" />,
      note: languages ? `${count(totals.codeFiles, "file")}: ${languages}` : "No code was analysed.",
      href: linkTo("map"),
    },
    unlessUnmeasured("hotspots", {
      label: "Commits",
      value: totals.commits,
      note: `by ${count(totals.authors ?? 0, "author")} in ${describeWindow(window)}`,
      href: linkTo("map", { colour: `churn_${window}_commits` }),
    }),
    unlessUnmeasured("hotspots", {
      label: "Hotspots",
      value: kpis.hotspotsOverCutoff,
      href: linkTo("hotspots"),
    }),
    unlessUnmeasured("findings", {
      label: "Findings",
      value: kpis.findings.open,
      note:
        kpis.findings.new === undefined
          ? "places that break a rule"
          : `${formatNumber(kpis.findings.new)} new; ${formatNumber(kpis.findings.resolved ?? 0)} resolved`,
      href: linkTo("findings"),
    }),
    unlessUnmeasured("hotspots", {
      label: "Knowledge silos",
      value: kpis.knowledgeSilos,
      note: "files changed mostly by one person",
      href: linkTo("map", { colour: `bus_factor_${window}` }),
    }),
  ];
}

function OverviewPage({ overview }: { overview: Overview }) {
  const { baseline } = useReport();
  return (
    <>
      <Figures figures={keyFigures(overview)} />
      {baseline && <ChangesSince baseline={baseline} />}
      <WorthRefactoring />
      <LookFirst rows={overview.lookFirst} />
      <div class="columns three-columns">
        <SignalsCard overview={overview} />
        <ReadingOrderCard overview={overview} />
        <CoverageCard overview={overview} />
      </div>
    </>
  );
}

export function OverviewView() {
  const report = useReport();
  const controls = (
    <>
      <WindowChoice />
      <FileSetChoice />
    </>
  );
  return (
    <>
      <PageHead title={report.description.project.name} lead={<Provenance />} actions={controls} />
      <Ask command="overview.get" args={overviewArguments(report)}>
        {(overview) => <OverviewPage overview={overview} />}
      </Ask>
    </>
  );
}
