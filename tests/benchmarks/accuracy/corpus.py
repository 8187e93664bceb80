"""Reads a checkout for the comparisons in this folder, each of which takes its path as the only argument."""

import argparse
import subprocess
from collections.abc import Collection
from pathlib import Path

from coresample.extract.languages import language_of
from coresample.extract.languages.facts import CodeFacts
from coresample.resolve.imports import link
from coresample.resolve.imports.links import Links

EXAMPLES_SHOWN = 10


class Corpus:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        listing = subprocess.run(["git", "ls-files", "-z"], cwd=root, check=True, capture_output=True, text=True)
        self.paths = [path for path in listing.stdout.split("\0") if (root / path).is_file()]

    @classmethod
    def from_command_line(cls, description: str | None) -> "Corpus":
        parser = argparse.ArgumentParser(description=description)
        parser.add_argument("corpus", type=Path, help="a git checkout")
        return cls(parser.parse_args().corpus)

    def texts(self, *language_names: str) -> dict[str, str]:
        return {
            path: language.decode((self.root / path).read_bytes())
            for path in self.paths
            if (language := language_of(path)) and (language.name in language_names or not language_names)
        }

    def link(self, facts: dict[str, CodeFacts]) -> Links:
        return link(facts, self.paths, self._read_text)

    def _read_text(self, path: str) -> str | None:
        file = self.root / path
        return file.read_text(encoding="utf-8", errors="replace") if file.is_file() else None


def extract(texts: dict[str, str]) -> dict[str, CodeFacts]:
    return {path: language_of(path).extract(text) for path, text in texts.items()}


def print_agreement(subject: str, ours: Collection[tuple], theirs: Collection[tuple], peer: str) -> None:
    ours, theirs = set(ours), set(theirs)
    print(f"{subject}: {len(ours & theirs)} agree, {len(ours - theirs)} only ours, {len(theirs - ours)} only {peer}'s")
    for side, rows in (("ours", ours - theirs), (peer, theirs - ours)):
        for row in sorted(rows)[:EXAMPLES_SHOWN]:
            print(f"  only {side}: {row}")
