"""Evaluates the expressions of a JavaScript, TypeScript or JSON config from its syntax tree. Nothing is run.

Evaluation is on demand: a name is looked up in the scopes around it, and has its initial value. The reader follows
constants, the returns of functions and relative imports, and ignores later assignments. Of two branches it takes the
first that has a value. The steps, the depth and the length of strings are limited, and past a limit a value is unknown.

    config = ConfigFiles(project).read("vite.config.ts")
    repository_path(at(config.value, "build.lib.entry"), config.folder)
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from posixpath import dirname, join, splitext
from typing import ClassVar

from tree_sitter import Node

from coresample.extract.languages.javascript.configs.library import call_outside, member, outside_module
from coresample.extract.languages.javascript.configs.values import (
    Call,
    Outside,
    Regex,
    Value,
    absolute,
    repository_path,
    settings,
)
from coresample.extract.languages.javascript.expressions import key_text, pattern_names, unwrapped
from coresample.extract.languages.javascript.files import file_candidates, index_candidates
from coresample.extract.languages.resolution import Project, folders_above
from coresample.extract.languages.syntax import Grammar, ParsedFile, first_part, has_keyword, parser_input, parts

_GRAMMAR = Grammar("tree-sitter-typescript", (), "language_typescript")
_SCRIPTS = (".js", ".mjs", ".cjs", ".ts", ".mts", ".cts")
_LARGEST_FILE, _MOST_STEPS, _DEEPEST, _LONGEST_STRING = 200_000, 50_000, 60, 2000
_FUNCTIONS = ("arrow_function", "function_expression", "function_declaration", "method_definition")
_STATEMENTS = ("_statement", "statement_block", "else_clause")
_ESCAPE = re.compile(r"\\(.)")

_Arguments = Mapping[Node, list[Value]]
"""The arguments of each function that is being evaluated."""


class ConfigFiles:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._parsed = cache(self._parse)
        self.read = cache(self._read)

    def _read(self, path: str) -> "ConfigFile":
        """Read a config. Its tool is taken to run in the folder of the nearest `package.json`."""
        paths = self._project.paths
        package = next((folder for folder in folders_above(path) if join(folder, "package.json") in paths), None)
        return _Evaluation(self._parsed, paths, dirname(path) if package is None else package).file(path)

    def _parse(self, path: str) -> ParsedFile:
        text = (self._project.read_text(path) or "").removeprefix("\ufeff")
        text = text if splitext(path)[1] in _SCRIPTS else f"export default {text}"
        source = parser_input(text if len(text) <= _LARGEST_FILE else "")
        return ParsedFile(source, _GRAMMAR.parser().parse(source).root_node, {})


class _Evaluation:
    """Holds what a config shares with the files that it imports."""

    def __init__(self, parsed: Callable[[str], ParsedFile], paths: frozenset[str], working_folder: str) -> None:
        self.paths, self.working_folder = paths, working_folder
        self.steps = self.depth = 0
        self.file = cache(lambda path: ConfigFile(path, parsed(path), self))


class ConfigFile:
    def __init__(self, path: str, file: ParsedFile, evaluation: _Evaluation) -> None:
        self.path, self.folder = path, dirname(path)
        self.working_folder = evaluation.working_folder
        self.file = file
        self._evaluation = evaluation
        self._declarations = cache(self._declared_in)
        self._constants: dict[tuple[Node, str], Value] = {}

    @cached_property
    def value(self) -> Value:
        """The default export, or `module.exports`. `values.at` looks into it."""
        return self._export("default")

    def evaluate(self, node: Node | None) -> Value:
        """Return the value of any expression in the file. The parameters of the functions around it are unknown."""
        return self._value(node, {})

    def words(self, word: str) -> Iterator[Node]:
        """Yield the names and the contents of strings that are exactly this word."""
        for found in re.finditer(rb"\b%s\b" % re.escape(word).encode(), self.file.source):
            node = self.file.root.descendant_for_byte_range(*found.span())
            if node is not None and node.byte_range == found.span():
                yield node

    def _value(self, node: Node | None, arguments: _Arguments) -> Value:
        node, evaluation = unwrapped(node), self._evaluation
        handler = None if node is None else self._HANDLERS.get(node.type)
        evaluation.steps += 1
        if node is None or handler is None or evaluation.steps > _MOST_STEPS or evaluation.depth > _DEEPEST:
            return None
        evaluation.depth += 1
        value = handler(self, node, arguments)
        evaluation.depth -= 1
        evaluation.steps += len(value) // 8 if isinstance(value, list | dict) else 0
        text = value.name if isinstance(value, Outside) else value
        return None if isinstance(text, str) and len(text) > _LONGEST_STRING else value

    def _field(self, node: Node, field: str, arguments: _Arguments) -> Value:
        return self._value(node.child_by_field_name(field), arguments)

    def _string(self, node: Node, arguments: _Arguments) -> Value:
        pieces = [
            self._value(first_part(part), arguments)
            if part.type == "template_substitution"
            else _ESCAPE.sub(r"\1", self.file.text(part))
            for part in parts(node)
        ]
        return "".join(pieces) if all(isinstance(piece, str) for piece in pieces) else None

    def _number(self, node: Node, _: _Arguments) -> Value:
        text = self.file.text(node)
        return int(text) if text.isdecimal() and len(text) < 10 else None

    def _array(self, node: Node, arguments: _Arguments) -> list[Value]:
        items: list[Value] = []
        for part in parts(node):
            if part.type != "spread_element":
                items.append(self._value(part, arguments))
            else:
                spread = self._value(first_part(part), arguments)
                items += spread if isinstance(spread, list) else [None]
        return items

    def _object(self, node: Node, arguments: _Arguments) -> Value:
        members: dict[str, Value] = {}
        for part in parts(node):
            if part.type == "spread_element":
                members |= settings(self._value(first_part(part), arguments))
                continue
            name = part.child_by_field_name("key") or part.child_by_field_name("name") or part
            is_written = name.type in ("string", "computed_property_name")
            key = self._value(name, arguments) if is_written else self.file.text(name)
            if isinstance(key, str):
                members[key] = self._value(part.child_by_field_name("value") or part, arguments)
        return members

    def _member(self, node: Node, arguments: _Arguments) -> Value:
        key = self.file.field_text(node, "property") or self._field(node, "index", arguments)
        return member(self._field(node, "object", arguments), key)

    def _import_meta(self, _node: Node, _: _Arguments) -> Value:
        path, folder = absolute(self.path), absolute(self.folder)
        return {"url": path, "filename": path, "dirname": folder, "dir": folder, "resolve": Outside("require.resolve")}

    def _binary(self, node: Node, arguments: _Arguments) -> Value:
        operator = self.file.field_text(node, "operator")
        left, right = self._field(node, "left", arguments), self._field(node, "right", arguments)
        if operator == "+":
            return left + right if isinstance(left, str) and isinstance(right, str) else None
        if operator == "&&":
            return False if left is False else right
        return (left if _is_known(left) else right) if operator in ("||", "??") else None

    def _ternary(self, node: Node, arguments: _Arguments) -> Value:
        condition = self._field(node, "condition", arguments)
        first = None if condition is False else self._field(node, "consequence", arguments)
        return first if condition is True or _is_known(first) else self._field(node, "alternative", arguments)

    def _call(self, node: Node, arguments: _Arguments) -> Value:
        written = node.child_by_field_name("function") or node.child_by_field_name("constructor")
        callee = self._value(written, arguments)
        passed = self._array(node.child_by_field_name("arguments") or node, arguments)
        if callable(callee):
            return callee(passed)
        if not isinstance(callee, Outside):
            return Call(callee.name if isinstance(callee, Call) else "", passed)
        if callee.name in ("require", "require.resolve") and passed and isinstance(passed[0], str):
            if callee.name == "require":
                return self._imported(passed[0], None)
            return absolute(path) if (path := self._locate(passed[0])) else passed[0]
        return call_outside(callee.name, passed, absolute(self.working_folder))

    def _function(self, node: Node, arguments: _Arguments) -> Value:
        def call(passed: list[Value]) -> Value:
            inner = {**arguments, node: passed}
            return next(filter(_is_known, (self._value(result, inner) for result in results())), None)

        results = cache(lambda: _returned(node))
        return call

    def _name(self, node: Node, arguments: _Arguments) -> Value:
        name, scope = self.file.text(node), node.parent
        for _ in range(_DEEPEST):
            if scope is None:
                own = {"__dirname": absolute(self.folder), "__filename": absolute(self.path), "undefined": None}
                return own.get(name, Outside(name))
            if declaration := self._declarations(scope).get(name):
                if scope.type != "program":
                    return self._declared_value(name, declaration, scope, arguments)
                if (declaration, name) not in self._constants:
                    self._constants[declaration, name] = None  # A constant that depends on itself is unknown.
                    self._constants[declaration, name] = self._declared_value(name, declaration, scope, {})
                return self._constants[declaration, name]
            scope = scope.parent
        return None

    def _declared_in(self, scope: Node) -> dict[str, Node]:
        """Map each name that a block, a loop or a function declares to the node that declares it."""
        if scope.type in _FUNCTIONS:
            return {name: each for each in _parameters(scope) for name in pattern_names(self.file, _pattern(each))}
        if scope.type == "for_in_statement":
            return dict.fromkeys(pattern_names(self.file, scope.child_by_field_name("left")), scope)
        declared: dict[str, Node] = {}
        for statement in parts(scope) if scope.type in ("program", "statement_block") else ():
            node = statement.child_by_field_name("declaration") or statement
            if node.type == "import_statement":
                declared |= dict.fromkeys(self._imported_names(node), node)
            elif node.type in ("function_declaration", "lexical_declaration", "variable_declaration"):
                for each in [node] if node.type in _FUNCTIONS else parts(node):
                    declared |= dict.fromkeys(pattern_names(self.file, each.child_by_field_name("name")), each)
        return declared

    def _declared_value(self, name: str, declaration: Node, scope: Node, arguments: _Arguments) -> Value:
        if declaration.type == "import_statement":
            specifier = key_text(self.file, declaration.child_by_field_name("source"))
            return self._imported(specifier, self._imported_names(declaration)[name])
        if declaration.type in (*_FUNCTIONS, "for_in_statement"):
            return self._value(declaration, arguments)
        value = None
        if scope.type in _FUNCTIONS and scope in arguments:
            passed = arguments[scope][_parameters(scope).index(declaration) :]
            value = passed if _pattern(declaration).type == "rest_pattern" else next(iter(passed), None)
        if value is None and (scope.type not in _FUNCTIONS or scope in arguments):
            value = self._field(declaration, "value", arguments)
        return self._destructured(name, _pattern(declaration), value)

    def _destructured(self, name: str, pattern: Node, value: Value) -> Value:
        if pattern.type not in ("object_pattern", "array_pattern"):
            return value
        for index, part in enumerate(parts(pattern)):
            local = part.child_by_field_name("value") or part.child_by_field_name("left") or part
            if self.file.text(local) == name:
                key = key_text(self.file, part.child_by_field_name("key") or local)
                return member(value, key if pattern.type == "object_pattern" else index)
        return None

    def _imported_names(self, statement: Node) -> dict[str, str | None]:
        """Map each local name to the name that it imports, which is None for the whole module."""
        names: dict[str, str | None] = {}
        for part in parts(first_part(statement)):
            if part.type == "named_imports":
                names |= {self._alias(each): self.file.field_text(each, "name") for each in parts(part)}
            else:
                names[self.file.text(first_part(part) or part)] = "default" if part.type == "identifier" else None
        return names

    def _alias(self, specifier: Node) -> str:
        return self.file.field_text(specifier, "alias") or self.file.field_text(specifier, "name")

    def _locate(self, specifier: str) -> str | None:
        location = repository_path(specifier, self.folder) if specifier.startswith((".", absolute(""))) else None
        candidates = () if location is None else (*file_candidates(location), *index_candidates(location))
        return next((path for path in candidates if path in self._evaluation.paths), None)

    def _imported(self, specifier: str, name: str | None) -> Value:
        path = self._locate(specifier)
        if path is None:
            return None if specifier.startswith(".") else member(outside_module(specifier), name or "default")
        other = self._evaluation.file(path)
        if name is None and list(other._exports) != ["default"]:
            return {each: other._export(each) for each in other._exports}
        return other._export(name or "default")

    def _export(self, name: str) -> Value:
        if name in self._exports:
            return self.evaluate(self._exports[name])
        return None if name == "default" else member(self._export("default"), name)

    @cached_property
    def _exports(self) -> dict[str, Node | None]:
        exports: dict[str, Node | None] = {}
        for statement in parts(self.file.root):
            node = first_part(statement) or statement
            if node.type == "assignment_expression":
                found = re.fullmatch(r"(?:module\.)?exports(?:\.(\w+))?", self.file.field_text(node, "left"))
                exports |= {found[1] or "default": node.child_by_field_name("right")} if found else {}
            elif statement.type == "export_statement" and not statement.child_by_field_name("source"):
                if has_keyword(statement, "default") or has_keyword(statement, "="):
                    exports["default"] = node
                else:
                    declared = [node] if node.type in _FUNCTIONS else parts(node)
                    exports |= {self._alias(each): each.child_by_field_name("name") for each in declared}
        return exports

    _HANDLERS: ClassVar[dict[str, Callable[["ConfigFile", Node, _Arguments], Value]]] = {
        **dict.fromkeys(("string", "template_string"), _string),
        **dict.fromkeys(("identifier", "shorthand_property_identifier"), _name),
        **dict.fromkeys(("member_expression", "subscript_expression"), _member),
        **dict.fromkeys(("call_expression", "new_expression"), _call),
        **dict.fromkeys(_FUNCTIONS, _function),
        **dict.fromkeys(("true", "false"), lambda _, node, __: node.type == "true"),
        "computed_property_name": lambda self, node, arguments: self._value(first_part(node), arguments),
        "regex": lambda self, node, _: Regex(self.file.field_text(node, "pattern")),
        "number": _number,
        "array": _array,
        "object": _object,
        "meta_property": _import_meta,
        "binary_expression": _binary,
        "ternary_expression": _ternary,
    }


def _is_known(value: Value) -> bool:
    return bool(value) and not isinstance(value, Outside)


def _parameters(function: Node) -> list[Node]:
    only = function.child_by_field_name("parameter")
    return [only] if only else parts(function.child_by_field_name("parameters"))


def _pattern(declaration: Node) -> Node:
    return declaration.child_by_field_name("pattern") or declaration.child_by_field_name("name") or declaration


def _returned(function: Node) -> list[Node | None]:
    """Return the expressions that a function may return, with the unconditional ones first."""
    body = function.child_by_field_name("body")
    if body is None or body.type != "statement_block":
        return [body]
    found: list[Node | None] = []
    level = [body]
    while level := [part for node in level for part in parts(node) if part.type.endswith(_STATEMENTS)]:
        found += [first_part(node) for node in level if node.type == "return_statement"]
    return found
