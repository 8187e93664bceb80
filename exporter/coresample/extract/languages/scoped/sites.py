"""Lists a file's call sites and its other uses of names."""

from bisect import bisect_right
from collections import defaultdict
from operator import attrgetter

from tree_sitter import Node

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import Call
from coresample.extract.languages.regions import edges_of
from coresample.extract.languages.scoped.expressions import Expressions
from coresample.extract.languages.scoped.forms import Form
from coresample.extract.languages.scoped.outline import Outline
from coresample.extract.languages.scoped.tokens import read_tokens
from coresample.extract.languages.syntax import parts

_CALLS = ("call", "new", "macro")
_MEMBERS = ("member", "global")
_NAMING = frozenset({*_CALLS, *_MEMBERS})
_INNER_NAMES = {"generic": "type", "same": "value", "member": "owner"}
_USES = (op.NAME, op.MEMBER, op.GENERIC)
_ID = attrgetter("id")


class SiteReader:
    def __init__(self, expressions: Expressions, outline: Outline, unread: list[Node]) -> None:
        self._expressions = expressions
        self._dialect = expressions.dialect
        self._scope_at = expressions.scopes.at
        self._line_at = outline.documentation.line_at
        self._unread = edges_of(node.byte_range for node in unread)
        self._excluded: set[int] = set()
        self._uses: dict[tuple[int, int], list[int]] = defaultdict(list)
        """The positions at which each expression is used by each caller."""

    def read(self) -> None:
        expressions, file = self._expressions, self._dialect.file
        self._excluded.update(name.id for name in file.captures["local"])
        self._exclude_names()
        self._read_forms()
        self._read_bare_names()
        for node in file.captures["tokens"]:
            for position, expression, call in read_tokens(node, expressions):
                self._use(position, expression) if call is None else self._site(position, call)
        expressions.names.sites.sort()
        expressions.names.uses = sorted(
            [(expression, user, self._line_at(min(at)), len(at)) for (expression, user), at in self._uses.items()]
        )

    def _read_forms(self) -> None:
        expressions, unread = self._expressions, self._unread
        # Inner forms come first, so that a long chain of calls is never read by recursion.
        for form in sorted(
            self._dialect.forms["is"].values(), key=lambda form: (form.node.end_byte, -form.node.start_byte)
        ):
            node = form.node
            expression = expressions.of(node)
            if form.kind in _CALLS:
                if not bisect_right(unread, node.start_byte) % 2 and not self._is_immediately_invoked(form):
                    self._site(*expressions.site_of(form))
            elif (
                form.kind in _MEMBERS
                and node.id not in self._excluded
                and not bisect_right(unread, node.start_byte) % 2
            ):
                self._read(node, form.part("name") or node, expression)

    def _read_bare_names(self) -> None:
        expressions, file, excluded, unread = self._expressions, self._dialect.file, self._excluded, self._unread
        local, keys = expressions.scopes.local, dict[bytes, str]()
        for node in file.captures["use"]:
            if node.id in excluded:
                continue
            start, end = node.byte_range
            key = keys.get(written := file.source[start:end])
            if key is None:
                key = keys[written] = self._dialect.key(file.text(node))
            if not local(key, start) and not bisect_right(unread, start) % 2:
                self._read(node, node, expressions.of(node))

    def _is_immediately_invoked(self, call: Form) -> bool:
        """Return whether a call's callee is a function literal. Such a function counts as part of its caller."""
        return not self._expressions.scopes.by_node.keys().isdisjoint(map(_ID, call.parts.get("callee", ())))

    def _exclude_names(self) -> None:
        """Mark the names that are not plain uses: those that are declared, called, or only the end of a longer name."""
        families = self._dialect.forms
        forms = families["is"]
        naming = [
            form
            for family in families.values()
            for form in family.values()
            if form.kind in _NAMING or form.node.id not in forms
        ]
        self._exclude([form for form in naming if form.kind == "member"], ("generic", "same", "member"))
        self._exclude([form for form in naming if form.kind != "member"], ("generic", "same"))
        for call in [form for form in naming if form.kind in _CALLS] if self._dialect.LABELLED else ():
            labels = (self._dialect.argument(node)[0] for node in parts(call.part("arguments")))
            self._excluded.update(node.id for label in labels if label is not None for node in (label, *label.children))

    def _exclude(self, naming: list[Form], entered: tuple[str, ...]) -> None:
        """Mark the names of the forms. Where a name is a form of an `entered` kind, mark the name inside it too."""
        forms, names = self._dialect.forms["is"], list[Node]()
        for form in naming:
            names += form.all("name")
            names += form.all("label")
            names += form.parts.get("callee", ())
            if form.kind == "new":
                names += form.all("type")
        while ids := set(map(_ID, names)):
            self._excluded |= ids
            inner = [forms[each] for each in forms.keys() & ids]
            names = [node for form in inner if form.kind in entered for node in form.all(_INNER_NAMES[form.kind])]

    def _read(self, node: Node, name: Node, expression: int) -> None:
        expressions, position = self._expressions, name.start_byte
        certainty = self._dialect.bare_call_certainty(node)
        if certainty is None or expressions.table[expression][0] not in (op.NAME, op.MEMBER):
            self._use(position, expression)
        else:
            call = Call(expression, self._dialect.file.text(name), expressions.scope_at(position), (), (), certainty)
            self._site(position, expressions.call(call))

    def _site(self, position: int, call: int) -> None:
        self._expressions.names.sites.append((self._line_at(position), self._scope_at(position).caller, call))

    def _use(self, position: int, expression: int) -> None:
        if self._expressions.table[expression][0] in _USES:
            self._uses[expression, self._scope_at(position).caller].append(position)
