"""Tests the reading of Rust's wrapper macros, build variants and inline tests, on cases worked by hand."""

import pytest

from coresample.extract.languages import RUST
from coresample.extract.languages.revisions import Revision
from coresample.extract.languages.rust.conditions import marks_tests
from tests.extract.inline import check_links, facts_of, outline, symbols_of
from tests.resolve.marked import check_calls

PACKAGE = {"Cargo.toml": '[package]\nname = "app"\n'}


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("cfg_rt! { cfg_net! { pub fn a() {} } fn b() {} }", "a b"),
        ("wrap!{fn a(){}}", "a"),
        ("wrap!{\nfn a(){}\n}", "a"),
        ("crate::wrap!(\n    fn a() {}\n);", "a"),
        ("impl T { cfg_rt! { fn a(&self) {} } } trait U { cfg_rt! { fn b(); } }", "T.a U U.b"),
        ("fn f() { wrap! { fn a() {} } }", "f f.a"),
        ("feature! { #![unix] fn a() {} }", "a"),
        ("pin_project! { struct S<T> { #[pin] inner: T } }", "S"),
        ("thread_local!(static A: u8 = 1);", "A"),
        ("lazy_static! { static ref A: u8 = 1; }", "A"),
        ("bitflags! { pub struct Mode: u32 { const A = 1; } struct Other: u8 {} }", "Mode Other"),
        ("proptest! { #[test] fn holds(n in 0..9u8) { check(n); } }", "holds"),
        ("impl_parse! { fn a() { try!(b()); c!(~) } }", "a"),
        ("methods! { impl<> T { fn a() {} } }", "T.a"),
        ("cfg_if! { if #[cfg(a)] { fn a() {} } else if #[cfg(b)] {} else { fn c() {} } }", "a c"),
        ("cfg_if::cfg_if!{if #[cfg(a)] { fn a() {} } else { cfg_if! { if #[cfg(b)] { fn b() {} } } }}", "a b"),
        ("cfg_select! { unix => { fn a() {} } _ => { fn b() {} } }", "a b"),
        ('cfg_select! { not(unix) => { fn a() {} } _ => compile_error!("No."), }', "a"),
        ("variant! { stable: { fn a() {} }, unstable: { fn b() {} } }", "a b"),
        ("fn f() { quote! { fn a() {} }; let b = wrap! { fn c() {} }; }", "f"),
        ("fn f() -> Tokens { template! { fn a() {} } }", "f"),
        ("macro_rules! m { () => { cfg_rt! { fn a() {} } } }", "m"),
        ("#[test] fn t() { check! { fn a() {} } }", "t"),
        ("assert_rejected! { fn a() {} }", ""),
        ("macro_rules! case { ($($t:tt)*) => { run(stringify!($($t)*)) } } case! { fn a() {} }", "case"),
    ],
)
def test_a_body_that_parses_as_items_declares_them_unless_it_is_data(source, names):
    facts = facts_of("a.rs", source)
    assert [symbol.name for symbol in facts.symbols] == names.split()
    assert (facts.syntax_error_line, facts.unread_macro_line) == (None, None)


def test_wrapped_items_keep_their_lines_docs_and_scores_also_in_history():
    source = "cfg_rt! {\n    /// Spawns é.\n    pub fn spawn(n: u8) {\n        if n > 1 { go() }\n    }\n}\n"
    spawn = symbols_of("a.rs", source)["spawn"]
    assert (spawn.start_line, spawn.end_line, spawn.purpose, spawn.complexity.cognitive) == (3, 5, "Spawns é.", 1)
    assert spawn.signature == "pub fn spawn(n: u8)"
    earlier, later = (Revision(RUST, text, ()) for text in (source, source.replace("go", "run")))
    assert list(earlier.symbols([(3, 4)])) == ["spawn"]
    later.parse_as_edit_of(earlier)
    assert list(later.symbols([(3, 4)])) == ["spawn"]


def test_functions_that_stay_hidden_are_reported():
    assert facts_of("a.rs", "fn a() {}\nactor! { on Ping => fn reply() { send() } }").unread_macro_line == 2
    assert facts_of("a.rs", "table! { a => fn(u8) -> u8, b => { 1 } }").unread_macro_line is None
    nested = "wrap! { " * 50 + "fn a() {}" + " }" * 50
    assert (outline("a.rs", nested), facts_of("a.rs", nested).unread_macro_line) == ([], 1)


