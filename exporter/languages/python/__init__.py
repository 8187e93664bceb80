"""Python."""

from importlib.util import decode_source

from exporter.languages.language import Flowing, Language, decode_utf8
from exporter.languages.python.flow import CONVENTIONS
from exporter.languages.python.module import read_module
from exporter.languages.python.resolver import EXTENSIONS, PythonResolver
from exporter.languages.syntax import Grammar

_UNKNOWN_SYNTAX = (
    # def f[T = int]()
    rb"\b(?:def|class|type) +\w+\[\s*\*{0,2}\w+\b((?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*\])*\])*)\]",
)


def _decode(content: bytes) -> str:
    try:
        return decode_source(content)
    except (SyntaxError, ValueError, LookupError):
        return decode_utf8(content)


PYTHON = Language(
    name="python",
    key="python",
    extensions=EXTENSIONS,
    grammar=Grammar(
        "tree-sitter-python",
        ("python/declarations.scm", "python/captures.scm"),
        unknown_syntax=_UNKNOWN_SYNTAX,
        naming_queries=("python/declarations.scm",),
    ),
    read_facts=read_module,
    semantics=Flowing(PythonResolver, CONVENTIONS),
    tests=r"(^|/)(test_[^/]*|[^/]*_test|conftest)\.py$",
    manifests=("/pyproject.toml", "/setup.py"),
    decode=_decode,
    stub_suffixes=(".pyi",),
)
