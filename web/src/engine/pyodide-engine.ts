/** Runs the query core in a web worker. This is the engine of an exported report. */
import { loadChunks } from "./embedded";
import { type Engine, type Envelope, unavailable } from "./engine";
import type { Boot, Chunks, Question, Reply, WorkerMessage } from "./protocol";

// From file://, Chromium refuses a blob: module worker, and Pyodide refuses a classic one.
// A data: module worker is allowed, and may import a blob that it made itself.
const LOADER = `onmessage = async ({ data }) => {
  try {
    const url = URL.createObjectURL(new Blob([data.runtime.worker], { type: "text/javascript" }));
    await (await import(url)).boot(data);
  } catch (error) {
    postMessage({ type: "failed", message: String(error?.message ?? error) });
  }
};`;

function cannotRun(detail: string): Error {
  const lastLine = detail.trim().split("\n").at(-1);
  return new Error(
    `The query engine cannot run here (${lastLine}). It needs workers and WebAssembly: ` +
      "save this file and open it in a current Chrome, Firefox or Safari.",
  );
}

export function startPyodideEngine(boot: Promise<Boot>): Engine {
  const waiting = new Map<number, { resolve: (reply: Reply) => void; reject: (error: Error) => void }>();
  let lastId = 0;

  function startWorker(data: Boot): Promise<Worker> {
    return new Promise<Worker>((resolve, reject) => {
      const worker = new Worker(`data:text/javascript,${encodeURIComponent(LOADER)}`, { type: "module" });
      const fail = (detail: string) => {
        reject(new Error(detail));
        for (const question of waiting.values()) question.reject(cannotRun(detail));
        waiting.clear();
      };
      worker.onerror = (event) => fail(event.message || "the worker was blocked");
      worker.onmessage = ({ data: message }: MessageEvent<WorkerMessage>) => {
        if (message.type === "ready") return resolve(worker);
        if (message.type === "failed") return fail(message.message);
        waiting.get(message.id)?.resolve(message);
        waiting.delete(message.id);
      };
      worker.postMessage(data, Object.values(data.runtime));
    }).catch((error: Error) => Promise.reject(cannotRun(error.message)));
  }

  function send(worker: Worker, question: Question): Promise<Reply> {
    return new Promise((resolve, reject) => {
      waiting.set(question.id, { resolve, reject });
      worker.postMessage(question);
    });
  }

  /**
   * Run a query. Python cannot wait for a download, so it names a missing chunk and the query is sent again with it.
   */
  async function ask(worker: Worker, command: string, args: unknown): Promise<Envelope> {
    const argumentsJson = JSON.stringify(args ?? {});
    let chunks: Chunks = {};
    for (;;) {
      const reply = await send(worker, { id: ++lastId, command, argumentsJson, chunks });
      if (reply.type === "answer") return JSON.parse(reply.envelopeJson);
      chunks = await loadChunks(reply.names);
    }
  }

  const started = boot.then(startWorker);
  return {
    ready: started.then(() => undefined),
    query: (command, args) =>
      started.then((worker) => ask(worker, command, args)).catch((error: Error) => unavailable(error.message)),
  };
}
