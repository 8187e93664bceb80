import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { AnswerCache } from "../engine/answer-cache";
import { describeWindow, nameWindow } from "../format";
import type { Description, Metric } from "../model";
import type { Moments } from "./moments";
import type { Params } from "./route";

/** What every view can rely on. */
export interface Report extends Moments {
  answers: AnswerCache;
  description: Description;
  params: Params;
  /** The reader's window of history, or the one that the report opens on. */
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

/** The core lists a windowed metric in a few standard windows, and serves it in any. */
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

/** The catalogue, with each windowed metric once: in the reader's window. */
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

/** It has documents, and no code. */
export function isNotes({ description }: Report): boolean {
  return description.capabilities.onlyDocuments;
}

/** Where the project's name leads. */
export function homeView({ capabilities }: Description): string {
  return capabilities.onlyDocuments ? "docs" : "overview";
}
