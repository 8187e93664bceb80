/** Formats numbers and the core's terms for display. */
import { kindOfId, pathOfId } from "./ids";
import type { Span } from "./model";

const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const SIGNED = new Intl.NumberFormat("en", { maximumFractionDigits: 2, signDisplay: "exceptZero" });
const SIGNED_TINY = new Intl.NumberFormat("en", { maximumSignificantDigits: 1, signDisplay: "exceptZero" });
const PERCENT = new Intl.NumberFormat("en", { style: "percent" });
const EXACT_PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });

/** Format a difference with its sign. A difference that is not zero is never rounded to 0. */
export const formatSigned = (value: number) =>
  (Math.abs(value) < 0.005 ? SIGNED_TINY : SIGNED).format(value).replace("-", "−");
/** Format a share that is known to be above zero. The core rounds the smallest shares to 0, so 0 gives "<1%". */
export const formatShare = (share: number) =>
  share < 0.005 ? "<1%" : share >= 0.995 && share < 1 ? ">99%" : PERCENT.format(share);
export const formatPercent = (share: number) => (share === 0 ? "0%" : formatShare(share));
/** Format a share with the one decimal that the core keeps, as the core does in its sentences. */
export const formatExactPercent = (share: number) => EXACT_PERCENT.format(share);
export const formatNumber = (value: number) => NUMBER.format(value);
export const formatCompact = (value: number) => (Math.abs(value) < 1000 ? formatNumber(value) : COMPACT.format(value));

/** Return whether a metric is shown as a percentage everywhere. */
export const isPercentage = (name?: string) => ["health", "line_coverage", "duplicated_share"].includes(name ?? "");

export const formatMetric = (name: string | undefined, value: number) =>
  isPercentage(name) ? formatExactPercent(value) : formatNumber(value);
export const formatMetricChange = (name: string | undefined, delta: number) =>
  isPercentage(name) ? `${formatSigned(100 * delta)} pts` : formatSigned(delta);

export function count(value: number, noun: string): string {
  return `${formatNumber(value)} ${noun}${value === 1 ? "" : "s"}`;
}

export const capitalise = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function nameWindow(window: string): string {
  return window === "lifetime" ? "No limit" : count(Number.parseInt(window, 10), "day");
}

/** History may have been read only in part. A `Period` from the core says exactly how much. */
export function describeWindow(window: string): string {
  return window === "lifetime" ? "the history that was read" : `the last ${nameWindow(window)}`;
}

export function describeSpan({ startLine, endLine }: Span): string {
  return startLine === endLine ? `line ${startLine}` : `lines ${startLine}–${endLine}`;
}

export function spanLength({ startLine, endLine }: Span): number {
  return endLine - startLine + 1;
}

const MISSING: Record<string, string> = {
  "not-in-snapshot": "not measured in this report",
  "not-measured": "nothing to measure",
  "no-coverage": "not measured",
  "stale-coverage": "stale coverage",
  "not-applicable": "does not apply",
  "no-rollup": "per file only",
};

export function describeMissing(reason = "not-measured"): string {
  return MISSING[reason] ?? reason;
}

export const describeNoSuchNode = (id: string) =>
  `This snapshot has no ${kindOfId(id)} “${pathOfId(id)}”. It may be in another snapshot, or search may find it.`;

/** Say how an import differs from one that runs when its file loads. Return undefined if it does not. */
export function describeImport(manner: { implied?: boolean; typeOnly?: boolean; deferred?: boolean }) {
  if (manner.implied) return "needs no import";
  return manner.typeOnly ? "types only" : manner.deferred ? "not run at load time" : undefined;
}

export const firstLineOf = ({ startLine }: Span): Span => ({ startLine, endLine: startLine });
