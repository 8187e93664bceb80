"""Defines the Rust language."""

from typing import TYPE_CHECKING

from coresample.extract.languages.rust.gaps import GAPS
from coresample.extract.languages.rust.grammar import RustGrammar
from coresample.extract.languages.scoped.rules import OneOf, Rules, words
from coresample.extract.languages.scoped_language import scoped_language

if TYPE_CHECKING:
    from coresample.extract.languages.scoped.dialect import Dialect
    from coresample.extract.languages.scoped.layout import Layout

_PRELUDE = """
    Some None Ok Err Option Result Box String Vec drop size_of(_val)? align_of(_val)? Clone Copy Send Sync Sized Unpin
    Default Drop Fn(Mut|Once)? (Try)?(From|Into) As(Ref|Mut) To(Owned|String) (Partial)?(Eq|Ord) Extend FromIterator
    (Into|DoubleEnded|ExactSize)?Iterator bool char str [iu](8|16|32|64|128|size) f32 f64
    (debug_)?assert(_eq|_ne)? e?print(ln)? write(ln)? format(_args)? vec panic todo unimplemented unreachable dbg
    matches cfg concat stringify (option_)?env include(_str|_bytes)? line column file module_path compile_error
    thread_local
"""


def _load_layout() -> "type[Layout]":
    from coresample.extract.languages.rust.layout import Crates

    return Crates


def _load_dialect() -> "type[Dialect]":
    from coresample.extract.languages.rust.dialect import Rust

    return Rust


_RULES = Rules(
    _load_layout,
    OneOf(_PRELUDE),
    built_in_members=words("clone default into try_into to_string to_owned eq ne cmp partial_cmp hash fmt"),
    implicit_self=False,
    outer_namespaces=False,
    outer_word="super",
    conditional_imports=True,
    pointers=words("Box Rc Arc Pin Cow Ref RefMut MutexGuard ManuallyDrop"),
    optionals=words("Option Result"),
    element_getters=words("unwrap expect unwrap_or unwrap_or_else unwrap_or_default"),
    type_preserving_methods=words(
        "clone to_owned as_ref as_mut iter iter_mut into_iter take map_err ok ok_or ok_or_else rev"
    ),
)

RUST = scoped_language(
    "rust",
    ".rs",
    RustGrammar("tree-sitter-rust", ("rust/captures.scm",), gaps=GAPS),
    _load_dialect,
    _RULES,
    tests=r"(^|/)(benches/|tests?\.rs$)|_tests?\.rs$",
    manifests=("/Cargo.toml",),
)
