/** Runs the query core in Pyodide, from bytes that the page hands over. */
import { type Lockfile, loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import bridge from "./bridge.py";
import { decodeBase64 } from "./encoding";
import type { Boot, Question, WorkerMessage } from "./protocol";

/**
 * This URL is never requested. Pyodide insists on fetching its files, so `fetch` is replaced and answers from memory.
 */
const BASE = "https://runtime.invalid/";

const send = (message: WorkerMessage) => postMessage(message);

async function loadRuntime({ wasm, stdlib }: Boot["runtime"]): Promise<PyodideAPI> {
  // Pyodide only logs a failure to compile, and then waits for ever. Compiling here lets it throw.
  const compiled = await WebAssembly.compile(wasm);
  WebAssembly.instantiateStreaming = async (_response, imports) => ({
    module: compiled,
    instance: await WebAssembly.instantiate(compiled, imports),
  });
  self.fetch = async (url) => new Response(String(url).endsWith("python_stdlib.zip") ? stdlib : null);
  return loadPyodide({
    indexURL: BASE,
    packageBaseUrl: BASE,
    lockFileContents: { info, packages: {} } as Lockfile,
    createPyodideModule,
  });
}

function installPackages(pyodide: PyodideAPI, { packages, core }: Boot["runtime"]): void {
  const extractDir: string = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of [packages, core]) pyodide.unpackArchive(archive, "zip", { extractDir });
}

export async function boot({ runtime, chunks }: Boot): Promise<void> {
  const pyodide = await loadRuntime(runtime);
  installPackages(pyodide, runtime);
  pyodide.runPython(bridge);
  let wanted: string[] = [];
  const answer: (command: string, argumentsJson: string) => string | undefined = pyodide.globals.get("connect")(
    (name: string) => {
      const text = chunks[name];
      return text === undefined ? undefined : decodeBase64(text);
    },
    (namesJson: string) => {
      wanted = JSON.parse(namesJson).filter((name: string) => chunks[name] === undefined);
    },
  );
  self.onmessage = ({ data: { id, ...question } }: MessageEvent<Question>) => {
    Object.assign(chunks, question.chunks);
    const envelopeJson = answer(question.command, question.argumentsJson);
    send(envelopeJson === undefined ? { type: "wanted", id, names: wanted } : { type: "answer", id, envelopeJson });
  };
  send({ type: "ready" });
}
