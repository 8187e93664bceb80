"""Defines the Python language."""

from io import BytesIO
from tokenize import detect_encoding

from coresample.extract.languages.facts import CodeFacts
from coresample.extract.languages.facts.flow import Conventions
from coresample.extract.languages.language import Language, ValueFlowSemantics
from coresample.extract.languages.python.gaps import GAPS
from coresample.extract.languages.python.indentation import first_indentation_error
from coresample.extract.languages.python.resolver import EXTENSIONS, PythonResolver
from coresample.extract.languages.syntax import Grammar, ParsedFile

_CONVENTIONS = Conventions(
    constructors=("__new__", "__init__"),
    call_method="__call__",
    iteration_methods=("__iter__", "__next__"),
    item_method="__getitem__",
    fallback_method="__getattr__",
    class_attribute="__class__",
)


def _read_module(file: ParsedFile) -> CodeFacts:
    from coresample.extract.languages.python.module import read_module

    return read_module(file)


def _declared_encoding(content: bytes) -> str:
    """Read the `coding:` line. One that names no ASCII-compatible text encoding is ignored."""
    try:
        name, _ = detect_encoding(BytesIO(content).readline)
        return name if b"#\n".decode(name, "replace") == "#\n" else "utf-8"
    except (SyntaxError, ValueError, LookupError):
        return "utf-8"


PYTHON = Language(
    name="python",
    key="python",
    extensions=EXTENSIONS,
    grammar=Grammar(
        "tree-sitter-python",
        ("python/declarations.scm", "python/captures.scm"),
        gaps=GAPS,
        naming_queries=("python/declarations.scm",),
    ),
    read_facts=_read_module,
    semantics=ValueFlowSemantics(PythonResolver, _CONVENTIONS),
    tests=r"(^|/)(test_[^/]*|[^/]*_test|conftest)\.py$",
    manifests=("/pyproject.toml", "/setup.py"),
    declared_encoding=_declared_encoding,
    stub_suffixes=(".pyi",),
    find_missed_error=first_indentation_error,
)
