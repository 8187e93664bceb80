import { Card } from "../../components/layout";
import { nodeHref } from "../../components/node-link";
import { count, formatNumber, formatShare } from "../../format";
import type { Overview } from "../../model";

const STATES: Record<string, string> = {
  in_tree: "within the repository",
  outside: "outside the repository",
  unresolved: "whose target was not found",
  undetermined: "whose target could not be determined",
};

function Remarks({ title, remarks }: { title: string; remarks: string[] }) {
  if (remarks.length === 0) return null;
  return (
    <li class="item">
      <b>{title}</b>
      {remarks.map((remark) => (
        <p key={remark}>{remark}</p>
      ))}
    </li>
  );
}

function describeStates(totals: Record<string, number>): string {
  return Object.entries(totals)
    .flatMap(([state, total]) => (total ? `${formatNumber(total)} ${STATES[state] ?? state}` : []))
    .join(", ");
}

function describeCalls({ completeness: { calls }, callsPlaced }: Overview): string {
  if (!calls) return "They were not looked for.";
  if (callsPlaced === null) return "None were found.";
  const share = callsPlaced ? formatShare(callsPlaced) : "none";
  return `We know the target of ${share} of the calls. There are ${describeStates(calls)}.`;
}

export function LimitsCard({ overview }: { overview: Overview }) {
  const { completeness, rulesNotRun, unparsed } = overview;
  const { source, history, tools, skippedFiles, imports } = completeness;
  return (
    <Card title="What was not analysed" lead="The limits of this report.">
      <ul class="rows scrolls">
        <Remarks
          title="Languages that we do not parse"
          remarks={(unparsed?.languages ?? []).map(
            ({ name, files, loc }) => `${name}: ${count(loc, "line")} in ${count(files, "file")}`,
          )}
        />
        <Remarks title="Calls" remarks={[describeCalls(overview)]} />
        {Object.entries({ Source: source, History: history, Tools: tools }).map(
          ([title, { state, reasons, notes }]) => (
            <Remarks
              key={title}
              title={state === "complete" ? title : `${title}: ${state === "unable" ? "not read" : state}`}
              remarks={[...reasons, ...notes].map((reason) => reason.message)}
            />
          ),
        )}
        <Remarks title="Rules not run" remarks={rulesNotRun.map(({ rule, reason }) => `${rule}: ${reason}`)} />
        <Remarks title="Imports" remarks={[describeStates(imports) || "None were found."]} />
        {skippedFiles.length > 0 && (
          <li class="item">
            <b>Files skipped, in whole or in part</b>
            {skippedFiles.map(({ id, code, line }) => (
              <p key={id}>
                <a href={nodeHref({ id }, line ?? undefined)}>{id}</a> ({code.replaceAll("_", " ")})
              </p>
            ))}
          </li>
        )}
      </ul>
    </Card>
  );
}
