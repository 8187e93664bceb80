"""Tests the suggested extractions and guard clauses against cases that were worked out by hand.

Each language has one function with a loop that is worth extracting. A case adds code before, inside and after the loop.
"""

import pytest

from tests.extract.inline import symbols_of

BRACES = """
BEFORE
EACH {
  if (item > 1) {
    if (item > 2) {
      INSIDE
    }
  }
}
AFTER
"""
FUNCTIONS = {
    "py": """\
async def f(items, x):
    if a: return
    BEFORE
    for item in items:
        if item > 1:
            if item > 2:
                INSIDE
    AFTER
    if a:
        if b: return
        if c: return
""",
    "ts": "async function f(items: number[], x: number) {",
    "go": "package a\nfunc f(items []int, x int) (named int) {",
    "java": "class A { void f(int[] items, int x) {",
    "rs": "fn f(items: &[i32], mut x: i32) {",
}
LOOPS = {"ts": "for (const item of items)", "go": "for _, item := range items", "java": "for (int item : items)"}
LOOPS["rs"] = "for item in items"
EXITS = "if (a) { return; }\n"


def function(language, before, inside, after):
    text = FUNCTIONS[language]
    if language != "py":
        text += BRACES.replace("EACH", LOOPS[language]) + EXITS * 12 + "}" * (2 if language == "java" else 1)
    # The early returns keep the added code out of the run, so that the loop is the only candidate.
    stop, indent = ("if a: return", "\n    ") if language == "py" else (EXITS, "\n")
    text = text.replace("BEFORE", f"{before}\n{stop}".replace("\n", indent))
    text = text.replace("AFTER", f"{stop}\n{after}".replace("\n", indent))
    return text.replace("INSIDE", inside)


def advice_for(language, source):
    symbols = symbols_of(f"a.{language}", source).values()
    return next(symbol for symbol in symbols if symbol.complexity).advice


def variables(language, before, inside, after):
    """Return the variables of the loop's extraction as `inputs -> outputs`, or None if it is not suggested."""
    source = function(language, before, inside, after)
    line = next(number for number, text in enumerate(source.split("\n"), 1) if "item > 2" in text)
    runs = [run for run in advice_for(language, source).extractions if run.start_line <= line <= run.end_line]
    return next((" ".join([*run.inputs, "->", *run.outputs]) for run in runs), None)


SAFE = [
    ("py", "", "use(item)", "", "items ->"),
    ("py", "", "x += item", "use(x)", "items x -> x"),
    ("py", "", "x = item", "use(x)", "items x -> x"),
    ("py", "", "x = item", "x = 0; use(x)", "items ->"),
    ("py", "", "break", "", "items ->"),
    ("py", "", "raise Error(x)", "", "items x ->"),
    ("py", "", "use(a.x, x=[x for x in item], y=lambda x: x)", "", "items ->"),
    ("py", "", "use(f'{x}')", "", "items x ->"),
    ("py", "", "use(lambda x=x: x)", "", "items x ->"),
    ("py", "import os.path", "use(os)", "", "items os ->"),
    ("py", "match x:\n  case A(k=y): pass\n  case _: return", "use(y, A)", "", "items y ->"),
    ("py", "", "x = item", "use(lambda: x)", "items x -> x"),
    ("ts", "", "use({ x }, this.y);", "", "this items x ->"),
    ("ts", "", "const x = 1; use(x);", "use(x);", "items ->"),
    ("ts", "let y;", "[y] = item;", "use(y);", "items y -> y"),
    ("ts", "", "x++; continue;", "use(x);", "items x -> x"),
    ("ts", "", "later(() => { return x; });", "", "items x ->"),
    ("ts", "", "moduleLevel = item;", "use(moduleLevel);", "items ->"),
    ("go", "", "x := 1; use(x)", "use(x)", "items ->"),
    ("go", "", "named = item", "", "items named -> named"),
    ("go", "", "use(T{x: 1})", "", "items ->"),
    ("go", "", "use(map[int]int{x: 1})", "", "items x ->"),
    ("go", "", "switch item { case 1: break }", "", "items ->"),
    ("java", "", "x += item;", "use(x);", "items x -> x"),
    ("java", "", "this.x = a.x(item);", "use(x);", "items ->"),
    ("java", "if (!(a instanceof B y)) return;", "use(y);", "", "items y ->"),
    ("rs", "", "x += item;", "g(x);", "items x -> x"),
    ("rs", "", 'println!("{x} {:?}", a.y);', "", "items x ->"),
    ("rs", "", "match item { Some(y) if x => g(y), None => g(None) }", "", "items x ->"),
    ("rs", "let Some(y) = a else { return; };", "g(y);", "", "items y ->"),
]
UNSAFE = [
    ("py", "", "return item", ""),
    ("py", "", "yield item", ""),
    ("py", "", "super().f(item)", ""),
    ("py", "", "y = item", "use(y)"),
    ("py", "", "use(item)", "use(item)"),
    ("py", "if a: y = 1", "use(y)", ""),
    ("py", "del x", "use(x)", ""),
    ("py", "global y", "y = item", ""),
    ("py", "show = lambda: x", "x = item; show()", ""),
    ("py", "", "later(lambda: x)", "x = 2"),
    ("py", "def bump():\n  nonlocal x\n  x += 1", "bump(); use(x)", ""),
    ("py", "p = q = r = s = 1", "use(x, p, q, r, s)", ""),
    ("ts", "", "yield item;", ""),
    ("ts", "", "var y = item;", "use(y);"),
    ("ts", "", "bump(); use(x);", "function bump() { x++; }"),
    ("ts", "", "later(() => y);", "const y = 1;"),
    ("ts", "", "later(() => { x++; });", "use(x);"),
    ("ts", "type T = number;", "use(item as T);", ""),
    ("go", "", "defer use(item)", ""),
    ("go", "", "use(recover())", ""),
    ("go", "p := &x", "x = item", "use(p)"),
    ("go", "defer func() { use(x) }()", "x = item", ""),
    ("java", "int y = 0;", "x++; y++;", "use(x, y);"),
    ("java", "int y;", "y = item;", "use(y);"),
    ("rs", "", 'bail!("no");', ""),
    ("rs", "", 'println!("{}", g(item)?);', ""),
    ("rs", "", "let Some(y) = item else { return; };", ""),
]


