import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { AnswerCache } from "../engine/answer-cache";
import { describeWindow, nameWindow } from "../format";
import type { Description, Metric } from "../model";
import type { Params } from "./route";
import type { SnapshotChoice } from "./snapshot-choice";

/** The context that every view receives. */
export interface Report extends SnapshotChoice {
  answers: AnswerCache;
  description: Description;
  params: Params;
  /** The history window that the reader chose, or else the one that the report opens on. */
  window: string;
}

export const ReportContext = createContext<Report | null>(null);

export function useReport(): Report {
  const report = useContext(ReportContext);
  if (!report) throw new Error("A view was drawn outside the app");
  return report;
}

export function findMetric(report: Report, name: string | null | undefined): Metric | undefined {
  const isNamed = (metric: Metric) => metric.name === name;
  return report.description.metrics.find(isNamed) ?? metricsInWindow(report).find(isNamed);
}

/**
 * The core lists a windowed metric in a few standard windows, but computes it for any. The entry for this window is the
 * template for the others.
 */
const MODEL_WINDOW = "30d";

function inWindow(metric: Metric, window: string): Metric {
  return {
    ...metric,
    window,
    name: metric.name.replace(MODEL_WINDOW, window),
    label: metric.label.replace(nameWindow(MODEL_WINDOW), nameWindow(window).toLowerCase()),
    description: metric.description.replace(describeWindow(MODEL_WINDOW), describeWindow(window)),
  };
}

/** Return all metrics, with each windowed metric listed once, for the selected window. */
export function metricsInWindow({ description, window }: Report): Metric[] {
  return description.metrics
    .filter((metric) => !metric.window || metric.window === MODEL_WINDOW)
    .map((metric) => (metric.window ? inWindow(metric, window) : metric));
}

export function hasHistory({ description }: Report): boolean {
  return description.metrics.some((metric) => metric.window);
}

export function hasDocuments({ description }: Report): boolean {
  return description.capabilities.documents > 0;
}

/** Return whether the report is of a folder of notes, which has documents and no code. */
export function isNotes({ description }: Report): boolean {
  return description.capabilities.onlyDocuments;
}

/** Return the view that the project's name links to. */
export function homeView({ capabilities }: Description): string {
  return capabilities.onlyDocuments ? "docs" : "overview";
}
