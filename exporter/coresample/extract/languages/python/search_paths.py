"""Finds the folders that a notebook adds to `sys.path` or moves to, where literals alone say which they are.

`sys.path.append(os.path.abspath(os.path.join("..", "src")))` gives `../src`. Nothing is run.
"""

import ast
import re
import warnings
from collections.abc import Iterable
from posixpath import join, normpath

_LONGEST_LINE = 300
_MOST_FOLDERS = 20
_CHANGES = ("sys.path.append", "sys.path.insert", "sys.path.extend", "os.chdir")
_CANDIDATE = re.compile(r"""sys\.path|chdir|^\s*\w+ *= *(?:os\.|(?:pathlib\.)?Path|str\(|\w+(?: /|\.parent)|r?["'])""")
_JOINING = {"join", "Path", "joinpath", "str", "abspath", "realpath", "normpath", "resolve", "absolute", "as_posix"}


def search_paths(lines: Iterable[str]) -> list[str]:
    """Return the folders relative to the notebook's own, which is `.`, in the order in which they are searched."""
    folders, variables = ["."], dict[str, str | None]()
    for statement in (each for line in lines if _CANDIDATE.search(line) for each in _parsed(line)):
        match statement:
            case ast.Assign(targets=[ast.Name(name)], value=value):
                variables[name] = _path(value, variables)
            case ast.Expr(ast.Call(func=called, args=[*_, value])) if (change := ast.unparse(called)) in _CHANGES:
                values = value.elts if isinstance(value, ast.List) else [value]
                added = [normpath(path) for each in values if (path := _path(each, variables))]
                folders = [*added, *folders] if change.endswith(("insert", "chdir")) else [*folders, *added]
                folders = list(dict.fromkeys(folders))[:_MOST_FOLDERS]
    return [folder for folder in folders if not folder.startswith(("/", "~"))]


def _parsed(line: str) -> list[ast.stmt]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(line.strip()).body if len(line) <= _LONGEST_LINE else []
    except (SyntaxError, ValueError, RecursionError):
        return []


def _path(node: ast.expr, variables: dict[str, str | None]) -> str | None:
    def joined(*nodes: ast.expr) -> str | None:
        parts = [_path(each, variables) for each in nodes]
        return None if None in parts else join(".", *filter(None, parts))[:_LONGEST_LINE]

    match node:
        case ast.Constant(str(text)):
            return text.replace("\\", "/")
        case ast.Name(name):
            return variables.get(name)
        case ast.BinOp(left, ast.Div(), right):
            return joined(left, right)
        case ast.BinOp(left, ast.Add(), ast.Constant(str(text))):
            return (start := _path(left, variables)) and (start + text)[:_LONGEST_LINE]
        case ast.Attribute(inner, "parent") | ast.Call(ast.Attribute(attr="dirname"), [inner]):
            return joined(inner, ast.Constant(".."))
        case ast.Attribute(attr="pardir"):
            return ".."
        case ast.Call(ast.Attribute(attr="getcwd" | "cwd")):
            return "."
        case ast.Call(ast.Name(name), arguments) if name in _JOINING:
            return joined(*arguments)
        case ast.Call(ast.Attribute(owner, name), arguments) if name in _JOINING:
            return joined(*arguments) if ast.unparse(owner) in ("os.path", "pathlib") else joined(owner, *arguments)
    return None
