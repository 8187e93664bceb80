import { useEffect, useState } from "preact/hooks";
import type { Engine } from "../engine/engine";

const ENGINE_LABELS = {
  starting: "Starting the engine…",
  ready: "Offline, ready",
  failed: "Engine stopped",
  reload: "Reload needed",
  serving: "Served locally",
  watching: "Watching files",
  indexing: "Indexing…",
  stale: "Out of date",
  gone: "Server stopped",
};

export interface EngineStatus {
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

export function EngineLight({ state }: Pick<EngineStatus, "state">) {
  return (
    <span class="engine-status" role="status" data-state={state} title={ENGINE_LABELS[state]}>
      <span>{ENGINE_LABELS[state]}</span>
    </span>
  );
}
