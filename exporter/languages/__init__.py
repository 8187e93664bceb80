"""The languages that have an extractor. Each is one folder here, over the shared modules beside this one."""

from posixpath import splitext

from exporter.languages.ada import ADA
from exporter.languages.c import C_LANGUAGE
from exporter.languages.cpp import C_HEADER, CPP
from exporter.languages.csharp import CSHARP
from exporter.languages.go import GO
from exporter.languages.java import JAVA
from exporter.languages.javascript import JAVASCRIPT
from exporter.languages.kotlin import KOTLIN
from exporter.languages.language import Language
from exporter.languages.php import PHP
from exporter.languages.python import PYTHON
from exporter.languages.ruby import RUBY
from exporter.languages.rust import RUST
from exporter.languages.swift import SWIFT
from exporter.languages.typescript import TSX, TYPESCRIPT

__all__ = ["LANGUAGES", "Language", "language_of"]

LANGUAGES: tuple[Language, ...] = (
    PYTHON,
    JAVASCRIPT,
    TYPESCRIPT,
    TSX,
    GO,
    RUST,
    JAVA,
    KOTLIN,
    C_LANGUAGE,
    C_HEADER,
    CPP,
    CSHARP,
    RUBY,
    PHP,
    SWIFT,
    ADA,
)

_BY_EXTENSION = {extension: language for language in LANGUAGES for extension in language.extensions}


def language_of(path: str) -> Language | None:
    return _BY_EXTENSION.get(splitext(path)[1].lower())
