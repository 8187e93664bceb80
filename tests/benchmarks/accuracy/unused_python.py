"""Checks the Python rows of `unused.list`: by reading, against vulture, against a recorded run, and by deleting them.

Without options, it prints each row with the other lines of the repository that have its name, for labelling. That much
works for Go too.

- `--vulture` also prints the functions, classes and methods that vulture reports outside tests and we do not. Their
  true ones are our misses.
- `--coverage FILE` takes the JSON report of coverage.py, and names each row of which a line ran.
- `--delete` removes every row from the checkout, with its imports. Use a copy, and then run its tests.
"""

import argparse
import ast
import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import coresample

_VULTURE_ROW = re.compile(r"(.*?):(\d+): unused (?:function|class|method|property) '(\w+)'")
_TESTS = re.compile(r"(^|/)(tests?|tests_\w+)/|(^|/)(conftest|tests|test_\w+)\.py")
_JUDGED = re.compile(r"\.(py|go|toml|txt|in|cfg)$|Pipfile$")
_MENTIONS_SHOWN = 3


def rows_of(root: Path) -> list[dict]:
    with TemporaryDirectory() as folder:
        dataset = Path(folder, "x.coresample")
        coresample.export(root, dataset, history="1d", source="none", store=Path(folder, "store"))
        engine, rows = coresample.open(dataset), []
        while page := engine.query("unused.list", offset=len(rows), limit=50)["data"]["rows"]:
            rows += page
    return [row for row in rows if _JUDGED.search(_path(row))]


def _path(row: dict) -> str:
    return row["node"]["path"]


def _name(row: dict) -> str:
    return Path(_path(row)).stem if row["kind"] == "file" else row["name"].rpartition(".")[2].partition("~")[0]


def _lines(row: dict) -> range:
    return range(row["span"]["startLine"], row["span"]["endLine"] + 1) if "span" in row else range(1, sys.maxsize)


def show(root: Path, path: str, name: str, label: str, own: range) -> None:
    found = subprocess.run(["git", "grep", "-Iwn", "-e", name], cwd=root, capture_output=True, check=False).stdout
    lines = (line.split(":", 2) for line in found.decode(errors="replace").split("\n") if line)
    others = [each for each in lines if each[0] != path or int(each[1]) not in own]
    print(f"{label} {path} {name}: {len(others)} other lines")
    for file, number, text in others[:_MENTIONS_SHOWN]:
        print(f"    {file}:{number} {text.strip()[:100]}")


def compare_with_vulture(root: Path, rows: list[dict]) -> None:
    done = subprocess.run([sys.executable, "-m", "vulture", "."], cwd=root, capture_output=True, text=True, check=False)
    found = [
        (path, int(line), name) for path, line, name in _VULTURE_ROW.findall(done.stdout) if not _TESTS.search(path)
    ]
    missed = [each for each in found if not any(_path(row) == each[0] and each[1] in _lines(row) for row in rows)]
    for path, line, name in missed:
        show(root, path, name, "only vulture", range(line, line + 1))
    print(f"vulture has {len(found)} rows, and ours cover {len(found) - len(missed)}.")


def compare_with_run(root: Path, rows: list[dict], report: Path) -> None:
    """Loading a module runs its `def` lines, so only the bodies of functions count, and any line of a listed file."""
    files, ran = json.loads(report.read_text())["files"], 0
    for row in (each for each in rows if each["kind"] != "dependency"):
        executed = {line for line in files.get(_path(row), {}).get("executed_lines", ()) if line in _lines(row)}
        nodes = ast.walk(ast.parse((root / _path(row)).read_bytes()))
        functions = (node for node in nodes if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)))
        bodies = {line for node in functions for line in range(node.body[0].lineno, node.end_lineno + 1)}
        if executed if row["kind"] == "file" else executed & bodies:
            ran += 1
            print(f"ran {_path(row)} {row['name']}")
    print(f"{ran} of {len(rows)} rows ran.")


def delete(root: Path, rows: list[dict]) -> None:
    by_path = defaultdict(list)
    for row in rows:
        by_path[_path(row)].append(row)
    for path, own in by_path.items():
        if own[0]["kind"] == "file":
            (root / path).unlink()
            continue
        lines = (root / path).read_text().split("\n")
        for row in sorted(own, key=lambda each: -_lines(each).start):
            span = _lines(row)
            indent = re.match(r"\s*", lines[span.start - 1])[0]
            lines[span.start - 1 : span.stop - 1] = [f"{indent}pass"] if indent and row["kind"] == "symbol" else []
        (root / path).write_text("\n".join(lines))
    gone = {(Path(_path(row).removesuffix("/__init__.py")).stem, row["name"]) for row in rows}
    for path in (path for path in by_path if path.endswith(".py") and (root / path).exists()):
        _delete_imports(root / path, gone)


def _delete_imports(file: Path, gone: set[tuple[str, str]]) -> None:
    lines = file.read_text().split("\n")
    for node in reversed([each for each in ast.parse("\n".join(lines)).body if isinstance(each, ast.ImportFrom)]):
        kept = [each for each in node.names if ((node.module or "").rpartition(".")[2], each.name) not in gone]
        if len(kept) < len(node.names):
            node.names = kept
            lines[node.lineno - 1 : node.end_lineno] = [ast.unparse(node)] if kept else []
    file.write_text("\n".join(lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--vulture", action="store_true")
    parser.add_argument("--coverage", type=Path)
    parser.add_argument("--delete", action="store_true")
    args = parser.parse_args()
    rows = rows_of(args.checkout)
    for row in rows:
        show(args.checkout, _path(row), _name(row), row["kind"], _lines(row))
    print(f"{len(rows)} rows.")
    if args.vulture:
        compare_with_vulture(args.checkout, rows)
    if args.coverage:
        compare_with_run(args.checkout, rows, args.coverage)
    if args.delete:
        delete(args.checkout, rows)


if __name__ == "__main__":
    main()
