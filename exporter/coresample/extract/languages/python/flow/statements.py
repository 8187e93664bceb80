"""Reads Python's statements, other than definitions."""

from tree_sitter import Node

from coresample.extract.languages.facts import WHOLE_MODULE, WILDCARD
from coresample.extract.languages.facts import flow as op
from coresample.extract.languages.facts.flow import DATA, NO_SYMBOL, NOTHING, UNKNOWN
from coresample.extract.languages.flow.reader import Handlers, ignore
from coresample.extract.languages.python.flow.annotations import annotation
from coresample.extract.languages.python.flow.calls import read_callee
from coresample.extract.languages.python.flow.fixtures import read_pytestmark
from coresample.extract.languages.python.flow.reader import Changes, PythonReader
from coresample.extract.languages.python.flow.targets import assign, loop_element
from coresample.extract.languages.syntax import first_line, first_part, parts


def _assignment(reader: PythonReader, node: Node) -> int:
    if reader.scope.kind == "function" and node.child_count == 3 and node.child(1).type == "=":
        value = reader.value(node.child(2))
        assign(reader, node.child(0), value)
        return value
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    written_type = node.child_by_field_name("type")
    if reader.may_hold_tests and reader.text(left) == "pytestmark":
        read_pytestmark(reader, node)
    index = reader.symbol_index_of(node) if reader.scope.kind == "module" else NO_SYMBOL
    outer = reader.enter(index)
    if node.type == "type_alias_statement" or (written_type and reader.text(written_type).endswith("TypeAlias")):
        value = reader.attribute(annotation(reader, right), "__class__")
    else:
        value = reader.value(right) if right else NOTHING
        if written_type:
            value = reader.typed(annotation(reader, written_type), value)
    reader.caller = outer
    if index != NO_SYMBOL:
        reader.bind(reader.text(left).partition("[")[0], reader.add(op.DECLARED, value, index))
    elif right is not None and right.type == "lambda" and left is not None and left.type == "identifier":
        reader.bind(reader.text(left), value)
    else:
        assign(reader, left, value)
    return value


def _augmented_assignment(reader: PythonReader, node: Node) -> int:
    target, added = reader.value(node.child_by_field_name("left")), reader.value(node.child_by_field_name("right"))
    if reader.items_of(added) is not None:
        reader.store_item(target, UNKNOWN, reader.add(op.ELEMENT, added))
    return UNKNOWN


def _import(reader: PythonReader, node: Node) -> int:
    for module, taken in reader.modules[node]:
        for name, local, _ in taken if module else ():
            if name == WILDCARD:
                reader.flow.wildcards.append(module)
            elif name == WHOLE_MODULE and local == module:
                steps = module.split(".")
                reader.dotted_imports.update(".".join(steps[:count]) for count in range(2, len(steps) + 1))
                reader.bind(steps[0], reader.add(op.IMPORT, steps[0], WHOLE_MODULE))
            else:
                reader.bind(local, reader.add(op.IMPORT, module, name))
    return UNKNOWN


def _global_or_nonlocal(reader: PythonReader, node: Node) -> int:
    scope = reader.scope
    for name in map(reader.text, parts(node)):
        owner = reader.module if node.type == "global_statement" else scope.parent or scope
        while owner.parent is not None and (owner.kind == "class" or name not in owner.all_values):
            owner = owner.parent
        variable, _ = scope.shared[name] = reader.shared_variable(owner, name)
        owner.all_values.setdefault(name, [variable])
        scope.outer[name] = variable
    return UNKNOWN


def _return(reader: PythonReader, node: Node) -> int:
    if (value := first_part(node)) is not None:
        reader.scope.returned.append(reader.value(value))
    return UNKNOWN


def _raise(reader: PythonReader, node: Node) -> int:
    """Read a `raise` statement. Raising a class calls it."""
    written = node.named_children
    if written and written[0].type in ("identifier", "attribute"):
        raised, name, line = read_callee(reader, written[0])
        reader.call(reader.derive(op.ONLY_CLASSES, reader.use(raised)), name, line, implicit=True)
        written = written[1:]
    reader.scan(written)
    return UNKNOWN


