"""Defines what each language's folder must provide."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from coresample.extract.languages.facts import CodeFacts
from coresample.extract.languages.facts.flow import Conventions
from coresample.extract.languages.harmless import are_harmless
from coresample.extract.languages.resolution import Project, Resolver
from coresample.extract.languages.scoped.rules import Rules
from coresample.extract.languages.symbols import Unnamed
from coresample.extract.languages.syntax import Grammar, ParsedFile, first_error_line
from coresample.extract.languages.tokens.reader import read_tokens
from coresample.support.decoding import decode


class ValueFlowSemantics(NamedTuple):
    resolver: Callable[[Project], Resolver]
    """Creates the import resolver. Languages that import one another's files must use the same one."""
    conventions: Conventions


@dataclass(frozen=True)
class Language:
    name: str
    """The name that users see."""
    key: str
    """A key that is unique to each variant, such as `tsx`. Under one key, the same content gives the same facts."""
    extensions: tuple[str, ...]
    grammar: Grammar
    read_facts: Callable[[ParsedFile], CodeFacts]
    semantics: ValueFlowSemantics | Rules
    """How the language's names are resolved: by following values, or by declarations."""
    tests: str = ""
    """A pattern for the paths of test files, in addition to the patterns that all languages share."""
    manifests: tuple[str, ...] = ()
    """The path suffixes of the files that mark a package's folder."""
    declared_encoding: Callable[[bytes], str] | None = None
    """Returns the encoding that a file declares, in a language whose files can do that."""
    stub_suffixes: tuple[str, ...] = ()
    """The path suffixes of files that only declare types. Those never run, so all their imports are type-only."""
    find_missed_error: Callable[[ParsedFile], int | None] | None = None
    """Returns the line of the first syntax error of a kind that the grammar accepts, in a file without other errors."""
    host_name: str = ""
    """For a format that holds code, such as a component, the name of that code's language."""
    read_unnamed: Callable[[ParsedFile], list[Unnamed]] | None = None
    """Reads the symbols of a part of a file, in a language whose names are resolved by declarations."""

    @property
    def code_name(self) -> str:
        """The name of the language whose rules the code follows."""
        return self.host_name or self.name

    @property
    def grammar_package(self) -> str:
        return self.grammar.package

    def decode(self, content: bytes, *, lone_return: str = "\n") -> str:
        encoding = self.declared_encoding(content) if self.declared_encoding else "utf-8"
        return decode(content, encoding, lone_return=lone_return)

    def parse(self, text: str) -> ParsedFile:
        return self.grammar.parse(text)

    def extract(self, text: str, *, generated: bool = False) -> CodeFacts:
        return self.facts_of(self.parse(text), generated=generated)

    def facts_of(self, file: ParsedFile, *, generated: bool) -> CodeFacts:
        file.generated = generated
        if file.error_line is None and self.find_missed_error:
            file.error_line = self.find_missed_error(file)
        facts = self.read_facts(file)
        facts.syntax_error_line, facts.syntax_error_lines = file.error_line, file.error_lines()
        if file.error_line is not None and file.error_line == first_error_line(file.root):
            is_typescript = self.name in ("typescript", "javascript")  # Flow is read as TypeScript.
            facts.errors_are_harmless = are_harmless(file.source, file.root, is_typescript=is_typescript)
        facts.tokens = [] if generated else read_tokens(file, self.code_name, facts)
        return facts
