/** Shows the Overview's key figures. Each links to a list that has the same number. */
import { Delta } from "../../components/change";
import { type Figure, Figures } from "../../components/figures";
import { count, describeWindow, formatNumber } from "../../format";
import type { Overview } from "../../model";
import { linkTo } from "../../state/route";

const NO_CODE = "Not measured: no code was analysed.";
const NO_HISTORY = "Not measured: it needs git history.";

function linesOfCode({ totals, codeLocDelta }: Overview): Figure {
  const languages = totals.languages.map((language) => language.name).join(", ");
  return {
    label: "Lines of code",
    value: totals.codeLoc,
    change: <Delta delta={codeLocDelta} direction="neutral" />,
    note: languages ? `with comments, in ${count(totals.codeFiles, "file")}: ${languages}` : NO_CODE,
    href: linkTo("map"),
  };
}

function openFindings({ figures: { findings }, signals }: Overview): Figure {
  const figure = { label: "Findings", href: linkTo("findings") };
  const signal = signals.find(({ key }) => key === "findings");
  if (!signal?.measured) return { ...figure, value: null, note: `Not measured. ${signal?.detail}` };
  const note =
    findings.new === undefined
      ? "violations of a rule"
      : `${formatNumber(findings.new)} new; ${formatNumber(findings.resolved ?? 0)} resolved`;
  return { ...figure, value: findings.open, note };
}

function commits({ figures, window }: Overview): Figure {
  return {
    label: "Commits",
    value: figures.commits,
    note: figures.commits === null ? NO_HISTORY : `to today’s files, in ${describeWindow(window)}`,
    href: linkTo("node", { tab: "history" }),
  };
}

function describeBusFactor({ figures: { authors }, totals, window }: Overview): string {
  if (authors === null) return NO_HISTORY;
  if (totals.codeFiles === 0) return NO_CODE;
  if (authors === 0) return `No person’s change to the code was found in ${describeWindow(window)}.`;
  if (authors === 1) return "person made all of the code changes";
  return `of ${count(authors, "author")} made half of the code changes`;
}

export function KeyFigures({ overview }: { overview: Overview }) {
  const busFactor = {
    label: "Bus factor",
    value: overview.figures.busFactor,
    note: describeBusFactor(overview),
    href: linkTo("people"),
  };
  return <Figures figures={[linesOfCode(overview), openFindings(overview), commits(overview), busFactor]} />;
}
