// Reads a JSON list of [path, text], and prints for each the declarations that the TypeScript compiler finds outside
// functions. A declaration is [name, last line, syntax tree, text]. A container's tree leaves out its members.
const fs = require("node:fs");
const ts = require("typescript");

const isFunction = (node) => ts.isFunctionLikeDeclaration(node) || ts.isMethodSignature(node);
const isValue = (node) => ts.isFunctionLikeDeclaration(node) || ts.isClassExpression(node);

function unwrapped(node) {
  const wraps =
    node && (ts.isParenthesizedExpression(node) || ts.isAsExpression(node) || ts.isSatisfiesExpression(node));
  return wraps ? unwrapped(node.expression) : node;
}

function isConstant(node) {
  if (!ts.isVariableDeclaration(node) || !ts.isIdentifier(node.name) || !(node.parent.flags & ts.NodeFlags.Const))
    return false;
  if (!ts.isVariableStatement(node.parent.parent)) return false;
  const scope = node.parent.parent.parent;
  return (
    (ts.isSourceFile(scope) || ts.isModuleBlock(scope)) && !(node.initializer && isValue(unwrapped(node.initializer)))
  );
}

const isDeclaration = (node) =>
  isFunction(node) ||
  ts.isClassLike(node) ||
  ts.isInterfaceDeclaration(node) ||
  ts.isTypeAliasDeclaration(node) ||
  ts.isEnumDeclaration(node) ||
  ts.isModuleDeclaration(node) ||
  isConstant(node);

function nameOf(node) {
  const holder = node.parent;
  if (ts.isConstructorDeclaration(node)) return "constructor";
  if (node.name || !isValue(node)) return node.name.getText();
  if (!ts.isCallExpression(holder)) return holder.name?.getText() ?? "";
  return `${holder.expression.getText()}(${ts.isStringLiteralLike(holder.arguments[0]) ? holder.arguments[0].text : ""})`;
}

// Serialise the kinds and texts of the nodes, which leaves out comments, layout and quotes.
function tree(node, withMembers) {
  const children = [];
  ts.forEachChild(node, (child) => {
    if (withMembers || !isDeclaration(child)) children.push(tree(child, withMembers));
  });
  return `${node.kind}${node.operator ?? ""}${node.flags & ts.NodeFlags.BlockScoped}${JSON.stringify(node.text)}(${children})`;
}

function collect(scope, prefix, found) {
  ts.forEachChild(scope, (node) => {
    if (!isDeclaration(node)) return void collect(node, prefix, found);
    const name = prefix + nameOf(node);
    const lastLine = node.getSourceFile().getLineAndCharacterOfPosition(node.end).line + 1;
    const whole = isValue(node) && ts.isVariableDeclaration(node.parent) ? node.parent : node;
    const row = [name, lastLine, tree(whole, isFunction(node)), whole.getText()];
    const earlier = found.findLast((other) => other[0] === name);
    if (earlier && isFunction(node) && (earlier.isStub || ts.isAccessor(node))) {
      earlier.splice(1, 3, lastLine, earlier[2] + row[2], earlier[3] + row[3]);
      earlier.isStub = !node.body;
    } else {
      found.push(Object.assign(row, { isStub: isFunction(node) && !node.body }));
    }
    if (!isFunction(node)) collect(node, `${name}.`, found);
  });
  return found;
}

const files = JSON.parse(fs.readFileSync(0, "utf8"));
const parsed = files.map(([path, text]) => ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true));
process.stdout.write(JSON.stringify(parsed.map((source) => collect(source, "", []))));