@pytest.mark.parametrize(
    "declaration",
    [
        '#[cfg_attr(unix, path = "nix.rs")]\n#[cfg_attr(windows, path = "win.rs")]\nmod sys;',
        '#[cfg(unix)] #[path = "nix.rs"] mod sys;\n#[cfg(windows)] #[path = "win.rs"] mod sys;',
        "cfg_if! { if #[cfg(unix)] { mod nix; use nix as sys; } else { mod win; use win as sys; } }",
        "mod nix; mod win; mod sys { #[cfg(unix)] pub use crate::nix::*; #[cfg(windows)] pub use crate::win::*; }",
        "mod nix; mod win; mod sys { cfg_select! { unix => { pub use crate::nix::{beep, Bell}; }"
        " _ => { pub use crate::win::{beep, Bell}; } } }",
    ],
)
def test_a_call_reaches_every_variant(declaration):
    variant = "pub fn beep() {}\npub struct Bell;\nimpl Bell { pub fn ring(&self) {} }"
    main = f"""{declaration}
fn run(bell: sys::Bell) {{
    sys::beep(); // => beep: import src/nix.rs#beep, src/win.rs#beep
    bell.ring(); // => ring: flow src/nix.rs#Bell.ring, src/win.rs#Bell.ring
}}"""
    check_calls(PACKAGE | {"src/main.rs": main, "src/nix.rs": variant, "src/win.rs": variant})


def test_a_name_that_a_macro_is_given_may_be_declared_by_it():
    files = {
        "src/lib.rs": "mod routes;\nuse routes::get;\nuse routes::put;\nfn f() {\n get() // => get: undetermined\n}",
        "src/routes.rs": "mod methods;\npub use methods::*;",
        "src/routes/methods.rs": "handler!(get, GET);",
    }
    expected = ["imports src/routes.rs 1", "imports src/routes/methods.rs 1", "unresolved routes::put"]
    check_links(PACKAGE | files, "src/lib.rs", *expected)
    check_calls(PACKAGE | files)


def test_a_conditional_path_leaves_the_usual_file_as_a_variant():
    files = {"src/lib.rs": '#[cfg_attr(unix, path = "nix.rs")] mod sys;', "src/nix.rs": "", "src/sys.rs": ""}
    check_links(PACKAGE | files, "src/lib.rs", "imports src/nix.rs 1", "imports src/sys.rs 1")


def test_the_wrapper_is_still_called_and_so_is_the_code_of_each_branch():
    main = """
        macro_rules! cfg_rt { ($($item:item)*) => { $($item)* } }
        cfg_rt! { // => cfg_rt: scope cfg_rt
            fn a() {}
        }
        fn f() {
            cfg_if::cfg_if! {
                if #[cfg(unix)] {
                    a() // => a: scope a
                } else {
                    f() // => f: scope f
                }
            }
            select! {
                _ = a() => { log!(); } // => a: scope a; log: undetermined
            }
        }
    """
    check_calls(PACKAGE | {"src/main.rs": main})


@pytest.mark.parametrize("name", ["spawn", "*"])
def test_a_module_does_not_hide_the_function_of_its_name(name):
    files = {
        "src/lib.rs": "pub mod task;\ncfg_rt! { pub use task::spawn; }",
        "src/task.rs": f"cfg_rt! {{ mod spawn; pub use spawn::{name}; }}",
        "src/task/spawn.rs": "cfg_rt! { pub fn spawn() {} }",
        "tests/run.rs": "fn run() {\n app::spawn(); // => spawn: import src/task/spawn.rs#spawn\n}",
    }
    check_calls(PACKAGE | files)


def test_automod_declares_the_files_of_its_folder():
    files = {
        "tests/all/main.rs": 'automod::dir!("tests/all");',
        "tests/all/a.rs": "use super::b;",
        "tests/all/b.rs": "",
    }
    check_links(PACKAGE | files, "tests/all/a.rs", "imports tests/all/b.rs 1")


@pytest.mark.parametrize(
    ("attribute", "expected"),
    [
        (b"#[cfg(test)]", True),
        (b"#[cfg(all(test, not(loom)))]", True),
        (b"#[cfg(any(all(test, unix), all(windows, test)))]", True),
        (b'#[tokio::test(flavor = "multi_thread")]', True),
        (b"#[cfg(not(test))]", False),
        (b'#[cfg(any(test, feature = "x"))]', False),
        (b'#[cfg(feature = "test")]', False),
        (b"#[cfg_attr(test, derive(Debug))]", False),
        (b"#[cfg(test", False),
    ],
)
def test_a_condition_marks_tests_only_if_no_other_build_meets_it(attribute, expected):
    assert marks_tests(attribute) is expected


def test_inline_tests_are_found_inside_and_around_macros():
    source = """
        fn a() {} // A remark.
        /// Helps.
        #[cfg(test)]
        impl T { fn b() {} }
        #[cfg(test)]
        wrap! { fn c() {} fn d() {} }
        cfg_if! { if #[cfg(test)] {
            fn e() {}
        } else {
            fn f() {}
        } }
        mod inner {
            #![cfg(test)]
        }
    """
    facts = facts_of("a.rs", source)
    assert [symbol.name for symbol in facts.symbols if not symbol.test] == ["a", "f"]
    assert facts.test_lines == [(2, 4), (5, 6), (7, 9), (12, 14)]
