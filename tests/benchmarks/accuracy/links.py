"""Lists a seeded sample of the links reported broken, then breaks ten links on purpose and counts those found."""

import argparse
import random
import re
from collections import Counter
from pathlib import Path
from posixpath import basename, splitext
from urllib.parse import unquote

from corpus import Corpus

from coresample.enrich.documents.link_resolver import LinkResolver, Resolution
from coresample.enrich.documents.sites import find_sites
from coresample.extract.markdown.facts import DocumentFacts, is_markdown
from coresample.extract.markdown.parsing import read_document

BROKEN = ("missing_file", "missing_heading", "ambiguous")
SAMPLE, BREAKS = 50, 10

LinkId = tuple[str, int]
"""The path of a document, and the index of a link in it."""


class Tree:
    """Holds a checkout's documents in memory, so that links can be broken without changing anything on disk."""

    def __init__(self, corpus: Corpus, under: str) -> None:
        self.corpus = corpus
        self.texts = {path: self.read(path) for path in corpus.paths if is_markdown(path) and path.startswith(under)}
        self.documents = {path: read_document(text) for path, text in self.texts.items()}
        self.sites = find_sites(corpus.paths, self.read)
        resolver = LinkResolver(corpus.paths, (), self.documents, self.sites, self.read)
        self.resolved = {
            (path, number): resolver.resolve(path, link)
            for path, facts in self.documents.items()
            for number, link in enumerate(facts.links)
        }

    def read(self, path: str) -> str:
        return (self.corpus.root / path).read_text(encoding="utf-8-sig", errors="replace")

    def break_link(self, kind: str, link_id: LinkId) -> Resolution | None:
        """Break a link in the given way and resolve it again. Return None if it cannot be broken in that way."""
        source, target = link_id[0], self.resolved[link_id].path or ""
        link = self.documents[source].links[link_id[1]]
        written, _, fragment = link.target.partition("#")
        paths, documents = list(self.corpus.paths), dict(self.documents)
        if kind == "moved file" and target != source:
            moved = f"moved/former-{basename(target)}"  # A wiki link survives a move without a rename.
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
        return LinkResolver(paths, (), documents, self.sites, self.read).resolve(
            source, documents[source].links[link_id[1]]
        )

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
    reported = [link_id for link_id, found in tree.resolved.items() if found.fault in BROKEN]
    for path, number in sorted(chance.sample(reported, min(SAMPLE, len(reported)))):
        link, found = tree.documents[path].links[number], tree.resolved[path, number]
        print(f"{path}:{link.line}: {link.target}: {found.fault} {found.path or ''}")
    sound = [link_id for link_id, found in tree.resolved.items() if found.path and not found.fault]
    chance.shuffle(sound)
    candidates, caught = iter(sound), 0
    for kind in (["moved file", "renamed heading", "typo"] * BREAKS)[:BREAKS]:
        broken = next(
            ((link_id, after) for link_id in candidates if (after := tree.break_link(kind, link_id)) is not None), None
        )
        if broken is None:
            raise SystemExit(f"No link is left to break with a {kind}.")
        link_id, after = broken
        caught += after.fault in BROKEN
        if after.fault not in BROKEN:
            print(f"Missed: {kind}, {link_id[0]}, {tree.documents[link_id[0]].links[link_id[1]].target}: {after}")
    print(f"Found {caught} of {BREAKS} links broken on purpose.")


if __name__ == "__main__":
    main()
