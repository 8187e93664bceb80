// Holds the output folder and the bundling step that the UI build and the runtime build share.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

export const WEB = fileURLToPath(new URL("..", import.meta.url));

export function writeAsset(name, content) {
  const path = join(WEB, "../exporter/coresample/publish/report/assets", name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** Bundle one entry point in memory, for the oldest browsers that can run Pyodide's worker. */
export function bundle(entry, options) {
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: WEB,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    target: ["chrome112", "firefox114", "safari16.4"],
    logLevel: "error",
    ...options,
  });
  return { text: outputFiles[0].text, inputs: Object.keys(metafile.inputs) };
}
