"""Judges the calls that we place in Go, Rust, C or C++ by `textDocument/definition` of the language's own server.

A site has a line and a name, so the server is asked at each place where the line calls that name. The site is right
if one of the declarations that it gives is among our targets. A constructor stands for its class, and a variant for
its enum. Where the answer is a type alias, the server is asked again what that names. For C and C++, cmake configures
the project in a temporary folder, and a source file that it does not compile is not judged.
"""

import argparse
import json
import re
import subprocess
from collections import Counter, defaultdict
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory

from call_sites import Site, call_sites
from corpus import Corpus, extract
from languages import share
from lsprotocol import types

from exporter.languages.facts import CodeFacts, Symbol
from exporter.lsp.adapters import ADAPTERS
from exporter.lsp.client import Refused, Server
from exporter.lsp.positions import index_of, utf16_column

TYPES = ("class", "record", "enum")
UNITS = (".c", ".cc", ".cpp", ".cxx")

Place = tuple[str | None, int, int]
"""A path, or None outside the tree; a line from 1; and a column in UTF-16 units."""


def plain(name: str) -> str:
    """Without what tells overloads and namesakes apart."""
    shorter = re.sub(r"~\d+|\([^()]*\)|<[^<>]*>", "", name)
    return name if shorter == name else plain(shorter)


def last_name(name: str) -> str:
    words = re.findall(r"\w+", plain(name))
    return "operator" if "operator" in words else words[-1] if words else name


def questions(site: Site, line: str) -> list[str]:
    written = list(re.finditer(rf"\b{re.escape(last_name(site.name))}\b", line))
    called = [match for match in written if re.match(r"\s*(?:[({!]|::<|<.*>\s*[({]|\[.*\]\()", line[match.end() :])]
    return [f"{site.path}:{site.line}:{utf16_column(line, match.start())}" for match in called or written]


def configure(root: Path, build: Path, arguments: argparse.Namespace) -> set[str]:
    """Writes the compilation database, and returns its files."""
    options = (f"-D{option}" for option in ("CMAKE_EXPORT_COMPILE_COMMANDS=ON", *arguments.define))
    subprocess.run(["cmake", "-S", root, "-B", build, *options], check=True, stdout=subprocess.DEVNULL)
    database = build / "compile_commands.json"
    units = {unit["file"]: unit for unit in reversed(json.loads(database.read_text()))}
    chosen = [unit for file, unit in units.items() if any(fnmatch(file, f"{root}/{it}") for it in arguments.only)]
    database.write_text(json.dumps(chosen))
    return {unit["file"].removeprefix(f"{root}/") for unit in chosen}


def definitions(server: Server, document: types.TextDocumentIdentifier, question: str) -> list[Place]:
    line, column = map(int, question.split(":")[-2:])
    with suppress(Refused):
        params = types.DefinitionParams(document, types.Position(line - 1, column))
        answer = server.request(types.TEXT_DOCUMENT_DEFINITION, params) or []
        found = [answer] if isinstance(answer, types.Location) else answer
        return [(server.path_of(it.uri), it.range.start.line + 1, it.range.start.character) for it in found]
    return []


def ask(
    root: Path, texts: dict[str, str], asked: set[str], arguments: argparse.Namespace
) -> dict[str, list[Place] | None]:
    """The answer is None in a file that is not compiled."""
    answers = json.loads(arguments.cache.read_text()) if arguments.cache and arguments.cache.exists() else {}
    by_file = defaultdict(list)
    for question in sorted(asked - answers.keys()):
        by_file[question.rsplit(":", 2)[0]].append(question)
    if not by_file or arguments.cached_only:
        return answers
    adapter = ADAPTERS[arguments.language]
    with TemporaryDirectory() as build:
        command = [arguments.server] if arguments.server else []
        if arguments.language == "cpp":
            command = [arguments.server or "clangd", "--background-index", f"--compile-commands-dir={build}"]
            compiled = configure(root, Path(build), arguments)
            for path in [path for path in by_file if path.endswith(UNITS) and path not in compiled]:
                answers |= dict.fromkeys(by_file.pop(path))
        if by_file:
            with Server(adapter, root, timeout=900, command=command) as server:
                largest = max(by_file, key=lambda path: len(by_file[path]))
                server.wait_until_indexed({largest: texts[largest]})
                for path, open_questions in by_file.items():
                    with server.opened(path, texts[path]) as document:
                        answers |= {question: definitions(server, document, question) for question in open_questions}
    if arguments.cache:
        arguments.cache.write_text(json.dumps(answers))
    return answers


