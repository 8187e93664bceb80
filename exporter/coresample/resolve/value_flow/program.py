"""Holds the expressions of all files in one table. A *node* is an index into that table."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from coresample.extract.languages import language_of
from coresample.extract.languages.facts import WHOLE_MODULE, CodeFacts
from coresample.extract.languages.facts import flow as op
from coresample.extract.languages.facts.flow import Class, Conventions, Expression, Flow, Function
from coresample.extract.languages.facts.named_files import NamedFiles
from coresample.extract.languages.javascript.resolver import JavaScriptResolver
from coresample.extract.languages.language import ValueFlowSemantics
from coresample.extract.languages.resolution import Resolver, Target
from coresample.resolve.value_flow import values
from coresample.resolve.value_flow.values import Values, only


@dataclass(slots=True)
class Module:
    path: str
    number: int
    """The file's number in the snapshot."""
    base: int
    """The node of the file's first expression."""
    flow: Flow
    conventions: Conventions
    resolver: Resolver
    named_files: list[NamedFiles]

    def absent_member(self, name: str) -> Values:
        """Return the value of a member that the module does not declare.

        It is unknown, and not missing, if the module computes its members or the runtime may add it, as with
        `__loader__`.
        """
        exports = self.flow.exports
        is_open = name.startswith("__") or WHOLE_MODULE in exports or self.conventions.fallback_method in exports
        return values.ONLY_UNKNOWN if is_open else values.ONLY_MISSING


Binding = int | Values
"""The node that a name is bound to or, if there is no such node, the name's values."""


class Program:
    def __init__(self, facts: Mapping[str, CodeFacts], numbers: Mapping[str, int], resolvers: Mapping[str, Resolver]):
        self.modules: dict[str, Module] = {}
        self.expressions: list[Expression] = []
        self.module_of: list[Module] = []
        """The module of each node."""
        self.keys: list[str] = []
        self._key_indexes: dict[str, int] = {}
        self._members: dict[tuple[int, str], Binding | None] = {}
        self._imports: dict[int, Binding] = {}
        self.member_names: set[str] = set()
        """A superset of the attribute names that can refer to a symbol."""
        self.classes: dict[int, Class] = {}
        self.attribute_stores: dict[str, list[tuple[int, int]]] = defaultdict(list)
        """The assignments to attributes of each name, as the nodes of the owner and the value."""
        for path in sorted(facts):
            flow, language = facts[path].flow, language_of(path, facts[path].script)
            if flow is not None and language is not None and isinstance(language.semantics, ValueFlowSemantics):
                conventions = language.semantics.conventions
                base, named = len(self.module_of), facts[path].named_files
                self._add(Module(path, numbers[path], base, flow, conventions, resolvers[path], named))
        self.size = len(self.expressions)

    def function(self, node: int) -> Function:
        index: int = self.expressions[node][1]
        return self.module_of[node].flow.functions[index]

    def literal(self, key: str) -> Values:
        index = self._key_indexes.setdefault(key, len(self.keys))
        if index == len(self.keys):
            self.keys.append(key)
        return only(index, values.LITERAL)

    def imported(self, node: int) -> Binding:
        found = self._imports.get(node)
        if found is None:
            found = self._imports[node] = self._import(self.module_of[node], *self.expressions[node][1:])
        return found

    def imported_variants(self, node: int) -> list[Binding]:
        """Return what an import is bound to on other platforms."""
        _, specifier, name = self.expressions[node]
        module = self.module_of[node]
        is_possible = isinstance(module.resolver, JavaScriptResolver) and specifier != op.OWN_MODULE
        target = module.resolver.resolve(module.path, specifier, name) if is_possible else None
        return list(map(self._binding, target.variant_targets())) if target else []

    def _import(self, importer: Module, specifier: str, name: str) -> Binding:
        if specifier == op.OWN_MODULE:
            own = self.member(importer, name) if name else only(importer.base, values.MODULE)
            return values.ONLY_UNKNOWN if own is None else own
        target = importer.resolver.resolve(importer.path, specifier, name)
        return values.ONLY_MISSING if target is None else self._binding(target)

    def auto_imported(self, module: Module, name: str, is_component: int) -> list[Binding]:
        """Return what a framework supplies under a name that the module does not declare."""
        if not isinstance(module.resolver, JavaScriptResolver):
            return []
        targets = module.resolver.auto_imports.free(module.path, name, is_component=bool(is_component))
        return list(map(self._binding, targets))

    def globbed(self, module: Module) -> list[Module]:
        """Return the modules that a module's globs hand to it."""
        if not isinstance(resolver := module.resolver, JavaScriptResolver):
            return []
        paths = {target.id for named in module.named_files for target in resolver.named.of(module.path, named)}
        return [self.modules[path] for path in sorted(paths) if path in self.modules]

    def _binding(self, target: Target) -> Binding:
        if target.external:
            return values.ONLY_EXTERNAL
        module = self.modules.get(target.id)
        if module is None:
            return values.ONLY_UNKNOWN
        found = None if target.name == WHOLE_MODULE else self.member(module, target.name)
        if found is not None:
            return found
        if target.name in (WHOLE_MODULE, module.conventions.default_export):
            return only(module.base, values.MODULE)
        return module.absent_member(target.name)

    def member(self, module: Module, name: str) -> Binding | None:
        """Look a name up among the module's own exports, and then through its wildcard imports."""
        own = module.flow.exports.get(name)
        if own is not None:
            return module.base + own
        key = (module.base, name)
        if key not in self._members:
            self._members[key] = self._through_wildcards(module, name)
        return self._members[key]

    def _through_wildcards(self, start: Module, name: str) -> Binding | None:
        pending, seen, otherwise = [start], {start.base}, None
        while pending:
            module = pending.pop()
            if name in module.flow.exports:
                return module.base + module.flow.exports[name]
            if name and (path := module.resolver.submodule(module.path, name)) in self.modules:
                return only(self.modules[path].base, values.MODULE)
            for specifier in module.flow.wildcards if name != module.conventions.default_export else ():
                target = module.resolver.resolve(module.path, specifier, WHOLE_MODULE)
                source = self.modules.get(target.id) if target and not target.external else None
                if source is None:
                    otherwise = values.ONLY_UNKNOWN
                elif source.base not in seen and source.resolver.wildcard_takes(source.path, name):
                    seen.add(source.base)
                    pending.append(source)
        return otherwise

    def _add(self, module: Module) -> None:
        flow, base = module.flow, module.base
        self.modules[module.path] = module
        expressions: list[Any] = flow.expressions
        self.expressions += expressions
        self.module_of += [module] * len(expressions)
        for declared in flow.classes:
            self.classes[base + declared.expression] = declared
            self.member_names.update(declared.members, declared.statics or ())
        self.member_names.update(flow.exports, *(flow.containers if module.conventions.has_prototypes else ()))
        for owner, name, value in flow.attribute_stores:
            self.attribute_stores[name].append((base + owner, base + value))
