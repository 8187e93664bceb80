// Answers queries with the core wheel in stock Pyodide.
// Usage: node ask_pyodide.mjs DATASET QUESTIONS ANSWERS WHEEL...
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "../../web/node_modules/pyodide/pyodide.mjs";

const [dataset, questions, answers, ...wheels] = process.argv.slice(2);
const pyodide = await loadPyodide();
await pyodide.loadPackage(wheels, { messageCallback() {} });
pyodide.globals.set("dataset", new Uint8Array(readFileSync(dataset)));
const query = pyodide.runPython(`
from query_core.dataset.file import dataset_source
from query_core.engine import Engine
Engine(dataset_source(dataset.to_bytes())).query_json
`);

const asked = JSON.parse(readFileSync(questions, "utf8"));
writeFileSync(answers, `[${asked.map(([command, args]) => query(command, JSON.stringify(args)))}]`);
