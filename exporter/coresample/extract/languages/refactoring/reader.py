"""Builds a function's control-flow graph in one walk over its syntax tree.

The graph may have paths that never run, such as the one that skips the body of `while True`. Extra paths only make more
variables live or unassigned, which can rule an extraction out but cannot make a wrong one look safe.
"""

from collections.abc import Callable, Container
from dataclasses import dataclass, field
from typing import Literal

from tree_sitter import Node

from coresample.extract.languages.refactoring.graph import OUTSIDE, Block, Closure, Graph, Statement, Step
from coresample.extract.languages.refactoring.table import PLAIN, Binding, Kind, Mode, Rule, Syntax, fields, text_of
from coresample.extract.languages.refactoring.variables import Variables
from coresample.extract.languages.syntax import parts

_DEEPEST = 80
# Reading an enum's member is slow, and these are compared with many nodes.
_NAME, _NONLOCAL = Kind.NAME, Mode.NONLOCAL
_LOOP_CLAUSES = ("for_clause", "range_clause")
_CASE_LABELS = ("switch_label",)
_DEFAULT_CASES = (b"default", b"case _:", b"_ =>")
_HANDLERS = ("except_clause", "catch_clause")
_LABELS = ("label", "label_name", "statement_identifier")

_parameters = fields("receiver", "parameters", "parameter")
_before_loop = fields("initializer", "init", "right", "value")
_after_turn = fields("update", "increment")
_condition, _consequence = fields("condition"), fields("consequence")
_alternatives = fields("alternative")


class UnsupportedError(Exception):
    """The function has a construct that the analysis cannot follow, or is nested too deeply."""


@dataclass
class _JumpTarget:
    kind: Kind
    start: int
    label: str
    breaks: list[Step] = field(default_factory=list)
    continues: list[Step] = field(default_factory=list)


def read_function(syntax: Syntax, function: Node, depth: int = 0) -> Graph:
    return _Reader(syntax, function, depth).read()


