"""Assembles a language whose names are resolved by their declarations.

Every process imports the definitions of all languages, so those must be cheap. A definition therefore passes functions
that import its dialect, layout and repairs, and none of them is called before a file of that language is met.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from coresample.extract.languages.facts import CodeFacts
from coresample.extract.languages.language import Language
from coresample.extract.languages.scoped.grammar import ScopedGrammar
from coresample.extract.languages.scoped.rules import Rules
from coresample.extract.languages.symbols import Unnamed
from coresample.extract.languages.syntax import ParsedFile

if TYPE_CHECKING:
    from coresample.extract.languages.scoped.dialect import Dialect


def scoped_language(
    name: str,
    extensions: str,
    grammar: ScopedGrammar,
    load_dialect: Callable[[], "type[Dialect]"],
    rules: Rules,
    *,
    tests: str,
    manifests: tuple[str, ...] = (),
) -> Language:
    """Build the language. `extensions` is separated by spaces, and `Language` describes `tests` and `manifests`."""

    def read_facts(file: ParsedFile) -> CodeFacts:
        from coresample.extract.languages.scoped.reader import read_file

        return read_file(load_dialect()(file, rules))

    def read_unnamed(file: ParsedFile) -> list[Unnamed]:
        from coresample.extract.languages.scoped.reader import read_outline

        return read_outline(load_dialect()(file, rules))[1].unnamed()

    suffixes = tuple(extensions.split())
    return Language(name, name, suffixes, grammar, read_facts, rules, tests, manifests, read_unnamed=read_unnamed)
