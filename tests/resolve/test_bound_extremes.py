"""Tests that no source makes the binder fail or loop for ever. That matters because it runs in the main process."""

import random
import re

import pytest

from tests.extract.conformance.sample import SAMPLES
from tests.extract.inline import links_of
from tests.resolve.marked import Solved


def repeated(template: str, count: int) -> str:
    """Repeat the template. `@` becomes each line's number, and `%` the next line's, wrapping around at the end."""
    return "\n".join(template.replace("@", str(i)).replace("%", str((i + 1) % count)) for i in range(count))


CYCLES = {
    "A.java": "class A extends B { void f() { g(); } } class B extends A { void g() {} }",
    "a.rb": "module A\ninclude B\ndef f; g; end\nend\nmodule B\ninclude A\ndef g; end\nend",
    "a.go": "package a\ntype A struct{ *B }\ntype B struct{ *A }\nfunc (b B) g() {}\nfunc f(a A) { a.g() }",
    "a.rs": "mod a { pub use crate::b::*; fn f() { g() } } mod b { pub use crate::a::*; pub use crate::c::*; }"
    "mod c { pub fn g() {} }",
}
ENDLESS = {
    "aliases.rs": repeated("type T@ = T%;", 2) + "fn f(t: T0) { t.g() }",
    "uses.rs": "use self::a as b; use self::b as a; fn f() { a::g() }",
    "renamings.adb": "procedure M is package A renames B; package B renames A; begin A.G; end M;",
    "many_aliases.rs": repeated("type T@ = T%;", 500) + "fn f(t: T0) { t.g() }",
    "wildcards.rs": repeated("mod m@ { pub use crate::m%::*; }", 500) + "fn f() { m0::g() }",
    "Heirs.java": repeated("class C@ extends C% {}", 1000) + "class M { void f(C0 c) { c.g(); } }",
    "Nested.java": repeated("class C@ {", 1000) + "void f() { g(); }" + "}" * 1000,
    "nested.cpp": repeated("namespace n@ {", 1000) + "void f() { g(); }" + "}" * 1000,
    "Wildcards.kt": repeated("import p@.*", 600) + "\nfun f() { g() }\nclass Other { fun g() {} }",
    "Extensions.cs": repeated("class T@ {} static class E@ { public static void g(this T@ t) {} }", 300)
    + "class M { void f(T0 t) { t.g(); } }",
    "prepends.rb": repeated("module M@; prepend M%; end", 30) + "\nmodule M0; def f; g; end; end",
    "Overloads.java": "class A {" + repeated("void g(T@ t) {}", 1000) + "void f(T0 t) { g(t); } }",
}


@pytest.mark.parametrize("path", CYCLES)
def test_a_name_is_found_across_a_cycle(path):
    verdicts = [verdict for *_, verdict in Solved({path: CYCLES[path]}).sites() if verdict.startswith("g:")]
    assert [verdict.rpartition(" ")[2].lower() for verdict in verdicts] in (["b.g"], ["c.g"])


@pytest.mark.parametrize("path", ENDLESS)
def test_a_search_without_end_resolves_nothing(path):
    [verdict] = [verdict for *_, verdict in Solved({path: ENDLESS[path]}).sites() if verdict != "prepend: outside"]
    assert verdict.lower() in ("g: undetermined", "g: unresolved")


@pytest.mark.parametrize("path", ["wildcards.rs", "nested.cpp", "Overloads.java", "Extensions.cs", "Wildcards.kt"])
def test_a_search_that_was_cut_short_is_recorded(path):
    assert links_of({path: ENDLESS[path]}).bound[path].hit_limit


def test_a_long_chain_of_calls_is_followed_to_its_end():
    sites = Solved({"A.java": "class A { A f() { return f()" + "\n.f()" * 1999 + "; } }"}).sites()
    assert [verdict.rpartition(" ")[2] for *_, verdict in sites] == ["A.f"] * 2000


@pytest.mark.parametrize(
    ("path", "top", "opening", "closing"),
    [
        ("a.go", "package a\nfunc g() {}\nfunc f() {", "func() {", "}()"),
        ("a.rs", "fn g() {} fn f() {", "|| {", "};"),
        ("a.cpp", "void g() {} void f() {", "[]() {", "};"),
        ("a.php", "<?php function g() {} function f() {", "function () {", "};"),
    ],
)
def test_functions_nested_past_the_limit_count_as_the_one_around_them(path, top, opening, closing):
    source = top + opening * 1000 + "g();" + closing * 1000 + "}"
    solved = Solved({path: source})
    assert [symbol.name for symbol in solved.facts[path].symbols] == ["g", "f"]
    assert ("f", "g: scope g") in [site[2:] for site in solved.sites()]
    assert solved.facts[path].names.too_deep


@pytest.mark.parametrize("depth", range(30, 90, 7))
def test_every_layer_of_a_deep_tree_is_read_once(depth):
    source = "class A { int g(int a, int b) {} void f() {" + "g(a ? 1 : 2, " * depth + "0" + ")" * depth + "; } }"
    solved = Solved({"A.java": source})
    assert [verdict for *_, verdict in solved.sites()] == ["g: receiver A.g"] * depth
    assert solved.facts["A.java"].symbols[-1].complexity.cyclomatic == 1 + depth


def test_a_name_that_most_files_declare_means_the_visible_one():
    files = {f"{n}.c": "static void g(void) {}\nvoid f(void) { g(); }" for n in range(70)}
    files |= {"g.h": "static void g(void) {}", "user.c": '#include "g.h"\nvoid f(void) { g(); }'}
    verdicts = {path: verdict for path, *_, verdict in Solved(files).sites()}
    assert verdicts == {f"{n}.c": "g: scope g" for n in range(70)} | {"user.c": "g: import g.h#g"}


@pytest.mark.parametrize("language", sorted(SAMPLES.keys() - {"python", "javascript", "typescript"}))
def test_damaged_sources_give_facts_that_lie_within_them(language):
    chance = random.Random(language)
    for _ in range(5):
        files = {}
        for path, source in SAMPLES[language].project.files.items():
            tokens = re.findall(r"\w+|\s+|.", source) or [""]
            for _ in range(chance.randrange(8)):
                at = chance.randrange(len(tokens))
                tokens[at : at + chance.randrange(4)] = [chance.choice(tokens)]
            files[path] = "".join(tokens)
        solved = Solved(files)
        for path, facts in solved.facts.items():
            last = files[path].count("\n") + 1
            assert all(each.name and 1 <= each.start_line <= each.end_line <= last for each in facts.symbols), path
        assert all(1 <= line <= files[path].count("\n") + 1 for path, line, *_ in solved.sites())
