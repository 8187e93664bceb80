"""Defines the Swift language."""

from typing import TYPE_CHECKING

from coresample.extract.languages.scoped.grammar import ScopedGrammar
from coresample.extract.languages.scoped.rules import OneOf, Rules, families, words
from coresample.extract.languages.scoped_language import scoped_language
from coresample.extract.languages.swift.gaps import GAPS

if TYPE_CHECKING:
    from coresample.extract.languages.scoped.dialect import Dialect
    from coresample.extract.languages.scoped.layout import Layout

_STANDARD_LIBRARY = r"""
    print debugPrint dump readLine fatalError (assert|precondition)(ionFailure|Failure)? min max abs zip stride swap
    type repeatElement sequence with(Unsafe|Checked|ExtendedLifetime|TaskGroup|ThrowingTaskGroup)\w* unsafe\w+ Swift
    U?Int(8|16|32|64)? Double Float Bool String Substring Character Array(Slice)? Dictionary Set Optional Result Any\w*
    (Closed)?Range Unsafe\w+ Task Mirror ObjectIdentifier MemoryLayout CommandLine Error Equatable Hashable Comparable
    (En|De)?[cC]odable Sendable Sequence \w*Collection Custom\w+Convertible ExpressibleBy\w+Literal RawRepresentable
    CaseIterable Identifiable OptionSet CodingKey (En|De)coder (De|En)codingError StringProtocol IteratorProtocol
"""


def _load_layout() -> "type[Layout]":
    from coresample.extract.languages.swift.targets import Targets

    return Targets


def _load_dialect() -> "type[Dialect]":
    from coresample.extract.languages.swift.dialect import Swift

    return Swift


_RULES = Rules(
    _load_layout,
    OneOf(_STANDARD_LIBRARY),
    reopens_types=True,
    overloads=True,
    inherits_overloads=True,
    inherits_constructors=True,
    calls_construct=True,
    ordered_labels=True,
    converts_literals=True,
    type_preserving_methods=words("filter sorted reversed"),
    primitives=families(text="String", integer="Int", real="Double", boolean="Bool", any="Any AnyObject"),
)

SWIFT = scoped_language(
    "swift",
    ".swift",
    ScopedGrammar("tree-sitter-swift", ("swift/captures.scm",), gaps=GAPS),
    _load_dialect,
    _RULES,
    tests=r"Tests/|Tests?\.swift$",
    manifests=("/Package.swift",),
)
