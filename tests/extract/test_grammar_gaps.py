"""Tests valid code that the grammars reject, and that rewriting it hides no real error.

The expected functions and calls were worked out by hand from each source.
"""

import pytest

from coresample.extract.languages import language_of
from coresample.extract.languages.repairs import apply
from coresample.extract.languages.revisions import Revision
from tests.extract.inline import facts_of

# Each row has a file's extension, its source, the functions that it declares, and the names that it calls.
VALID = [
    ("ts", "function f(d) { for (await using c of d) { g(c); } }", "f", "g"),
    ("ts", "function f() { return sql<{ n: number }>`a ${g()}`.run(); }", "f", "sql g run"),
    ("ts", "interface A {\n  <B>(b: B): B\n  // Two\n  <B>(b: B, c: B): B\n}\nfunction f() {}", "f", ""),
    ("ts", "interface A {\n  a: string\n  in: string\n  abstract: 1\n}\nfunction f() {}", "f", ""),
    ("ts", "class A { static accessor a = g(); f() {} }", "A.f", "g"),
    ("tsx", "function f(a) { return <b>Fish & Chips {a && g()}</b>; }", "f", "g"),
    ("jsx", 'function f() { return <a class="b" for={g()}>R&D</a>; }', "f", "g"),
    ("js", "// @flow\ntype A = {| +b: ?C<> |};\nfunction f<D: A>(a: ?D): void { g((a: any)); }", "f", "g"),
    ("py", "lazy import a\ndef f(b):\n    return {**g(c) for c in b}", "f", "g"),
    ("py", 'def f(a):\n    return f"{f"{a}"} {\n g() # b\n}"\ndef h(): pass', "f h", "g"),
    ("py", "def f(a):\n    b = (a.\n  g())\n    return h(b)", "f", "g h"),
    ("go", "package p\nfunc f() *int { _ = new([]int); return new(g(1)) }", "f", "new new g"),
    ("go", "package p\nfunc (a A) Map[T any](b T) T { return g(b) }", "A.Map", "g"),
    ("rs", 'unsafe extern "C" { pub safe static A: i32; }\nfn f(a: impl async Fn()) { g(); }', "f", "g"),
    ("java", "import module java.base;\nclass A { A() { g(); super(); } }", "A.A", "g super"),
    ("java", "class A { int f() { return switch (o) { case B.C(int d) -> g(); case B.E() -> 0; }; } }", "A.f", "g"),
    ("java", "class A { int f() { return switch (o) { case B.E() -> 0; }; } }", "A.f", ""),
    ("java", "class A { int f() { return switch (o) { case B _, C(_) when g() -> 1; }; } }", "A.f", "g"),
    ("kt", "context(a: A)\nfun f() { a.g() }", "f", "g"),
    ("kt", 'fun f() = $$"""${not()} $${g()}"""', "f", "g"),
    ("kt", "fun f(a: A) = when (a) {\n  is B if g() -> 1\n  else -> 2\n}", "f", "g"),
    ("kt", "class A\n@Inject\ninternal constructor(val b: B) {\n  fun f() { open.g() }\n}", "A.f", "g"),
    ("swift", "nonisolated(nonsending) func f() async { g(()) ; let a: [3 of Int] = h(1,) }", "f", "g h"),
    ("swift", "func f() {\n  for try await a in try b.lines {\n    g(a)\n  }\n  h()\n}", "f", "g h"),
    ("cs", "class A { void F(bool async) { if (async) { G(); } } }", "A.F", "G"),
    ("ts", "interface A<\n  /** A shape */\n  out B extends C = C,\n> {}\nfunction f() {}", "f", ""),
    ("cpp", 'void f() { g("%" PRId64 " a"); }', "f", "g"),
    ("c", "LIB_TEST (a)\nLIB_TEST (b)\nint c;\nint WSAAPI f(LIB_INFO* a) { return g((LIB_INFO*) a); }", "f", "g"),
    ("php", "<?php function f() { (void) g(); }", "f", "g"),
    ("rb", "def f(a)\n  a\n    && g(1)\n    || h(2)\nend", "f", "g h"),
    ("c", "void f(va_list a) { g(va_arg(a, const char *), cast(job *, h())); }", "f", "g va_arg cast h"),
    ("c", "void f(void) {\n  each(a, if (b) { g(); });\n  every(2) h();\n}", "f", "each g every h"),
    ("c", "int f(void) { LIB_RETURN(g(1)) }", "f", "g"),
    ("c", "#include <a.h> \n#\nstatic libAtomic int a;\nvoid f(void) { int b LIB_INIT(0); g(); }", "f", "g"),
    ("c", 'void f(int a) { auto b = g("a" QUOTE(c) "d"); switch (a) { case 1 ... 3: h(); } }', "f", "g h"),
    ("h", "struct a { list_of(job) jobs; };\nLIB_INLINE job *\nf(char *template) { return g(); }", "f", "g"),
    ("h", "LIB_API int (*p)(A *a) LIB_ATTR;\nvoid f() {}", "f", ""),
    ("cpp", "class LOCKABLE A {\n  set<int> b GUARDED_BY(c);\n  A(B d) LOCK_FUNCTION(d) : e(d) {}\n};", "A.A", ""),
    ("cpp", "void f() { g(a ? (b = h(), &b) : 0); }", "f", "g h"),
    ("c", "LIB_API int a;\nLIB_STATE f ( FILE *b, int c ) { if IS_ZERO(g(c)) { h(); } }", "f", "g h"),
    (
        "c",
        "static void printflike(1, 2)\nf(char *a, ...) { g(timercmp(a, b, >), RB_NEXT(c, , d)); }",
        "f",
        "g timercmp RB_NEXT",
    ),
    ("cpp", "#if 0\n...\n#endif\nvoid f(A* /* b */ = 0) { g(short{4}); }", "f", "g"),
    ("cpp", "export module m;\nimport std;\nstruct A { void f(this A& a) { if consteval { g(); } } };", "A.f", "g"),
]

