import { partsArguments } from "../../queries";
import type { Report } from "../../state/report";

export const QUIET_DAYS = [90, 180, 365, 730];

/** A month says little of who knows a file or what changes with it, so those views open on a year. */
export const LONG_WINDOW = "365d";

/** How long without a commit makes an author quiet. */
export function quietDays({ params }: Report): number {
  return QUIET_DAYS.find((days) => String(days) === params.quiet) ?? 180;
}

export function peopleArguments(report: Report) {
  return { ...partsArguments(report), window: report.window, inactive_days: quietDays(report) };
}

export const inLongWindow = (report: Report): Report => ({ ...report, window: report.params.window ?? LONG_WINDOW });
