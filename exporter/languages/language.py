"""What a language's folder provides."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from exporter.languages.facts import CodeFacts
from exporter.languages.flow.facts import Conventions
from exporter.languages.resolution import Project, Resolver
from exporter.languages.scoped.rules import Rules
from exporter.languages.syntax import Grammar, ParsedFile


def decode_utf8(content: bytes) -> str:
    return io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig", errors="replace").read()


class Flowing(NamedTuple):
    resolver: Callable[[Project], Resolver]
    """Languages that import one another's files name the same one."""
    conventions: Conventions


@dataclass(frozen=True)
class Language:
    name: str
    """What users see."""
    key: str
    """Unique per dialect. The same content gives the same facts under one key."""
    extensions: tuple[str, ...]
    grammar: Grammar
    read_facts: Callable[[ParsedFile], CodeFacts]
    semantics: Flowing | Rules
    """How its names are resolved: by following values, or by what its declarations say."""
    tests: str = ""
    """A pattern for the paths of its test files, beyond those that all languages share."""
    manifests: tuple[str, ...] = ()
    """How the names end of the files that mark a package's folder."""
    decode: Callable[[bytes], str] = decode_utf8
    """Never raises. Drops a byte order mark, and ends every line with `\\n`."""
    stub_suffixes: tuple[str, ...] = ()
    """How the names end of files that only declare types. They never run, so all their imports are type-only."""

    @property
    def grammar_package(self) -> str:
        return self.grammar.package

    def extract(self, text: str) -> CodeFacts:
        file = self.grammar.parse(text)
        facts = self.read_facts(file)
        facts.syntax_error_line = file.error_line
        return facts
