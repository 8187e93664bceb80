// Prepares Pyodide for embedding. Usage: node scripts/build-runtime.mjs MSGSPEC_WASM_WHEEL OUTPUT_FOLDER
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide, version } from "pyodide";
import { bundle, WEB, writeAsset } from "./assets.mjs";

async function packPython(wheelPath) {
  // Byte code keeps its line numbers, and drops its columns, which are a quarter of its packed size.
  const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
  pyodide.FS.writeFile("/wheel.zip", readFileSync(wheelPath));
  pyodide.mountNodeFS("/project/query_core", join(WEB, "../query_core"));
  pyodide.runPython("import sys; sys.dont_write_bytecode = True");
  pyodide.runPython(readFileSync(join(WEB, "scripts/pack_python.py"), "utf8"));
  const licence = pyodide.globals.get("pack")("/wheel.zip", "/project/query_core", "/stdlib.zip", "/packages.zip");
  return { stdlib: pyodide.FS.readFile("/stdlib.zip"), packages: pyodide.FS.readFile("/packages.zip"), licence };
}

const { stdlib, packages, licence } = await packPython(process.argv[2]);
const parts = {
  wasm: readFileSync(join(WEB, "node_modules/pyodide/pyodide.asm.wasm")),
  stdlib,
  packages,
  worker: bundle("src/engine/worker.ts", { format: "esm", external: ["node:*", "ws"], loader: { ".py": "text" } }).text,
};
for (const [name, content] of Object.entries(parts)) {
  writeFileSync(join(process.argv[3], `${name}.part`), content);
}

const notice = readFileSync(join(WEB, "runtime-notice.txt"), "utf8").replaceAll("{version}", version);
writeAsset("runtime-notices.txt", `${notice}\n== msgspec ==\n\n${licence}`);
