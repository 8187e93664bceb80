"""Lists a seeded sample of the links reported broken, then breaks ten links on purpose and counts those found."""

import argparse
import random
import re
from collections import Counter
from pathlib import Path
from posixpath import basename, splitext
from urllib.parse import unquote

from corpus import Corpus

from exporter.markdown.facts import DocumentFacts, is_markdown
from exporter.markdown.parsing import read_document
from exporter.markdown.resolving import LinkResolver, Resolution
from exporter.markdown.sites import find_sites

BROKEN = ("missing_file", "missing_heading", "ambiguous")
SAMPLE, BREAKS = 50, 10

Place = tuple[str, int]
"""A document, and the number of a link in it."""


class Tree:
    """The checkout in memory. Nothing on disk is changed."""

    def __init__(self, corpus: Corpus, under: str) -> None:
        self.corpus = corpus
        self.texts = {path: self.read(path) for path in corpus.paths if is_markdown(path) and path.startswith(under)}
        self.documents = {path: read_document(text) for path, text in self.texts.items()}
        self.sites = find_sites(corpus.paths, self.read)
        resolver = LinkResolver(corpus.paths, (), self.documents, self.sites)
        self.resolved = {
            (path, number): resolver.resolve(path, link)
            for path, facts in self.documents.items()
            for number, link in enumerate(facts.links)
        }

    def read(self, path: str) -> str:
        return (self.corpus.root / path).read_text(encoding="utf-8-sig", errors="replace")

    def after(self, kind: str, place: Place) -> Resolution | None:
        """What becomes of a link that is broken so. None if it cannot be."""
        source, target = place[0], self.resolved[place].path or ""
        link = self.documents[source].links[place[1]]
        written, _, fragment = link.target.partition("#")
        paths, documents = list(self.corpus.paths), dict(self.documents)
        if kind == "moved file" and target != source:
            moved = f"moved/former-{basename(target)}"  # Renamed too, since a wiki link follows a file that only moves.
            paths[paths.index(target)] = moved
            if target in documents:
                documents[moved] = documents.pop(target)
        elif kind == "typo" and written.strip("./"):
            stem, extension = splitext(written.rstrip("/"))
            documents[source] = read_document(self.texts[source].replace(link.target, f"{stem}q{extension}"))
        elif kind == "renamed heading" and (renamed := self._renamed(target, fragment)):
            documents[target] = renamed
        else:
            return None
        if len(documents[source].links) != len(self.documents[source].links):
            return None
        return LinkResolver(paths, (), documents, self.sites).resolve(source, documents[source].links[place[1]])

    def _renamed(self, path: str, fragment: str) -> DocumentFacts | None:
        words = re.findall(r"[^\W_]+", unquote(fragment))
        heading = r"(?im)^(#+) [^\w\n]*" + r"(?:[^\w\n]|_)*".join(words) + r"[^\w\n]*$"
        text, count = re.subn(heading, r"\1 Another name", self.texts.get(path, ""))
        return read_document(text) if words and count else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a git checkout")
    parser.add_argument("--under", default="", help="read only the documents whose paths start so")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    tree, chance = Tree(Corpus(options.corpus), options.under), random.Random(options.seed)
    print(dict(Counter(found.fault or "fine" for found in tree.resolved.values())))
    reported = [place for place, found in tree.resolved.items() if found.fault in BROKEN]
    for path, number in sorted(chance.sample(reported, min(SAMPLE, len(reported)))):
        link, found = tree.documents[path].links[number], tree.resolved[path, number]
        print(f"{path}:{link.line}: {link.target}: {found.fault} {found.path or ''}")
    sound = [place for place, found in tree.resolved.items() if found.path and not found.fault]
    chance.shuffle(sound)
    candidates, caught = iter(sound), 0
    for kind in (["moved file", "renamed heading", "typo"] * BREAKS)[:BREAKS]:
        broken = next(((place, after) for place in candidates if (after := tree.after(kind, place)) is not None), None)
        if broken is None:
            raise SystemExit(f"No link is left to break with a {kind}.")
        place, after = broken
        caught += after.fault in BROKEN
        if after.fault not in BROKEN:
            print(f"Missed: {kind}, {place[0]}, {tree.documents[place[0]].links[place[1]].target}: {after}")
    print(f"Found {caught} of {BREAKS} links broken on purpose.")


if __name__ == "__main__":
    main()
