import { useState } from "preact/hooks";
import { CopyButton } from "../components/copy";
import { isSite } from "../engine/embedded";
import { isServed } from "../engine/http-engine";
import { homeView, type Report, useReport } from "../state/report";
import { currentRoute, linkTo, linkWith } from "../state/route";
import { pinnedParams } from "../state/snapshot-choice";
import { listedViews } from "../views/registry";
import { EngineLight, type EngineStatus } from "./engine-status";
import { KeyList, useKeys } from "./keys";
import { Palette } from "./palette";
import { SnapshotPicker } from "./snapshot-picker";

function describeLink(): string {
  if (location.protocol === "file:")
    return "Copied. It names a file on this machine: send the file too. The part from # on opens this same view.";
  if (isServed()) return "Copied. It opens only on this machine, while the server runs.";
  return "Copied. It opens on exactly what you see.";
}

/** A site and a served page change under their URL, so a link to them names the commits that are shown. */
function lastingLink(report: Report): string {
  const isFixed = (location.protocol === "file:" && !isSite()) || report.unknown.length > 0;
  if (isFixed) return location.href;
  const { snapshot, baseline } = pinnedParams(report);
  // Trends start at a baseline only if the reader chose one.
  const ignoresBaseline = currentRoute().view === "trends" && !report.params.baseline;
  const changes = { snapshot, baseline: ignoresBaseline ? undefined : baseline, page: report.params.page };
  return new URL(linkWith(changes), location.href).href;
}

export function TopBar({ currentTab, state }: { currentTab: string; state: EngineStatus["state"] }) {
  const report = useReport();
  const [dialog, setDialog] = useState<"search" | "keys">();
  const close = () => setDialog(undefined);
  useKeys();
  return (
    <header class="masthead">
      <button type="button" class="button skip" onClick={() => document.querySelector("main")?.focus()}>
        Skip to the content
      </button>
      <div class="top-bar">
        <a class="brand" href={linkTo(homeView(report.description))}>
          <span class="clip">{report.description.project.name}</span>
        </a>
        <nav class="tabs" aria-label="Views">
          {listedViews(report)
            .filter(([, { under }]) => !under)
            .map(([name, { title }]) => (
              <a key={name} href={linkTo(name)} aria-current={name === currentTab ? "page" : undefined}>
                {title}
              </a>
            ))}
        </nav>
        <div class="tools">
          <button
            type="button"
            class="button search"
            aria-keyshortcuts="/ Control+K"
            onClick={() => setDialog("search")}
          >
            Search <kbd>/</kbd>
          </button>
          <CopyButton label="Copy link" shortcut="y" text={() => lastingLink(report)} remark={describeLink()} />
          <button type="button" class="quiet-button optional" aria-keyshortcuts="?" onClick={() => setDialog("keys")}>
            Keys
          </button>
          <EngineLight state={state} />
        </div>
      </div>
      {/* The console’s arguments name their own snapshot. */}
      {currentRoute().view !== "console" && <SnapshotPicker />}
      {dialog === "search" && <Palette onClose={close} />}
      {dialog === "keys" && <KeyList onClose={close} />}
    </header>
  );
}
