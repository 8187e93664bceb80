import { Empty } from "../../components/layout";
import { describeWindow } from "../../format";
import type { Overview } from "../../model";
import { type Grain, overviewArguments } from "../../queries";
import { useAnswer } from "../../state/answers";
import { useReport } from "../../state/report";

const NOTHING_TO_RANK = ["no_code", "no_git", "no_commits"];

/**
 * Return what prevented hotspots from being found, if anything did. A warning means that history is missing within the
 * window.
 */
function obstacle({ completeness: { source, history } }: Overview, hasWarning: boolean): string | undefined {
  const absent = [...source.reasons, ...history.reasons].find((reason) => NOTHING_TO_RANK.includes(reason.code));
  if (absent) return `${absent.message} Hotspots need code and its git history.`;
  if (history.state === "complete" || !hasWarning) return undefined;
  return "Git's history could not be read in full, and too little of it is left to rank the code.";
}

export function NoHotspots({ grain = "file" }: { grain?: Grain }) {
  const report = useReport();
  const overview = useAnswer("overview.get", overviewArguments(report));
  if (!overview) return null;
  const cause = overview.ok && obstacle(overview.data, Boolean(overview.warnings?.length));
  if (cause) return <Empty>{cause}</Empty>;
  return (
    <Empty>
      No {grain === "file" ? "file" : "measured function"} here is both complex and changed in{" "}
      {describeWindow(report.window)}. Try another window, or show tests too.
    </Empty>
  );
}
