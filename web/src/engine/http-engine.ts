/**
 * Sends queries to the `coresample serve` process that served the page. See exporter/coresample/surfaces/http/app.py.
 */
import { type Engine, type Envelope, unavailable } from "./engine";

const RETRIES = 5;
const RETRY_MS = 200;
const POLL_MS = 700;
const GONE = "The server does not answer. Start `coresample serve` again, and open the URL that it prints.";
const MOVED = "The server was started again under another URL. Open the one that `coresample serve` printed.";

export interface ServerStatus {
  /** A value that changes whenever the same query might get a different answer. */
  revision?: string;
  state: "serving" | "watching" | "indexing" | "stale" | "gone";
  problem?: string;
}

export const isServed = () => document.documentElement.hasAttribute("data-served");

/** Return a route's URL. It is built on the server's prefix, because the page's own URL may not end in a slash. */
const routeUrl = (route: string) => `${location.origin}${document.documentElement.dataset.served}/${route}`;

export const commandUrl = (command: string) => routeUrl(`rpc/${encodeURIComponent(command)}`);

const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function ask(command: string, args: unknown, retries: number): Promise<Envelope> {
  const response = await fetch(commandUrl(command), {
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

/** Poll the server while the page is open, and call `changed` with each new status. A call that fails is repeated. */
export async function followServer(changed: (status: ServerStatus) => Promise<void>): Promise<never> {
  for (let last = ""; ; await pause(POLL_MS)) {
    const status: ServerStatus = await fetch(routeUrl("status"))
      .then((response) => (response.status === 404 ? { state: "gone", problem: MOVED } : response.json()))
      .catch(() => ({ state: "gone", problem: GONE }));
    const now = JSON.stringify(status);
    if (now === last) continue;
    last = await changed(status).then(
      () => now,
      () => "",
    );
  }
}
