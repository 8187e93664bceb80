"""Describes Python's functions, classes, constants and type aliases."""

import re
from typing import NamedTuple

from tree_sitter import Node

from coresample.extract.languages.descriptions import MAX_NAME_PART, call_name, first_sentence, one_line, signature
from coresample.extract.languages.facts import Symbol
from coresample.extract.languages.fingerprints import Extent
from coresample.extract.languages.symbols import ANONYMOUS, Declaration, Enclosure, MergeRule
from coresample.extract.languages.syntax import ParsedFile, first_line, first_part, last_line, parts

_ACCESSORS = ("getter", "setter", "deleter")
_FINAL = re.compile(r"(\w+\.)?Final\b")
_TYPE_ALIAS = re.compile(r"(\w+\.)?TypeAlias$")
_DOTTED_TAIL = re.compile(r"\w+(\.\w+)*$")


def describe(file: ParsedFile, node: Node, around: Enclosure) -> Declaration | None:
    match node.type:
        case "function_definition" | "class_definition":
            return _definition(file, node, around)
        case "lambda":
            return None if around.in_function else _lambda(file, node, around)
        case _:
            return _variable(file, node)


def string_content(file: ParsedFile, string: Node) -> str:
    """Return the text between a string's quotes, without decoding escapes."""
    return file.between(string.child(0).end_byte, string.child(string.child_count - 1).start_byte)


def doc_string(body: Node | None) -> Node | None:
    statement = first_part(body)
    string = first_part(statement) if statement is not None and statement.type == "expression_statement" else None
    return string if string is not None and string.type == "string" else None


def purpose(file: ParsedFile, string: Node | None) -> str:
    return "" if string is None else first_sentence(string_content(file, string).replace("\\\n", ""))


def _definition(file: ParsedFile, node: Node, around: Enclosure) -> Declaration | None:
    name = file.field_text(node, "name")
    if not name:
        return None
    body = node.child_by_field_name("body")
    doc = None if file.partial else doc_string(body)
    body_start = (body or node).start_byte
    is_class = node.type == "class_definition"
    symbol = Symbol(
        name=name,
        kind="class" if is_class else _function_kind(around),
        start_line=first_line(node),
        end_line=_last_code_line(file, node),
        exported=not name.startswith("_"),
        signature="" if file.partial else signature(file, node, body_start).removesuffix(":"),
        purpose=purpose(file, doc),
    )
    whole = file.decorated.get(node, node)
    extent = Extent(whole.start_byte, body_start, node.end_byte, 0 if doc is None else doc.end_byte)
    if is_class or whole is node:
        return Declaration(symbol, extent)
    return Declaration(symbol, extent, _merge_rule(file, whole, name))


def _function_kind(around: Enclosure) -> str:
    return "method" if around.owner is not None and around.owner.kind == "class" else "function"


def _last_code_line(file: ParsedFile, node: Node) -> int:
    """Return a node's last line of code.

    The grammar includes the comments after a block's last statement in the block.
    """
    end = node.end_byte
    if file.source.find(b"#", file.source.rfind(b"\n", 0, end) + 1, end) >= 0:
        while code := [child for child in node.children if not child.is_extra]:
            node = code[-1]
    return last_line(node)


def _merge_rule(file: ParsedFile, decorated: Node, name: str) -> MergeRule:
    for decorator in parts(decorated)[:-1]:
        receiver, _, last = file.text(first_part(decorator)).rpartition(".")
        if last == "overload":
            return MergeRule.STUB
        if receiver == name and last in _ACCESSORS:
            return MergeRule.ACCESSOR
    return MergeRule.SEPARATE


def _lambda(file: ParsedFile, node: Node, around: Enclosure) -> Declaration:
    name, assigned, is_key = _lambda_name(file, node, around.owner)
    extent = Extent(node.start_byte, (node.child_by_field_name("body") or node).start_byte, node.end_byte)
    symbol = Symbol(
        name=name,
        kind=_function_kind(around) if assigned else "function",
        start_line=first_line(node),
        end_line=last_line(node),
        exported=assigned and not name.startswith("_"),
        signature=signature(file, node, extent.body).removesuffix(":"),
        anonymous=not assigned,
        named_by_string=is_key,
    )
    return Declaration(symbol, extent)


class _LambdaName(NamedTuple):
    text: str
    assigned: bool = False
    """Whether the lambda is assigned directly to the name."""
    is_key: bool = False
    """Whether the name is the content of a dictionary's key."""


def _lambda_name(file: ParsedFile, node: Node, owner: Symbol | None) -> _LambdaName:
    holder = node.parent
    direct = True
    while holder is not None and holder.type not in ("block", "module"):
        if holder.type == "assignment":
            target = one_line(file.field_text(holder, "left"), MAX_NAME_PART)
            return _LambdaName(ANONYMOUS) if owner and owner.name == target else _LambdaName(target, assigned=direct)
        if holder.type == "pair" and (key := holder.child_by_field_name("key")) and key.type == "string":
            content = one_line(string_content(file, key), MAX_NAME_PART)
            return _LambdaName(content or ANONYMOUS, is_key=bool(content))
        if holder.type == "call" and (callee := _callee(file, holder)):
            first = first_part(holder.child_by_field_name("arguments"))
            return _LambdaName(
                call_name(callee, string_content(file, first) if first and first.type == "string" else None)
            )
        direct = direct and holder.type == "parenthesized_expression"
        holder = holder.parent
    return _LambdaName(ANONYMOUS)


def _callee(file: ParsedFile, call: Node) -> str:
    tail = _DOTTED_TAIL.search(file.field_text(call, "function")[-MAX_NAME_PART:])
    return tail.group() if tail else ""


def _variable(file: ParsedFile, node: Node) -> Declaration | None:
    """Describe a module's constant (upper case, or `Final`) or type alias. Return None for any other variable."""
    name = (
        file.field_text(node, "left").partition("[")[0] if node.type != "assignment" else file.field_text(node, "left")
    )
    annotation = file.field_text(node, "type")
    value = node.child_by_field_name("right")
    if not name.isidentifier() or (value is not None and value.type == "lambda"):
        return None
    if node.type == "type_alias_statement" or _TYPE_ALIAS.match(annotation):
        kind = "type_alias"
    elif name.isupper() or _FINAL.match(annotation):
        kind = "constant"
    else:
        return None
    # The signature omits the value. That may be a secret, which a report without source must not contain.
    extent = Extent(node.start_byte, node.end_byte if value is None else value.start_byte, node.end_byte)
    header = signature(file, node, extent.body).rstrip("=(\\ ")
    symbol = Symbol(name, kind, first_line(node), last_line(node), not name.startswith("_"), header)
    return Declaration(symbol, extent, MergeRule.REBINDING)