class Judge:
    def __init__(self, facts: dict[str, CodeFacts], texts: dict[str, str]) -> None:
        self.facts = facts
        self.lines = {path: text.split("\n") for path, text in texts.items()}

    def text_at(self, place: Place) -> str:
        path, line, column = place
        first, *rest = self.lines[path][line - 1 : line + 8]
        return "\n".join([first[index_of(first, column) :], *rest])

    def declares(self, place: Place, path: str, symbol: Symbol) -> bool:
        if place[0] != path or not symbol.start_line <= place[1] <= symbol.end_line:
            return False
        return symbol.kind == "enum" or last_name(symbol.name) == re.match(r"~?(\w*)", self.text_at(place))[1]

    def declared(self, place: Place) -> list[Symbol]:
        symbols = self.facts[place[0]].symbols if place[0] in self.facts else []
        return [symbol for symbol in symbols if self.declares(place, place[0], symbol)]

    def agrees(self, place: Place, path: str, target: Symbol) -> bool:
        if self.declares(place, path, target):
            return True
        owner = plain(target.name).rpartition(".")[0]
        classes = (plain(symbol.name) for symbol in self.declared(place)[-1:] if symbol.kind in TYPES)
        return target.constructor and owner in classes

    def is_prototype(self, place: Place) -> bool:
        return (
            place[0] in self.lines
            and ADAPTERS["cpp"].language_id(place[0]) is not None
            and not self.declared(place)
            and "#" not in self.lines[place[0]][place[1] - 1]
            and re.match(r"\w+\s*\([^{};]*;", self.text_at(place)) is not None
        )

    def aliased(self, place: Place) -> str | None:
        """The question about the type that an alias names."""
        path, line, column = place
        text = self.lines[path][line - 1] if path in self.lines else ""
        start = index_of(text, column)
        named = re.compile(r"\w+(?:<.*?>)?\s*=\s*(?:typename )?(?:\w+::)*(\w+)").match(text, start)
        if named and re.search(r"\b(using|type) $", text[:start]):
            return f"{path}:{line}:{utf16_column(text, named.start(1))}"
        return None

    def verdict(self, site: Site, places: list[Place]) -> str:
        if not places:
            return "no answer"
        if any(self.agrees(place, *target) for place in places for target in site.targets):
            return "right"
        if all(map(self.is_prototype, places)):
            return "only a prototype"
        if site.state == "in_tree":
            return "wrong"
        return "missed" if any(map(self.declared, places)) else "rightly unplaced"

    def shown(self, place: Place) -> str:
        path, line, _ = place
        return f"{path}:{line} `{self.lines[path][line - 1].strip()[:70]}`" if path in self.lines else "outside"


def command_line() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a git checkout")
    parser.add_argument("language", choices=("go", "rust", "cpp"), help="cpp takes in C")
    parser.add_argument("--server", help="the server's program, if not the usual one on PATH")
    parser.add_argument("--only", nargs="+", default=["*"], metavar="GLOB", help="the files to compile and to judge")
    parser.add_argument("-D", "--define", action="append", default=[], metavar="NAME=VALUE", help="passed to cmake")
    parser.add_argument("--cache", type=Path, help="a file that keeps the server's answers about this checkout")
    parser.add_argument("--cached-only", action="store_true", help="start no server; new sites get no answer")
    parser.add_argument("-v", "--verbose", action="store_true", help="list the sites that are not right")
    return parser.parse_args()


def main() -> None:
    arguments = command_line()
    corpus = Corpus(arguments.corpus)
    texts = corpus.texts(*{"cpp": ("c", "cpp")}.get(arguments.language, (arguments.language,)))
    facts = extract(texts)
    judge = Judge(facts, texts)
    sites = [
        (site, questions(site, judge.lines[site.path][site.line - 1]))
        for site in call_sites(facts, corpus.link(facts))
        if any(fnmatch(site.path, pattern) for pattern in arguments.only)
    ]
    answers = ask(corpus.root, texts, {question for _, asked in sites for question in asked}, arguments)
    aliases = {tuple(place): judge.aliased(place) for places in answers.values() for place in places or []}
    answers |= ask(corpus.root, texts, set(filter(None, aliases.values())), arguments)
    placed, single, notes, open_ended, in_tree = Counter(), Counter(), [], 0, 0
    for site, asked in sites:
        places = list(dict.fromkeys(tuple(place) for question in asked for place in answers.get(question) or []))
        named = [tuple(each) for place in places for each in answers.get(aliases.get(place)) or []]
        verdict = judge.verdict(site, places + named) if asked else "name not on the line"
        if asked and answers.get(asked[0], []) is None:
            verdict = "not compiled"
        if site.state == "in_tree":
            placed[verdict] += 1
        in_tree += any(map(judge.declared, places))
        single[verdict] += len(site.targets) == 1
        open_ended += verdict == "right" and len(places) > 1
        if verdict == "missed" or (site.state == "in_tree" and verdict not in ("right", "not compiled")):
            ours = ", ".join(f"{path}:{symbol.start_line} {symbol.name}" for path, symbol in site.targets[:3])
            theirs = ", ".join(map(judge.shown, places[:3]))
            notes.append(f"{verdict}: {site.path}:{site.line} {site.name}: ours {ours or site.state}; server {theirs}")
    right, wrong = placed.pop("right", 0), placed.pop("wrong", 0)
    print(f"{len(sites):,} sites, {right + wrong + placed.total():,} placed")
    print(f"precision: {share(right, right + wrong)}; at {open_ended:,} of these the server gave several declarations")
    print(f"precision of single targets: {share(single['right'], single['right'] + single['wrong'])}")
    print(f"placed and not judged: {placed.total():,} {dict(placed)}")
    print(f"recall, of our sites that the server leads to a symbol of the tree: {share(right, in_tree)}")
    if arguments.verbose:
        print(*sorted(notes, key=lambda note: note.partition(":")[0]), sep="\n")


if __name__ == "__main__":
    main()
