"""Describes the symbols among a file's forms."""

import re
from bisect import bisect_left
from collections import defaultdict
from functools import cached_property, lru_cache

from tree_sitter import Node

from coresample.extract.languages.descriptions import (
    MAX_NAME_PART,
    MAX_SIGNATURE,
    call_name,
    one_line,
    shorten,
    signature_between,
)
from coresample.extract.languages.facts import Symbol
from coresample.extract.languages.facts.api import MAX_HEADER
from coresample.extract.languages.fingerprints import Extent
from coresample.extract.languages.regions import Regions, in_source_order
from coresample.extract.languages.scoped.base_dialect import BaseDialect, Header
from coresample.extract.languages.scoped.documentation import Documentation
from coresample.extract.languages.scoped.forms import Form, segments
from coresample.extract.languages.scoped.preambles import Preambles, may_register
from coresample.extract.languages.scoped.scopes import FUNCTIONS, HOLDERS, TYPES, VARIABLES, Scope, Scopes
from coresample.extract.languages.symbols import ANONYMOUS, Declaration, Enclosure, MergeRule, SymbolTable, Unnamed
from coresample.extract.languages.syntax import ParsedFile, first_part, last_line

_LONGEST_HEADER = 2000
_WORD = re.compile(r'"[^"\n]*"|(\w+)')
_QUALIFIER = re.compile(r"\w+\s*(?:::|\.(?!\.)|\\)\s*|\b(?:const|struct|typename|volatile)\b|@\w+")
_TYPE_NAME = re.compile(r"(?:[\W\s]|\b(?:mut|dyn|const)\b|(?<=')\w+)*([\w.:]+)")
_ARGUMENTS = re.compile(r"<.*>(?=\s*::)|(?<=::operator)\b.*", re.DOTALL)
_NUMBER = re.compile(r"~[0-9]+$")
_KINDS = {"mixin": "module", "macro": "function", "constructor": "function"}
_NO_SYMBOLS = frozenset({"namespace", "package", "extension", "prototype", "variant"})


@lru_cache(4096)
def _compact(written_type: str) -> str:
    """Shorten a type by removing qualifiers, white space and the characters that separate the parts of an id."""
    return re.sub(r"[\s#|.]", "", _QUALIFIER.sub("", written_type))


