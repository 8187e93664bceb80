"""Tells whether computing a value may do anything else, so that deleting an unused constant could change a program."""

import re

from tree_sitter import Node

from coresample.extract.languages.syntax import ParsedFile

_NOT_RUN = frozenset({"arrow_function", "function_expression", "generator_function", "method_definition", "class"})
_EFFECTS = frozenset(
    {"await_expression", "assignment_expression", "augmented_assignment_expression", "update_expression"}
)
_PURE_OWNERS = re.compile(r"(?:z|v|yup|Yup|Joi|Type|Math|JSON|Intl|Array|Number|String|Date|path|styled)\b")
_PURE_NAMES = re.compile(
    r"""
    Array | BigInt | Boolean | Date | Error | Map | Number | RegExp | Set | String | Symbol | TextDecoder | TextEncoder
    | URL | WeakMap | WeakSet | \w+\d\d?Array | parseFloat | parseInt | require | import
    | entries | freeze | from | fromEntries | keys | values | concat | filter | flat | flatMap | includes | join | map
    | indexOf | reduce | replace | slice | split | startsWith | test | toLowerCase | toString | toUpperCase | trim
    | extend | omit | partial | pick | optional | array | bind
    | createContext | createIcon | createRef | createSelector | forwardRef | lazy | memo | dynamic | cache
    | atom | computed | derived | reactive | readable | ref | shallowRef | writable
    | defineAsyncComponent | defineComponent | defineStore | css | cva | gql | graphql | keyframes | tv
    | debounce | memoize | throttle
    """,
    re.VERBOSE,
)
_SIGN = re.compile(rb"[(`=]|await|new|\+\+|--")
_LONGEST_START = 20


def may_have_effects(file: ParsedFile, value: Node | None) -> bool:
    pending = [value] if value else []
    while pending:
        node = pending.pop()
        if node.type in _NOT_RUN or not _SIGN.search(file.source, node.start_byte, node.end_byte):
            continue
        if node.type in _EFFECTS or (node.type in ("call_expression", "new_expression") and not _is_pure(file, node)):
            return True
        pending += node.named_children
    return False


def _is_pure(file: ParsedFile, call: Node) -> bool:
    callee = call.child_by_field_name("function") or call.child_by_field_name("constructor") or call
    if _PURE_OWNERS.match(file.between(callee.start_byte, min(callee.end_byte, callee.start_byte + _LONGEST_START))):
        return True
    name = callee.child_by_field_name("property") or callee
    return not name.child_count and _PURE_NAMES.fullmatch(file.text(name)) is not None
