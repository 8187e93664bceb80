"""Compares in-tree call edges with the micro-benchmark of PyCG (github.com/vitsalis/PyCG, by Vitalis Salis and others).

A symbol is named `module.symbol`, without any `~2`, and top-level code `module`. A lambda is `<lambdaN>` in its scope,
numbered in source order. An expected edge counts if its callee is in one of the case's modules: edges to built-ins
and to external packages do not. PyCG has no edge to a class without a constructor, so ours are counted apart.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from call_sites import call_sites
from corpus import extract

from coresample.resolve.imports import link


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("__init__").strip("/").replace("/", ".")


def symbol_names(facts: dict) -> dict[tuple[str, str], str]:
    names, lambdas = {}, Counter()
    for path, file in facts.items():
        for symbol in file.symbols:
            name = symbol.name.partition("~")[0]
            if symbol.signature.startswith("lambda"):
                owner = "" if symbol.anonymous else name.rpartition(".")[0]
                lambdas[path, owner] += 1
                name = f"{owner}.<lambda{lambdas[path, owner]}>".lstrip(".")
            elif symbol.kind == "constant":
                name = ""
            names[path, symbol.name] = f"{module_name(path)}.{name}".strip(".")
    return names


def compare(case: Path, totals: Counter) -> None:
    texts = {file.relative_to(case).as_posix(): file.read_text() for file in sorted(case.rglob("*.py"))}
    facts = extract(texts)
    names = symbol_names(facts)
    ours, to_classes = set(), set()
    for site in call_sites(facts, link(facts, texts, texts.get)):
        caller = names[site.path, site.caller.name] if site.caller else module_name(site.path)
        for path, symbol in site.targets:
            (to_classes if symbol.kind == "class" else ours).add((caller, names[path, symbol.name]))
    graph = json.loads((case / "callgraph.json").read_text())
    listed = {(caller, callee) for caller, callees in graph.items() for callee in callees}
    modules = tuple(f"{module_name(path)}." for path in texts)
    expected = {edge for edge in listed if edge[1].startswith(modules)}
    totals.update(cases=1, agree=len(ours & expected), ours=len(ours), expected=len(expected))
    totals.update(external=len(listed - expected), to_classes=len(to_classes))
    for side, edges in (("ours", ours - expected), ("PyCG's", expected - ours)):
        for caller, callee in sorted(edges):
            print(f"  {case.parent.name}/{case.name}, only {side}: {caller} -> {callee}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a checkout of vitsalis/PyCG")
    totals = Counter()
    for graph in sorted(parser.parse_args().corpus.glob("micro-benchmark/snippets/*/*/callgraph.json")):
        compare(graph.parent, totals)
    agree, ours, expected = totals["agree"], totals["ours"], totals["expected"]
    print(f"{totals['cases']} cases: precision {agree / ours:.3f} ({agree} of {ours})", end=", ")
    print(f"recall {agree / expected:.3f} ({agree} of {expected})")
    print(
        f"Left out: {totals['external']} of PyCG's edges that leave the tree, {totals['to_classes']} of ours to a class"
    )


if __name__ == "__main__":
    main()