class Outline:
    def __init__(self, dialect: BaseDialect, scopes: Scopes) -> None:
        file = self._file = dialect.file
        self._dialect = dialect
        self._scopes = scopes
        self.documentation = Documentation(file)
        self._preambles = Preambles(file)
        self._sections: dict[Scope, list[Node]] = {}
        for section in in_source_order(file.captures["section"]):
            self._sections.setdefault(scopes.around(section).holder, []).append(section)
        self.headers: dict[Scope, Header] = {}
        self.own_names: dict[Scope, str] = {}
        self._kinds: dict[Scope, str] = {}
        """The symbol kind of each declaration, which is empty for one that is not a symbol."""
        self._paths: dict[Scope, str] = {}
        parents = {scope.parent for scope in scopes.all} if file.partial else ()
        for scope in scopes.all:
            if scope.form is None or (scope.kind in VARIABLES and self._is_local(scope)):
                continue
            # In a partial file, what is no symbol matters only to the symbols inside it.
            if not file.partial or scope.kind not in _NO_SYMBOLS or scope in parents:
                self._add_header(scope, scope.form)
        symbols = [header.form.node for scope, header in self.headers.items() if self._kinds[scope]]
        self._labels = self._overload_labels()
        self._withheld = sorted({node.byte_range for node in file.captures["withheld"]})
        self.table = SymbolTable(file, symbols, self._describe)

    def profile(self, scope: Scope) -> str:
        """Return a function's parameter types in the shortest form that still distinguishes overloads."""
        types = []
        for parameter in scope.parameters:
            written = self._file.text(parameter.part("shown") or parameter.part("mark") or parameter.part("type"))
            if "shown" in parameter.parts and (name := self._file.text(parameter.part("name"))):
                written = "".join(written.partition("=")[0].rsplit(name, 1))
            short = _compact(written.partition("=")[0])
            label = self._file.text(parameter.part("label"))
            short = (
                f"{label}:" * (label not in ("", "_")) + short + "[]" * ("rest" in parameter.parts and "[" not in short)
            )
            types += [short] * max(1, len(parameter.all("name")))
        return shorten(",".join(types), 2 * MAX_NAME_PART)

    def unnamed(self) -> list[Unnamed]:
        found: dict[str, Unnamed] = {}
        for node, symbol in self.table.by_node.items():
            scope, owner = self._scopes.by_node[node.id], self.table.owners[symbol.name]
            own = _NUMBER.sub("", symbol.name[len(owner.name) + 1 if owner else 0 :])
            own, label = (own, None) if symbol.anonymous else (self.own_names[scope], self._label(scope))
            path = f"{found[owner.name].path}.{own}" if owner else own
            found[symbol.name] = Unnamed(symbol, owner.name if owner else "", own, path, label)
        return list(found.values())

    def _label(self, scope: Scope) -> str | None:
        is_function = scope.kind in ("function", "constructor")
        return self._dialect.overload_label(self.headers[scope], self.profile(scope)) if is_function else None

    @cached_property
    def _first_declarators(self) -> dict[int, int]:
        return {header.form.whole.id: header.form.node.start_byte for header in reversed(self.headers.values())}

    @cached_property
    def _calls(self) -> Regions:
        return Regions(form.node for form in self._dialect.forms_of_kind("is", "call"))

    def _is_local(self, scope: Scope) -> bool:
        assert scope.parent and scope.form
        return scope.parent.in_function and "field" not in scope.form.parts

    def _overload_labels(self) -> dict[Scope, str]:
        """Return a label for each function that shares its name, if the labels distinguish at least some of them."""
        by_name: dict[str, list[Scope]] = defaultdict(list)
        for scope in self.headers:
            if scope.kind in ("function", "constructor"):
                by_name[self._paths[scope]].append(scope)
        found: dict[Scope, str] = {}
        for group in (group for group in by_name.values() if len(group) > 1):
            labels = {scope: self._label(scope) or "" for scope in group}
            found |= labels if len(set(labels.values())) > 1 else {}
        return found

    def _add_header(self, scope: Scope, form: Form) -> None:
        assert scope.parent
        holder, named = scope.parent.holder, form.part("name")
        end = (named or form.part("body") or form.node).start_byte
        start = self._preambles.outer_start(form)
        end = min(end, start + _LONGEST_HEADER)
        text = self._file.between(start, end)
        for comment in self._file.comments_between(start, end):
            text = text.replace(self._file.text(comment), "")
        sections = self._sections.get(holder)
        if sections and (passed := bisect_left(sections, start, key=lambda section: section.start_byte)):
            text = f"{self._file.text(sections[passed - 1])} {text}"
        words = frozenset(_WORD.findall(text))
        self.headers[scope] = Header(form, self._dialect.name_of(form), words, self.headers.get(holder))
        name = self.own_names[scope] = self._own_name(scope)
        kind = self._kinds[scope] = self._kind(scope)
        self._paths[scope] = self._paths.get(holder, "") + (f".{name}" if kind else "")

    def _own_name(self, scope: Scope) -> str:
        """Return a declaration's name, prefixed with the type that it extends from outside, if any."""
        header = self.headers[scope]
        extended = header.holder.form if header.holder and header.parent_kind == "extension" else header.form
        qualified, written_owner = extended.part("qualified"), extended.part("owner")
        if qualified is None and written_owner is None and header.form.kind not in HOLDERS:
            return one_line(header.name, 2 * MAX_NAME_PART)
        qualifier = _ARGUMENTS.sub("", self._file.text(qualified)).rpartition("::")[0]
        owner = _TYPE_NAME.match(qualifier or self._file.text(written_owner))
        prefix = segments(owner[1]) if owner and owner[1] not in self._dialect.WORDS else []
        name = ".".join(segments(header.name)) if header.form.kind in HOLDERS else header.name
        if header.form.kind in TYPES and (arguments := self._file.text(header.form.part("name")).partition("<")[2]):
            name += shorten(f"<{_compact(arguments)}", MAX_NAME_PART)
        return one_line(".".join([*prefix, name]), 2 * MAX_NAME_PART)

    def _kind(self, scope: Scope) -> str:
        header = self.headers[scope]
        kind = header.form.kind
        if kind in _NO_SYMBOLS or not header.name or "field" in header.form.parts:
            return ""
        if kind == "variable" and not scope.is_function:
            return "constant" if self._dialect.is_constant(header) else ""
        if kind in ("function", "constructor", "variable"):
            is_member = header.parent_kind in TYPES or header.parent_kind == "extension" or "." in self.own_names[scope]
            return "method" if is_member else "function"
        return self._dialect.symbol_kind(header) or _KINDS.get(kind, kind)

    def _describe(self, file: ParsedFile, node: Node, around: Enclosure) -> Declaration | None:
        scope = self._scopes.by_node[node.id]
        header = self.headers.get(scope)
        if header is None or not (kind := self._kinds[scope]):
            return None if around.in_function or not scope.is_function else self._anonymous(scope, node, around)
        form, dialect = header.form, self._dialect
        name = self.own_names[scope] + self._labels.get(scope, "")
        outer, start = self._preambles.outer_start(form), self._preambles.inner_start(form)
        body = form.part("body") or form.part("value")
        if body is None and kind == "constant":
            own = max(start, node.start_byte)
            body_start = own + len(file.source[own : node.end_byte].partition(b"=")[0])
        else:
            body_start = node.end_byte if body is None else body.start_byte
        end = node.end_byte
        while end > 1 and file.source[end - 1 : end].isspace():
            end -= 1
        is_callable = form.kind in FUNCTIONS
        symbol = Symbol(
            name=name,
            kind=kind,
            start_line=self.documentation.line_at(start),
            end_line=self.documentation.line_at(end - 1),
            exported=dialect.exported(header),
            signature="" if file.partial else self._signature(form, start, max(start, body_start)),
            purpose="" if file.partial else self.documentation.above(outer, header.name),
            constructor=form.kind == "constructor",
            invoked=is_callable and dialect.is_invoked(header),
            test=dialect.is_test(header) or (around.owner is not None and around.owner.test),
            runnable=is_callable and dialect.is_runnable(header),
            exposure="decorator" if outer < start and may_register(file.between(outer, start)) else None,
        )
        # A module that is opened again is the same module.
        merge_rule = MergeRule.ACCESSOR if kind == "module" else MergeRule.SEPARATE
        # In a statement with many declarators, each one's extent would otherwise include all those before it.
        first = outer if node.start_byte - start < _LONGEST_HEADER else node.start_byte
        return Declaration(symbol, Extent(first, max(start, body_start), end), merge_rule)

    def holder_around(self, node: Node) -> Scope | None:
        """Return the declaration that contains a node, or None at the top of the file."""
        holder = self._scopes.around(node).holder
        return holder if holder.parent else None

    def whole_header(self, form: Form) -> str:
        """Return the signature of any declaration, with a far higher limit on its length than a symbol's has."""
        start, body = self._preambles.inner_start(form), form.part("body") or form.part("value")
        return self._signature(form, start, max(start, body.start_byte if body else form.node.end_byte), MAX_HEADER)

    def _signature(self, form: Form, start: int, end: int, limit: int = MAX_SIGNATURE) -> str:
        """Return the signature without any values.

        A value may be a secret, which a report without source must not contain.
        """
        if form.kind in VARIABLES and (value := form.part("value")) is not None:
            end = max(start, min(end, value.start_byte))
        withheld = self._withheld[bisect_left(self._withheld, (start,)) : bisect_left(self._withheld, (end,))]
        if (first := self._first_declarators.get(form.whole.id, end)) < form.node.start_byte:
            withheld = [(first, form.node.start_byte)]
        pieces = []
        for left, right in (*withheld, (end, end)):
            pieces.append(signature_between(self._file, start, max(start, left), limit))
            start = max(start, right)
        return one_line(" ".join(pieces), limit).rstrip(" ;:=\\").removesuffix(" is")

    def _anonymous(self, scope: Scope, node: Node, around: Enclosure) -> Declaration:
        """Describe an anonymous function, named after the variable that it is assigned to or the call that it is passed
        to.
        """
        file, holder = self._file, scope.parent and next((each for each in scope.parent.outwards() if each.form), None)
        call = self._calls.innermost(node.start_byte)
        name = ANONYMOUS
        if holder in self.headers and holder.kind == "variable" and not self._kinds[holder]:
            name = self.headers[holder].name
        elif call is not None and (holder is None or call.start_byte > holder.start):
            form = self._dialect.forms["is"][call.id]
            start, end = called.byte_range if (called := form.part("callee") or form.part("name")) else (0, 0)
            callee = re.search(r"[\w.:]*$", file.between(max(start, end - 4 * MAX_NAME_PART), end)[-MAX_NAME_PART:])
            first = file.text(first_part(form.part("arguments")))
            if callee and callee[0]:
                name = call_name(callee[0], first[1:-1] if first.startswith(('"', "'")) else None)
        body = (node.child_by_field_name("body") or node).start_byte
        is_test = around.owner is not None and around.owner.test
        signature = signature_between(file, node.start_byte, body)
        symbol = Symbol(name, "function", node.start_point[0] + 1, last_line(node), False, signature, test=is_test)
        symbol.anonymous = True
        return Declaration(symbol, Extent(node.start_byte, body, node.end_byte))
