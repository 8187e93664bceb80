"""Tests encodings, broken code and extreme nesting."""

import subprocess
import sys
from importlib.metadata import version

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import astuple

from coresample.extract.languages import LANGUAGES, language_of
from tests.extract.inline import facts_of, links_of, outline, symbols_of

CLEAN = {
    "a.py": '# note\nimport os\n\ndef café(a):\n    """Brews."""\n    if a:\n        return os.sep\n',
    "a.ts": '// note\nimport os from "os";\n\n/** Brews. */\nfunction café(a) {\n  if (a) return os.EOL;\n}\n',
}
DEPTH = 2000


@pytest.mark.parametrize(
    ("path", "key"),
    [("a.PY", "python"), ("b/a.pyi", "python"), ("a.cjs", "javascript"), ("a.d.mts", "typescript"), ("a.Tsx", "tsx")],
)
def test_a_language_is_told_by_its_extension(path, key):
    assert language_of(path).key == key
    assert version(language_of(path).grammar_package)


@pytest.mark.parametrize("path", ["py", "a.py/b", "a.json", "a.py.txt"])
def test_other_files_have_no_language(path):
    assert language_of(path) is None


def test_importing_the_package_loads_no_grammar():
    code = "import sys, coresample.extract.languages; print([m for m in sys.modules if m.startswith('tree_sitter_')])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"


def test_opening_stored_data_loads_no_language():
    code = "import sys, coresample.operations.open_source; print('coresample.extract.languages' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_importing_the_package_loads_no_reader():
    code = "import sys, coresample.extract.languages; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    readers = ("python.module", "javascript.module", "javascript.resolver", "components.vue", "refactoring")
    assert not {f"coresample.extract.languages.{name}" for name in readers}.intersection(loaded)


@pytest.mark.parametrize("path", CLEAN)
@pytest.mark.parametrize(
    "disguise",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n\n", "\n\f\n").encode(),
        lambda text: text.replace("note", "é 日本語 🙂").encode(),
        lambda text: text.encode().replace(b"note", b"\xff\xfe"),
        lambda text: text.replace("note", "coding: unheard-of").encode(),
        lambda text: text.replace("note", "coding: hex").encode(),
    ],
    ids=["bom", "crlf", "cr", "form feed", "non-ascii", "invalid bytes", "unknown coding", "binary coding"],
)
def test_the_same_facts_as_the_clean_file(path, disguise):
    assert outline(path, CLEAN[path]) in (["function café 4-7"], ["function café 5-7"])
    assert facts_of(path, disguise(CLEAN[path])) == facts_of(path, CLEAN[path])


def test_a_coding_line_is_obeyed():
    content = CLEAN["a.py"].replace("note", "-*- coding: latin-1 -*-").encode("latin-1")
    assert facts_of("a.py", content) == facts_of("a.py", CLEAN["a.py"])


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.py", "import os\ndef before(): pass\nx = = 1\ndef after(): pass\n"),
        ("a.ts", 'import "os"\nfunction before() {}\nlet x = = 1;\nfunction after() {}\n'),
    ],
)
def test_a_syntax_error_keeps_what_parses(path, source):
    facts = facts_of(path, source)
    assert facts.syntax_error_line == 3
    assert [symbol.name for symbol in facts.symbols] == ["before", "after"]
    assert [written.specifier for written in facts.imports] == ["os"]


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.ts", 'export type * as all from "./b"'),
        ("a.ts", 'export * from "./b.json" with { type: "json" }'),
        ("a.ts", "interface A<in T, out U, in out V extends T> {}"),
        ("a.d.ts", 'declare module "a" {\n  export default function (b: string): Promise<any>\n}\n'),
        ("a.d.ts", "export default function <T>(b: T): T;\n"),
        ("a.tsx", 'type A = import("./b").B<C<D>>[]'),
        ("a.tsx", '<a href="?a=1&b=2&c=3">R&D & more</a>'),
        ("a.js", 'import a from "./a.json" assert { type: "json" }; <a href="?a=1&b=2" />'),
        ("a.py", "def f[\n  T = int, *U = *tuple[int]](a): pass\nclass A[T: str = str]: pass"),
    ],
)
def test_valid_code_that_the_grammar_lacks_is_no_syntax_error(path, source):
    assert facts_of(path, source).syntax_error_line is None


@pytest.mark.parametrize(
    ("path", "source", "scores"),
    [
        ("a.py", f"def f(): return {'[' * DEPTH}a or b{']' * DEPTH}", (2, 1, 0)),
        ("a.py", "def f():\n if a: pass\n" + " elif a: pass\n" * DEPTH, (DEPTH + 2, DEPTH + 1, 1)),
        ("a.py", f"def f(): return a{' or a' * DEPTH}", (DEPTH + 1, 1, 0)),
        ("a.js", f"const f = {'(' * DEPTH}() => a || b{')' * DEPTH}", (2, 1, 0)),
        ("a.ts", f"function f() {{ if (a) {{}}{' else if (a) {}' * DEPTH} }}", (DEPTH + 2, DEPTH + 1, 1)),
        ("a.js", f"function f() {{ {'if (a) ' * DEPTH}; }}", (DEPTH + 1, DEPTH * (DEPTH + 1) // 2, DEPTH)),
        ("a.js", f"const f = {'a => ' * DEPTH}a ? 1 : 2", (2, DEPTH, 0)),
    ],
    ids=["brackets", "elif", "or", "parentheses", "else if", "if", "arrows"],
)
def test_extreme_nesting(path, source, scores):
    assert astuple(symbols_of(path, source)["f"].complexity)[:3] == scores


TOKENS = """
def class lambda import from as export default function const type namespace require module.exports __all__ if else get
@overload a b A . * , : ; = => ( ) { } [ ] < > "./a" ' ` /** */ # é and &&
"""


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.key)
@settings(derandomize=True, max_examples=150, deadline=None)
@given(tokens=st.lists(st.sampled_from([*TOKENS.split(), "\n", "\n  "]), max_size=40))
def test_any_text_gives_well_formed_facts(language, tokens):
    path, source = f"a{language.extensions[0]}", " ".join(tokens)
    facts = facts_of(path, source)
    names = [symbol.name for symbol in facts.symbols]
    assert len(set(names)) == len(names) and all(names)
    assert all(1 <= symbol.start_line <= symbol.end_line <= source.count("\n") + 1 for symbol in facts.symbols)
    assert set(facts.exports.values()) <= {"", *names}
    lines = {written.start_line for written in facts.names.imports if written.is_dependency} if facts.names else ()
    assert sum(links_of({path: source}).import_counts.values()) == len(facts.imports) + len(lines)
