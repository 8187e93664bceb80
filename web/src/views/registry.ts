import type { FunctionComponent } from "preact";
import { hasDocuments, type Report } from "../state/report";
import { ArchitectureView } from "./architecture/architecture";
import { ChangesView } from "./changes/changes";
import { ConsoleView } from "./console/console";
import { DocsView } from "./docs/docs";
import { ExploreView } from "./explore/explore";
import { FindingView } from "./findings/finding";
import { FindingsView } from "./findings/findings";
import { CoverageView } from "./health/coverage";
import { DuplicatesView } from "./health/duplicates";
import { FixFirstView } from "./health/fix-first";
import { UnusedView } from "./health/unused";
import { HotspotsView } from "./hotspots/hotspots";
import { MapView } from "./map/map";
import { NodeView } from "./node/node";
import { OverviewView } from "./overview/overview";
import { AuthorsView } from "./people/authors";
import { DepartureView } from "./people/departure";
import { PeopleView } from "./people/people";
import { PersonView } from "./people/person";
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
  ["duplicates", { title: "Duplicates", tab: "Duplicates", under: "health", View: DuplicatesView }],
  ["unused", { title: "Unused code", tab: "Unused code", under: "health", View: UnusedView }],
  ["trends", { title: "Trends", key: "t", tab: "Trends", under: "health", View: TrendsView }],
  ["map", { title: "Map", key: "m", View: MapView }],
  ["hotspots", { title: "Hotspots", key: "h", View: HotspotsView }],
  ["findings", { title: "Findings", key: "f", View: FindingsView }],
  ["architecture", { title: "Architecture", key: "a", View: ArchitectureView }],
  ["people", { title: "People", key: "p", tab: "By part", View: PeopleView }],
  ["authors", { title: "Authors", tab: "By person", under: "people", View: AuthorsView }],
  ["departure", { title: "What if they left?", tab: "What if they left?", under: "people", View: DepartureView }],
  ["person", { title: "Person", under: "people", View: PersonView }],
  ["docs", { title: "Docs", key: "d", View: DocsView }],
  ["explore", { title: "Explore", key: "x", tab: "Tables", View: ExploreView }],
  ["console", { title: "Console", key: "q", tab: "Console", under: "explore", View: ConsoleView }],
  ["finding", { title: "Finding", under: "findings", View: FindingView }],
  ["node", { title: "Details", View: NodeView }],
]);

const WITHOUT_CODE = ["docs", "changes", "findings", "explore", "console"];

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
