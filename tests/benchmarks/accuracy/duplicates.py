"""Compares the groups of copies in a checkout with jscpd's pairs, plants copies, and lists a sample to be read.

    python duplicates.py CHECKOUT path/to/jscpd

A pair counts as found if our copies that link its two sides cover half of the lines of code of each.
"""

import argparse
import json
import random
import re
import shutil
import subprocess
import tempfile
import textwrap
from collections import Counter, defaultdict
from functools import cache
from itertools import pairwise
from pathlib import Path

from coresample.extract.languages import language_of
from coresample.extract.languages.syntax import first_line, last_line
from coresample.inputs.options import AnalysisOptions
from coresample.pipeline.run import analyse_imports
from coresample.resolve.duplicates.judging import logic_of
from coresample.resolve.duplicates.stretch import Stretch
from coresample.store.memory import loaded
from coresample.support.progress import Progress
from query_core.metrics.duplicates import duplicate_groups
from query_core.model.selection import PRODUCTION, kept_files

PAIR_LINES, PLANTS, SAMPLE, SEED = 12, 20, 10, 1
RENAMED_NODE = re.compile(r"(simple_|package_|type_|shorthand_property_)?identifier(_pattern)?")
WHOLE_NODE = re.compile(r"(\w+_)?(string|rune|char|character)(_literal)?|regex|lifetime|variable_name|\w+_symbol")


def analysed(root, store):
    """Return the production files, and the groups as lists of a path, a first line and a last line."""
    snapshot = loaded(analyse_imports(root, AnalysisOptions(store=store), Progress()).snapshots[-1], [])
    files, kept = snapshot.tree.files, kept_files(snapshot, PRODUCTION)
    paths = [
        path for path, language, is_kept in zip(files.ids, files.languages, kept, strict=True) if language and is_kept
    ]
    groups = [
        [(files.ids[copy.file], copy.start_line, copy.end_line) for copy in group.copies]
        for group in duplicate_groups(snapshot, PRODUCTION)
    ]
    return [path for path in paths if language_of(path)], groups


def jscpd_pairs(jscpd, folder, output):
    limits = ["--max-lines", "1000000", "--max-size", "2mb", "--min-lines", str(PAIR_LINES - 1)]
    subprocess.run([jscpd, *limits, "-a", "-s", "-r", "json", "-o", output, folder], check=True, capture_output=True)
    report = output / "jscpd-report.json"
    for pair in json.loads(report.read_text())["duplicates"] if report.exists() else ():
        sides = [pair["firstFile"], pair["secondFile"]]
        lengths = [side["end"] - side["start"] + 1 for side in sides]
        # jscpd sometimes gives a side the end of a later match, hundreds of lines on.
        lengths = [length if length < 2 * min(lengths) else min(lengths) for length in lengths]
        if min(lengths) >= PAIR_LINES:
            paths = [Path(side["name"]).relative_to(folder).as_posix() for side in sides]
            yield [
                (path, side["start"], side["start"] + length - 1)
                for path, side, length in zip(paths, sides, lengths, strict=True)
            ]


def code_lines(root, side):
    """Return the lines of a side that are not blank, comments, imports or inline tests."""
    path, first, last = side
    stretches = (Stretch(0, each) for each in facts_of(root, path).tokens if not each.is_test)
    return {line for stretch in stretches for line in stretch.line_numbers if first <= line <= last}


@cache
def facts_of(root, path):
    return language_of(path).extract(text_of(root, path))


def text_of(root, path):
    return language_of(path).decode((root / path).read_bytes())


def verdict(root, pair, groups):
    def touches(copy, side):
        return copy[0] == side[0] and copy[1] <= side[2] and side[1] <= copy[2]

    covered = defaultdict(set)
    for group in groups:
        near = [[copy for copy in group if touches(copy, side)] for side in pair]
        if all(near) and len({*near[0], *near[1]}) > 1:
            for index, copies in enumerate(near):
                covered[index].update(line for _, first, last in copies for line in range(first, last + 1))
    lines = [code_lines(root, side) for side in pair]
    if all(own and 2 * len(own & covered[index]) >= len(own) for index, own in enumerate(lines)):
        return "found"
    if min(map(len, lines)) < PAIR_LINES / 2:
        return "imports, comments or inline tests"
    return "missed" if logic_of(shape_of(root, pair[0])).branches > 1 else "data, markup or declarations"


def shape_of(root, side):
    path, first, last = side
    return b"".join(
        stretch.shape[start:end]
        for stretch in (Stretch(0, each) for each in facts_of(root, path).tokens)
        for line, (start, end) in zip(stretch.line_numbers, pairwise([*stretch.line_starts, None]), strict=True)
        if first <= line <= last
    )


def disguised(file, function):
    """Rename all of a function's names but members, drop its comments, space out its leaves and break its lists."""
    pieces, pending, row, depth = [], [function], -1, 0
    while pending:
        node = pending.pop()
        if node.children and not WHOLE_NODE.fullmatch(node.type) and not node.is_extra:
            pending += reversed(node.children)
        elif not node.is_extra and (text := file.text(node)).strip():
            if node.start_point[0] != row:
                pieces.append("\n\n" + " " * node.start_point[1])
            is_member = pieces[-1].startswith(".")
            is_renamed = bool(RENAMED_NODE.fullmatch(node.type)) and text != "None" and not is_member
            row, depth = node.end_point[0], depth + (text == "(") - (text == ")")
            pieces.append(text + "Other" * is_renamed + ("\n" if text == "," and depth else " "))
    return textwrap.dedent("".join(pieces))


def plant(root, paths, folder):
    """Write disguised copies of functions that have some branches, and return where the originals are."""
    chosen, originals = random.Random(SEED), {}
    for path in chosen.sample(paths, len(paths)):
        if len(originals) == PLANTS:
            break
        file = language_of(path).parse(text_of(root, path))
        functions = [
            node
            for node in sorted(file.captures["function"], key=lambda node: node.byte_range)
            if not file.origin
            and file.text(node).count("if ") >= 2
            and len(code_lines(root, (path, first_line(node), last_line(node)))) >= PAIR_LINES
        ]
        if functions:
            function, name = chosen.choice(functions), f"planted{len(originals)}{Path(path).suffix}"
            (folder / name).write_text(disguised(file, function))
            originals[name] = (path, first_line(function), last_line(function))
    return originals


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("jscpd")
    arguments = parser.parse_args()
    root = arguments.corpus.resolve()
    with tempfile.TemporaryDirectory() as name:
        folder, store = Path(name, "code"), Path(name, "store")
        paths, groups = analysed(root, store)
        for path in paths:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(root / path, folder / path)
        verdicts = [(verdict(root, pair, groups), pair) for pair in jscpd_pairs(arguments.jscpd, folder, Path(name))]
        print(len(groups), "groups; jscpd's pairs:", dict(Counter(found for found, _ in verdicts)))
        for found, pair in verdicts:
            if found not in ("found", "imports, comments or inline tests"):
                print("missed" if found == "missed" else "simple", json.dumps(pair))
        originals = plant(root, paths, folder)
        _, with_plants = analysed(folder, store)
        lost = {
            name: original
            for name, original in originals.items()
            if verdict(folder, [original, (name, 1, 1 << 30)], with_plants) != "found"
        }
        print(f"{len(originals) - len(lost)} of {len(originals)} planted copies found", lost)
        for group in random.Random(SEED).sample(groups, min(SAMPLE, len(groups))):
            print("sample", json.dumps(group))


if __name__ == "__main__":
    main()
