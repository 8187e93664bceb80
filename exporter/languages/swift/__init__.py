"""Swift."""

from exporter.languages.scoped.grammar import ScopedGrammar
from exporter.languages.scoped.language import Deferred, scoped_language
from exporter.languages.scoped.rules import OneOf, Rules, families, words

_STANDARD_LIBRARY = r"""
    print debugPrint dump readLine fatalError (assert|precondition)(ionFailure|Failure)? min max abs zip stride swap
    type repeatElement sequence with(Unsafe|Checked|ExtendedLifetime|TaskGroup|ThrowingTaskGroup)\w* unsafe\w+ Swift
    U?Int(8|16|32|64)? Double Float Bool String Substring Character Array(Slice)? Dictionary Set Optional Result Any\w*
    (Closed)?Range Unsafe\w+ Task Mirror ObjectIdentifier MemoryLayout CommandLine Error Equatable Hashable Comparable
    (En|De)?[cC]odable Sendable Sequence \w*Collection Custom\w+Convertible ExpressibleBy\w+Literal RawRepresentable
    CaseIterable Identifiable OptionSet CodingKey (En|De)coder (De|En)codingError StringProtocol IteratorProtocol
"""
_RULES = Rules(
    Deferred("swift.targets:Targets"),
    OneOf(_STANDARD_LIBRARY),
    overloads=True,
    inherits_overloads=True,
    inherits_constructors=True,
    calls_construct=True,
    ordered_labels=True,
    converts_literals=True,
    keeping=words("filter sorted reversed"),
    primitives=families(text="String", integer="Int", real="Double", boolean="Bool", any="Any AnyObject"),
)

SWIFT = scoped_language(
    "swift",
    ".swift",
    ScopedGrammar("tree-sitter-swift", ("swift/captures.scm",)),
    Deferred("swift.dialect:Swift"),
    _RULES,
    tests=r"Tests/|Tests?\.swift$",
    manifests=("/Package.swift",),
)
