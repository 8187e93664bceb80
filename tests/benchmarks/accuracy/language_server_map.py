"""Measures how many calls a language-server map resolves, and how many files a refresh asks the server about.

It works on a copy of the checkout, and edits an evenly spread sample of files. In the first round each file gets a
comment inside its middle function, and in the second an import at its end. The map is refreshed after each edit, and
compared with a fresh build after each round.
"""

import argparse
import subprocess
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import coresample
from coresample.enrich.language_servers.adapters import ADAPTERS
from coresample.enrich.language_servers.building import BuildOptions
from coresample.enrich.language_servers.codemap import FUNCTIONS, read_map
from coresample.enrich.language_servers.project import MappedProject
from coresample.support.progress import Progress

IMPORTS = {"python": "from shutil import copytree", "typescript": "import {cpSync} from 'node:fs';"}


def build(root: Path, language: str, *, refresh: bool = False) -> dict:
    [summary] = MappedProject(root, [language], Progress()).build(BuildOptions(), refresh=refresh)
    if summary["degraded"]:
        raise SystemExit(summary)
    return summary


def print_resolved(root: Path) -> None:
    for use_map in (False, True):
        dataset = coresample.export(root, root.parent / "out.coresample", map=use_map)
        calls = coresample.open(dataset).query("summary.get")["data"]["completeness"]["calls"]
        print(
            f"{'with' if use_map else 'without'} --map: {calls}, {calls['in_tree'] / sum(calls.values()):.2%} resolved"
        )


def edit_and_refresh(root: Path, language: str, folder: str, edits: int, *, inside: bool) -> None:
    functions: dict[str, list[int]] = {}
    for node in read_map(root, language).nodes.values():
        if node.kind in FUNCTIONS and node.end_line > node.line and node.file.startswith(folder):
            functions.setdefault(node.file, []).append(node.end_line)
    asked, where = [], "in a function" if inside else "at the top level"
    for path in list(functions)[:: -(-len(functions) // edits)]:
        lines = (root / path).read_text(encoding="utf-8").split("\n")
        if inside:
            lines.insert(functions[path][len(functions[path]) // 2] - 1, f"{ADAPTERS[language].comment} edited")
        else:
            lines.append(IMPORTS[language])
        (root / path).write_text("\n".join(lines), encoding="utf-8")
        summary = build(root, language, refresh=True)
        asked.append(summary["refreshed"])
        print(f"  {path}: {summary['refreshed']} of {summary['files']}")
    print(f"files asked about after {len(asked)} edits {where}: median {median(asked):g}, most {max(asked)}")


def compare_with_a_build(root: Path, language: str) -> None:
    refreshed = read_map(root, language)
    build(root, language)
    built = read_map(root, language)
    ours, theirs = ({(edge.caller, edge.callee) for edge in each.call_edges} for each in (refreshed, built))
    print(f"equal to a build: {refreshed.content_hash() == built.content_hash()}; differing: {sorted(ours ^ theirs)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a git checkout")
    parser.add_argument("language", choices=IMPORTS)
    parser.add_argument("--folder", default="", help="edit only files below it")
    parser.add_argument("--edits", type=int, default=20, help="0 measures the calls only")
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        root = Path(scratch, "copy")
        subprocess.run(["git", "clone", "--quiet", args.corpus, root], check=True)
        print(build(root, args.language))
        print_resolved(root)
        for inside in (True, False) if args.edits else ():
            edit_and_refresh(root, args.language, args.folder, args.edits, inside=inside)
            compare_with_a_build(root, args.language)


if __name__ == "__main__":
    main()