@pytest.mark.parametrize(("language", "before", "inside", "after", "expected"), SAFE)
def test_the_variables_that_go_in_and_come_out(language, before, inside, after, expected):
    assert variables(language, before, inside, after) == expected


@pytest.mark.parametrize(("language", "before", "inside", "after"), UNSAFE)
def test_a_run_that_is_unsafe_or_needs_many_variables_is_not_suggested(language, before, inside, after):
    assert variables(language, before, inside, after) is None


@pytest.mark.parametrize(
    ("inside", "propagates"),
    [("g(item)?;", True), ("g(item);", False), ("g(|| { h(item)?; Ok(()) });", False)],
)
def test_a_rust_run_may_hand_an_error_on(inside, propagates):
    [run] = advice_for("rs", function("rs", "", inside, "")).extractions
    assert (run.inputs, run.propagates_errors) == (["items"], propagates)


@pytest.mark.parametrize(
    ("language", "inside"),
    [("py", "use(locals())"), ("ts", "eval(item);"), ("go", "goto end"), ("py", "lambda: " * 200 + "1")],
)
def test_a_function_that_cannot_be_followed_is_not_analysed(language, inside):
    assert advice_for(language, function(language, "", inside, "")) is None


AROUND = """\
def f(rows, x):
    if a: return
    {}
        if a: return
        if x > 1:
            if x > 2:
                if x > 3:
                    x = await g()
        if a: return
    {}
"""


@pytest.mark.parametrize(
    ("opening", "closing", "outputs"),
    [
        ("if b:", "pass", [[]]),
        ("while b:", "pass", [["x"]]),
        ("try:", "except E: pass", [[]]),
        ("try:", "except E: use(x)", []),
        ("try:", "finally: use(x)", []),
        ("with lock:", "use(x)", [["x"]]),
        ("with suppress(E):", "use(x)", []),
    ],
)
def test_a_value_may_be_read_on_the_next_turn_or_after_an_exception(opening, closing, outputs):
    runs = advice_for("py", AROUND.format(opening, closing) + "    if a: return\n").extractions
    assert [run.outputs for run in runs] == outputs
    assert all(run.awaits for run in runs)


def test_both_complexities_are_given_for_a_run_in_a_callback():
    source = """
        function f(rows, limit) {
          if (a) return;            // 1
          rows.forEach((row) => {
            if (b) return;          // 2
            for (const c of row) {  // 2, and 1 alone
              if (c && limit) {     // 3 + 1, and 2 + 1 alone
                if (d) use(c);      // 4, and 3 alone
              }
            }
          });
          if (a) return;            // 1
        }
    """
    (run,) = advice_for("js", source).extractions
    assert (run.start_line, run.end_line, run.complexity_after, run.extracted_complexity) == (5, 9, 4, 7)
    assert (run.inputs, run.outputs) == (["row", "limit"], [])


@pytest.mark.parametrize(("result", "lines"), [("", [(4, 7)]), ("-> i32", [])])
def test_the_last_expression_of_a_rust_block_moves_only_if_its_value_is_unused(result, lines):
    source = f"""
        fn f(x: i32) {result} {{
            if a {{ return g(); }}
            if b {{ return g(); }} else {{
                match x {{
                    1 => if c {{ g() }} else {{ g() }},
                    _ => if d {{ g() }} else {{ g() }},
                }}
            }}
        }}
    """
    assert [(run.start_line, run.end_line) for run in advice_for("rs", source).extractions] == lines


LONG_BRANCH = "if (b) {\n if (c) {\n if (d) {\n g();\n }\n }\n }\n"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        # The branch costs 2 + 3 + 4, its `if` 1, and the `if` before it 1. Each of the three then costs 1 less.
        ("if (a) {\nLONG}", ("return", 8)),
        ("while (z) { if (a) {\nLONG} }", ("continue", 13)),
        ("if (a) {\nLONG} else { throw e; } g();", ("invert", 8)),
        ("if (a) { return; } else {\nLONG} g();", ("drop-else", 8)),
        ("if (a) {\nLONG} g();", None),
        ("if (a) {\nLONG} else { g(); }", None),
        ("if (a) {\nconst x = 1; LONG}", None),
    ],
)
def test_a_guard_clause_removes_a_level(code, expected):
    source = "function f(x) {\nif (q) return;\n" + code.replace("LONG", LONG_BRANCH) + "\n}"
    guard = advice_for("js", source).guard
    assert (guard and (guard.kind, guard.complexity_after)) == expected
    assert guard is None or (guard.line, guard.start_line, guard.end_line) == (3, 4, 10)
