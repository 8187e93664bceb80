"""An old version of a C or C++ file that is read in pieces has the symbols of a whole parse."""

import pytest

from coresample.extract.languages import language_of
from coresample.extract.languages.c.hollowing import hollowed
from coresample.extract.languages.c.pieces import Splitter
from coresample.extract.languages.c.piecewise import PiecewiseReader

CPP = """\
#ifndef GUARD
#define GUARD

#define TWICE(a) ((a) + (a))

namespace lib {
namespace detail {

LIB_API void put(int a) {
  const char* brace = "}";

  /* } is no code,

     even here. */
  each(a, [](int b) { use(b); });
  each(a, [](int b) { use(b); });
}

}  // namespace detail

class Job {
 public:
  void run(int times) {}

  void stop();
};

#if OLD
void put(char* text) {}

int same() { return 1; }
#else

int same() { return 2; }
#endif

void Job::run(char how) {}

void Job::stop()

{
}

}

TEST(job, runs) { put(1); }

TEST(job, stops) {}
#endif
"""
C = """\
#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  int a;

  int b;
} job;

#ifdef WIDE
long size(void) {
#else
int size(void) {
#endif

  return '{';
}

#define LIMIT 1

static int next(int a) {
#define STEP 1
  return a + STEP;
}

int local(void) {
  struct pair { int a; } p;
}

#undef LIMIT
#define LIMIT 2
#ifdef __cplusplus
}
#endif
"""
UNBALANCED = "int f(void) { return 1; }\n\nint g(void) { return 2; }\n\n}\n"


def spans(symbols):
    return {symbol.name: (symbol.start_line, symbol.end_line) for symbol in symbols}


@pytest.mark.parametrize(("path", "text"), [("a.cc", CPP), ("a.h", C), ("a.c", C), ("a.c", UNBALANCED)])
def test_each_line_alone_gives_the_names_and_spans_of_the_whole_file(path, text):
    language = language_of(path)
    whole = spans(language.extract(text).symbols)
    assert spans(PiecewiseReader(language, ())(text).all_symbols.values()) == whole
    for line in range(text.count("\n")):
        found = spans(PiecewiseReader(language, ())(text).symbols([(line, line + 1)]).values())
        assert {name: span for name, span in whole.items() if span[0] <= line + 1 <= span[1]}.items() <= found.items()
        assert found.items() <= whole.items()


def test_an_overload_is_labelled_only_in_the_versions_that_have_its_namesake():
    read = PiecewiseReader(language_of("a.cc"), ())
    alone, both = read("void f(int a) {}\n\nint b;"), read("void f(int a) {}\n\nvoid g() {}\n\nvoid f(char a) {}")
    assert spans(alone.symbols([(0, 1)]).values()) == {"f": (1, 1)}
    assert spans(both.namesakes(alone.all_symbols.values()).values()) == {"f(int)": (1, 1), "f(char)": (5, 5)}


def test_a_namespace_does_not_keep_its_functions_together():
    text = b"namespace a {\nvoid f() {\n  b();\n\n  c();\n}\n\nvoid g() {}\n}"
    assert Splitter()(text) == [b"namespace a {\nvoid f() {\n  b();\n\n  c();\n}", b"void g() {}\n}"]


@pytest.mark.parametrize("rest", ["", "LIB_API int\nLIB_CALL f(int a LIB_UNUSED);"])
def test_a_function_that_a_macro_declares_has_one_name_with_and_without_repairs(rest):
    language, text = language_of("a.c"), "TEST_IMPL(strtok) {\n  return 0;\n}\n\n" + rest
    old_version = PiecewiseReader(language, ())(text).all_symbols.values()
    assert spans(language.extract(text).symbols) == spans(old_version) == {"TEST_IMPL(strtok)": (1, 3)}


def test_only_the_bodies_that_declare_nothing_are_emptied():
    plain, with_a_type = b"int f() {\n  return g('}');\n}", b"int f() {\n  struct a { int b; } c;\n}"
    assert hollowed(plain) == b"int f() {\n \n }"
    assert hollowed(with_a_type) == with_a_type


@pytest.mark.parametrize(
    "later",
    [
        b"int a;\n\nint f(); int g();\n\nint b;\n\nint c;",
        b"int a;\n\nint f();\n\n{ }\n\nint c;",
        b"int a;\n\n/*\n\nint f();\n\nint b;\n\n*/ int c;",
        b"int a;\n\nint f();\n\nint b;\n\nint c;\n\nint d;",
        b"int a;\n\nint f();",
        b"int a;\n\n{\n\nint f();\n\nint b;\n\nint c;",
    ],
)
def test_a_version_is_split_alike_after_another_and_alone(later):
    split = Splitter()
    assert split(b"int a;\n\nint f();\n\nint b;\n\nint c;") == [b"int a;", b"int f();", b"int b;", b"int c;"]
    assert split(later) == Splitter()(later)


def test_an_old_version_keeps_a_symbol_inside_a_prototype():
    language, text = language_of("a.c"), "void f(struct a { int b; } c);\n"
    old_version = PiecewiseReader(language, ())(text).all_symbols.values()
    assert spans(old_version) == spans(language.extract(text).symbols) == {"a": (1, 1)}
