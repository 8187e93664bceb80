/**
 * Loads a site's chunks. They are scripts, because a page on file:// may load nothing else. See
 * exporter/coresample/publish/report/site.py.
 */

/** A part of the report that could not be loaded. Its message is for the reader. */
export class MissingPart extends Error {}

const underWay = new Map<string, Promise<string>>();
const missing = new Set<string>();
const listeners = new Set<() => void>();

/** Return whether the last attempt to load some chunk failed, as happens after a newer export replaces the site. */
export const hasMissingChunk = () => missing.size > 0;

/** Call the listener after each attempt to load a chunk. Return the function that unsubscribes it. */
export function onChunkSettled(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function runScript(path: string): Promise<string> {
  const script: HTMLScriptElement & { payload?: string } = document.createElement("script");
  return new Promise<string>((resolve, reject) => {
    script.onload = script.onerror = () => {
      script.remove();
      if (script.payload === undefined) {
        missing.add(path);
        reject(new MissingPart("This part of the report could not be loaded. Reload the page."));
      } else {
        missing.delete(path);
        resolve(script.payload);
      }
      for (const listener of listeners) listener();
    };
    script.src = path;
    document.head.append(script);
  });
}

/** Load a chunk, in base64. Concurrent callers share one request, and a later call retries a failed one. */
export function loadChunkScript(path: string): Promise<string> {
  const loading = underWay.get(path) ?? runScript(path).finally(() => underWay.delete(path));
  underWay.set(path, loading);
  return loading;
}
