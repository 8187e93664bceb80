import type { FunctionComponent } from "preact";
import { hasDocuments, type Report } from "../state/report";
import { ArchitectureView } from "./architecture/architecture";
import { ChangesView } from "./changes/changes";
import { ConsoleView } from "./console/console";
import { DocsView } from "./docs/docs";
import { FindingView } from "./findings/finding";
import { FindingsView } from "./findings/findings";
import { HotspotsView } from "./hotspots/hotspots";
import { MapView } from "./map/map";
import { NodeView } from "./node/node";
import { OverviewView } from "./overview/overview";
import { PeopleView } from "./people/people";
import { TrendsView } from "./trends/trends";

interface View {
  title: string;
  View: FunctionComponent;
  /** A view with a key is listed in the top bar, and `g` and that key lead to it. */
  key?: string;
  /** The tab that is lit while it is open, if not its own. */
  under?: string;
}

export const VIEWS = new Map<string, View>([
  ["changes", { title: "Changes", key: "c", View: ChangesView }],
  ["overview", { title: "Overview", key: "o", View: OverviewView }],
  ["map", { title: "Map", key: "m", View: MapView }],
  ["hotspots", { title: "Hotspots", key: "h", View: HotspotsView }],
  ["findings", { title: "Findings", key: "f", View: FindingsView }],
  ["architecture", { title: "Architecture", key: "a", View: ArchitectureView }],
  ["people", { title: "People", key: "p", View: PeopleView }],
  ["trends", { title: "Trends", key: "t", View: TrendsView }],
  ["docs", { title: "Docs", key: "d", View: DocsView }],
  ["console", { title: "Console", key: "q", View: ConsoleView }],
  ["finding", { title: "Finding", under: "findings", View: FindingView }],
  ["node", { title: "Details", View: NodeView }],
]);

const WITHOUT_CODE = ["docs", "changes", "findings", "console"];

export function listedViews(report: Report): [name: string, view: View][] {
  const { snapshots, baseline, description } = report;
  const applies: Record<string, boolean> = { changes: snapshots.length > 1 || !!baseline, docs: hasDocuments(report) };
  return (description.capabilities.onlyDocuments ? WITHOUT_CODE : [...VIEWS.keys()]).flatMap((name) => {
    const view = VIEWS.get(name);
    return view?.key && applies[name] !== false ? [[name, view]] : [];
  });
}
