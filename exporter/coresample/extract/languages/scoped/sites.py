"""Lists a file's call sites and its other uses of names."""

from collections import Counter

from tree_sitter import Node

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import Call
from coresample.extract.languages.regions import Regions
from coresample.extract.languages.scoped.expressions import Expressions
from coresample.extract.languages.scoped.forms import Form
from coresample.extract.languages.scoped.outline import Outline
from coresample.extract.languages.scoped.tokens import read_tokens
from coresample.extract.languages.syntax import parts

_CALLS = ("call", "new", "macro")


class SiteReader:
    def __init__(self, expressions: Expressions, outline: Outline, unread: Regions) -> None:
        self._expressions = expressions
        self._dialect = expressions.dialect
        self._line_at = outline.documentation.line_at
        self._unread = unread
        self._excluded: set[int] = set()
        self._counts: Counter[tuple[int, int]] = Counter()
        self._lines: dict[tuple[int, int], int] = {}

    def read(self) -> None:
        expressions, forms, file = self._expressions, self._dialect.forms, self._dialect.file
        self._excluded.update(name.id for name in file.captures["local"])
        for family in forms.values():
            for form in family.values():
                self._exclude_names(form)
        self._read_forms()
        self._read_bare_names()
        for node in file.captures["tokens"]:
            for position, expression, call in read_tokens(node, expressions):
                self._use(position, expression) if call is None else self._site(position, call)
        expressions.names.sites.sort()
        expressions.names.uses = sorted((*key, self._lines[key], count) for key, count in self._counts.items())

    def _read_forms(self) -> None:
        expressions, forms = self._expressions, self._dialect.forms
        # Inner forms come first, so that a long chain of calls is never read by recursion.
        for form in sorted(forms["is"].values(), key=lambda form: (form.node.end_byte, -form.node.start_byte)):
            expression = expressions.of(form.node)
            if self._unread.holds(form.node):
                continue
            if form.kind in _CALLS and not self._is_immediately_invoked(form):
                self._site((expressions.called_name(form) or form.node).start_byte, expressions.call_of(form))
            elif form.kind in ("member", "global") and form.node.id not in self._excluded:
                self._read(form.node, form.part("name") or form.node, expression)

    def _read_bare_names(self) -> None:
        expressions, file = self._expressions, self._dialect.file
        for node in file.captures["use"]:
            if node.id in self._excluded or self._unread.holds(node):
                continue
            if not expressions.scopes.local(self._dialect.key(file.text(node)), node.start_byte):
                self._read(node, node, expressions.of(node))

    def _is_immediately_invoked(self, call: Form) -> bool:
        """Return whether a call's callee is a function literal. Such a function counts as part of its caller."""
        return any(node.id in self._expressions.scopes.by_node for node in call.parts.get("callee", ()))

    def _exclude_names(self, form: Form) -> None:
        """Mark the names that are not plain uses: those that are declared, called, or only the end of a longer name."""
        forms, excluded = self._dialect.forms["is"], self._excluded
        if form.kind in ("member", "global", *_CALLS) or form.node.id not in forms:
            pending = [*form.all("name"), *form.all("label"), *form.parts.get("callee", ())]
            pending += form.all("type") if form.kind == "new" else ()
            while pending:
                node = pending.pop()
                excluded.add(node.id)
                if (inner := forms.get(node.id)) and inner.kind in ("generic", "same"):
                    pending += inner.all("type" if inner.kind == "generic" else "value")
                elif inner and inner.kind == "member" and form.kind == "member":
                    pending += inner.all("owner")
        if form.kind in _CALLS and self._dialect.LABELLED:
            labels = (self._dialect.argument(node)[0] for node in parts(form.part("arguments")))
            excluded.update(node.id for label in labels if label is not None for node in (label, *label.children))

    def _read(self, node: Node, name: Node, expression: int) -> None:
        expressions, position = self._expressions, name.start_byte
        certainty = self._dialect.bare_call_certainty(node)
        if certainty is None or expressions.table[expression][0] not in (op.NAME, op.MEMBER):
            self._use(position, expression)
        else:
            call = Call(expression, self._dialect.file.text(name), expressions.scope_at(position), (), (), certainty)
            self._site(position, expressions.call(call))

    def _site(self, position: int, call: int) -> None:
        caller = self._expressions.scopes.at(position).caller
        self._expressions.names.sites.append((self._line_at(position), caller, call))

    def _use(self, position: int, expression: int) -> None:
        if self._expressions.table[expression][0] in (op.NAME, op.MEMBER, op.GENERIC):
            key, line = (expression, self._expressions.scopes.at(position).caller), self._line_at(position)
            self._counts[key] += 1
            self._lines[key] = min(line, self._lines.get(key, line))
