"""Puts a language together from its parts, and imports none of them before a file of that language is met."""

from functools import cache, partial
from importlib import import_module
from typing import Any

from msgspec import Struct

from exporter.languages.language import Language
from exporter.languages.scoped.grammar import ScopedGrammar
from exporter.languages.scoped.rules import Rules


class Deferred(Struct, frozen=True):
    """A class or a function below `exporter.languages`, such as `go.layout:Modules`. Its first call imports it."""

    name: str

    def __call__(self, *arguments: object) -> Any:
        return _load(self.name)(*arguments)


@cache
def _load(name: str) -> Any:
    module, _, member = name.partition(":")
    return getattr(import_module(f"exporter.languages.{module}"), member)


def scoped_language(
    name: str, extensions: str, grammar: ScopedGrammar, dialect: Deferred, rules: Rules, **conventions: Any
) -> Language:
    read_facts = partial(Deferred("scoped.reader:read_file"), dialect, rules)
    return Language(name, name, tuple(extensions.split()), grammar, read_facts, rules, **conventions)
