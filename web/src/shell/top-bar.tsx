import { useEffect, useState } from "preact/hooks";
import { CopyButton } from "../components/copy";
import { MomentPicker } from "../components/moment-picker";
import type { Engine } from "../engine/engine";
import { isServed } from "../engine/http-engine";
import { homeView, useReport } from "../state/report";
import { linkTo } from "../state/route";
import { listedViews } from "../views/registry";
import { KeyList, useKeys } from "./keys";
import { Palette } from "./palette";

const ENGINE_LABELS = {
  starting: "Starting the engine…",
  ready: "Offline, ready",
  failed: "Engine stopped",
  serving: "Served locally",
  watching: "Watching files",
  indexing: "Indexing…",
  stale: "Out of date",
  gone: "Server stopped",
};

interface EngineStatus {
  state: keyof typeof ENGINE_LABELS;
  problem?: string;
}

export function useEngineStatus(engine: Engine): EngineStatus {
  const [status, setStatus] = useState<EngineStatus>({ state: "starting" });
  useEffect(() => {
    engine.ready.then(
      () => setStatus({ state: "ready" }),
      (error: Error) => setStatus({ state: "failed", problem: error.message }),
    );
  }, [engine]);
  return status;
}

const LOCAL_LINK =
  "Copied. It names a file on this machine: send the file too. The part from # on opens this place in it.";

const SERVED_LINK = "Copied. It opens on this machine alone, while the server runs.";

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
          {listedViews(report).map(([name, { title }]) => (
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
          <CopyButton
            label="Copy link"
            shortcut="y"
            text={() => location.href}
            remark={
              location.protocol === "file:"
                ? LOCAL_LINK
                : isServed()
                  ? SERVED_LINK
                  : "Copied. It opens on exactly what you see."
            }
          />
          <button type="button" class="quiet-button optional" aria-keyshortcuts="?" onClick={() => setDialog("keys")}>
            Keys
          </button>
          <span class="engine-status" role="status" data-state={state} title={ENGINE_LABELS[state]}>
            <span>{ENGINE_LABELS[state]}</span>
          </span>
        </div>
      </div>
      {/* The console’s arguments name their own snapshot. */}
      {currentTab !== "console" && <MomentPicker />}
      {dialog === "search" && <Palette onClose={close} />}
      {dialog === "keys" && <KeyList onClose={close} />}
    </header>
  );
}
