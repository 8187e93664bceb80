"""Tests own complexity, parameters and the largest condition in every language, against values counted by hand."""

import pytest

from tests.extract.inline import symbols_of


def scores_of(path, source):
    """Return the scores of the first function in the source."""
    return next(symbol.complexity for symbol in symbols_of(path, source).values() if symbol.complexity)


def test_an_inner_symbol_has_its_own_score_and_a_callback_counts_where_it_is():
    source = """
        function plugin(options) {
          if (!options) return;
          options.forEach((each) => { if (each) {} });
          const helper = () => { if (a && b && c) {} };
          return { transform(code) { for (const x of code) { if (x) {} } } };
        }
    """
    found = {
        name: (symbol.complexity.cognitive, symbol.complexity.own_cognitive, symbol.complexity.largest_condition)
        for name, symbol in symbols_of("a.js", source).items()
    }
    assert found == {"plugin": (1 + 2 + 3 + 5, 1 + 2, 1), "plugin.helper": (2, 2, 3), "plugin.transform": (3, 3, 1)}


PARAMETERS = [
    ("a.py", "def f(): pass", 0),
    ("a.py", "class A:\n  def f(self, a, /, b=(1, 2), *, c: int = 3, **d): pass", 4),
    ("a.py", "def f(selfish, # why\n *rest,): pass", 2),
    ("a.py", "f = lambda a, b: a", 2),
    ("a.js", "function f({a, b}, [c, d] = [], ...e) {}", 3),
    ("a.js", "const f = a => a", 1),
    ("a.ts", "function f(this: A, a: Map<B, C>, b?: D) {}", 2),
    ("a.go", "package a\nfunc (r R) f(a, b int, c func(x, y int), d ...int) (e, g int) { }", 4),
    ("A.java", "class A { void f(Map<B, C> a, int... b) {} }", 2),
    ("a.cs", "class A { void F(ref int a, int b = 1, params int[] c) {} }", 3),
    ("a.cs", "class A { int P { get { return 1; } } }", 0),
    ("a.rs", "impl A { fn f(&mut self, #[x] a: B<C, D>, (b, c): (u8, u8)) {} }", 2),
    ("a.rs", "impl A { fn f(self: Box<Self>) {} }", 0),
    ("a.c", "int f(void) { }", 0),
    ("a.c", "char **f(void *a, int (*b)(int, int), ...) { }", 3),
    ("a.c", "int (*f(int a))(int, int) { }", 1),
    ("a.cpp", "const A &B::f(std::map<int, int> a, int b = 1) { }", 2),
    ("a.kt", "fun A.f(vararg a: Int, b: Int = 1, c: (Int, Int) -> Int) { }", 3),
    ("a.swift", "func f(_ a: Int, with b: Int = 1) { }", 2),
    ("a.php", "<?php function f(int $a, &$b = [1, 2], ...$c) { }", 3),
    ("a.rb", "def f(a, b = 1, *c, d:, &e)\nend", 5),
    ("a.rb", "def f a, b\nend", 2),
    ("a.adb", "procedure F (A, B : Integer; C : out Integer) is begin null; end F;", 3),
]


@pytest.mark.parametrize(("path", "source", "expected"), PARAMETERS)
def test_parameters(path, source, expected):
    assert scores_of(path, source).parameters == expected


CONDITION = "if (a && !(b || c) && g(d || e)) { }"
CONDITIONS = [
    ("a.py", "def f(): pass", 0),
    ("a.py", "def f():\n  if a: pass", 1),
    ("a.py", "def f():\n  if a and not (b or c) and g(d or e): pass\n  return a or b", 4),
    ("a.ts", f"function f() {{ {CONDITION} }}", 4),
    ("a.go", f"package a\nfunc f() {{ {CONDITION} }}", 4),
    ("A.java", f"class A {{ void f() {{ {CONDITION} }} }}", 4),
    ("a.cs", f"class A {{ void F() {{ {CONDITION} }} }}", 4),
    ("a.rs", f"fn f() {{ {CONDITION} }}", 4),
    ("a.rs", "fn f() { if let Some(a) = b && c && (d || e) { } }", 4),
    ("a.c", f"void f() {{ {CONDITION} }}", 4),
    ("a.cpp", f"void f() {{ {CONDITION} }}", 4),
    ("a.kt", f"fun f() {{ {CONDITION} }}", 4),
    ("a.swift", "func f() { if a && (b || c) && d { } }", 4),
    ("a.php", "<?php function f() { if ($a && !($b || $c) && g($d || $e)) { } }", 4),
    ("a.rb", "def f\n  x if a && !(b || c) && g(d || e)\nend", 4),
    ("a.adb", "procedure F is begin if A and then not (B or C) and then D then null; end if; end F;", 4),
]


@pytest.mark.parametrize(("path", "source", "expected"), CONDITIONS)
def test_the_largest_condition(path, source, expected):
    assert scores_of(path, source).largest_condition == expected
