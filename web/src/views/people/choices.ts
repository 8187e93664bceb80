import { partsArguments } from "../../queries";
import type { Report } from "../../state/report";

export const INACTIVE_DAYS = [90, 180, 365, 730];

/** Return the number of days without a commit after which an author counts as inactive. */
export function inactiveDays({ params }: Report): number {
  return INACTIVE_DAYS.find((days) => String(days) === params.quiet) ?? 180;
}

export function teamArguments(report: Report) {
  return { ...partsArguments(report), inactive_days: inactiveDays(report) };
}

/** The URL holds the people who would leave as lines, because a name may contain any other character. */
export const joinLeavers = (people: string[]) => people.join("\n");
export const leavers = ({ params }: Report) => [...new Set(params.who?.split("\n").filter(Boolean))];

export function peopleArguments(report: Report) {
  return { ...teamArguments(report), window: report.window };
}
