"""Applies suggested extractions to a Python project, and checks the promised complexity and the project's tests.

    extractions.py CHECKOUT PACKAGE_FOLDER --python PYTHON_WITH_THE_TEST_DEPENDENCIES

The checkout is copied, and its tests run three times: unchanged, after rope has applied each function's best
extraction, and after this script has applied up to three for each function. rope works the variables out for itself.
Where it would pass other variables than we do, the difference is printed and rope's version is not applied. The last
run covers those cases, as it passes exactly the variables that we name.
"""

import argparse
import ast
import os
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from rope.base.exceptions import RefactoringError
from rope.base.project import Project
from rope.refactor.extract import ExtractMethod

from coresample.extract.languages.facts import Symbol
from coresample.extract.languages.facts.refactoring import Extraction
from coresample.extract.languages.python import PYTHON

PREFIX = "extracted_"
RECEIVERS = {"self", "cls"}
PROBE = """\
ran = set()

def pytest_terminal_summary(terminalreporter):
    terminalreporter.write_line(f"EXTRACTED_FUNCTIONS_RUN {len(ran)}")
"""

Apply = Callable[[Path, Symbol, Extraction, str], None]


class DisagreementError(Exception):
    """rope would pass other variables than we do."""


def symbols_of(file: Path) -> dict[str, Symbol]:
    return {symbol.name: symbol for symbol in PYTHON.extract(file.read_text()).symbols}


def indentation(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def with_rope(file: Path, symbol: Symbol, run: Extraction, name: str) -> None:
    if symbol.name.endswith("__init_subclass__") or re.search(r"\(\s*self,\s*/", symbol.signature):
        raise RefactoringError("rope gets the receiver wrong in `__init_subclass__`, and where it is positional-only")
    lines = file.read_text().splitlines(keepends=True)
    start, end = (len("".join(lines[:count])) for count in (run.start_line - 1, run.end_line))
    project = Project(str(file.parent), ropefolder=None)
    (change,) = ExtractMethod(project, project.get_file(file.name), start, end - 1).get_changes(name).changes
    new = next(node for node in ast.walk(ast.parse(change.new_contents)) if getattr(node, "name", "") == name)
    inputs = {parameter.arg for parameter in new.args.args}
    returned = ast.walk(new.body[-1]) if isinstance(new.body[-1], ast.Return) else ()
    outputs = {node.id for node in returned if isinstance(node, ast.Name)}
    if (inputs - RECEIVERS, outputs) != (set(run.inputs) - RECEIVERS, set(run.outputs)):
        raise DisagreementError(f"rope has {sorted(inputs)} -> {sorted(outputs)}, we {run.inputs} -> {run.outputs}")
    file.write_text(change.new_contents)


def with_our_variables(file: Path, symbol: Symbol, run: Extraction, name: str) -> None:
    """Put the new function just above the old one. It is written from `ast`, which keeps multi-line strings intact."""
    text = file.read_text()
    lines = text.splitlines(keepends=True)
    moved = lines[run.start_line - 1 : run.end_line]
    function = next(
        node
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        and node.end_lineno >= run.end_line
        and symbol.start_line <= node.lineno < run.start_line
    )
    top = min(node.lineno for node in [function, *function.decorator_list]) - 1
    inputs, outputs = ", ".join(run.inputs), ", ".join(run.outputs)
    definition = ast.parse(f"{'async ' * run.awaits}def {name}({inputs}):\n" + "".join(moved)).body[0]
    definition.body += ast.parse(f"return {outputs}").body
    new = ast.unparse(definition).replace("\n", "\n" + indentation(lines[top]))
    call = f"{'await ' * run.awaits}{'__class__.' * (symbol.kind == 'method')}{name}({inputs})"
    assignment = f"{outputs} = " if outputs else ""
    lines[run.start_line - 1 : run.end_line] = [f"{indentation(moved[0])}{assignment}{call}\n"]
    lines.insert(top, f"{indentation(lines[top])}{new}\n")
    file.write_text("".join(lines))


def refactor(file: Path, apply: Apply, rounds: int, counts: Counter[str]) -> None:
    for function in [name for name, symbol in symbols_of(file).items() if symbol.advice] * rounds:
        symbol = symbols_of(file)[function]
        if not (symbol.advice and symbol.advice.extractions):
            continue
        run, name = symbol.advice.extractions[0], f"{PREFIX}{counts['applied']}"
        try:
            apply(file, symbol, run, name)
        except (DisagreementError, RefactoringError, SyntaxError) as error:  # rope cannot move some f-strings.
            counts["other variables" if isinstance(error, DisagreementError) else "rope failed"] += 1
            print(f"  not applied: {file.name} {function}: {error}")
            continue
        counts["applied"] += 1
        after = symbols_of(file)
        new = next(each for each in after.values() if each.name.rpartition(".")[2] == name)
        measured = (after[function].complexity.own_cognitive, new.complexity.own_cognitive)
        if measured == (run.complexity_after, run.extracted_complexity):
            counts["as promised"] += 1
        else:
            print(f"  not as promised: {file.name} {function}: {measured}, {run}")


def add_probes(file: Path) -> None:
    """Make each new function record that it ran, so that we know how many the tests really check."""
    text = file.read_text()
    lines = text.splitlines(keepends=True)
    new = [node for node in ast.walk(ast.parse(text)) if hasattr(node, "returns") and node.name.startswith(PREFIX)]
    for function in sorted(new, key=lambda node: -node.lineno):
        probe = f"__import__('extraction_probe').ran.add({function.name!r})\n"
        lines.insert(function.lineno, " " * function.body[0].col_offset + probe)
    file.write_text("".join(lines))


def run_tests(copy: Path, package: str, python: str) -> tuple[set[str], str]:
    (copy / "extraction_probe.py").write_text(PROBE)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str((copy / package).parent), str(copy)])}
    command = [python, "-m", "pytest", "-q", "--tb=no", "-p", "extraction_probe", "tests"]
    output = subprocess.run(
        command, cwd=copy, env=environment, input="", capture_output=True, text=True, check=False
    ).stdout
    ran = re.findall(r"EXTRACTED_FUNCTIONS_RUN (\d+)", output)[0]
    failures = set(re.findall(r"^(?:FAILED|ERROR) (\S+)", output, re.MULTILINE))
    return failures, f"{output.splitlines()[-1]}; {ran} new functions ran"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("package")
    parser.add_argument("--python", required=True)
    args = parser.parse_args()
    failed_before = None
    for apply, rounds in ((with_rope, 0), (with_rope, 1), (with_our_variables, 3)):
        with tempfile.TemporaryDirectory() as folder:
            copy = shutil.copytree(args.checkout, Path(folder, "copy"), ignore=shutil.ignore_patterns(".git"))
            counts: Counter[str] = Counter()
            for file in sorted((copy / args.package).rglob("*.py")) if rounds else ():
                refactor(file, apply, rounds, counts)
                add_probes(file)
            failures, summary = run_tests(copy, args.package, args.python)
        failed_before = failures if failed_before is None else failed_before
        broken = sorted(failures - failed_before)
        print(f"{apply.__name__ if rounds else 'unchanged'}: {dict(counts)}; {summary}")
        print(f"  {len(broken)} tests broken", *broken[:8], flush=True)


if __name__ == "__main__":
    main()
