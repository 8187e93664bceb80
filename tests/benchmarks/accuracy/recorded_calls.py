"""Records the calls that are made while click's own tests run, and compares the call graph with them.

The tests run in the checkout, so give it a copy.
"""

import ast
import json
import os
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from call_sites import call_sites
from corpus import EXAMPLES_SHOWN, Corpus, extract


class Recorded(NamedTuple):
    caller_file: str
    caller_line: int
    callee_file: str
    callee_line: int
    """The callee's first line, which is that of its first decorator if it has any."""
    callee_name: str
    by_call: bool
    """Whether the caller made an explicit call, as opposed to reading a property or iterating, for example."""
    end_line: int
    """The line on which the caller's expression ends."""
    end_column: int


def record(checkout: Path) -> list[Recorded]:
    checkout = checkout.resolve()
    with TemporaryDirectory() as scratch:
        # The plugin is copied, so that the modules beside it hide none that the tests import.
        plugin, output = Path(scratch, "call_recorder.py"), Path(scratch, "calls.json")
        plugin.write_bytes(Path(__file__).with_name(plugin.name).read_bytes())
        settings = {
            "PYTHONPATH": os.pathsep.join([str(checkout / "src"), scratch]),
            "PYTHONDONTWRITEBYTECODE": "1",
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
            "RECORDED_CALLS": str(output),
        }
        options = ["-q", "-p", plugin.stem, "-p", "no:cacheprovider", "--continue-on-collection-errors", "--tb=no"]
        command = [sys.executable, "-m", "pytest", *options, "tests"]
        run = subprocess.run(
            command, cwd=checkout, env=os.environ | settings, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        assert run.returncode in (0, 1), run.stdout + run.stderr
        print(f"The recorded tests: {run.stdout.splitlines()[-1]}", file=sys.stderr)
        return [Recorded(*row) for row in json.loads(output.read_text())]


def written_calls(text: str) -> tuple[dict[tuple[int, int], list[tuple[int, str]]], dict[int, int]]:
    """Find a file's call sites and decorated definitions with `ast`.

    The first result maps an end position to the line and name of each call that ends there. The second maps the line of
    a definition's first decorator to the line of the definition.
    """
    sites, definitions = defaultdict(list), {}

    def add(whole: ast.expr, callee: ast.expr) -> None:
        name = getattr(callee, "attr", getattr(callee, "id", ""))
        sites[whole.end_lineno, whole.end_col_offset].append((callee.end_lineno, name))

    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Call):
            add(node, node.func)
        for decorator in getattr(node, "decorator_list", ()):
            add(decorator, decorator)
            definitions[node.decorator_list[0].lineno] = node.lineno
    return sites, definitions


def main() -> None:
    corpus = Corpus.from_command_line(__doc__)
    texts = corpus.texts("python")
    facts = extract(texts)
    written = {path: written_calls(text) for path, text in texts.items()}
    ours = defaultdict(list)
    for site in call_sites(facts, corpus.link(facts)):
        ours[site.path, site.line, site.name].append(site)

    executed = defaultdict(set)
    for row in record(corpus.root):
        if row.by_call and row.caller_file in texts and row.callee_file in texts:
            line = written[row.callee_file][1].get(row.callee_line, row.callee_line)
            if names := written[row.caller_file][0].get((row.end_line, row.end_column)):
                executed[row.caller_file, row.end_line, row.end_column, tuple(names)].add(
                    (row.callee_file, line, row.callee_name)
                )

    totals, examples = defaultdict(Counter), defaultdict(list)
    for (path, _, _, names), callees in sorted(executed.items()):
        sites = [site for name in names for site in ours[path, *name]]
        targets = [target for site in sites for target in site.targets]
        found = {
            (file, line)
            for file, line, name in callees
            for to, symbol in targets
            if to == file and symbol.start_line <= line <= symbol.end_line and _is_named(symbol, name)
        }
        verdict = "right" if found else "wrong" if targets else sites[0].state if sites else "not listed"
        examples[verdict].append(f"{path}:{names[0][0]} {names[0][1]} ran {sorted(callees)[:3]}")
        for part in ("all", path.partition("/")[0]):
            totals[part].update({verdict: 1, "sites": 1, "edges": len(callees), "found": len(found)})
            totals[part].update(whole=len(found) == len(callees), targets=len({(to, s.name) for to, s in targets}))

    for verdict in sorted(examples.keys() - {"right"}):
        print(f"{verdict}: {len(examples[verdict])}", *examples[verdict][:EXAMPLES_SHOWN], sep="\n  ")
    for part, count in sorted(totals.items()):
        resolved = count["right"] + count["wrong"]
        print(
            f"{part}: {resolved} of {count['sites']} executed sites resolved ({resolved / count['sites']:.3f}), "
            f"with {count['targets'] / resolved:.2f} targets each; {count['right'] / resolved:.3f} include a real "
            f"callee and {count['whole'] / resolved:.3f} all of them; {count['found']} of {count['edges']} edges found"
        )


def _is_named(symbol, name: str) -> bool:
    own_name = symbol.name.rpartition(".")[2].partition("~")[0]
    return symbol.signature.startswith("lambda") if name == "<lambda>" else own_name == name


if __name__ == "__main__":
    main()
