import { partsArguments } from "../../queries";
import type { Report } from "../../state/report";

export const INACTIVE_DAYS = [90, 180, 365, 730];

/** Return the number of days without a commit after which an author counts as inactive. */
export function inactiveDays({ params }: Report): number {
  return INACTIVE_DAYS.find((days) => String(days) === params.quiet) ?? 180;
}

export function peopleArguments(report: Report) {
  return { ...partsArguments(report), window: report.window, inactive_days: inactiveDays(report) };
}
