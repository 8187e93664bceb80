"""Applies operators to whole columns, with SQL's types and its three-valued logic.

A comparison with null is null. `and` is false if any operand is, and `or` is true if any operand is; otherwise a null
operand makes them null.
"""

import operator
import re
from collections.abc import Callable
from datetime import UTC, date, datetime
from functools import reduce
from itertools import repeat
from typing import Any, Literal, NamedTuple

from query_core.tables.definition import Values, ValueType
from query_core.tables.syntax import Expression, Place

NUMERIC = ("integer", "number")
_LARGEST = 9e18
_TYPE_NAMES = {
    "integer": "a number",
    "number": "a number",
    "boolean": "true or false",
    "date": "a date",
    "timestamp": "a time",
}


class Vector(NamedTuple):
    """The values of an expression. A constant has one value, which stands for every row."""

    type: ValueType | Literal["null"]
    values: Values
    is_constant: bool = False

    @property
    def described(self) -> str:
        return _TYPE_NAMES.get(self.type, self.type)

    def expanded(self, size: int) -> Values:
        return list(self.values) * size if self.is_constant else self.values


def constant(value: Any) -> Vector:
    types: dict[type, ValueType] = {str: "text", int: "integer", float: "number", bool: "boolean"}
    return Vector(types.get(type(value), "null"), [value], is_constant=True)


def require(vector: Vector, types: tuple[str, ...], place: Place, needer: str) -> None:
    if vector.type not in (*types, "null"):
        wanted = "a condition, such as `loc > 100`" if types == ("boolean",) else _TYPE_NAMES.get(types[0], types[0])
        raise place.error(f"`{needer}` needs {wanted}, and this is {vector.described}")


def apply(expression: Expression, operands: list[Vector]) -> Vector:
    return _OPERATORS[expression.operator](expression, *operands)


def _mapped(result: ValueType, function: Callable[[Any], Any], operand: Vector) -> Vector:
    return Vector(result, [None if value is None else function(value) for value in operand.values], operand.is_constant)


def _pairs(left: Vector, right: Vector) -> "zip[tuple[Any, Any]]":
    if left.is_constant == right.is_constant:
        return zip(left.values, right.values, strict=True)
    sides = [repeat(side.values[0]) if side.is_constant else side.values for side in (left, right)]
    return zip(sides[0], sides[1], strict=False)


def _combined(result: ValueType, function: Callable[[Any, Any], Any], left: Vector, right: Vector) -> Vector:
    values = [None if one is None or other is None else function(one, other) for one, other in _pairs(left, right)]
    return Vector(result, values, left.is_constant and right.is_constant)


def _comparable(vector: Vector, other: Vector, place: Place) -> Vector:
    """Check that two types can be compared. A text is read as a date or a time if the other side is one."""
    if vector.type == "text" and vector.is_constant and other.type in ("date", "timestamp"):
        return Vector(other.type, [_moment(vector.values[0], other.type, place)], is_constant=True)
    types = {vector.type, other.type}
    if len(types) > 1 and "null" not in types and types != set(NUMERIC):
        advice = ". Write a date in quotes, as in '2024-01-31'" * bool(types & {"date", "timestamp"})
        raise place.error(f"{other.described} cannot be compared with {vector.described}{advice}")
    return vector


def _moment(text: str, wanted: str, place: Place) -> str:
    try:
        if wanted == "date":
            return date.fromisoformat(text).isoformat()
        time = datetime.fromisoformat(text)
        return (time.astimezone(UTC) if time.tzinfo else time).isoformat(timespec="seconds")[:19] + "Z"
    except (ValueError, OverflowError):
        example = "2024-01-31" if wanted == "date" else "2024-01-31 12:00:00"
        raise place.error(f"{text[:40]!r} is not {_TYPE_NAMES[wanted]}, such as '{example}'") from None


def _compare(sign: str, place: Place, left: Vector, right: Vector) -> Vector:
    if left.is_constant and not right.is_constant:
        left = _comparable(left, right, place)
    return _combined("boolean", _COMPARISONS[sign], left, _comparable(right, left, place))


def _between(expression: Expression, value: Vector, low: Vector, high: Vector) -> Vector:
    return _joined(False, _compare(">=", expression.place, value, low), _compare("<=", expression.place, value, high))