def _if(reader: PythonReader, node: Node) -> int:
    branches: list[Changes | None] = []
    clause = node
    for clause in (node, *node.children_by_field_name("alternative")):
        *condition, body = parts(clause)[:2] or clause.children[:1]
        reader.scan(condition)
        branches.append(reader.branch(body.named_children if body.type == "block" else [body]))
    reader.join(branches if clause.type == "else_clause" else [*branches, {}])
    return UNKNOWN


def _read_optional(reader: PythonReader, node: Node | None) -> None:
    if node is not None:
        reader.join([reader.branch(node.named_children), {}])


def _loop(reader: PythonReader, node: Node) -> int:
    element = loop_element(reader, node) if node.type == "for_statement" else UNKNOWN
    carried = reader.enter_loop(node)
    assign(reader, node.child_by_field_name("left"), element)
    reader.value(node.child_by_field_name("condition"))
    _read_optional(reader, node.child_by_field_name("body"))
    for options, values, earlier in carried:
        options += values[earlier:]
    _read_optional(reader, node.child_by_field_name("alternative"))
    return UNKNOWN


def _try(reader: PythonReader, node: Node) -> int:
    for clause in parts(node):
        if clause.type == "block":
            # A handler also sees what a body that ends in `return` has bound.
            reader.join([reader.branch([clause]), {}])
        else:
            _read_optional(reader, clause)
    return UNKNOWN


def _caught(reader: PythonReader, node: Node) -> int:
    """Read `Error as name` in an `except` clause. The `as` of a `with` or a `case` is handled elsewhere."""
    written = node.named_children
    classes = parts(written[0]) if written[0].type == "tuple" else written[:1]
    caught = [reader.derive(op.INSTANCE, reader.value(each), 1) for each in classes]
    assign(reader, written[-1], reader.either(caught))
    return UNKNOWN


def _with_item(reader: PythonReader, node: Node) -> int:
    written, target = first_part(node), None
    if written is not None and written.type == "parenthesized_expression":
        written = first_part(written)
    if written is not None and written.type == "as_pattern":
        written, target = written.named_children[0], written.child_by_field_name("alias")
    manager = reader.value(written)
    entered = manager if manager == DATA else UNKNOWN
    if manager > DATA:
        statement = reader.source.rfind(b"with", 0, node.start_byte)
        is_async = reader.source[max(0, statement - 6) : statement] == b"async "
        for name in ("__aexit__", "__aenter__") if is_async else ("__exit__", "__enter__"):
            method = reader.attribute(manager, name)
            reader.call(method, name, first_line(node), implicit=True)
        entered = reader.result(method)
    assign(reader, target, entered)
    return UNKNOWN


def _case(reader: PythonReader, node: Node) -> int:
    _read_optional(reader, node)
    return UNKNOWN


def _pattern(reader: PythonReader, node: Node) -> int:
    """Read a `case` pattern. A bare name is bound, while a dotted name or a class's name is used."""
    pending = [(node, False)]
    while pending:
        part, is_class = pending.pop()
        children = parts(part)
        if part.type == "dotted_name" and (is_class or len(children) > 1):
            value = reader.value(children[0])
            for name in children[1:]:
                value = reader.use(reader.attribute(value, reader.text(name)))
        elif part.type == "identifier":
            reader.bind(reader.text(part), UNKNOWN)
        else:
            children = children[1:] if part.type == "keyword_pattern" else children
            pending += [(child, part.type == "class_pattern") for child in children]
    return UNKNOWN


HANDLERS: Handlers = {
    "assignment": _assignment,
    "type_alias_statement": _assignment,
    "augmented_assignment": _augmented_assignment,
    "import_statement": _import,
    "import_from_statement": _import,
    "future_import_statement": ignore,
    "global_statement": _global_or_nonlocal,
    "nonlocal_statement": _global_or_nonlocal,
    "return_statement": _return,
    "raise_statement": _raise,
    "if_statement": _if,
    "for_statement": _loop,
    "while_statement": _loop,
    "try_statement": _try,
    "as_pattern": _caught,
    "with_item": _with_item,
    "case_clause": _case,
    "case_pattern": _pattern,
}
