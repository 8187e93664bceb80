/** Reads what the exporter wrote into the page. See exporter/coresample/publish/report/embedded.py. */
import { inflate } from "./encoding";
import type { Envelope } from "./engine";
import { type Boot, type Chunks, RUNTIME_PARTS } from "./protocol";
import { loadChunkScript, MissingPart } from "./site";

const FETCH_AGAIN = "Download it again, or export it again.";
const DAMAGED = `This file is damaged. ${FETCH_AGAIN}`;

/** The answers to the views' opening queries, computed at export. */
export interface Opening {
  answers: { command: string; arguments: object; envelope: Envelope }[];
}

function payloads(kind: string): HTMLScriptElement[] {
  return [...document.querySelectorAll<HTMLScriptElement>(`script[data-${kind}]`)];
}

export const isSite = () => !!document.querySelector("script[data-runtime][data-src]");

/** Return a payload in base64. A single file holds it inline, and a site loads it from a linked script. */
async function payload(kind: string, name: string): Promise<string> {
  const element = payloads(kind).find(({ dataset }) => dataset[kind] === name);
  if (!element) throw new Error(DAMAGED);
  return element.dataset.src ? loadChunkScript(element.dataset.src) : element.text;
}

async function unpacking<T>(unpack: () => Promise<T>): Promise<T> {
  if (typeof DecompressionStream === "undefined") {
    throw new Error(
      "This browser is too old for the rest of the report. Use Chrome 112, Firefox 114, Safari 16.4 or later.",
    );
  }
  try {
    return await unpack();
  } catch (cause) {
    throw cause instanceof MissingPart ? cause : new Error(DAMAGED, { cause });
  }
}

export function readViews(): Promise<string> {
  return unpacking(async () => inflate(await payload("views", "script")).text());
}

export function readOpening(): Promise<Opening> {
  return unpacking(async () => inflate(await payload("answers", "opening")).json());
}

function pageParsed(): Promise<unknown> {
  if (document.readyState !== "loading") return Promise.resolve();
  return new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
}

/** Read what the worker boots from. A site first waits until the opening views are `shown`, as they need no engine. */
export async function readBoot(shown: Promise<void>): Promise<Boot> {
  await pageParsed();
  if (isSite()) await shown;
  if (!document.getElementById("end-of-report")) {
    throw new Error(`This file is incomplete: its download was cut short. ${FETCH_AGAIN}`);
  }
  const runtime = await unpacking(() =>
    Promise.all(RUNTIME_PARTS.map(async (name) => [name, await inflate(await payload("runtime", name)).arrayBuffer()])),
  );
  const inline = payloads("chunk").flatMap(({ dataset, text }) => (dataset.src ? [] : [[dataset.chunk, text]]));
  return { runtime: Object.fromEntries(runtime), chunks: Object.fromEntries(inline) };
}

/** Load chunks by name. Reject if the first one fails, and leave out any other that fails. */
export async function loadChunks(names: string[]): Promise<Chunks> {
  const loads = await Promise.allSettled(names.map(async (name) => [name, await payload("chunk", name)]));
  if (loads[0]?.status === "rejected") throw loads[0].reason;
  return Object.fromEntries(loads.flatMap((load) => (load.status === "fulfilled" ? [load.value] : [])));
}
