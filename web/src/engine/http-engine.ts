/** The engine of `coresample serve`: the server that the page came from. See exporter/server/app.py. */
import { type Engine, type Envelope, unavailable } from "./engine";

const RETRIES = 5;
const RETRY_MS = 200;
const POLL_MS = 700;
const GONE = "The server does not answer. Start `coresample serve` again.";

export interface ServerStatus {
  /** Changes whenever the same question might get another answer. */
  revision?: string;
  state: "serving" | "watching" | "indexing" | "stale" | "gone";
  problem?: string;
}

export const isServed = () => document.documentElement.hasAttribute("data-served");

const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function ask(command: string, args: unknown, retries: number): Promise<Envelope> {
  const response = await fetch(`/rpc/${encodeURIComponent(command)}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(args ?? {}),
  });
  const envelope: Envelope = await response.json();
  if (envelope.ok || !envelope.retryable || retries === 0) return envelope;
  await pause(RETRY_MS);
  return ask(command, args, retries - 1);
}

export const httpEngine: Engine = {
  ready: Promise.resolve(),
  query: (command, args) => ask(command, args, RETRIES).catch(() => unavailable(GONE)),
};

/** Tells of each change of status, for as long as the page is open. If `changed` fails, it is told again. */
export async function followServer(changed: (status: ServerStatus) => Promise<void>): Promise<never> {
  for (let last = ""; ; await pause(POLL_MS)) {
    const status: ServerStatus = await fetch("/status")
      .then((response) => response.json())
      .catch(() => ({ state: "gone", problem: GONE }));
    const now = JSON.stringify(status);
    if (now === last) continue;
    last = await changed(status).then(
      () => now,
      () => "",
    );
  }
}
