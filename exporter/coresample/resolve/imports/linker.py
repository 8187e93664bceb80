"""Resolves every import by its language's rules, and merges the imports into weighted edges and references.

The result is `Links`. Files whose names are bound by declarations arrive with their imports already resolved. For the
other files there are three phases:

1. The language's `Resolver` finds the file or the external package behind each imported name.
2. `Namespaces` follows each name through re-exports, to the file that declares it.
3. A file's imports of one target are merged into one edge, weighted by how often the names are used.

In JavaScript, the files that a URL or a glob names and the names that a framework imports are edges too, and `Elision`
tells which plain imports are of types only.

For example, suppose that `app.py` has `from jobs import Job`, and `jobs/__init__.py` re-exports `Job` from
`jobs/base.py`. Then `app.py` gets an edge to `jobs/__init__.py`, and a reference to the symbol `Job` in `jobs/base.py`.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from itertools import groupby

from coresample.extract.languages import language_of
from coresample.extract.languages.facts import WHOLE_MODULE, WILDCARD, CodeFacts, ImportedName
from coresample.extract.languages.javascript.auto_imports import LAZY
from coresample.extract.languages.javascript.resolver import JavaScriptResolver
from coresample.extract.languages.language import ValueFlowSemantics
from coresample.extract.languages.resolution import Project, Resolver, Target
from coresample.resolve.declarations.binder import BoundFile, bind
from coresample.resolve.imports.bound import add_bound_file
from coresample.resolve.imports.elision import Elision
from coresample.resolve.imports.links import ImportSite, Links, MergedImports, Reference, UnresolvedImport
from coresample.resolve.imports.namespaces import Namespaces, ResolvedName


def link(
    facts: Mapping[str, CodeFacts],
    paths: Collection[str],
    read_text: Callable[[str], str | None],
    bind: Callable[[Project], dict[str, BoundFile]] = bind,
) -> Links:
    """Link the imports of the code files in `facts`.

    `paths` lists every file. `read_text` returns a manifest's text, or None if it cannot be read.
    """
    project = Project(facts, frozenset(paths).union(facts), cache(read_text))
    resolvers = resolvers_of(project)
    resolved = {path: _resolve(path, facts[path], resolver) for path, resolver in resolvers.items()}
    namespaces = Namespaces(facts, resolvers, resolved)

    elision = Elision(facts, namespaces)
    bound = bind(project)

    links = Links([], [], [], {"in_tree": 0, "outside": 0, "unresolved": 0}, [], resolvers, bound)
    for path, bound_file in bound.items():
        add_bound_file(links, path, bound_file, facts)
    for path, names in resolved.items():
        file = _FileLinker(path, resolvers, namespaces)
        for _, of_statement in groupby(names, key=lambda name: id(name.statement)):
            file.add_statement(list(of_statement), elision)
        if isinstance(resolver := resolvers[path], JavaScriptResolver):
            file.add_named_files(facts[path], resolver, links)
            file.add_free_names(facts[path], resolver)
        links.edges += file.merged.edges()
        links.references += file.references()
        _count_imports(path, names, links)
    links.warnings = sorted(project.warnings)
    return links


def resolvers_of(project: Project) -> dict[str, Resolver]:
    """Return the import resolver of each file in a value-flow language, in order of path."""
    build = cache(lambda factory: factory(project))
    return {
        path: build(language.semantics.resolver)
        for path, facts in sorted(project.facts.items())
        if (language := language_of(path, facts.script)) and isinstance(language.semantics, ValueFlowSemantics)
    }


def _resolve(path: str, facts: CodeFacts, resolver: Resolver) -> list[ResolvedName]:
    return [
        ResolvedName(statement, imported, target)
        for statement in facts.imports
        for imported in statement.names
        for target in _with_variants(resolver.resolve(path, statement.specifier, imported.name))
        if target or not statement.optional
    ]


def _with_variants(target: Target | None) -> list[Target | None]:
    return [target, *(target.variant_targets() if target else ())]


def _count_imports(path: str, names: list[ResolvedName], links: Links) -> None:
    """Count each import statement once. It is unresolved if any of its names is."""
    states: dict[int, str] = {}
    unresolved = set()
    for statement, _, target in names:
        if target is None:
            states[id(statement)] = "unresolved"
            unresolved.add((statement.start_line, statement.specifier))
        else:
            states.setdefault(id(statement), "outside" if target.external else "in_tree")
    for state in states.values():
        links.import_counts[state] += 1
    links.unresolved += [UnresolvedImport(path, specifier, line) for line, specifier in sorted(unresolved)]


class _FileLinker:
    def __init__(self, path: str, resolvers: Mapping[str, Resolver], namespaces: Namespaces) -> None:
        language = language_of(path)
        self._is_stub = language is not None and path.lower().endswith(language.stub_suffixes)
        self._path = path
        self._resolvers = resolvers
        self._namespaces = namespaces
        self.merged = MergedImports(path)
        self._references: Counter[tuple[str, str]] = Counter()

    def add_statement(self, names: list[ResolvedName], elision: Elision) -> None:
        statement, resolver = names[0].statement, self._resolvers[self._path]
        type_only = statement.type_only or self._is_stub
        if not type_only and isinstance(resolver, JavaScriptResolver):
            type_only = elision.drops(self._path, resolver, names)
        site = ImportSite(statement.start_line, statement.end_line, type_only, statement.deferred)
        for _, imported, target in names:
            if target is not None:
                self._add(statement.specifier, site, imported, target)

    def add_named_files(self, facts: CodeFacts, resolver: JavaScriptResolver, links: Links) -> None:
        """One that leads nowhere is no broken import, unless it is `required`: it may be a folder or a built file."""
        for named in facts.named_files:
            targets = resolver.named.of(self._path, named)
            site = ImportSite(named.start_line, named.end_line, named.type_only, named.deferred)
            for target in targets:
                self.merged.add(target.id, "imports", named.written[0], site, 1, external=target.external)
            if targets:
                links.import_counts["outside" if targets[0].external else "in_tree"] += 1
            elif named.required:
                links.import_counts["unresolved"] += 1
                links.unresolved.append(UnresolvedImport(self._path, named.written[0], named.start_line))
            if named.naming == "glob" and not (targets and resolver.named.is_placed(self._path, named)):
                links.with_unknown_globs.add(self._path)

    def add_free_names(self, facts: CodeFacts, resolver: JavaScriptResolver) -> None:
        for free in facts.free_names:
            for target in resolver.auto_imports.free(self._path, free.name, is_component=free.is_component):
                if target.id != self._path:
                    is_lazy = free.is_component and free.name.startswith(LAZY)
                    site = ImportSite(free.line, free.line, free.type_only or self._is_stub, is_lazy, implied=True)
                    self.merged.add(target.id, "imports", "", site, free.uses)
                    self._add_references({"": free.uses}, target)

    def _add(self, specifier: str, site: ImportSite, imported: ImportedName, target: Target) -> None:
        is_re_export = not target.external and self._resolvers[self._path].re_exports(self._path, imported)
        uses = imported.uses
        if imported.name == WILDCARD:
            uses = self._wildcard_uses(uses, target)
            target = target._replace(name=WHOLE_MODULE)
        if is_re_export:
            self.merged.add(target.id, "re-exports", specifier, site, 1)
        if uses or not is_re_export:
            self.merged.add(target.id, "imports", specifier, site, sum(uses.values()), external=target.external)
            self._add_references(uses or ({"": 0} if target.name else {}), target)

    def references(self) -> Iterator[Reference]:
        for (target, symbol), weight in sorted(self._references.items()):
            yield Reference(self._path, target, symbol, max(1, weight))

    def _wildcard_uses(self, unbound: dict[str, int], target: Target) -> dict[str, int]:
        """Among the names that the file uses without binding them, return those that the target supplies."""
        resolver = self._resolvers.get(target.id)
        if resolver is None or target.external:
            return {}
        return {
            path: count
            for path, count in unbound.items()
            if resolver.wildcard_takes(target.id, name := path.partition(".")[0])
            and self._namespaces.origin(target.id, name)
        }

    def _add_references(self, uses: dict[str, int], target: Target) -> None:
        for members, count in uses.items():
            origin = self._namespaces.declaration(target, members)
            if origin is not None and origin.symbol and origin.path != self._path:
                self._references[origin.path, origin.symbol] += count
