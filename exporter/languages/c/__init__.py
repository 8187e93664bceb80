"""C. Its headers are read as C++, since a `.h` file may be either."""

from exporter.languages.c.dialect import C
from exporter.languages.c.includes import Includes
from exporter.languages.c.library import C_LIBRARY
from exporter.languages.c.repairs import REPAIRS, name_macro_functions
from exporter.languages.scoped.language import scoped_language
from exporter.languages.scoped.rules import Rules, one_of
from exporter.languages.syntax import Grammar

TESTS = r"(^|/)(test[_-][^/]*|[^/]*[_-](unit)?tests?|[^/]*[a-z]Tests?|tests?)\.\w+$"

C_LANGUAGE = scoped_language(
    "c",
    ".c",
    Grammar("tree-sitter-c", ("c/captures.scm",), repairs=(name_macro_functions, *REPAIRS), by_match=True),
    C,
    Rules(Includes, one_of(C_LIBRARY), implicit_self=False, closed=True, includes=True),
    tests=TESTS,
)