def _in(expression: Expression, value: Vector, *options: Vector) -> Vector:
    found = set()
    for option, written in zip(options, expression.operands[1:], strict=True):
        if not option.is_constant:
            raise written.place.error("the list of `in` holds values, and no columns. Text goes in single quotes")
        found.add(_comparable(option, value, written.place).values[0])
    otherwise = None if None in found else False
    return _mapped("boolean", lambda own: own in found or otherwise, value)


def _like(expression: Expression, text: Vector, pattern: Vector) -> Vector:
    require(text, ("text",), expression.operands[0].place, expression.operator)
    parts = [re.escape(part).replace("_", ".") for part in pattern.values[0].split("%")]
    # Each middle part takes its first match and never gives it back, so many `%` cannot make matching exponential.
    middle = "".join(f"(?>.*?{part})" for part in parts[1:-1] if part)
    whole = parts[0] if len(parts) == 1 else f"{parts[0]}{middle}.*{parts[-1]}"
    flags = re.DOTALL | (re.IGNORECASE if expression.operator == "ilike" else 0)
    # A search is several times faster for the usual pattern, `%part%`.
    is_search = len(parts) == 3 and not parts[0] and not parts[2]
    matches = re.compile(parts[1], flags).search if is_search else re.compile(whole, flags).fullmatch
    known = {value: None if value is None else bool(matches(value)) for value in set(text.values)}
    return Vector("boolean", list(map(known.__getitem__, text.values)), text.is_constant)


def _conditions(expression: Expression, operands: tuple[Vector, ...]) -> tuple[Vector, ...]:
    for operand, written in zip(operands, expression.operands, strict=True):
        require(operand, ("boolean",), written.place, expression.operator)
    return operands


def _joined(decisive: bool, left: Vector, right: Vector) -> Vector:
    """Join two conditions by `or` if `decisive` is true, and by `and` if it is false."""
    values = [
        decisive if one is decisive or other is decisive else None if one is None else other
        for one, other in _pairs(left, right)
    ]
    return Vector("boolean", values, left.is_constant and right.is_constant)


def _logic(expression: Expression, *operands: Vector) -> Vector:
    decisive = expression.operator == "or"
    return reduce(lambda left, right: _joined(decisive, left, right), _conditions(expression, operands))


def _is(expression: Expression, operand: Vector) -> Vector:
    wanted = {"is null": None, "is true": True, "is false": False}[expression.operator]
    if wanted is not None:
        _conditions(expression, (operand,))
    return Vector("boolean", [value is wanted for value in operand.values], operand.is_constant)


def _remainder(dividend: float, divisor: float) -> float:
    """Return the remainder with the sign of the dividend, as SQL does."""
    return abs(dividend) % abs(divisor) * (-1 if dividend < 0 else 1)


def _arithmetic(expression: Expression, left: Vector, right: Vector) -> Vector:
    sign, calculate = expression.operator, _ARITHMETIC[expression.operator]
    for operand, written in zip((left, right), expression.operands, strict=True):
        require(operand, NUMERIC, written.place, sign)

    def result(one: float, other: float) -> float | None:
        value = calculate(one, other) if other or sign not in "/%" else None
        return value if value is not None and abs(value) < _LARGEST else None

    return _combined("number" if sign == "/" or "number" in (left.type, right.type) else "integer", result, left, right)


def _negate(expression: Expression, operand: Vector) -> Vector:
    require(operand, NUMERIC, expression.operands[0].place, "-")
    return _mapped("number" if operand.type == "number" else "integer", operator.neg, operand)


_COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_ARITHMETIC: dict[str, Callable[[Any, Any], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": _remainder,
}
_OPERATORS: dict[str, Callable[..., Vector]] = {
    **dict.fromkeys(_COMPARISONS, lambda written, *sides: _compare(written.operator, written.place, *sides)),
    **dict.fromkeys(_ARITHMETIC, _arithmetic),
    **dict.fromkeys(("is null", "is true", "is false"), _is),
    **dict.fromkeys(("like", "ilike"), _like),
    **dict.fromkeys(("and", "or"), _logic),
    "not": lambda written, operand: _mapped("boolean", operator.not_, *_conditions(written, (operand,))),
    "between": _between,
    "in": _in,
    "negate": _negate,
}
