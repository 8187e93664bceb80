"""Makes a language of a format that holds code."""

from collections.abc import Callable
from dataclasses import dataclass

from coresample.extract.languages.embedded.projection import Projection
from coresample.extract.languages.embedded.relocation import relocate
from coresample.extract.languages.facts import CodeFacts, Symbol
from coresample.extract.languages.language import Language
from coresample.extract.languages.syntax import ParsedFile, parser_input


@dataclass(frozen=True, kw_only=True)
class EmbeddedLanguage(Language):
    project: Callable[[str], Projection]
    """Turns a file's text into code. It must accept any text, and sets `error_line` for one that is broken."""
    escaped: bool
    """Whether the file holds its code in strings, among data, as a notebook does.

    A symbol's history is then that of its code. Otherwise it is that of its lines in the file, markup included.
    """

    def parse(self, text: str) -> ParsedFile:
        return _parse(self.project(text))

    def extract(self, text: str, *, generated: bool = False) -> CodeFacts:
        projection = self.project(text)
        facts = projection.host.facts_of(_parse(projection), generated=generated)
        relocate(facts, projection.origin)
        if projection.error_line is not None:
            facts.syntax_error_lines = sorted({*facts.syntax_error_lines, projection.error_line})
            facts.syntax_error_line = facts.syntax_error_lines[0]
            facts.errors_are_harmless = False
        projection.amend(facts)
        return facts

    def outline(self, text: str) -> list[Symbol]:
        """Return the symbols with their names and their lines in the file. Their scores are not right."""
        projection = self.project(text)
        grammar, source = projection.host.grammar, parser_input(projection.code)
        facts = projection.host.read_facts(grammar.query(source, grammar.tree(source)[0], [(0, len(source))]))
        relocate(facts, projection.origin)
        projection.amend(facts)
        return facts.symbols


def embedded_language(
    name: str, extensions: str, host: Language, project: Callable[[str], Projection], *, escaped: bool = False
) -> EmbeddedLanguage:
    """`host` gives the rules for imports and calls, which every host that `project` chooses must share."""
    return EmbeddedLanguage(
        name,
        name,
        tuple(extensions.split()),
        host.grammar,
        host.read_facts,
        host.semantics,
        host_name=host.name,
        project=project,
        escaped=escaped,
    )


def _parse(projection: Projection) -> ParsedFile:
    file = projection.host.parse(projection.code)
    file.origin = projection.origin
    projection.adjust(file)
    return file
