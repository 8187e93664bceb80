import type { FunctionComponent } from "preact";
import { hasDocuments, type Report } from "../state/report";
import { ArchitectureView } from "./architecture/architecture";
import { ChangesView } from "./changes/changes";
import { ConsoleView } from "./console/console";
import { DocsView } from "./docs/docs";
import { FindingView } from "./findings/finding";
import { FindingsView } from "./findings/findings";
import { CoverageView } from "./health/coverage";
import { FixFirstView } from "./health/fix-first";
import { HotspotsView } from "./hotspots/hotspots";
import { MapView } from "./map/map";
import { NodeView } from "./node/node";
import { OverviewView } from "./overview/overview";
import { PeopleView } from "./people/people";
import { TrendsView } from "./trends/trends";

interface View {
  title: string;
  View: FunctionComponent;
  /** The key that opens the view after `g`. A view is in the top bar if it has a key and no `under`. */
  key?: string;
  /** The top bar's tab to highlight while this view is open, if it has no tab of its own. */
  under?: string;
  /** Its title among the tabs of one view. To add a tab to Health, add an entry with `tab` and `under: "health"`. */
  tab?: string;
}

export const VIEWS = new Map<string, View>([
  ["changes", { title: "Changes", key: "c", View: ChangesView }],
  ["overview", { title: "Overview", key: "o", View: OverviewView }],
  ["health", { title: "Health", key: "e", tab: "Fix first", View: FixFirstView }],
  ["coverage", { title: "Coverage", tab: "Coverage", under: "health", View: CoverageView }],
  ["trends", { title: "Trends", key: "t", tab: "Trends", under: "health", View: TrendsView }],
  ["map", { title: "Map", key: "m", View: MapView }],
  ["hotspots", { title: "Hotspots", key: "h", View: HotspotsView }],
  ["findings", { title: "Findings", key: "f", View: FindingsView }],
  ["architecture", { title: "Architecture", key: "a", View: ArchitectureView }],
  ["people", { title: "People", key: "p", View: PeopleView }],
  ["docs", { title: "Docs", key: "d", View: DocsView }],
  ["console", { title: "Console", key: "q", View: ConsoleView }],
  ["finding", { title: "Finding", under: "findings", View: FindingView }],
  ["node", { title: "Details", View: NodeView }],
]);

const WITHOUT_CODE = ["docs", "changes", "findings", "console"];

/** Return the tabs of the view that `name` belongs to. Most views have none. */
export function tabsAround(name: string): [name: string, view: View][] {
  const parent = VIEWS.get(name)?.under ?? name;
  return [...VIEWS].filter(([other, view]) => view.tab && (view.under ?? other) === parent);
}

/** Return the views that apply to this report and have a key. */
export function listedViews(report: Report): [name: string, view: View][] {
  const { snapshots, baseline, description } = report;
  const applies: Record<string, boolean> = { changes: snapshots.length > 1 || !!baseline, docs: hasDocuments(report) };
  return (description.capabilities.onlyDocuments ? WITHOUT_CODE : [...VIEWS.keys()]).flatMap((name) => {
    const view = VIEWS.get(name);
    return view?.key && applies[name] !== false ? [[name, view]] : [];
  });
}
