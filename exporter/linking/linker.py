"""Resolves every import with its language's rules, then merges them into weighted edges and references."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache

from exporter.binding.binder import bind
from exporter.languages import language_of
from exporter.languages.facts import WHOLE_MODULE, WILDCARD, CodeFacts, Import, ImportedName
from exporter.languages.language import Flowing
from exporter.languages.resolution import Project, Resolver, Target
from exporter.linking.bound import add_bound_file
from exporter.linking.links import EdgeKind, ImportSite, Links, MergedImports, Reference, UnresolvedImport
from exporter.linking.namespaces import Namespaces, ResolvedName


def link(facts: Mapping[str, CodeFacts], paths: Collection[str], read_text: Callable[[str], str | None]) -> Links:
    """`facts` covers the code files, and `paths` every file. `read_text` gives a manifest's text, or None."""
    project = Project(facts, frozenset(paths).union(facts), cache(read_text))
    resolvers = resolvers_of(project)
    resolved = {path: _resolve(path, facts[path], resolver) for path, resolver in resolvers.items()}
    namespaces = Namespaces(facts, resolvers, resolved)

    bound = bind(project)

    links = Links([], [], [], {"in_tree": 0, "outside": 0, "unresolved": 0}, sorted(project.warnings), resolvers, bound)
    for path, bound_file in bound.items():
        add_bound_file(links, path, bound_file, facts)
    for path, names in resolved.items():
        file = _FileLinker(path, resolvers, namespaces)
        for written, imported, target in names:
            if target is not None:
                file.add(written, imported, target)
        links.edges += file.merged.edges()
        links.references += file.references()
        _count_imports(path, names, links)
    return links


def resolvers_of(project: Project) -> dict[str, Resolver]:
    """Each code file's resolver, in order of path."""
    build = cache(lambda factory: factory(project))
    return {
        path: build(language.semantics.resolver)
        for path in sorted(project.facts)
        if (language := language_of(path)) and isinstance(language.semantics, Flowing)
    }


def _resolve(path: str, facts: CodeFacts, resolver: Resolver) -> list[ResolvedName]:
    return [
        ResolvedName(written, imported, resolver.resolve(path, written.specifier, imported.name))
        for written in facts.imports
        for imported in written.names
    ]


def _count_imports(path: str, names: list[ResolvedName], links: Links) -> None:
    """A written import counts once, as unresolved if any of its names is."""
    states: dict[int, str] = {}
    unresolved = set()
    for written, _, target in names:
        if target is None:
            states[id(written)] = "unresolved"
            unresolved.add((written.start_line, written.specifier))
        else:
            states.setdefault(id(written), "outside" if target.external else "in_tree")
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

    def add(self, written: Import, imported: ImportedName, target: Target) -> None:
        passed_on = not target.external and self._resolvers[self._path].re_exports(self._path, imported)
        uses = imported.uses
        if imported.name == WILDCARD:
            uses = self._wildcard_uses(uses, target)
            target = target._replace(name=WHOLE_MODULE)
        if passed_on:
            self._add_edge(written, target, "re-exports", 1)
        if uses or not passed_on:
            self._add_edge(written, target, "imports", sum(uses.values()))
            self._add_references(uses or ({"": 0} if target.name else {}), target)

    def references(self) -> Iterator[Reference]:
        for (target, symbol), weight in sorted(self._references.items()):
            yield Reference(self._path, target, symbol, max(1, weight))

    def _wildcard_uses(self, unbound: dict[str, int], target: Target) -> dict[str, int]:
        """Of the names that the file uses without binding them, those that the target supplies."""
        resolver = self._resolvers.get(target.id)
        if resolver is None or target.external:
            return {}
        return {
            path: count
            for path, count in unbound.items()
            if resolver.wildcard_takes(target.id, name := path.partition(".")[0])
            and self._namespaces.origin(target.id, name)
        }

    def _add_edge(self, written: Import, target: Target, kind: EdgeKind, weight: int) -> None:
        site = ImportSite(written.start_line, written.end_line, written.type_only or self._is_stub, written.deferred)
        self.merged.add(target.id, kind, written.specifier, site, weight, external=target.external)

    def _add_references(self, uses: dict[str, int], target: Target) -> None:
        for members, count in uses.items():
            origin = self._namespaces.declaration(target, members)
            if origin is not None and origin.symbol and origin.path != self._path:
                self._references[origin.path, origin.symbol] += count
