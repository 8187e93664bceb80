"""Reads a JSON list of [path, text], and prints the declarations that `ast` finds outside functions in each file.

A declaration is [name, last line, syntax tree, text]. A class's tree leaves out its members. A file with a syntax error
gives null.
"""

import ast
import json
import re
import sys

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class WithoutMembers(ast.NodeTransformer):
    def visit(self, node):
        return None if isinstance(node, DEFINITIONS) else self.generic_visit(node)


def constant_name(node):
    if type(node).__name__ == "TypeAlias":
        return node.name.id
    target = (
        node.targets[0] if isinstance(node, ast.Assign) else node.target if isinstance(node, ast.AnnAssign) else None
    )
    annotation = ast.unparse(node.annotation) if isinstance(node, ast.AnnAssign) else ""
    is_named = isinstance(target, ast.Name) and (
        target.id.isupper() or re.match(r"(\w+\.)?(Final|TypeAlias)\b", annotation)
    )
    return target.id if is_named else None


def collect(scope, prefix, lines, found, joins):
    for node in ast.iter_child_nodes(scope):
        name = node.name if isinstance(node, DEFINITIONS) else None if prefix else constant_name(node)
        if name is None:
            collect(node, prefix, lines, found, joins)
            continue
        name, text = prefix + name, "\n".join(lines[node.lineno - 1 : node.end_lineno])
        decorators = [ast.unparse(decorator).rpartition(".")[2] for decorator in getattr(node, "decorator_list", ())]
        if isinstance(node, ast.ClassDef):
            collect(node, f"{name}.", lines, found, joins)
            WithoutMembers().generic_visit(node)
        earlier = next((row for row in reversed(found) if row[0] == name), None)
        is_rebinding = not isinstance(node, DEFINITIONS)
        if earlier and (is_rebinding or name in joins or {"setter", "getter", "deleter"}.intersection(decorators)):
            earlier[1:] = [
                earlier[1] if is_rebinding else node.end_lineno,
                earlier[2] + ast.dump(node),
                earlier[3] + text,
            ]
        else:
            found.append([name, node.end_lineno, ast.dump(node), text])
        (joins.add if "overload" in decorators else joins.discard)(name)
    return found


def declarations(text):
    try:
        return collect(ast.parse(text), "", text.split("\n"), [], set())
    except SyntaxError:
        return None


json.dump([declarations(text) for _, text in json.load(sys.stdin)], sys.stdout)
