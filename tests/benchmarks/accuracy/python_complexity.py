"""Compares outermost Python functions' scores with lizard, with complexipy, and with the formulas over `ast`."""

import ast
import statistics
import warnings
from collections.abc import Iterator

import complexipy
import lizard
from corpus import EXAMPLES_SHOWN, Corpus, extract

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
LOOPS = (ast.For, ast.AsyncFor, ast.While)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
TRIES = (ast.Try, ast.TryStar)

Scores = dict[tuple[str, int], object]
"""Scores keyed by path and last line, as the tools disagree on whether a function starts at its decorators."""


def operators(node: ast.expr) -> Iterator[type]:
    if isinstance(node, ast.BoolOp):
        for index, value in enumerate(node.values):
            if index:
                yield type(node.op)
            yield from operators(value)


def formula_scores(function: ast.FunctionDef, lines: list[str]) -> tuple[int, int, int]:
    """Compute the three scores from their documented definitions, sharing no code with the extractor."""
    cyclomatic, cognitive, nesting = 1, 0, 0
    pending = [(child, function, 0, 0) for child in ast.iter_child_nodes(function)]
    while pending:
        node, parent, level, depth = pending.pop()
        if parent is function and node in function.decorator_list:
            continue
        if is_elif(node, lines):
            cyclomatic, cognitive = cyclomatic + 1, cognitive + 1
        elif isinstance(node, (ast.If, ast.IfExp, ast.ExceptHandler, ast.Match, *LOOPS, *COMPREHENSIONS)):
            cognitive += 1 + level
            cyclomatic += not isinstance(node, (ast.Match, *COMPREHENSIONS))
            level += not isinstance(node, ast.IfExp)
            depth += not isinstance(node, ast.IfExp | ast.ExceptHandler)
        elif isinstance(node, ast.comprehension):
            cyclomatic += 1 + len(node.ifs)
        elif isinstance(node, ast.match_case):
            cyclomatic += (ast.unparse(node.pattern) != "_") + (node.guard is not None)
        elif isinstance(node, ast.BoolOp) and not isinstance(parent, ast.BoolOp):
            sequence = list(operators(node))
            cyclomatic += len(sequence)
            cognitive += sum(
                current != previous for previous, current in zip([None, *sequence], sequence, strict=False)
            )
        depth += isinstance(node, TRIES)
        if isinstance(node, (ast.If, *LOOPS, *TRIES)) and node.orelse and not is_elif(node.orelse[0], lines):
            cognitive += 1
        nesting = max(nesting, depth)
        for child in ast.iter_child_nodes(node):
            inside = isinstance(node, (*FUNCTIONS, ast.Lambda)) and child not in getattr(node, "decorator_list", ())
            pending.append((child, node, level + inside, depth))
    return cyclomatic, cognitive, nesting


def is_elif(node: ast.AST, lines: list[str]) -> bool:
    return isinstance(node, ast.If) and lines[node.lineno - 1].lstrip().startswith("elif")


def compare(subject: str, ours: Scores, theirs: Scores) -> None:
    shared = sorted(ours.keys() & theirs.keys())
    different = [key for key in shared if ours[key] != theirs[key]]
    summary = (
        f"{subject}: {len(shared) - len(different)} of {len(shared)} equal ({1 - len(different) / len(shared):.1%})"
    )
    if isinstance(ours[shared[0]], int):
        correlation = statistics.correlation([ours[key] for key in shared], [theirs[key] for key in shared])
        summary += f", correlation {correlation:.3f}"
    print(summary)
    for path, line in different[:: max(1, len(different) // EXAMPLES_SHOWN)][:EXAMPLES_SHOWN]:
        print(f"  {path}, ending at line {line}: ours {ours[path, line]}, theirs {theirs[path, line]}")


def main() -> None:
    warnings.simplefilter("ignore")
    texts = Corpus.from_command_line(__doc__).texts("python")
    ours, by_formula, by_lizard, by_complexipy = {}, {}, {}, {}
    for path, facts in extract(texts).items():
        text = texts[path]
        try:
            functions = [node for node in ast.walk(ast.parse(text)) if isinstance(node, FUNCTIONS)]
        except SyntaxError:
            continue
        lines = text.split("\n")
        nodes = {(node.lineno, node.end_lineno): node for node in functions}
        for symbol in facts.symbols:
            # Overloads and accessors share a symbol, whose span is that of no single function.
            if not symbol.inner and symbol.complexity and (node := nodes.get((symbol.start_line, symbol.end_line))):
                ours[path, symbol.end_line] = symbol.complexity
                by_formula[path, symbol.end_line] = formula_scores(node, lines)
        for found in lizard.analyze_file.analyze_source_code(path, text).function_list:
            by_lizard[path, found.end_line] = found.cyclomatic_complexity
        for found in complexipy.code_complexity(text).functions:
            by_complexipy[path, found.line_end] = found.complexity
    triples = {key: (score.cyclomatic, score.cognitive, score.nesting) for key, score in ours.items()}
    compare("all three scores against the formulas over ast", triples, by_formula)
    compare("cyclomatic against lizard", {key: score.cyclomatic for key, score in ours.items()}, by_lizard)
    compare("cognitive against complexipy", {key: score.cognitive for key, score in ours.items()}, by_complexipy)


if __name__ == "__main__":
    main()
