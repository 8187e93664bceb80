"""Compares Python's functions and classes, by qualified name and span, with those that `ast` finds."""

import ast
import re
import warnings

from corpus import Corpus, extract, print_agreement

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def definitions(tree: ast.Module) -> list[tuple[str, int, int]]:
    """Return each definition's name, first line and last line. Overloads share a row, as do a property's accessors."""
    rows: list[list] = []
    latest: dict[str, list] = {}
    open_overloads = set()
    pending: list[tuple[ast.AST, str]] = [(tree, "")]
    while pending:
        node, prefix = pending.pop()
        if isinstance(node, DEFINITIONS):
            name = prefix + node.name
            decorators = [ast.unparse(decorator) for decorator in node.decorator_list]
            accessors = {f"{node.name}.{accessor}" for accessor in ("getter", "setter", "deleter")}
            if name in open_overloads or (name in latest and accessors.intersection(decorators)):
                latest[name][2] = node.end_lineno
            else:
                latest[name] = [name, node.lineno, node.end_lineno]
                rows.append(latest[name])
            open_overloads.discard(name)
            if any(decorator.rpartition(".")[2] == "overload" for decorator in decorators):
                open_overloads.add(name)
            prefix = f"{name}."
        pending += [(child, prefix) for child in reversed(list(ast.iter_child_nodes(node)))]
    return [tuple(row) for row in rows]


def main() -> None:
    warnings.simplefilter("ignore")
    texts = Corpus.from_command_line(__doc__).texts("python")
    theirs, rejected = [], []
    for path, text in texts.items():
        try:
            theirs += [(path, *row) for row in definitions(ast.parse(text))]
        except SyntaxError:
            rejected.append(path)
    ours = [
        (path, re.sub(r"~\d+", "", symbol.name), symbol.start_line, symbol.end_line)
        for path, facts in extract(texts).items()
        for symbol in facts.symbols
        if path not in rejected and re.match(r"(async )?def |class ", symbol.signature)
    ]
    print(f"{len(rejected)} of {len(texts)} files left out, as this interpreter's ast rejects them")
    print_agreement("functions and classes", ours, theirs, "ast")


if __name__ == "__main__":
    main()
