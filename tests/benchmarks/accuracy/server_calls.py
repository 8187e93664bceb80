"""Checks our call targets in Go, Rust, C or C++ against `textDocument/definition` of the language's own server.

A call site has a line and a name but no column, so the server is asked wherever the line calls that name. The site is
right if one of the server's declarations is among our targets. A constructor counts as its class, and a variant as its
enum. If the answer is a type alias, the server is asked again for the aliased_type_position type. For C and C++, cmake
configures the project in a temporary folder, and source files that it does not compile are left out.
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

from coresample.enrich.language_servers.adapters import ADAPTERS
from coresample.enrich.language_servers.client import Refused, Server
from coresample.enrich.language_servers.positions import index_of, utf16_column
from coresample.extract.languages.facts import CodeFacts, Symbol

TYPES = ("class", "record", "enum")
UNITS = (".c", ".cc", ".cpp", ".cxx")

Location = tuple[str | None, int, int]
"""A path (None outside the tree), a line counted from 1, and a column in UTF-16 units."""


def bare_name(name: str) -> str:
    """Remove the parameter lists, type arguments and `~2` suffixes that distinguish symbols of the same name."""
    shorter = re.sub(r"~\d+|\([^()]*\)|<[^<>]*>", "", name)
    return name if shorter == name else bare_name(shorter)


def last_name(name: str) -> str:
    words = re.findall(r"\w+", bare_name(name))
    return "operator" if "operator" in words else words[-1] if words else name


def questions(site: Site, line: str) -> list[str]:
    written = list(re.finditer(rf"\b{re.escape(last_name(site.name))}\b", line))
    called = [match for match in written if re.match(r"\s*(?:[({!]|::<|<.*>\s*[({]|\[.*\]\()", line[match.end() :])]
    return [f"{site.path}:{site.line}:{utf16_column(line, match.start())}" for match in called or written]


def configure(root: Path, build: Path, arguments: argparse.Namespace) -> set[str]:
    """Write the compilation database, and return the files in it."""
    options = (f"-D{option}" for option in ("CMAKE_EXPORT_COMPILE_COMMANDS=ON", *arguments.define))
    subprocess.run(["cmake", "-S", root, "-B", build, *options], check=True, stdout=subprocess.DEVNULL)
    database = build / "compile_commands.json"
    units = {unit["file"]: unit for unit in reversed(json.loads(database.read_text()))}
    chosen = [unit for file, unit in units.items() if any(fnmatch(file, f"{root}/{it}") for it in arguments.only)]
    database.write_text(json.dumps(chosen))
    return {unit["file"].removeprefix(f"{root}/") for unit in chosen}


def definitions(server: Server, document: types.TextDocumentIdentifier, question: str) -> list[Location]:
    line, column = map(int, question.split(":")[-2:])
    with suppress(Refused):
        params = types.DefinitionParams(document, types.Position(line - 1, column))
        answer = server.request(types.TEXT_DOCUMENT_DEFINITION, params) or []
        found = [answer] if isinstance(answer, types.Location) else answer
        return [(server.path_of(it.uri), it.range.start.line + 1, it.range.start.character) for it in found]
    return []


def ask(
    root: Path, texts: dict[str, str], asked: set[str], arguments: argparse.Namespace
) -> dict[str, list[Location] | None]:
    """Ask the server for the definitions at each position. The answer is None for a file that is not compiled."""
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

    def text_at(self, location: Location) -> str:
        path, line, column = location
        first, *rest = self.lines[path][line - 1 : line + 8]
        return "\n".join([first[index_of(first, column) :], *rest])

    def declares(self, location: Location, path: str, symbol: Symbol) -> bool:
        if location[0] != path or not symbol.start_line <= location[1] <= symbol.end_line:
            return False
        return symbol.kind == "enum" or last_name(symbol.name) == re.match(r"~?(\w*)", self.text_at(location))[1]

    def declared(self, location: Location) -> list[Symbol]:
        symbols = self.facts[location[0]].symbols if location[0] in self.facts else []
        return [symbol for symbol in symbols if self.declares(location, location[0], symbol)]

    def agrees(self, location: Location, path: str, target: Symbol) -> bool:
        if self.declares(location, path, target):
            return True
        owner = bare_name(target.name).rpartition(".")[0]
        classes = (bare_name(symbol.name) for symbol in self.declared(location)[-1:] if symbol.kind in TYPES)
        return target.constructor and owner in classes

    def is_prototype(self, location: Location) -> bool:
        return (
            location[0] in self.lines
            and ADAPTERS["cpp"].language_id(location[0]) is not None
            and not self.declared(location)
            and "#" not in self.lines[location[0]][location[1] - 1]
            and re.match(r"\w+\s*\([^{};]*;", self.text_at(location)) is not None
        )

    def aliased_type_position(self, location: Location) -> str | None:
        """Return the position of the type that an alias names, or None if there is no alias at this location."""
        path, line, column = location
        text = self.lines[path][line - 1] if path in self.lines else ""
        start = index_of(text, column)
        named = re.compile(r"\w+(?:<.*?>)?\s*=\s*(?:typename )?(?:\w+::)*(\w+)").match(text, start)
        if named and re.search(r"\b(using|type) $", text[:start]):
            return f"{path}:{line}:{utf16_column(text, named.start(1))}"
        return None

    def verdict(self, site: Site, locations: list[Location]) -> str:
        if not locations:
            return "no answer"
        if any(self.agrees(location, *target) for location in locations for target in site.targets):
            return "right"
        if all(map(self.is_prototype, locations)):
            return "only a prototype"
        if site.state == "in_tree":
            return "wrong"
        return "missed" if any(map(self.declared, locations)) else "rightly without a target"

    def describe_location(self, location: Location) -> str:
        path, line, _ = location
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
    aliases = {
        tuple(location): judge.aliased_type_position(location)
        for locations in answers.values()
        for location in locations or []
    }
    answers |= ask(corpus.root, texts, set(filter(None, aliases.values())), arguments)
    resolved, single, notes, open_ended, in_tree = Counter(), Counter(), [], 0, 0
    for site, asked in sites:
        locations = list(
            dict.fromkeys(tuple(location) for question in asked for location in answers.get(question) or [])
        )
        named = [tuple(each) for location in locations for each in answers.get(aliases.get(location)) or []]
        verdict = judge.verdict(site, locations + named) if asked else "name not on the line"
        if asked and answers.get(asked[0], []) is None:
            verdict = "not compiled"
        if site.state == "in_tree":
            resolved[verdict] += 1
        in_tree += any(map(judge.declared, locations))
        single[verdict] += len(site.targets) == 1
        open_ended += verdict == "right" and len(locations) > 1
        if verdict == "missed" or (site.state == "in_tree" and verdict not in ("right", "not compiled")):
            ours = ", ".join(f"{path}:{symbol.start_line} {symbol.name}" for path, symbol in site.targets[:3])
            theirs = ", ".join(map(judge.describe_location, locations[:3]))
            notes.append(f"{verdict}: {site.path}:{site.line} {site.name}: ours {ours or site.state}; server {theirs}")
    right, wrong = resolved.pop("right", 0), resolved.pop("wrong", 0)
    print(f"{len(sites):,} sites, {right + wrong + resolved.total():,} resolved")
    print(f"precision: {share(right, right + wrong)}; at {open_ended:,} of these the server gave several declarations")
    print(f"precision of single targets: {share(single['right'], single['right'] + single['wrong'])}")
    print(f"resolved and not judged: {resolved.total():,} {dict(resolved)}")
    print(f"recall, of our sites that the server leads to a symbol of the tree: {share(right, in_tree)}")
    if arguments.verbose:
        print(*sorted(notes, key=lambda note: note.partition(":")[0]), sep="\n")


if __name__ == "__main__":
    main()