BROKEN = [
    ("ts", "function f() { for (using a of ) {} }"),
    ("ts", "interface A {\n  <B>(b: B): B\n  <B>(b: B: B\n}"),
    ("tsx", "const a = <b>Fish & Chips {c & & d}</b>;"),
    ("py", "def f():\n    return {**a for a}"),
    ("go", "package p\nfunc f() { new(g(1) }"),
    ("java", "class A { A() { g() super(); } }"),
    ("kt", "context(a: A)\nfun f( { }"),
    ("c", "void f(void) {\n  g(1)\n  h(2);\n}"),
    ("c", "void f(void) {\n  int a = 1\n  int b;\n}"),
    ("c", "void f(void) {\n  if (a) {\n  g(va_arg(a, char *));\n}"),
    ("c", "void f(void) { g(a, , b); }"),
    ("cpp", "struct A {\n  void f() { g(; }\n};"),
]


def calls_of(facts):
    if facts.flow:
        return [callee.name for index in facts.flow.site_callees if not (callee := facts.flow.callees[index]).implicit]
    return [facts.names.calls[call].name for _, _, call in facts.names.sites]


@pytest.mark.parametrize(("extension", "source", "functions", "calls"), VALID)
def test_valid_code_gives_its_functions_and_calls(extension, source, functions, calls):
    facts = facts_of(f"a.{extension}", f"{source}\n".encode())
    assert facts.syntax_error_line is None
    assert [symbol.name for symbol in facts.symbols if symbol.complexity] == functions.split()
    assert sorted(calls_of(facts)) == sorted(calls.split())


@pytest.mark.parametrize(("extension", "source"), BROKEN)
def test_broken_code_still_fails(extension, source):
    facts = facts_of(f"a.{extension}", f"{source}\n".encode())
    assert facts.syntax_error_line and not facts.errors_are_harmless


@pytest.mark.parametrize(("extension", "source"), [row[:2] for row in VALID + BROKEN])
def test_every_line_keeps_its_length(extension, source):
    changed = apply(language_of(f"a.{extension}").grammar.gaps, source.encode())
    assert list(map(len, changed.split(b"\n"))) == list(map(len, source.split("\n")))


@pytest.mark.parametrize(
    ("source", "type_only"),
    [
        ('type A = NonNullable<import("b").B["c"]>;', True),
        ('type A = keyof import("b").B;', True),
        ('const a = await original<typeof import("b")>();', True),
        ('import defer * as a from "b";', False),
    ],
)
def test_an_import_in_a_gap_is_kept(source, type_only):
    facts = facts_of("a.ts", source)
    assert facts.syntax_error_line is None
    assert [(written.specifier, written.type_only) for written in facts.imports] == [("b", type_only)]


@pytest.mark.parametrize(
    ("extension", "source", "is_harmless"),
    [
        ("ts", "interface A { b(c: 1): %% }\nfunction f() {}", True),
        ("go", "package p\ntype A struct {\n  b %% int\n}\nfunc f() {}", True),
        ("ts", 'type A = %% import("b").B;', False),
        ("ts", "interface A { b: 1\nfunction f() {}", False),
        ("ts", "let a = = 1;", False),
        ("cpp", "struct A {\n  void f() %% {}\n};", False),
        ("cpp", "struct A {\n  void f() {\n    a = = 1;\n  }\n};", False),
    ],
)
def test_only_an_error_in_a_type_is_harmless(extension, source, is_harmless):
    facts = facts_of(f"a.{extension}", source + "\n")
    assert facts.syntax_error_line
    assert facts.errors_are_harmless == is_harmless


def test_an_old_version_of_c_is_read_alike_as_an_edit_and_alone():
    language = language_of("a.c")
    before = "LIB_API int\nf(void) { return 1; }\n\n#ifdef A\nint g(void) {\n#endif\n  return 2;\n}\n"
    after = before.replace("#endif", "#else\nlong g(void) {\n#endif")
    old, edited, alone = (Revision(language, text, ()) for text in (before, after, after))
    assert list(old.all_symbols) == ["f", "g"]
    edited.parse_as_edit_of(old, [((5, 5), (5, 7))])
    assert edited.all_symbols == alone.all_symbols
    assert (alone.all_symbols["g"].start_line, alone.all_symbols["g"].end_line) == (5, 10)
