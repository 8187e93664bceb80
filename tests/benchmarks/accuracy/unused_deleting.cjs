// Acts on the rows of `unused.list`, which it reads from standard input, in the folder that its argument names.
// A symbol is deleted by the lines that its row gives. The imports that only deleted code used go too.

const fs = require("node:fs");
const path = require("node:path");
const ts = require("typescript");

const parse = (name, text) => ts.createSourceFile(name, text, ts.ScriptTarget.Latest, true);

function cut(text, ranges) {
  const sorted = ranges.sort((a, b) => b[0] - a[0]);
  return sorted.reduce((left, [start, end, put = ""]) => left.slice(0, start) + put + left.slice(end), text);
}

/** Return the range of one element of a list, with the comma after it. */
function withComma(text, node) {
  return [node.getStart(), node.end + (/^\s*,/.exec(text.slice(node.end, node.end + 80))?.[0].length ?? 0)];
}

function declaredNames(statement) {
  if (!ts.isVariableStatement(statement)) return statement.name ? [statement.name.text] : [];
  return statement.declarationList.declarations.flatMap(
    ({ name }) => name.elements?.map((e) => e.name?.text) ?? name.text,
  );
}

function fromList(text, statement, elements, isGone) {
  const gone = elements.filter(isGone);
  if (gone.length && gone.length === elements.length) return [[statement.getStart(), statement.end]];
  return gone.map((element) => withComma(text, element));
}

function modifierCuts(text, statement, names) {
  const keywords = [ts.SyntaxKind.ExportKeyword, ts.SyntaxKind.DefaultKeyword];
  const modifiers = (statement.modifiers ?? []).filter(({ kind }) => keywords.includes(kind));
  const own = modifiers.length === 2 ? ["default"] : declaredNames(statement);
  if (!modifiers.length || !own.some((name) => names.has(name))) return [];
  const pattern = statement.declarationList?.declarations[0].name.elements;
  if (pattern) return fromList(text, statement, pattern, (element) => names.has(element.name?.text));
  return [[modifiers[0].getStart(), modifiers.at(-1).end]];
}

/** Remove the exports with these names, and those of the deleted declarations. */
function exportCuts(text, statement, names, deleted) {
  const isGone = (exported, local) => names.has(exported) || deleted.has(local);
  if (ts.isExportAssignment(statement)) {
    const { expression } = statement;
    if (!isGone("default", expression.text)) return [];
    return [[statement.getStart(), ts.isIdentifier(expression) ? statement.end : expression.getStart(), ";"]];
  }
  if (ts.isExportDeclaration(statement) && statement.exportClause) {
    const elements = statement.exportClause.elements ?? [statement.exportClause];
    const local = (each) => !statement.moduleSpecifier && (each.propertyName ?? each.name).text;
    return fromList(text, statement, elements, (each) => isGone(each.name.text, local(each)));
  }
  if (statement.expression?.left?.getText() === "module.exports") {
    const members = statement.expression.right.properties ?? [];
    const gone = members.filter((each) => isGone(each.name?.text, (each.initializer ?? each.name)?.text));
    return gone.map((each) => withComma(text, each));
  }
  return modifierCuts(text, statement, names);
}

function usedNames(file) {
  const names = new Set();
  const visit = (node) => {
    if (ts.isIdentifier(node) && !(ts.isPropertyAccessExpression(node.parent) && node.parent.name === node)) {
      names.add(node.text);
    }
    if (!ts.isImportDeclaration(node)) ts.forEachChild(node, visit);
  };
  visit(file);
  return names;
}

function importCuts(text, statement, isGone) {
  const clause = ts.isImportDeclaration(statement) && statement.importClause;
  if (!clause) return [];
  const named = clause.namedBindings?.elements ?? (clause.namedBindings ? [clause.namedBindings] : []);
  const elements = [...(clause.name ? [clause.name] : []), ...named];
  return fromList(text, statement, elements, (each) => isGone((each.name ?? each).text));
}

function edit(name, rows) {
  const original = fs.readFileSync(name, "utf8");
  const symbols = rows.filter(({ kind }) => kind === "symbol");
  const isKept = (_, index) => !symbols.some(({ span }) => span.startLine <= index + 1 && index < span.endLine);
  let text = original.split("\n").filter(isKept).join("\n");
  const names = new Set(rows.filter(({ kind }) => kind === "export").map((row) => row.name));
  const deleted = new Set(symbols.map((row) => row.name));
  text = cut(
    text,
    parse(name, text).statements.flatMap((each) => exportCuts(text, each, names, deleted)),
  );
  const [before, file] = [usedNames(parse(name, original)), parse(name, text)];
  const after = usedNames(file);
  const isGone = (local) => before.has(local) && !after.has(local) && local !== "React";
  text = cut(
    text,
    file.statements.flatMap((each) => importCuts(text, each, isGone)),
  );
  const staysModule = ts.isExternalModule(parse(name, text)) || !ts.isExternalModule(parse(name, original));
  fs.writeFileSync(name, staysModule ? text : `${text}\nexport {};\n`);
}

function uninstall(manifest, rows) {
  const written = JSON.parse(fs.readFileSync(manifest, "utf8"));
  for (const { name } of rows) {
    delete written.dependencies?.[name];
    delete written.devDependencies?.[name];
  }
  fs.writeFileSync(manifest, `${JSON.stringify(written, null, 2)}\n`);
}

const byFile = new Map();
for (const row of JSON.parse(fs.readFileSync(0, "utf8"))) {
  const name = path.join(process.argv[2], row.node.path);
  byFile.set(name, [...(byFile.get(name) ?? []), row]);
}
for (const [name, rows] of byFile) {
  if (rows[0].kind === "file") fs.rmSync(name);
  else if (rows[0].kind === "dependency") uninstall(name, rows);
  else edit(name, rows);
}
