import { FILE_SETS, type Grain, OPENING_QUERIES, openingArguments } from "../../queries";
import type { Report } from "../../state/report";

export const RANKING_PAGE_SIZE = OPENING_QUERIES.functionPriorities.arguments.limit;

/** Return the arguments of one page of the ranking. It is always of production code, whatever "Show" is set to. */
export function rankingArguments(report: Report, grain: Grain, choices: { scope?: string; offset?: number } = {}) {
  const query = grain === "file" ? "filePriorities" : "functionPriorities";
  return openingArguments<"priorities.list">(report, query, {
    ...choices,
    exclude_roles: FILE_SETS.source.excludeRoles,
  });
}
