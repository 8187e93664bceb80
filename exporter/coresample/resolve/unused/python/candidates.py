"""Chooses what may be listed. Anything else is alive as long as its file or its class is."""

import re
from collections import defaultdict
from fnmatch import translate

from coresample.extract.languages.facts.name_uses import Part
from coresample.resolve.unused.graph import Unit, UseGraph, symbol_unit
from coresample.resolve.unused.python.classes import Classes
from coresample.resolve.unused.python.conventions import CALLED_FUNCTIONS, SETTINGS
from coresample.resolve.unused.python.entry_points import may_be_registered
from coresample.resolve.unused.python.modules import Module, Modules
from coresample.resolve.unused.python.uses import Uses
from query_core.support.names import own_name


class Candidates:
    def __init__(self, graph: UseGraph, modules: Modules, uses: Uses, classes: Classes) -> None:
        self._graph, self._uses, self._classes = graph, uses, classes
        product = [module for module in modules if not module.is_test]
        shapes = sorted({each for module in product for each in module.uses.patterns})
        self._computed = re.compile("|".join(map(translate, shapes)) or "(?!)")
        self._mentioned = uses.by_name.mentioned()

    def add_whole(self, module: Module) -> None:
        for part in module.uses.parts:
            self._graph.add_use(module.unit, module.unit_of(part))

    def add(self, module: Module, *, is_library: bool) -> None:
        if is_library:
            self._graph.keep(module.unit)
            self._uses.by_name.mention(module.unit, module.bindings)
        elif not module.is_package and module.file.facts.loc and not module.path.endswith("tests.py"):
            self._graph.add_candidate(module.unit)
        methods: dict[Unit, list[Part]] = defaultdict(list)
        for part in module.uses.parts[1:]:
            if part.kind == "method":
                methods[symbol_unit(module.path, part.symbol.partition(".")[0])].append(part)
            else:
                is_alive = self._is_alive(part, is_library=is_library) or self._is_read_unseen(module, part)
                self._add(module, module.unit, part, is_alive=is_alive)
        for owner, parts in methods.items():
            is_handed_out = self._is_handed_out(parts)
            for part in parts:
                is_alive = self._is_alive(part, is_library=is_library) or is_handed_out
                name = own_name(part.symbol)
                is_alive = is_alive or self._classes.is_called_unseen(owner, part) or bool(self._computed.match(name))
                self._add(module, owner, part, is_alive=is_alive)

    def _add(self, module: Module, owner: Unit, part: Part, *, is_alive: bool) -> None:
        if not is_alive:
            self._graph.add_candidate(module.unit_of(part), part.start_line, part.end_line)
            return
        self._graph.add_use(owner, module.unit_of(part))
        if part.kind == "method":  # Its overrides can then be called too.
            self._uses.by_name.mention(owner, [own_name(part.symbol)])

    def _is_alive(self, part: Part, *, is_library: bool) -> bool:
        name = own_name(part.symbol)
        is_public = is_library and (part.kind == "constant" or not name.startswith("_"))
        return is_public or part.has_effects or may_be_registered(part.decorators)

    def _is_read_unseen(self, module: Module, part: Part) -> bool:
        if part.kind == "function":
            return bool(CALLED_FUNCTIONS.fullmatch(own_name(part.symbol)))
        is_registered = part.kind == "class" and self._classes.is_registered(module.unit_of(part))
        return is_registered or part.symbol == "Command" or bool(SETTINGS.search(module.path))

    def _is_handed_out(self, methods: list[Part]) -> bool:
        """A class serves code that we cannot see if it acts as a file, or if nothing names its public methods."""
        public = [name for name in (own_name(each.symbol) for each in methods) if not name.startswith("_")]
        return "write" in public or (len(public) > 1 and self._mentioned.isdisjoint(public))
