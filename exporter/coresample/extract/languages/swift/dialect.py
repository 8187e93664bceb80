"""Handles the Swift syntax that the query cannot express."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import WILDCARD, Declaration, Import
from coresample.extract.languages.regions import Regions, in_source_order
from coresample.extract.languages.scoped.base_dialect import Header
from coresample.extract.languages.scoped.dialect import Dialect
from coresample.extract.languages.scoped.expressions import Expressions
from coresample.extract.languages.scoped.forms import Form
from coresample.extract.languages.scoped.rules import words
from coresample.extract.languages.syntax import first_part, last_part, parts

_KINDS = {"struct": "record", "enum": "enum", "extension": "extension"}
_BRACKETED = re.compile(r'"[^"\n]*"|\([^()]*\)|\[[^][]*\]')
_ENDS_AN_EXPRESSION = re.compile(r"[{};,]|\n(?!\s*\.)| [=?] ")
_ASYNC_LET = re.compile(r"async\s+(let|var)\b")
_LONGEST_OPERAND = 2000
_OPERATIONS = frozenset(
    f"{kind}_expression"
    for kind in words("""
        additive multiplicative comparison equality conjunction disjunction prefix infix range nil_coalescing bitwise
        try await ternary open_start_range
    """)
)


class Swift(Dialect):
    NAMES = frozenset({"simple_identifier", "type_identifier"})
    LITERALS = {
        "line_string_literal": "String",
        "multi_line_string_literal": "String",
        "integer_literal": "Int",
        "real_literal": "Double",
        "boolean_literal": "Bool",
    }
    WRAPPERS = frozenset(
        {"try_expression", "await_expression", "optional_type", "opaque_type", "existential_type", "user_type"}
    )
    DOTTED_TYPES = frozenset({"user_type"})
    LABELLED = frozenset({"value_argument"})
    WORDS = {"self": op.SELF, "super": op.SUPER, "Self": op.OWN_TYPE}
    TEST_WORDS = frozenset({"Test"})
    INVOKED_NAMES = frozenset({"main", "deinit", "subscript", "callAsFunction"})

    def refine(self) -> None:
        for form in self.forms_of_kind("def", "class", "protocol"):
            form.kind = _KINDS.get(self.file.field_text(form.node, "declaration_kind"), form.kind)
            inherited = (first_part(child) for child in parts(form.node) if child.type == "inheritance_specifier")
            form.parts["base"] = [base for base in inherited if base is not None]
            if form.kind == "extension":
                form.set(owner=form.part("name"), name=None)
        captures = self.file.captures
        started = [node for node in captures["binding_statement"] if _ASYNC_LET.match(self.text_start(node, 12))]
        # A closure does not share the `await` of the expression around it.
        awaiting = Regions([*captures["awaiting"], *started, *captures["closure"]])
        for form in self.forms_of_kind("is", "call"):
            self._refine_call(form)
            # The grammar may end an `await` before the call's arguments, so only the call's start is tested.
            if (around := awaiting.innermost(form.node.start_byte)) is not None and around.type != "lambda_literal":
                form.set(awaited=form.node)
        self.join_trailing_closures()
        self._mark_runs()
        for name in self.file.captures["bound"]:
            self._bind(name)

    def exported(self, header: Header) -> bool:
        holder = header.holder
        if holder is not None and holder.form.kind in ("protocol", "extension") and self.exported(holder):
            return header.words.isdisjoint(("private", "fileprivate", "internal"))
        return not header.words.isdisjoint(("public", "open"))

    def is_constant(self, header: Header) -> bool:
        return "let" in header.words and ("static" in header.words or header.holder is None)

    def is_invoked(self, header: Header) -> bool:
        return super().is_invoked(header) or not header.name.isidentifier()

    def flags(self, header: Header) -> int:
        is_private = not header.words.isdisjoint(("private", "fileprivate")) and "set" not in header.words
        is_local = is_private and header.form.kind != "extension"
        return op.LOCAL * is_local | op.ASYNC * ("async" in header.form.parts)

    def complete_declaration(self, header: Header, declaration: Declaration, expressions: Expressions) -> None:
        declaration.profile += " async" * ("async" in header.form.parts)

    def label(self, parameter: Form, name: str) -> str:
        label = self.file.text(parameter.part("label"))
        return "" if label == "_" else label

    def imports(self, statement: Node, expressions: Expressions) -> Iterator[Import]:
        text, (module, *members) = self.file.text(statement), self.file.text(last_part(statement)).split(".")
        written = Import(module, binds=WILDCARD, offered="@_exported" in text)
        if members and not re.search(rf"import\s+{re.escape(module)}\.", text):
            written.path = expressions.path(".".join(members), expressions.declared_name(module, statement.start_byte))
            written.specifier, written.binds = ".".join([module, *members]), members[-1]
        yield written

    def _refine_call(self, form: Form) -> None:
        callee = form.part("callee")
        # The grammar reads `a + b()` as a call of `a + b`.
        while (
            callee is not None
            and callee.type in _OPERATIONS
            and not self.file.source.startswith(b".", callee.start_byte)
        ):
            form.set(operand=callee if callee.type not in self.WRAPPERS else form.part("operand"))
            callee = last_part(callee)
        if callee is not None and self.text_start(form.part("arguments"), 1) == "[":
            form.kind, form.parts["value"] = "element", [callee]
        elif self.has_text(callee, "defer"):
            del self.forms["is"][form.node.id]
        elif callee is not None and callee.type == "prefix_expression":
            form.set(callee=callee, called=last_part(callee))
        else:
            form.set(callee=callee)
        if form.part("operand") is not None:
            form.set(gives=None)

    def _mark_runs(self) -> None:
        """Capture the start of each run of one boolean operator.

        The grammar ignores precedence, so the text between the operators decides.
        """
        previous = None
        for operator in in_source_order(self.file.captures["operator"]):
            between = self.file.between(previous.end_byte, operator.start_byte)[:_LONGEST_OPERAND] if previous else ""
            bare = _BRACKETED.sub("", between)
            if previous is None or previous.type != operator.type or _ENDS_AN_EXPRESSION.search(bare.strip()):
                self.file.captures["run"].append(operator)
            previous = operator

    def _bind(self, name: Node) -> None:
        """Bind the name in `if let job = next()`. The short form `if let job` leaves the name as it was."""
        parent, following = name.parent, name.next_sibling
        if parent is None or parent.type == "pattern":
            holder = parent and parent.parent
            if holder is not None and holder.type not in ("property_declaration", "protocol_property_declaration"):
                self.file.captures["local"].append(name)
        elif following is not None and following.type in ("=", "type_annotation"):
            form = self.forms["local"][name.id] = Form("value", name, {"name": [name]})
            if following.type == "type_annotation":
                form.set(type=last_part(following))
            else:
                form.set(value=following.next_sibling)
