"""What a language says about its syntax, beyond its query."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from tree_sitter import Node

from exporter.languages.scoped.facts import CERTAIN, Declaration, Import
from exporter.languages.scoped.forms import Form, forms_of
from exporter.languages.scoped.rules import Rules
from exporter.languages.syntax import ParsedFile, last_part

if TYPE_CHECKING:
    from exporter.languages.scoped.expressions import Expressions


class Header(NamedTuple):
    """What stands before a declaration's body."""

    form: Form
    name: str
    words: frozenset[str]
    """Its modifiers and annotations, and those of the section that it is in."""
    holder: "Header | None"

    @property
    def held_by(self) -> str:
        return self.holder.form.kind if self.holder else ""


class Dialect:
    """One is made for each file."""

    NAMES: ClassVar = frozenset({"identifier", "type_identifier"})
    """Here and in the next five: types of nodes."""
    BUILT_IN_TYPES: ClassVar[frozenset[str]] = frozenset()
    LITERALS: ClassVar[Mapping[str, str]] = {}
    """Each with the name of its type."""
    WRAPPERS: ClassVar = frozenset({"parenthesized_expression"})
    """These mean what their last part does."""
    DOTTED_TYPES: ClassVar[frozenset[str]] = frozenset()
    """These list the names and the arguments of `A.B<C>` side by side."""
    LABELLED: ClassVar[frozenset[str]] = frozenset()
    """Arguments that may have a `name` before their value."""
    WORDS: ClassVar[Mapping[str, int]] = {}
    """The words for `SELF`, `SUPER` and `OWN_TYPE`, and those that say nothing (`UNKNOWN`)."""
    CONSTANT_WORDS: ClassVar[tuple[frozenset[str], ...]] = ()
    """A variable that has all the words of one of these is a constant."""
    PRIVATE_WORDS: ClassVar = frozenset({"private"})
    TEST_WORDS: ClassVar[frozenset[str]] = frozenset()
    INVOKED_WORDS: ClassVar = frozenset({"override", "Override", "operator"})
    INVOKED_NAMES: ClassVar = frozenset({"main"})
    SPACED_CALLS: ClassVar = False
    """In a macro, `f (x)` is a call too."""
    CALL_CERTAINTY: ClassVar = CERTAIN

    def __init__(self, file: ParsedFile, rules: Rules) -> None:
        self.file = file
        self.rules = rules
        self.forms = forms_of(file)

    def refine(self) -> None:
        """Changes the forms, before anything reads them."""

    def each(self, family: str, *kinds: str) -> Iterator[Form]:
        return (form for form in list(self.forms[family].values()) if form.kind in kinds)

    def spells(self, node: Node | None, word: str) -> bool:
        """Without reading a long node, such as the callee at the end of a chain of calls."""
        return node is not None and node.end_byte - node.start_byte == len(word) and self.file.text(node) == word

    def opening(self, node: Node | None, length: int) -> str:
        """The start of a node's text."""
        return "" if node is None else self.file.between(node.start_byte, min(node.end_byte, node.start_byte + length))

    def join_trailing_closures(self) -> None:
        """Some grammars read `f(a) { }` as a call of what `f(a)` gives."""
        forms = self.forms["is"]
        for outer in sorted(self.each("is", "call"), key=lambda form: form.node.end_byte):
            callee = outer.parts.get("callee")
            inner = forms.get(callee[0].id) if callee and "arguments" not in outer.parts else None
            if inner is not None and inner.kind == "call" and "trailing" not in inner.parts:
                inner.parts["trailing"] = outer.all("trailing")
                forms[outer.node.id] = Form("same", outer.node, {"value": [inner.node]})

    def key(self, written: str) -> str:
        """The spelling under which a name is looked up."""
        return written

    def name_of(self, form: Form) -> str:
        return self.file.text(form.part("name"))

    def symbol_kind(self, header: Header) -> str:
        """Where that is not the form's."""
        return ""

    def bare_call(self, node: Node) -> int | None:
        """The certainty, if a name may be a call with nothing to show for it."""
        return None

    def flags(self, header: Header) -> int:
        """Those of its declaration that the form does not give."""
        return 0

    def called_key(self, form: Form, written: str) -> str:
        """The name of the member that a call runs."""
        return written

    def exported(self, header: Header) -> bool:
        return self.PRIVATE_WORDS.isdisjoint(header.words)

    def is_final(self, header: Header) -> bool:
        """An heir's method of the same name does not take this one's place."""
        return "private" in header.words

    def is_constant(self, header: Header) -> bool:
        return any(words <= header.words for words in self.CONSTANT_WORDS)

    def is_test(self, header: Header) -> bool:
        return not self.TEST_WORDS.isdisjoint(header.words)

    def is_invoked(self, header: Header) -> bool:
        return header.name in self.INVOKED_NAMES or not self.INVOKED_WORDS.isdisjoint(header.words)

    def overload_label(self, header: Header, profile: str) -> str:
        """What tells a function from its namesakes, in its symbol's name."""
        return f"({profile})" if self.rules.overloads else ""

    def label(self, parameter: Form, name: str) -> str:
        """How a call may name the parameter."""
        return name

    def argument(self, node: Node) -> tuple[Node | None, Node | None]:
        """Its label and its value."""
        return (node.child_by_field_name("name"), last_part(node)) if node.type in self.LABELLED else (None, node)

    def declared(self, header: Header, declaration: Declaration, expressions: "Expressions") -> None:
        """Adds what only this language knows."""

    def imports(self, statement: Node, expressions: "Expressions") -> Iterable[Import]:
        """Their lines and scopes are filled in afterwards."""
        return ()

    def value(self, node: Node, expressions: "Expressions") -> int | None:
        """For a node that is no form, if the tables above cannot say."""
        return None

    def package(self) -> str:
        return ""

    def language(self) -> str:
        return ""
