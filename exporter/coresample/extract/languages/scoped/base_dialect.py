"""Defines the tables and hooks with which a language describes the syntax that its query cannot express."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple

from tree_sitter import Node

from coresample.extract.languages.facts.api import Offer
from coresample.extract.languages.facts.scoped import CERTAIN
from coresample.extract.languages.refactoring.table import Syntax
from coresample.extract.languages.scoped.forms import Form, forms_of
from coresample.extract.languages.scoped.rules import Rules
from coresample.extract.languages.syntax import ParsedFile, last_part


class Header(NamedTuple):
    """The part of a declaration that comes before its body."""

    form: Form
    name: str
    words: frozenset[str]
    """The declaration's modifiers and annotations, and those of the section that it is in."""
    holder: "Header | None"

    @property
    def parent_kind(self) -> str:
        return self.holder.form.kind if self.holder else ""


class BaseDialect:
    """Answers questions about the syntax of one file. Languages override the defaults by extending `Dialect`."""

    NAMES: ClassVar = frozenset({"identifier", "type_identifier"})
    """The node types of names. The next five tables hold node types too."""
    BUILT_IN_TYPES: ClassVar[frozenset[str]] = frozenset()
    LITERALS: ClassVar[Mapping[str, str]] = {}
    """The node types of literals, each with the name of the literal's type."""
    WRAPPERS: ClassVar = frozenset({"parenthesized_expression"})
    """The node types that have the same value as their last child."""
    DOTTED_TYPES: ClassVar[frozenset[str]] = frozenset()
    """The node types that list the names and the arguments of `A.B<C>` as siblings."""
    LABELLED: ClassVar[frozenset[str]] = frozenset()
    """The node types of arguments that may have a `name` before their value."""
    WORDS: ClassVar[Mapping[str, int]] = {}
    """Maps keywords to `SELF`, `SUPER` or `OWN_TYPE`, or to `UNKNOWN` if they tell us nothing."""
    CONSTANT_WORDS: ClassVar[tuple[frozenset[str], ...]] = ()
    """Sets of modifiers. A variable that has all the modifiers of any one set is a constant."""
    PRIVATE_WORDS: ClassVar = frozenset({"private"})
    TEST_WORDS: ClassVar[frozenset[str]] = frozenset()
    INVOKED_WORDS: ClassVar = frozenset({"override", "Override", "operator"})
    INVOKED_NAMES: ClassVar = frozenset({"main"})
    SPACED_CALLS: ClassVar = False
    """Whether `f (x)` with a space counts as a call inside a macro."""
    MODULES_ARE_NAMESPACES: ClassVar = False
    """Whether a module is a namespace with its own imports, and not a container like a class."""
    CALL_CERTAINTY: ClassVar = CERTAIN
    REFACTORING: ClassVar[Syntax | None] = None
    """The table for the refactoring analysis. A language without one gets no suggestions."""

    def __init__(self, file: ParsedFile, rules: Rules) -> None:
        self.file = file
        self.rules = rules
        self.forms = forms_of(file)

    def refine(self) -> None:
        """Adjust the forms before anything else reads them."""

    def forms_of_kind(self, family: str, *kinds: str) -> Iterator[Form]:
        return (form for form in list(self.forms[family].values()) if form.kind in kinds)

    def has_text(self, node: Node | None, word: str) -> bool:
        """Return whether a node's text is the word. This avoids decoding a long node, such as a chain of calls."""
        return node is not None and node.end_byte - node.start_byte == len(word) and self.file.text(node) == word

    def text_start(self, node: Node | None, length: int) -> str:
        """Return at most the first `length` bytes of a node's text."""
        return "" if node is None else self.file.between(node.start_byte, min(node.end_byte, node.start_byte + length))

    def join_trailing_closures(self) -> None:
        """Merge `f(a) { }` into one call, for grammars that parse it as a call of the result of `f(a)`."""
        forms = self.forms["is"]
        for outer in sorted(self.forms_of_kind("is", "call"), key=lambda form: form.node.end_byte):
            callee = outer.parts.get("callee")
            inner = forms.get(callee[0].id) if callee and "arguments" not in outer.parts else None
            if inner is not None and inner.kind == "call" and "trailing" not in inner.parts:
                inner.parts["trailing"] = outer.all("trailing")
                forms[outer.node.id] = Form("same", outer.node, {"value": [inner.node]})

    def key(self, written: str) -> str:
        """Return the spelling under which a name is looked up, such as its lower case."""
        return written

    def name_of(self, form: Form) -> str:
        return self.file.text(form.part("name"))

    def symbol_kind(self, header: Header) -> str:
        """Return the symbol's kind if it differs from the form's, and otherwise the empty string."""
        return ""

    def bare_call_certainty(self, node: Node) -> int | None:
        """Return the call's certainty if a name without parentheses may be a call, and otherwise None."""
        return None

    def flags(self, header: Header) -> int:
        """Return the declaration's flags, other than those that follow from its form."""
        return 0

    def called_key(self, form: Form, written: str) -> str:
        """Return the name of the member that a call runs."""
        return written

    def exported(self, header: Header) -> bool:
        return self.PRIVATE_WORDS.isdisjoint(header.words)

    def offers(self, header: Header, plain: Offer) -> Iterator[Offer]:
        """Yield what a declaration offers to other files. `plain` is what its form and `exported` say."""
        yield plain

    def imported_offers(self, statement: Node) -> Iterator[Offer]:
        """Yield the names that an import statement passes on."""
        yield from ()

    def is_final(self, header: Header) -> bool:
        """Return whether a subclass's method of the same name cannot override this one."""
        return "private" in header.words

    def is_constant(self, header: Header) -> bool:
        return any(words <= header.words for words in self.CONSTANT_WORDS)

    def is_test(self, header: Header) -> bool:
        return not self.TEST_WORDS.isdisjoint(header.words)

    def test_ranges(self) -> list[tuple[int, int]]:
        """Return the byte ranges that only tests compile, in order, in a language that keeps tests among its code."""
        return []

    def is_runnable(self, header: Header) -> bool:
        return self.is_test(header)

    def is_invoked(self, header: Header) -> bool:
        return header.name in self.INVOKED_NAMES or not self.INVOKED_WORDS.isdisjoint(header.words)

    def overload_label(self, header: Header, profile: str) -> str:
        """Return the suffix that distinguishes a function's symbol from others of the same name."""
        return f"({profile})" if self.rules.overloads else ""

    def label(self, parameter: Form, name: str) -> str:
        """Return the label by which a call may name the parameter."""
        return name

    def argument(self, node: Node) -> tuple[Node | None, Node | None]:
        """Return an argument's label and its value."""
        return (node.child_by_field_name("name"), last_part(node)) if node.type in self.LABELLED else (None, node)

    def package(self) -> str:
        return ""

    def language(self) -> str:
        return ""
