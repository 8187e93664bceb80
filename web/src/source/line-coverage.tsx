/** Shows in a gutter which lines the tests ran. */
import { useMemo } from "preact/hooks";
import { CoreText } from "../components/notice";
import type { Coverage } from "../model";
import { useAnswer } from "../state/answers";
import { findMetric, type Report, useReport } from "../state/report";
import type { LineMark } from "./diff-lines";

export type LineStates = Map<number, { kind: "covered" | "partial" | "uncovered"; title: string }>;

export const hasCoverage = (report: Report) => !!findMetric(report, "line_coverage");

/** Return the coverage of a file or symbol. Nothing is asked of a report that has none. */
export function useLineCoverage(id?: string) {
  const isWanted = hasCoverage(useReport()) && id !== undefined;
  const envelope = useAnswer(
    "coverage.get",
    isWanted ? { id, include_lines: true, max_items: 0, max_bytes: 2 ** 30 } : undefined,
  );
  const answer = envelope?.ok ? envelope.data : undefined;
  return useMemo(() => ({ answer, states: statesOf(answer?.lines) }), [answer]);
}

function statesOf(lines: Coverage["lines"]): LineStates {
  const states: LineStates = new Map();
  for (const line of lines?.covered ?? []) states.set(line, { kind: "covered", title: "Covered" });
  for (const line of lines?.uncovered ?? []) states.set(line, { kind: "uncovered", title: "Not covered" });
  for (const { line, covered, total } of lines?.partial ?? [])
    states.set(line, { kind: "partial", title: `${covered} of ${total} branches covered` });
  return states;
}

export const coverageMarks = (states: LineStates): LineMark[] =>
  [...states].map(([line, { kind }]) => ({ side: "new", startLine: line, endLine: line, kind }));

export function CoverageKey({ withBranches }: { withBranches: boolean }) {
  return (
    <span class="coverage-key">
      <span class="mark-covered">covered</span>
      {withBranches && <span class="mark-partial">a branch not taken</span>}
      <span class="mark-uncovered">not covered</span>
    </span>
  );
}

/** Explain the gutter, or say that it is empty because the data is stale. */
export function CoverageLegend({ coverage }: { coverage?: Coverage }) {
  if (coverage?.state === "stale")
    return (
      <p class="source-legend caution">
        <CoreText text={coverage.reason ?? ""} />
      </p>
    );
  if (!coverage?.total) return null;
  return (
    <p class="source-legend">
      <CoverageKey withBranches={!!coverage.branches} />
    </p>
  );
}
