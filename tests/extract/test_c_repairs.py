"""Tests the repairs of valid C and C++ that the grammars reject."""

import pytest

from coresample.extract.languages.repairs import FirstRound, Rewrite, apply
from tests.extract.inline import facts_of

SOURCES = [
    ("c", "LIB_API int f(void) { return 1; }"),
    ("c", "int LIB_CALL f(void) { return 1; }"),
    ("c", "LIB_PUBLIC(const char *) f(void) { return 0; }"),
    ("c", "void g(void) LIB_NONNULL(1, 2);\nvoid f(char *p LIB_UNUSED) {}"),
    ("c", "LIB_BEGIN_DECLS\nstruct s { int a; };\nLIB_END_DECLS"),
    ("c", "LIB_DECLARE(a, b)\nstruct s { int a; };"),
    ("c", "void f(void) {\n  for_each(a, b) {\n    g();\n  }\n}"),
    ("c", "void f(void) {\n#ifdef A\n  if (a) {\n#else\n  if (b) {\n#endif\n  }\n}"),
    ("c", "#define M(a) g(a); /* first */ \\\n  h(a) + 1\nvoid f(void) {}"),
    ("c", "TEST(suite, name) { g(); }"),
    ("c", "void f(void) {\n  LIB_CHECK(unsigned char *, int);\n}"),
    ("cpp", "class LIB_API A : public B {\n  LIB_CONSTEXPR A(int a) : b(a) {}\n};"),
    ("cpp", "void f() {\n  LIB_TRY {\n    g();\n  } LIB_CATCH(...) {\n  }\n}"),
    ("cpp", "void f() { if LIB_CONSTEXPR (a) { g(); } }"),
    ("cpp", "extern template class A<char>;\nvoid f() {}"),
    ("cpp", "enum class E : unsigned char { a };"),
    ("cpp", "void f() { g(typename A::b()); }"),
    ("cpp", "void f() { a.operator[](1); }"),
    ("cpp", "void f() { g(unsigned(a)); }"),
    ("cpp", "void f() { CHECK(throw a, b); }"),
    ("cpp", "void f() { (a->*b)(); }"),
    ("cpp", "void f(A a = {}) {}"),
    ("cpp", "template <typename T, LIB_ENABLE_IF(a<T>::b && !c)> void f(T t) {}"),
]


@pytest.mark.parametrize(("extension", "source"), SOURCES)
def test_it_parses_and_keeps_its_lines(extension, source):
    facts = facts_of(f"a.{extension}", f"{source}\nint last(void) {{ return 0; }}\n")
    assert not facts.syntax_error_line
    assert len(facts.symbols) >= 2
    assert (facts.symbols[-1].name, facts.symbols[-1].start_line) == ("last", source.count("\n") + 2)


def test_a_rewrite_is_searched_for_again_in_what_an_earlier_one_left():
    rewrites = [Rewrite(old, new, needs=rb"\n[bc]") for old, new in [(b"(b)", b"c"), (b"(c)", b"d"), (b"(d)", b"e")]]
    assert FirstRound(rewrites)(b"b") == apply(rewrites, b"b") == b"d"
