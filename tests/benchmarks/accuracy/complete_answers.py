"""Compares `impact.get` and `calls.callers` with a recorded run of a Python project's tests.

First record the run in the checkout, with the project's own environment and a copy of `run_recorder.py` on the path:

    RECORDED_RUN=run.json python -m pytest -p run_recorder tests

Each function outside the tests that ran is then asked about. An answer misses something if a test ran the function and
is not among `tests`, or if other code called it and is not among the callers.
"""

import argparse
import ast
import json
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from corpus import EXAMPLES_SHOWN

import coresample

_UNBOUNDED = {"max_items": 1_000_000, "max_bytes": 1 << 30}
_CLAIMS = ("calls.callers is complete", "impact.get is complete", "impact.get has no blind spot but its callees")
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


class Project:
    def __init__(self, root: Path, dataset: Path) -> None:
        self.root, self._engine = root, coresample.open(dataset)
        self.definitions, self.symbols = cache(self._definitions), cache(self._symbols)

    def ask(self, command: str, **args) -> dict:
        envelope = self._engine.query(command, **args, **_UNBOUNDED)
        assert envelope["ok"], envelope
        return envelope["data"]

    def node_at(self, path: str, line: int, name: str) -> str:
        """Return the id of the symbol that holds a recorded function, or else that of its file."""
        if name == "<module>":
            return path
        if definition := self.definitions(path).get((line, name)):
            line = definition.lineno
        around = [each for each in self.symbols(path) if each["span"]["startLine"] <= line <= each["span"]["endLine"]]
        return min(reversed(around), key=_length)["id"] if around else path

    def frames_of(self, rows: list[dict]) -> set[str]:
        """Return the ids of some callers. A constant's value is computed in the frame of its file."""
        nodes = [row["node"] for row in rows]
        constants = {
            each["id"] for node in nodes for each in self.symbols(node["path"]) if each["symbolKind"] == "constant"
        }
        return {node["id"] for node in nodes} | {node["path"] for node in nodes if node["id"] in constants}

    def _definitions(self, path: str) -> dict:
        """Map the first line and the name of each definition to it. That line is its first decorator's."""
        nodes = ast.walk(ast.parse((self.root / path).read_bytes()))
        found = (node for node in nodes if isinstance(node, (*_FUNCTIONS, ast.ClassDef)))
        return {((node.decorator_list or [node])[0].lineno, node.name): node for node in found}

    def _symbols(self, path: str) -> list[dict]:
        return self.ask("file.outline", path=path)["symbols"]


def _length(symbol: dict) -> int:
    return symbol["span"]["endLine"] - symbol["span"]["startLine"]


def _is_resumed(function: ast.AST) -> bool:
    """A generator's or coroutine's frame is entered by the code that resumes it, which need not be its caller."""
    return any(isinstance(node, ast.Yield | ast.YieldFrom | ast.AsyncFunctionDef) for node in ast.walk(function))


def recorded(project: Project, run: dict) -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    """Return the tests that ran each function of the product, and the callers of each."""
    nodes, asked, resumed, tests_by_name = {}, set(), set(), {}
    for number, (path, line, name) in enumerate(run["functions"]):
        if path.endswith(".py") and (project.root / path).is_file():
            nodes[number] = project.node_at(path, line, name)
            definition = project.definitions(path).get((line, name))
            tests_by_name.setdefault(name, set()).add(number)
            if isinstance(definition, _FUNCTIONS) and not path.startswith("tests/"):
                asked.add(number)
                resumed.update([number] * _is_resumed(definition))
    tests, callers = {nodes[number]: set() for number in asked}, defaultdict(set)
    for test, ran in run["tests"].items():
        # An inherited test is named after the function that ran. A skipped test ran none.
        own = {nodes[number] for number in tests_by_name.get(test.rpartition("::")[2], set()).intersection(ran)}
        written = test.replace("::", "#", 1).replace("::", ".")
        for number in asked.intersection(ran) if own else ():
            tests[nodes[number]].add(written if written in own else min(own))
    for caller, callee in run["calls"]:
        if callee in asked and callee not in resumed and caller in nodes:
            callers[nodes[callee]].add(nodes[caller])
    return tests, callers


def measure(project: Project, run: dict) -> None:
    tests, callers = recorded(project, run)
    counts, shares, reasons, misses = Counter(), [], Counter(), []
    for node, ran in sorted(tests.items()):
        impact, direct = project.ask("impact.get", id=node, depth=1), project.ask("calls.callers", id=node)
        listed = {row["node"]["id"] for row in impact["tests"]}
        uncalled = callers[node] - project.frames_of(direct["rows"])
        unlisted = callers[node] - project.frames_of(impact["callers"]) - {node}
        counts.update(ran=len(ran), found=len(ran & listed), listed=len(listed))
        shares += [len(ran & listed) / len(ran)] if ran else []
        reasons.update(spot["code"] for spot in impact.get("blindSpots", ()))
        has_no_way_in = "blindSpots" in impact and {spot["code"] for spot in impact["blindSpots"]} <= {"unknown_callee"}
        claims = (direct["complete"], impact["complete"], has_no_way_in)
        for claim, holds, missed in zip(_CLAIMS, claims, (uncalled, *[ran - listed | unlisted] * 2), strict=True):
            counts[claim, "holds"] += holds
            if holds and missed:
                counts[claim, "wrong"] += 1
                misses.append(f"  {claim}, but {node} misses {len(missed)}, such as {min(missed)}")
    print(f"{len(tests)} functions ran in {len(run['tests'])} tests", *misses[:EXAMPLES_SHOWN], sep="\n")
    for claim in _CLAIMS:
        holds = counts[claim, "holds"]
        print(f"{claim}: {holds} ({holds / len(tests):.0%}), of which {counts[claim, 'wrong']} miss something")
    print(
        f"Listed {counts['found'] / counts['ran']:.0%} of the pairs of a function and a test that ran it, and "
        f"{mean(shares):.0%} of a function's tests on average. "
        f"{counts['found'] / counts['listed']:.0%} of the listed pairs ran."
    )
    print("Blind spots of impact.get:", dict(reasons.most_common()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("recording", type=Path)
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        dataset = Path(scratch, "project.coresample")
        coresample.export(args.checkout, dataset, history="1d", source="none", store=Path(scratch, "store"))
        measure(Project(args.checkout, dataset), json.loads(args.recording.read_text()))


if __name__ == "__main__":
    main()
