"""Lists the languages that have an extractor. Each has a folder here, and the modules beside this one are shared.

Every process imports these definitions, so a language's readers are imported only when one of its files is met.
"""

from posixpath import splitext

from coresample.extract.languages.ada import ADA
from coresample.extract.languages.c import C_LANGUAGE
from coresample.extract.languages.components import ASTRO, PAGE, SVELTE, VUE
from coresample.extract.languages.cpp import C_HEADER, CPP
from coresample.extract.languages.csharp import CSHARP
from coresample.extract.languages.embedded.notebook import NOTEBOOK
from coresample.extract.languages.go import GO
from coresample.extract.languages.java import JAVA
from coresample.extract.languages.kotlin import KOTLIN
from coresample.extract.languages.language import Language
from coresample.extract.languages.php import PHP
from coresample.extract.languages.python import PYTHON
from coresample.extract.languages.ruby import RUBY
from coresample.extract.languages.rust import RUST
from coresample.extract.languages.shebang import script_language
from coresample.extract.languages.swift import SWIFT
from coresample.extract.languages.typescript import TSX, TYPESCRIPT
from coresample.extract.languages.typescript.flow_annotations import JAVASCRIPT_OR_FLOW
from coresample.support.decoding import decode

__all__ = ["LANGUAGES", "Language", "language_of"]

LANGUAGES: tuple[Language, ...] = (
    PYTHON,
    NOTEBOOK,
    JAVASCRIPT_OR_FLOW,
    TYPESCRIPT,
    TSX,
    VUE,
    SVELTE,
    ASTRO,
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
_BY_KEY = {language.key: language for language in (*LANGUAGES, PAGE)}


def language_of(path: str, script: str = "") -> Language | None:
    """Return a file's language. Without `script`, which its facts hold, a `#!` script is not recognised."""
    return _BY_KEY.get(script) if script else _BY_EXTENSION.get(splitext(path)[1].lower())


def language_of_content(path: str, content: bytes) -> Language | None:
    """Return the language of a file that has no facts yet. The start of its content is enough."""
    return language_of(path, script_language(path, content))


def decode_source(path: str, data: bytes) -> str:
    """Decode a file as its language does. The text has no byte order mark, and `\\n` for every line ending."""
    language = language_of_content(path, data)
    return language.decode(data) if language else decode(data)
