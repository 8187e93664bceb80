"""Describes one module to the graph: what it declares, and what each of its parts uses."""

from bisect import bisect_right
from collections import defaultdict
from posixpath import join

from coresample.extract.languages.facts import WILDCARD
from coresample.extract.languages.facts.name_uses import Part
from coresample.extract.languages.resolution import folders_above
from coresample.resolve.unused.by_name import UsesByName
from coresample.resolve.unused.graph import Unit, UseGraph, symbol_unit
from coresample.resolve.unused.python.modules import Module, Modules, Taking
from query_core.support.names import own_name


class Uses:
    def __init__(self, graph: UseGraph, modules: Modules) -> None:
        self._graph, self._modules = graph, modules
        self.by_name = UsesByName(graph)

    def add(self, module: Module, *, in_parts: bool) -> None:
        """Without `in_parts`, all that the module uses is used by its file."""
        users: dict[str, list[Unit]] = defaultdict(list)
        for part in module.uses.parts:
            unit = module.unit_of(part) if in_parts else module.unit
            members, names = part.members.split(), part.names.split()
            self.by_name.mention(unit, members)
            # A schema's field reads the property of its name, and a wildcard may bring in any name.
            if part.kind == "class" or WILDCARD in module.bindings:
                self.by_name.mention(unit, names)
            if in_parts:
                self._add_part(module, part, unit, names + members, users)
        starts = [part.start_line for part in module.uses.parts]
        for taking in module.takings:
            around = module.uses.parts[bisect_right(starts, taking.statement.start_line) - 1]
            is_inside = in_parts and taking.statement.start_line <= around.end_line
            self._add_import(module, taking, module.unit_of(around) if is_inside else module.unit, users)
        for folder in folders_above(module.path):
            if package := self._modules.by_path.get(join(folder, "__init__.py")):
                self._graph.add_use(module.unit, package.unit)

    def use_whole(self, user: Unit, module: Module) -> None:
        """Use all that a module declares or imports at its top level."""
        self._graph.add_use(user, whole_unit(module))
        if whole_unit(module) not in self._graph.uses:
            self._graph.uses[whole_unit(module)] = {module.unit}.union(*module.declared.values())
            self.by_name.mention(whole_unit(module), module.bindings)
            for taking in module.takings:
                if taking.imported.name == WILDCARD and (source := self._modules.by_path.get(taking.path)):
                    self.by_name.mention(whole_unit(module), source.top_level)

    def _add_part(self, module: Module, part: Part, unit: Unit, names: list[str], users: dict[str, list[Unit]]) -> None:
        if part.symbol:
            owner = symbol_unit(module.path, part.symbol.partition(".")[0]) if part.kind == "method" else module.unit
            self.by_name.declare(owner, own_name(part.symbol), unit)
        for name in module.declared.keys() & names:
            self._graph.uses[unit].update(module.declared[name])
        for name in module.bindings.keys() & names:
            users[name].append(unit)

    def _add_import(self, module: Module, taking: Taking, user: Unit, users: dict[str, list[Unit]]) -> None:
        imported, target = taking.imported, self._modules.by_path.get(taking.path)
        if target is None or taking.target is None:
            self.by_name.mention(user, [imported.name])
            return
        self._graph.add_use(user, target.unit)
        name = taking.target.name
        if not name:
            self._add_module_members(user, target, taking)
            return
        # A name that is passed on under another is used by those who take that one, whom we do not follow.
        is_own = imported.offered_as == (name,) and not imported.re_exported and not module.is_package
        for each in (is_own and users.get(name)) or (user,):
            if name in target.top_level:
                self._graph.uses[each].update(target.declared[name])
            if name not in target.top_level or name in target.bindings:
                self.by_name.mention(each, [name])
                self._add_passed_on(each, target.bindings.get(name), taking)

    def _add_passed_on(self, user: Unit, origin: Taking | None, taking: Taking) -> None:
        if origin and origin.target and not origin.target.name and (inner := self._modules.by_path.get(origin.path)):
            self._add_module_members(user, inner, taking)

    def _add_module_members(self, user: Unit, target: Module, taking: Taking) -> None:
        """A module that is passed around as a value may be asked for anything."""
        for members in taking.imported.uses:
            inner: Module | None = target
            if members not in ("", "__dict__"):
                location = join(target.location, members.replace(".", "/"))
                inner = self._modules.by_path.get(f"{location}.py") if target.is_package else None
            if inner:
                self.use_whole(user, inner)


def whole_unit(module: Module) -> Unit:
    return symbol_unit(module.path, "*")
