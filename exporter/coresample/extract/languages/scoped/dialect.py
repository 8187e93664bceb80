"""Defines the class that each language extends with what its query cannot express."""

from collections.abc import Iterable

from tree_sitter import Node

from coresample.extract.languages.facts import Symbol
from coresample.extract.languages.facts.name_uses import NameUses
from coresample.extract.languages.facts.scoped import Declaration, Import
from coresample.extract.languages.scoped.base_dialect import BaseDialect, Header
from coresample.extract.languages.scoped.expressions import Expressions


class Dialect(BaseDialect):
    """Adds the hooks that build expressions to those of `BaseDialect`, which only inspect syntax."""

    def complete_declaration(self, header: Header, declaration: Declaration, expressions: Expressions) -> None:
        """Add to a declaration the details that are specific to this language."""

    def add_declarations(self, expressions: Expressions) -> None:
        """Add the declarations that have no form."""

    def imports(self, statement: Node, expressions: Expressions) -> Iterable[Import]:
        """Return the imports of a statement. The caller fills in their lines and scopes."""
        return ()

    def name_uses(self, symbols: list[Symbol]) -> NameUses | None:
        """Return the names in each declaration, in a language whose unused code is looked for."""
        return None

    def value(self, node: Node, expressions: Expressions) -> int | None:
        """Return the expression for a node that is not a form, or None to leave it to the dialect's tables."""
        return None
