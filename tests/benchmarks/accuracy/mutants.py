"""Breaks a checkout in seeded ways, runs its whole suite on each mutant, and records the tests that fail.

    python -m tests.benchmarks.accuracy.mutants CHECKOUT FOLDER RECORD.jsonl SEED COUNT -- RUNNER...

FOLDER holds the code to mutate, and RUNNER is pytest's or vitest's command. `selected_tests` judges the selection by
the record.
"""

import json
import os
import random
import re
import resource
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import tree_sitter_python
import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

_SWAPS = {"==": "!=", "===": "!==", "<": ">=", ">": "<=", "+": "-", "and": "or", "&&": "||", "true": "false"}
_SWAPS |= {"True": "False", "is": "is not", "in": "not in"}
_SWAPS |= {new: old for old, new in _SWAPS.items()}
_OPERATIONS = ("comparison_operator", "boolean_operator", "binary_operator", "binary_expression")
_NOT_RUN = ("type", "type_annotation", "type_alias_declaration", "interface_declaration", "comment")
_CPU_SECONDS = 20


class Mutant(msgspec.Struct):
    path: str
    line: int
    operator: str
    start: int
    end: int
    text: str
    failed: list[str] = []
    """The node ids or files that failed. A `*` stands for all, when the suite could not start."""


@contextmanager
def applied(checkout: Path, mutant: Mutant) -> Iterator[None]:
    file = checkout / mutant.path
    original = file.read_bytes()
    file.write_bytes(original[: mutant.start] + mutant.text.encode() + original[mutant.end :])
    try:
        yield
    finally:
        file.write_bytes(original)


def _edits(node: Node, python: bool) -> Iterator[tuple[str, str]]:
    """Yield each operator that applies to a node, with the text that replaces the node."""
    text, parent = (node.text or b"").decode(), node.parent
    if parent is None:
        return
    if text in _SWAPS and (node.type in ("true", "false") or (parent.type in _OPERATIONS and not node.is_named)):
        yield "swap", _SWAPS[text]
    if parent.type == "if_statement" and parent.child_by_field_name("condition") == node:
        yield "negate", f"not ({text})" if python else f"(!{text})"
    if node.type in ("integer", "number") and text.isdigit():
        yield "number", str(int(text) + 1)
    if (
        node.type == "string"
        and not text.endswith('"""')
        and parent.type not in ("import_statement", "export_statement")
    ):
        yield "string", f"{text[:-1]}XX{text[-1]}"
    if node.type == "return_statement" and node.named_children:
        yield "return", "return None" if python else "return undefined;"
    is_statement = parent.type in ("block", "module", "statement_block", "program") and not text.endswith('"""')
    if is_statement and node.is_named and not node.type.endswith(("_definition", "function_declaration")):
        yield "delete", "pass" if python else ";"
        indent = " " * node.start_point.column
        yield "insert", f"raise RuntimeError\n{indent}{text}" if python else f"throw new Error();\n{indent}{text}"


def _mutants_of(checkout: Path, path: str) -> Iterator[Mutant]:
    python = path.endswith(".py")
    grammar = tree_sitter_python.language() if python else tree_sitter_typescript.language_typescript()
    pending = [Parser(Language(grammar)).parse((checkout / path).read_bytes()).root_node]
    for node in pending:
        for operator, text in _edits(node, python):
            yield Mutant(path, node.start_point.row + 1, operator, node.start_byte, node.end_byte, text)
        pending += [child for child in node.children if child.type not in _NOT_RUN]


def seeded_mutants(checkout: Path, folder: str, seed: int) -> Iterator[Mutant]:
    """Draw an operator and then a place for it, so that a table of a thousand strings does not take every turn."""
    listed = subprocess.check_output(["git", "ls-files", "-z", folder], cwd=checkout, text=True).split("\0")
    by_operator: dict[str, list[Mutant]] = {}
    for path in listed:
        if path.endswith((".py", ".ts")) and not re.search(r"\.(spec|test|d)\.ts$", path):
            for mutant in _mutants_of(checkout, path):
                by_operator.setdefault(mutant.operator, []).append(mutant)
    draw = random.Random(seed)
    while operators := sorted(name for name, left in by_operator.items() if left):
        places = by_operator[draw.choice(operators)]
        yield places.pop(draw.randrange(len(places)))


def failures(checkout: Path, runner: list[str]) -> list[str]:
    """Run the suite. A run that does not end names no test, and counts as one in which nothing failed."""
    is_pytest = any("pytest" in word for word in runner)
    with TemporaryDirectory() as scratch:
        report = Path(scratch, "report.json")
        flags = ["-q", "--tb=no", "-rfE", "--continue-on-collection-errors"]
        done = subprocess.run(
            [*runner, *(flags if is_pytest else ["--reporter=json", f"--outputFile={report}"])],
            cwd=checkout,
            capture_output=True,
            text=True,
            # Python would take a mutant of the same size and second for the file that it has compiled.
            env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "COLUMNS": "10"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (_CPU_SECONDS, _CPU_SECONDS)),
        )
        if not is_pytest:
            results = json.loads(report.read_text())["testResults"] if report.exists() else []
            return sorted(os.path.relpath(each["name"], checkout) for each in results if each["status"] == "failed")
    if "while loading conftest" in done.stderr:
        return ["*"]
    return sorted(set(re.findall(r"^(?:FAILED|ERROR) ([^\s\[]+)", done.stdout, re.MULTILINE)))


def main(checkout: Path, folder: str, record: Path, seed: int, count: int, runner: list[str]) -> None:
    assert not failures(checkout, runner), "The suite fails without a mutation."
    with record.open("wb", buffering=0) as output:
        for mutant in islice(seeded_mutants(checkout, folder, seed), count):
            with applied(checkout, mutant):
                mutant.failed = failures(checkout, runner)
            output.write(msgspec.json.encode(mutant) + b"\n")


if __name__ == "__main__":
    _, path, code, log, first_seed, wanted, _, *command = sys.argv
    main(Path(path).resolve(), code, Path(log), int(first_seed), int(wanted), command)
