/**
 * Builds the arguments of the queries that several views share.
 *
 * The queries that the views open with are listed in opening_queries.json. The exporter embeds their answers from
 * the same file (see first_answers.py beside it), so a view that builds its arguments here opens without the engine.
 */
import OPENING from "../../exporter/coresample/publish/report/opening_queries.json";
import type { Arguments, Command } from "./engine/engine";
import type { Report } from "./state/report";

export const OPENING_QUERIES = OPENING.queries;
/** A month says little about what keeps changing or who knows it, so the views open on a year. */
export const OPENING_WINDOW = OPENING.window;
export const PAGE_SIZE = 25;

type Roles = Arguments<"overview.get">["exclude_roles"];

export const FILE_SETS = {
  source: { label: "Source code", excludeRoles: OPENING.excludedRoles as Roles },
  tests: { label: "Code and tests", excludeRoles: ["generated"] },
  all: { label: "Every file", excludeRoles: [] },
} satisfies Record<string, { label: string; excludeRoles: Roles }>;

export function fileSet({ params: { show } }: Report): keyof typeof FILE_SETS {
  return show === "tests" || show === "all" ? show : "source";
}

export const excludedRoles = (report: Report) => FILE_SETS[fileSet(report)].excludeRoles;

/** Return the arguments of an opening query. Each of `choices` that is not undefined replaces the default. */
export function openingArguments<C extends Command>(
  report: Report,
  name: keyof typeof OPENING_QUERIES,
  choices: Partial<Arguments<C>> = {},
): Arguments<C> {
  const query = OPENING_QUERIES[name];
  const context: Record<string, unknown> = {
    snapshot: report.snapshot.id,
    baseline: report.baseline?.id,
    window: report.window,
    exclude_roles: excludedRoles(report),
  };
  const given = [...query.context.map((name) => [name, context[name]]), ...Object.entries(choices)];
  return { ...query.arguments, ...Object.fromEntries(given.filter(([, value]) => value !== undefined)) };
}

/** Return the `baseline` argument, for a command that can compare. `Ask` adds the snapshot. */
export function compared({ baseline }: Report): { baseline?: number } {
  return { baseline: baseline?.id };
}

/** Return the arguments of a command that lists the parts of a folder. */
export function partsArguments(report: Report) {
  return { root: report.params.root ?? "", exclude_roles: excludedRoles(report) };
}

export function pageOffset({ params }: Report, size = PAGE_SIZE): number {
  return Math.max(0, (Number.parseInt(params.page ?? "", 10) || 1) - 1) * size;
}

export const overviewArguments = (report: Report) => openingArguments<"overview.get">(report, "overview");

export type Grain = "file" | "function";

export function treeArguments(report: Report, root: string, metrics: string[] = []) {
  return openingArguments<"hierarchy.get">(report, "tree", {
    root,
    metrics: [...new Set([...OPENING_QUERIES.tree.arguments.metrics, ...metrics])],
    code_only: fileSet(report) === "all" ? false : undefined,
  });
}

export const FINDINGS_PAGE_SIZE = OPENING_QUERIES.findings.arguments.limit;

export function findingArguments(report: Report) {
  const { scope, rule, severity, tool, status, sort } = report.params;
  const only = (value?: string) => (value ? [value] : undefined);
  return openingArguments<"findings.list">(report, "findings", {
    scope,
    status: only(report.baseline && status) as Arguments<"findings.list">["status"],
    rule: only(rule),
    severity: only(severity),
    tool: only(tool),
    sort: sort as Arguments<"findings.list">["sort"],
    order: sort === "path" || sort === "rule" ? "asc" : undefined,
    offset: pageOffset(report, FINDINGS_PAGE_SIZE),
  });
}