class _Reader:
    def __init__(self, syntax: Syntax, function: Node, depth: int) -> None:
        self._syntax = syntax
        self._function = function
        self._depth = depth
        self._rules = syntax.rules
        # Reading each name's `text` is slower than slicing the function's.
        self._text, self._offset = function.text or b"", function.start_byte
        self._step = Step()
        self._graph = Graph([self._step])
        self._variables = Variables(syntax, self._graph)
        self._targets: list[_JumpTarget] = []
        self._handler: Step | None = None
        self._certain = True
        self._named_results = 0
        self._early_exits: dict[Node | None, Literal["return", "continue"]] = {}
        self._is_constructor = syntax.is_constructor(function)

    def read(self) -> Graph:
        function, graph = self._function, self._graph
        body = function.child_by_field_name("body")
        declare = Mode.ASSIGN if self._syntax.assignment_declares else Mode.DECLARE
        if self._syntax.receiver and not self._depth:
            self._variables.bind(self._syntax.receiver, declare, self._step, certain=True)
        header = _parameters(function)
        for parameters in header:
            self._bind(parameters, declare)
        if (results := function.child_by_field_name("result")) and results.type == "parameter_list":
            before = graph.local
            self._bind(results, declare)
            self._named_results = graph.local & ~before
        done = [*header, results, body, function.child_by_field_name("name")]
        self._visit_others(function.named_children, done)
        if body is not None:
            self._early_exits[body] = "return"
            if self._syntax.kinds.get(body.type) is Kind.BLOCK:
                self._statements(body)
            else:
                self._visit(body)
        graph.local &= ~graph.nonlocal_names
        return graph

    def _begin(self, *predecessors: Step) -> Step:
        steps, reached_from = self._graph.steps, []
        for each in predecessors:
            if each.reachable:
                reached_from.append(each.index)
        step = self._step = Step(index=len(steps), predecessors=reached_from, reachable=bool(reached_from))
        steps.append(step)
        if self._handler is not None and reached_from:
            self._handler.predecessors.append(step.index)
        return step

    def _visit_all(self, nodes: list[Node]) -> None:
        """Visit the nodes in order. Most nodes only hold others, and are expanded here without a call."""
        rules, pending = self._rules, nodes[::-1]
        while pending:
            node = pending.pop()
            rule = rules.get(node.type, PLAIN)
            if rule.kind is _NAME:
                self._name(self._text_of(node))
            elif not rule.is_plain:
                self._visit(node, rule)
            elif rule.operands:
                pending += rule.operands(node)[::-1]
            elif (count := node.named_child_count) == 1:
                pending.append(node.named_child(0))
            elif count == 2:
                pending += node.named_child(1), node.named_child(0)
            elif count:
                pending += node.named_children[::-1]

    def _visit_others(self, nodes: list[Node], left_out: Container[Node | None]) -> None:
        self._visit_all([node for node in nodes if node not in left_out])

    def _visit(self, node: Node, rule: Rule | None = None) -> None:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise UnsupportedError
        rule = rule or self._rules.get(node.type, PLAIN)
        kind = rule.kind(node) if callable(rule.kind) else rule.kind
        if kind is None:
            self._evaluate(node, rule)
        elif kind is _NAME:
            self._name(self._text_of(node))
        else:
            _READERS[kind](self, node)
        self._depth -= 1

    def _text_of(self, node: Node) -> str:
        return self._text[node.start_byte - self._offset : node.end_byte - self._offset].decode("utf-8", "replace")

    def _name(self, name: str) -> None:
        if name in self._syntax.unsupported_names:
            raise UnsupportedError
        if name in self._syntax.immovable_names:
            self._step.jumps_to = OUTSIDE
        self._variables.read(name, self._step)

    def _operands(self, node: Node) -> list[Node]:
        select = self._syntax.operands.get(node.type)
        return select(node) if select else node.named_children

    def _evaluate(self, node: Node, rule: Rule | None = None) -> None:
        """Visit a node's children in order. If it is a binding, its targets come last."""
        rule = rule or self._rules.get(node.type, PLAIN)
        operands = rule.operands(node) if rule.operands else node.named_children
        if binding := rule.binding:
            targets = binding.targets(node)
            self._visit_others(operands, targets)
            self._bind_all(node, binding, targets)
            return
        for name in rule.names_in_text(node) if rule.names_in_text else ():
            self._name(name)
        self._visit_all(operands)

    def _bind_targets(self, node: Node) -> None:
        if binding := self._syntax.bindings.get(node.type):
            self._bind_all(node, binding, binding.targets(node))

    def _bind_all(self, node: Node, binding: Binding, targets: list[Node]) -> None:
        for target in targets:
            self._bind(target, binding.mode(node) if callable(binding.mode) else binding.mode)

    def _bind(self, target: Node, mode: Mode) -> None:
        pending = [target]
        while pending:
            node, variable = pending.pop(), 0
            rule = self._rules.get(node.type, PLAIN)
            if rule.pattern:
                inner = rule.pattern(node)
                self._visit_others(self._operands(node), inner)
                pending += reversed(inner)
                continue
            if rule.kind is not _NAME:
                self._visit(node, rule)
            elif not self._syntax.is_constant(node) and (name := self._text_of(node)) != "_":
                variable = self._variables.bind(name, mode, self._step, certain=self._certain)
            sets_field = self._is_constructor and mode is Mode.ASSIGN and not variable & self._graph.local
            if sets_field or mode is _NONLOCAL:
                self._step.jumps_to = OUTSIDE

    def _block(self, node: Node) -> None:
        self._variables.open_scope(self._step)
        block = self._statements(node)
        block.shadows = self._variables.close_scope()

    def _statements(self, node: Node) -> Block:
        statements = [child for child in self._operands(node) if not child.is_extra]
        if len(statements) == 1 and statements[0].type == "statement_list":
            statements = parts(statements[0])
        block = Block(node, self._handler, self._early_exits.get(node))
        self._graph.blocks.append(block)
        case_value = node.child_by_field_name("value")
        self._begin(self._step)
        follows_attribute = False
        for statement in statements:
            node_type = statement.type
            if node_type in _CASE_LABELS or (case_value and statement == case_value):
                self._visit(statement)
                self._begin(self._step)
                continue
            start, declared = self._step, self._variables.in_current_scope()
            if follows_attribute or (statement is statements[-1] and self._syntax.is_block_value(statement)):
                start.jumps_to = OUTSIDE
            self._visit(statement, self._rules.get(node_type, PLAIN))
            declared = self._variables.in_current_scope() & ~declared
            block.statements.append(Statement(statement, start.index, self._begin(self._step).index, declared))
            # An attribute in Rust is a sibling of the statement that it applies to, and must stay with it.
            follows_attribute = node_type == "attribute_item"
        self._begin(self._step)
        return block

    def _if(self, node: Node) -> None:
        has_initializer = (initializer := node.child_by_field_name("initializer")) is not None
        if initializer:
            self._variables.open_scope(self._step)
            self._visit(initializer)
        ends = []
        for clause in [node, *_alternatives(node)]:
            if clause is not node and clause.type != "elif_clause":
                self._visit(clause)
                break
            # What `if let` binds in Rust is gone after its branch. What `instanceof` binds in Java may not be.
            if self._syntax.drops_at_scope_end:
                self._variables.open_scope(self._step)
            self._visit_all(_condition(clause))
            fork = self._step
            self._begin(fork)
            self._visit_all(_consequence(clause))
            ends.append(self._step)
            if self._syntax.drops_at_scope_end:
                self._variables.close_scope()
            self._begin(fork)
        self._begin(self._step, *ends)
        if has_initializer:
            self._variables.close_scope()

    def _let_else(self, node: Node) -> None:
        self._visit_all(fields("type", "value")(node))
        fork = self._step
        self._begin(fork)
        self._visit_all(_alternatives(node))
        self._begin(fork)
        self._bind_targets(node)

    def _loop(self, node: Node) -> None:
        header = next((child for child in node.named_children if child.type in _LOOP_CLAUSES), node)
        body, otherwise = node.child_by_field_name("body"), _alternatives(node)
        before, after = _before_loop(header), _after_turn(header)
        binding = self._syntax.bindings.get(header.type)
        others = [body, *otherwise, *before, *after, *(binding.targets(header) if binding else ())]
        test = [child for child in header.named_children if child not in others]
        if node.type == "do_statement":
            test, after = [], test
        target = self._enter(Kind.LOOP, node)
        self._step.awaits |= any(child.type in ("async", "await") for child in node.children)
        self._variables.open_scope(self._step)
        self._visit_all(before)
        head = self._begin(self._step)
        self._visit_all(test)
        fork = self._step
        self._begin(fork)
        self._bind_targets(header)
        self._early_exits[body] = "continue"
        self._visit_all([body] if body else [])
        self._begin(self._step, *target.continues)
        self._visit_all(after)
        head.predecessors.append(self._step.index)
        self._variables.close_scope()
        self._targets.pop()
        self._begin(fork)
        self._visit_all(otherwise)
        self._begin(self._step, *target.breaks)

    def _switch(self, node: Node, kind: Kind = Kind.SWITCH) -> None:
        syntax, body = self._syntax, node.child_by_field_name("body")
        cases = [child for child in (body or node).named_children if child.type in syntax.cases]
        binding = syntax.bindings.get(node.type)
        others = {body, *cases, *(binding.targets(node) if binding else ())}
        target = self._enter(kind, node)
        self._variables.open_scope(self._step)
        self._visit_others(node.named_children, others)
        self._bind_targets(node)
        fork, previous = self._step, list[Step]()
        for case in cases:
            self._begin(fork, *previous)
            if case.type in syntax.fall_through:
                self._statements(case)
                previous = [self._step]
            else:
                self._clause(case)
                target.breaks.append(self._step)
        self._variables.close_scope()
        self._targets.pop()
        has_default = any((case.text or b"").startswith(_DEFAULT_CASES) for case in cases)
        self._begin(*target.breaks, *previous, *([] if has_default else [fork]))

    def _match(self, node: Node) -> None:
        self._switch(node, Kind.MATCH)

    def _clause(self, node: Node) -> None:
        """Visit a case or an exception handler, whose targets are bound before the rest of it runs."""
        binding = self._syntax.bindings.get(node.type)
        targets = binding.targets(node) if binding else []
        self._variables.open_scope(self._step)
        self._bind_targets(node)
        self._visit_others(node.named_children, targets)
        self._variables.close_scope()

    def _guarded(self, visit: Callable[[], None]) -> Step:
        """Visit code from which an exception can be caught, and return the step that such an exception leads to."""
        outer, before = self._handler, self._step
        handler = self._handler = self._begin(before)
        self._begin(before)
        visit()
        self._handler = outer
        return handler

    def _try(self, node: Node) -> None:
        cleanup = next((child for child in node.named_children if child.type == "finally_clause"), None)
        if cleanup is None:
            self._try_and_catch(node)
            return
        handler = self._guarded(lambda: self._try_and_catch(node))
        start, blocks = self._begin(self._step).index, len(self._graph.blocks)
        self._visit(cleanup)
        # The cleanup also runs after exceptions and jumps. Those paths are not in the graph, so the handler stands in
        # for its reads, and nothing inside it is extracted.
        handler.needs |= self._graph.effects(start, len(self._graph.steps)).reads
        del self._graph.blocks[blocks:]

    def _try_and_catch(self, node: Node) -> None:
        self._variables.open_scope(self._step)
        handler = self._guarded(lambda: self._visit_all(fields("resources", "body")(node)))
        self._variables.close_scope()
        self._begin(self._step)
        self._visit_all([child for child in node.named_children if child.type == "else_clause"])
        ends = [self._step]
        for clause in node.named_children:
            if clause.type in _HANDLERS:
                self._begin(handler)
                self._clause(clause)
                ends.append(self._step)
        self._begin(*ends)

    def _suppress(self, node: Node) -> None:
        handler = self._guarded(lambda: self._await(node) if node.children[0].type == "async" else self._evaluate(node))
        self._begin(self._step, handler)

    def _enter(self, kind: Kind, node: Node) -> _JumpTarget:
        self._targets.append(_JumpTarget(kind, self._step.index, _label(node) if kind is not Kind.MATCH else ""))
        return self._targets[-1]

    def _labelled(self, node: Node) -> None:
        label, *statements = parts(node)
        target = _JumpTarget(Kind.LABELLED, self._step.index, text_of(label))
        self._targets.append(target)
        self._visit_all(statements)
        self._targets.pop()
        self._begin(self._step, *target.breaks)

    def _jump(self, node: Node, kinds: tuple[Kind, ...]) -> int:
        """Record a `break` or `continue`, and return the index of its target in the stack."""
        label = _label(node) or (text_of(next(iter(parts(node)), None)) if node.type.endswith("_statement") else "")
        self._visit_all([child for child in parts(node) if text_of(child) != label])
        for index, target in reversed(list(enumerate(self._targets))):
            if target.label == label if label else target.kind in kinds:
                self._step.jumps_to = min(self._step.jumps_to, target.start)
                return index
        raise UnsupportedError

    def _break(self, node: Node) -> None:
        self._targets[self._jump(node, (Kind.LOOP, Kind.SWITCH))].breaks.append(self._step)
        self._begin()

    def _continue(self, node: Node) -> None:
        inside_label = self._targets[self._jump(node, (Kind.LOOP,)) :]
        loop = next((target for target in inside_label if target.kind is Kind.LOOP), None)
        if loop is None:
            raise UnsupportedError
        loop.continues.append(self._step)
        self._begin()

    def _return(self, node: Node) -> None:
        self._immovable(node)
        if not parts(node):
            self._step.reads |= self._named_results
            self._step.needs |= self._named_results & ~self._step.kills
        self._begin()

    def _throw(self, node: Node) -> None:
        self._evaluate(node)
        self._begin()

    def _await(self, node: Node) -> None:
        self._step.awaits = True
        self._evaluate(node)

    def _propagate(self, node: Node) -> None:
        self._step.propagates_errors = True
        self._evaluate(node)

    def _immovable(self, node: Node) -> None:
        self._step.jumps_to = OUTSIDE
        self._evaluate(node)

    def _unsupported(self, _: Node) -> None:
        raise UnsupportedError

    def _conditional(self, node: Node) -> None:
        certain, self._certain = self._certain, False
        self._evaluate(node)
        self._certain = certain

    def _comprehension(self, node: Node) -> None:
        certain, self._certain = self._certain, False
        self._variables.open_scope(self._step)
        element, *clauses = parts(node)
        self._visit_all([*clauses, element])
        self._variables.close_scope()
        self._certain = certain
        if node.type == "generator_expression" and node.parent and node.parent.type != "call":
            self._step.captures |= self._step.reads & ~self._step.creates

    def _closure(self, node: Node) -> None:
        inner = read_function(self._syntax, node, self._depth + 1)
        effects = inner.effects(0, len(inner.steps))
        # Default values are evaluated outside a function, and a class's names are not visible to its methods.
        free = effects.mentions & ~inner.local | inner.steps[0].needs
        if node.type == "class_definition":
            free |= effects.reads
        outer_variables, step = {}, self._step
        captured = shared = 0
        for position, name in enumerate(inner.names):
            if free & (variable := 1 << position):
                outer = outer_variables[variable] = self._variables.read(name, step)
                captured |= outer
                shared |= outer if variable & effects.writes & ~inner.local else 0
        step.captures |= captured
        step.shares |= shared
        step.writes |= shared
        if self._syntax.hoists and node.type.endswith("function_declaration"):
            self._graph.always_captured |= captured
            self._graph.always_shared |= shared
        self._graph.closures.append(Closure(node, inner, outer_variables))
        self._bind_targets(node)


def _label(node: Node) -> str:
    return text_of(next((child for child in node.named_children[:1] if child.type in _LABELS), None))


_READERS: dict[Kind, Callable[[_Reader, Node], object]] = {
    kind: getattr(_Reader, f"_{kind.name.lower()}") for kind in Kind if kind is not Kind.NAME
}
