// Prints, as JSON, the functions and the resolved imports that the TypeScript compiler finds in a checkout.
// Takes the checkout as its argument, and a JSON list of its code files on standard input.
const fs = require("node:fs");
const path = require("node:path");
const ts = require("typescript");

const root = process.argv[2];
const functions = [];
const imports = [];

function compilerOptions(file) {
  const defaults = { allowJs: true, module: ts.ModuleKind.ESNext, moduleResolution: ts.ModuleResolutionKind.Bundler };
  const config = ts.findConfigFile(path.dirname(file), ts.sys.fileExists);
  if (!config?.startsWith(root)) return defaults;
  const host = { ...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic() {} };
  return { ...ts.getParsedCommandLineOfConfigFile(config, {}, host)?.options, ...defaults };
}

// Collect the outermost functions, which are always symbols. Overloads and accessors of one name make one row.
function collectFunctions(node, source, file, latest = new Map()) {
  if (!ts.isFunctionLikeDeclaration(node)) {
    ts.forEachChild(node, (child) => void collectFunctions(child, source, file, latest));
    return;
  }
  const lastLine = source.getLineAndCharacterOfPosition(node.end).line + 1;
  const key = `${node.parent.pos} ${ts.isConstructorDeclaration(node) ? "constructor" : node.name?.getText()}`;
  const previous = latest.get(key);
  const joins = previous && (!previous.node.body || ts.isAccessor(node));
  const row = joins ? previous.row : [file, lastLine];
  row[1] = lastLine;
  if (!joins) functions.push(row);
  latest.set(key, { node, row });
}

for (const file of JSON.parse(fs.readFileSync(0, "utf8"))) {
  const absolute = path.join(root, file);
  const text = fs.readFileSync(absolute, "utf8");
  const source = ts.createSourceFile(absolute, text, ts.ScriptTarget.Latest, true);
  collectFunctions(source, source, file);
  const options = compilerOptions(absolute);
  for (const { fileName } of ts.preProcessFile(text, true, true).importedFiles) {
    const found = ts.resolveModuleName(fileName, absolute, options, ts.sys).resolvedModule;
    if (found?.resolvedFileName.startsWith(root) && !found.isExternalLibraryImport) {
      imports.push([file, path.relative(root, found.resolvedFileName)]);
    }
  }
}
process.stdout.write(JSON.stringify({ functions, imports }));
