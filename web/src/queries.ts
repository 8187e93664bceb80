/**
 * The arguments of the questions that the opening views ask.
 * exporter/report/opening.py embeds the answers for the default choices; a browser test keeps the two in step.
 */
import type { Arguments } from "./engine/engine";
import type { Report } from "./state/report";

export const PAGE_SIZE = 25;
export const MOST_HOTSPOTS = 500;
export const CHANGES_LISTED = 3;
export const FUNCTIONS_LISTED = 3;
export const MOST_SNAPSHOTS = 500;
/** The rows bound an answer, so the bytes need not. */
export const MOST_BYTES = 2 ** 30;
export const REVIEW_BOUNDS = { max_items: 30, max_bytes: MOST_BYTES };

export const FILE_SETS = {
  source: { label: "Source code", excludeRoles: ["fixture", "generated", "test"] },
  tests: { label: "Code and tests", excludeRoles: ["generated"] },
  all: { label: "Every file", excludeRoles: [] },
} satisfies Record<string, { label: string; excludeRoles: Arguments<"overview.get">["exclude_roles"] }>;

export function fileSet({ params: { show } }: Report): keyof typeof FILE_SETS {
  return show === "tests" || show === "all" ? show : "source";
}

export const excludedRoles = (report: Report) => FILE_SETS[fileSet(report)].excludeRoles;

/** For a command that can compare. `Ask` adds the snapshot. */
export function compared({ baseline }: Report): { baseline?: number } {
  return { baseline: baseline?.id };
}

/** For a command that shows a folder by its parts. */
export function partsArguments(report: Report) {
  return { root: report.params.root ?? "", exclude_roles: excludedRoles(report) };
}

/** These also score the changes and the hotspots. */
export function overviewArguments(report: Report) {
  return { ...compared(report), window: report.window, exclude_roles: excludedRoles(report) };
}

export function pageOffset({ params }: Report, size = PAGE_SIZE): number {
  return Math.max(0, (Number.parseInt(params.page ?? "", 10) || 1) - 1) * size;
}

export function changesArguments(report: Report, baseline: number): Arguments<"changes.get"> {
  return { ...overviewArguments(report), baseline, limit: CHANGES_LISTED };
}

export type Grain = "file" | "function";

export function hotspotArguments(
  report: Report,
  limit: number,
  scope = "",
  grain: Grain = "file",
): Arguments<"hotspots.list"> {
  return { ...overviewArguments(report), grain, scope, offset: 0, limit };
}

export function treeArguments(report: Report, root: string, metrics: string[] = []): Arguments<"hierarchy.get"> {
  return {
    ...compared(report),
    root,
    depth: 8,
    metrics: [...new Set(["loc", "cognitive_max", ...metrics])],
    exclude_roles: excludedRoles(report),
    code_only: fileSet(report) !== "all",
  };
}

export function findingArguments(report: Report): Arguments<"findings.list"> {
  const { scope = "", rule, severity, tool, status, sort = "severity" } = report.params;
  return {
    ...compared(report),
    scope,
    status: (status && report.baseline ? [status] : []) as Arguments<"findings.list">["status"],
    rule: rule ? [rule] : [],
    severity: severity ? [severity] : [],
    tool: tool ? [tool] : [],
    sort: sort as Arguments<"findings.list">["sort"],
    order: sort === "path" || sort === "rule" ? "asc" : "desc",
    offset: pageOffset(report),
    limit: PAGE_SIZE,
    facets: true,
  };
}
