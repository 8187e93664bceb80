"""Parses the clauses of a question, which are a small subset of SQL, into trees. Nothing is ever run as code.

The parser works by precedence climbing. From the loosest to the tightest, the operators are `or`, `and`, `not`, the
comparisons, `+ -`, `* / %` and the sign. A form such as `not in` becomes `not` around `in`.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from query_core.errors import QueryError, invalid_arguments

T = TypeVar("T")

MAX_LENGTH, MAX_DEPTH = 4000, 40
AGGREGATES = ("count", "sum", "avg", "min", "max")
COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")

_TOKEN = re.compile(
    r"""(?P<space>[\s\ufeff]+)
      | (?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?(?![\w.]))
      | (?P<word>[^\W\d]\w*)
      | (?P<text>'(?:[^']|'')*+')
      | (?P<quoted>"[^"]*"|`[^`]*`)
      | (?P<sign><=|>=|<>|!=|==|--|[-+*/%=<>(),])""",
    re.VERBOSE,
)
_SPELLINGS = {"==": "=", "<>": "!=", "mean": "avg"}
_CONSTANTS = {"null": None, "true": True, "false": False}
_RESERVED = {"and", "or", "not", "in", "is", "like", "ilike", "between", "as", "asc", "desc", "distinct", *_CONSTANTS}
_OR, _AND, _NOT, _COMPARISON, _SUM, _PRODUCT, _SIGN = range(7)
_PRECEDENCE = {
    "or": _OR,
    "and": _AND,
    **dict.fromkeys((*COMPARISONS, "in", "is", "like", "ilike", "between", "not"), _COMPARISON),
    **dict.fromkeys("+-", _SUM),
    **dict.fromkeys("*/%", _PRODUCT),
}
_ADVICE = {
    "'": "this text has no closing quote",
    '"': "this name has no closing quote",
    "&": "write `and` instead of `&`",
    "|": "write `or` instead of `|`",
    "!": "write `not` instead of `!`",
    **dict.fromkeys("‘’“”", "text goes in straight single quotes, as in 'source'"),
}


class Place(NamedTuple):
    """A position in an argument, for errors."""

    argument: str
    offset: int

    def error(self, problem: str) -> QueryError:
        return invalid_arguments(f"{self.argument}, at character {self.offset + 1}: {problem}")


class Expression(NamedTuple):
    operator: str
    """An operator, an aggregate, `column` or `literal`."""
    place: Place
    operands: tuple["Expression", ...] = ()
    value: Any = None
    """A column's name, a literal's value, or whether an aggregate is of distinct values."""
    depth: int = 1

    def walk(self) -> Iterator["Expression"]:
        yield self
        for operand in self.operands:
            yield from operand.walk()


class Output(NamedTuple):
    """An item of `columns` or `group_by`. The operator of its expression is `all` for a `*`."""

    expression: Expression
    name: str
    has_alias: bool = False


class Ordering(NamedTuple):
    expression: Expression
    descending: bool
    nulls_first: bool = False


class _Token(NamedTuple):
    kind: str
    """`number`, `text`, `name`, `quoted` or `end`, or else the keyword or sign itself."""
    text: str
    offset: int


def parse_condition(text: str, argument: str) -> Expression | None:
    parser = _Parser(text, argument)
    if parser.accept("end"):
        return None
    condition = parser.expression()
    parser.expect("end", "`and`, `or` or the end")
    return condition


def parse_outputs(text: str, argument: str) -> list[Output]:
    parser = _Parser(text, argument)
    return parser.items(parser.output)


def parse_orderings(text: str, argument: str) -> list[Ordering]:
    parser = _Parser(text, argument)
    return parser.items(parser.ordering)


def _tokens(text: str, argument: str) -> Iterator[_Token]:
    if len(text) > MAX_LENGTH:
        raise invalid_arguments(f"{argument}: it has {len(text):,} characters, and the limit is {MAX_LENGTH:,}")
    offset = 0
    while offset < len(text):
        found = _TOKEN.match(text, offset)
        if found is None or found[0] == "--":
            unknown = f"{text[offset:].split()[0][:20]!r} is not a column, a number, a quoted text or an operator"
            raise Place(argument, offset).error(_ADVICE.get(text[offset], unknown))
        kind, lowered = found.lastgroup or "", found[0].lower()
        if kind == "sign" or (kind == "word" and lowered in _RESERVED):
            yield _Token(_SPELLINGS.get(lowered, lowered), found[0], offset)
        elif kind != "space":
            yield _Token("name" if kind == "word" else kind, found[0], offset)
        offset = found.end()
    yield _Token("end", "", offset)


class _Parser:
    def __init__(self, text: str, argument: str) -> None:
        self._text, self._argument = text, argument
        self._tokens = list(_tokens(text, argument))
        self._index = self._depth = 0

    @property
    def _next(self) -> _Token:
        return self._tokens[min(self._index, len(self._tokens) - 1)]

    @property
    def _place(self) -> Place:
        return Place(self._argument, self._next.offset)

    def accept(self, *kinds: str) -> _Token | None:
        if (token := self._next).kind not in kinds:
            return None
        self._index += 1
        return token

    def expect(self, kind: str, described: str = "") -> _Token:
        if token := self.accept(kind):
            return token
        raise self._unexpected(described or f"`{kind}`")

    def items(self, item: Callable[[], T]) -> list[T]:
        found = []
        while not self.accept("end"):
            found.append(item())
            if self._next.kind != "end":
                self.expect(",", "a comma or the end")
        return found

    def output(self) -> Output:
        place = self._place
        if self.accept("*"):
            return Output(Expression("all", place), "*")
        expression = self.expression()
        if self.accept("as"):
            alias = self.accept("quoted") or self.expect("name", "a name")
            return Output(expression, alias.text.strip('"`'), has_alias=True)
        if expression.operator == "count" and not expression.operands:
            return Output(expression, "count")
        return Output(expression, self._text[place.offset : self._next.offset].strip())

    def ordering(self) -> Ordering:
        expression, descending = self.expression(), False
        if expression.operator == "negate":
            expression, descending = expression.operands[0], True
        if (direction := self.accept("asc", "desc")) and direction.kind == "desc":
            descending = not descending
        if not self._accept_word("nulls"):
            return Ordering(expression, descending)
        nulls_first = self._accept_word("first")
        if not nulls_first and not self._accept_word("last"):
            raise self._unexpected("`first` or `last`")
        return Ordering(expression, descending, nulls_first)

    def expression(self, loosest: int = _OR) -> Expression:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise self._too_deep(self._place)
        left = self._operand()
        while (precedence := _PRECEDENCE.get(self._next.kind, -1)) >= loosest:
            left = self._comparison(left) if precedence == _COMPARISON else self._operation(left, precedence)
        self._depth -= 1
        return left

    def _operation(self, left: Expression, precedence: int) -> Expression:
        place, operator = self._place, self._next.kind
        self._index += 1
        operands = [left, self.expression(precedence + 1)]
        # A chain of `and` or `or` is one node, so that its length does not count as depth.
        while precedence <= _AND and self.accept(operator):
            operands.append(self.expression(precedence + 1))
        return self._node(operator, place, *operands)

    def _comparison(self, left: Expression) -> Expression:
        place = self._place
        if sign := self.accept(*COMPARISONS):
            return self._node(sign.kind, place, left, self.expression(_SUM))
        if self.accept("is"):
            negated = self.accept("not")
            constant = self.accept("true", "false") or self.expect("null", "`null`, `true` or `false`")
            test = self._node(f"is {constant.kind}", place, left)
        else:
            negated, test = self.accept("not"), self._test(left, place)
        return self._node("not", place, test) if negated else test

    def _test(self, left: Expression, place: Place) -> Expression:
        if like := self.accept("like", "ilike"):
            if self._next.kind != "text":
                raise self._unexpected("a pattern in single quotes, such as 'src/%'")
            return self._node(like.kind, place, left, self._operand())
        if self.accept("between"):
            low = self.expression(_SUM)
            self.expect("and")
            return self._node("between", place, left, low, self.expression(_SUM))
        self.expect("in", "`in`, `like` or `between`")
        self.expect("(")
        options = [self.expression(_SUM)]
        while self.accept(","):
            options.append(self.expression(_SUM))
        self.expect(")", "a comma or `)`")
        return self._node("in", place, left, *options)

    def _operand(self) -> Expression:
        place = self._place
        if self.accept("not"):
            return self._node("not", place, self.expression(_NOT))
        if sign := self.accept("-", "+"):
            operand = self.expression(_SIGN)
            return self._node("negate", place, operand) if sign.kind == "-" else operand
        if self.accept("("):
            inner = self.expression()
            self.expect(")")
            return inner
        if token := self.accept("number", "text", *_CONSTANTS):
            return Expression("literal", place, value=_literal(token, place))
        if token := self.accept("quoted"):
            return Expression("column", place, value=token.text[1:-1])
        name = self.expect("name", "a column or a value").text
        if name.lower() in ("date", "timestamp") and self._next.kind == "text":
            return self._operand()
        return self._aggregate(name.lower(), place) if self.accept("(") else Expression("column", place, value=name)

    def _aggregate(self, name: str, place: Place) -> Expression:
        name = _SPELLINGS.get(name, name)
        if name not in AGGREGATES:
            raise place.error(f"there is no function `{name}`. The functions are {', '.join(AGGREGATES)}")
        distinct = bool(self.accept("distinct"))
        counts_rows = name == "count" and not distinct and (self.accept("*") or self._next.kind == ")")
        operands = () if counts_rows else (self.expression(),)
        self.expect(")")
        return self._node(name, place, *operands)._replace(value=distinct)

    def _accept_word(self, word: str) -> bool:
        return self._next.text.lower() == word and bool(self.accept("name"))

    def _node(self, operator: str, place: Place, *operands: Expression) -> Expression:
        depth = 1 + max((operand.depth for operand in operands), default=0)
        if depth > MAX_DEPTH:
            raise self._too_deep(place)
        return Expression(operator, place, operands, depth=depth)

    def _too_deep(self, place: Place) -> QueryError:
        return place.error(f"it is nested more than {MAX_DEPTH} deep")

    def _unexpected(self, expected: str) -> QueryError:
        found = "the end" if self._next.kind == "end" else f"`{self._next.text[:40]}`"
        return self._place.error(f"expected {expected}, and found {found}")


def _literal(token: _Token, place: Place) -> Any:
    if token.kind == "text":
        return token.text[1:-1].replace("''", "'")
    if token.kind != "number":
        return _CONSTANTS[token.kind]
    if float(token.text) > 1e18:
        raise place.error("this number is too large")
    return int(token.text.lstrip("0") or "0") if token.text.isdigit() else float(token.text)
