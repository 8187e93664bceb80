"""Puts a language together from its parts."""

from functools import partial
from typing import Any

from exporter.languages.language import Language
from exporter.languages.scoped.dialect import Dialect
from exporter.languages.scoped.reader import read_file
from exporter.languages.scoped.rules import Rules
from exporter.languages.syntax import Grammar


def scoped_language(
    name: str, extensions: str, grammar: Grammar, dialect: type[Dialect], rules: Rules, **conventions: Any
) -> Language:
    return Language(name, name, tuple(extensions.split()), grammar, partial(read_file, dialect), rules, **conventions)
