"""Describes Java code to the graph of uses.

A name may mean any type or method of that name. Public and protected names are listed only in a Spring application.
"""

import re
from collections import defaultdict
from collections.abc import Collection
from posixpath import dirname

from coresample.extract.languages.facts.name_uses import Part
from coresample.extract.languages.scoped.name_parts import own_word
from coresample.resolve.analysis import Analysis
from coresample.resolve.unused.class_files import ClassFiles, Hierarchy, Source, Type, fits_any, sources_in
from coresample.resolve.unused.finder import Finder
from coresample.resolve.unused.graph import UseGraph, file_unit
from coresample.resolve.unused.java import conventions

_QUALIFIED_TYPE = re.compile(r"(?<=[a-z\d]\.)[A-Z]\w*+")
# MyBatis knows a class by its simple name, in any letter case.
_TYPE_ALIAS = re.compile(r"""[tT]ype\s*+=\s*+["'](\w++)["']""")


def _describe(graph: UseGraph, analysis: Analysis) -> None:
    sources, files = sources_in(analysis, "java"), ClassFiles(graph)
    configured, aliases = set[str](), set[str]()
    for text in files.read_others(analysis, sources, conventions.MAY_NAME_CODE):
        # MyBatis names each method of a mapper that it implements, and calls none.
        configured.update(() if "<mapper " in text else _QUALIFIED_TYPE.findall(text))
        aliases.update(map(str.lower, _TYPE_ALIAS.findall(text)) if "<mapper " in text else ())
    program, closed = _Program(sources, configured), _closed_modules(analysis, sources)
    for source in sources:
        is_closed = _module(source) in closed
        if source.is_product and (reason := _why_started(source)):
            graph.add_entry_point(file_unit(source.path), reason)
        methods = [
            part for each in source.types for part in each.methods if program.may_list(each, part, is_closed=is_closed)
        ]
        if source.uses.has_effects:
            files.add(source, (), ())
            continue
        names = program.names_of(source, is_closed=is_closed)
        files.add(source, names if aliases.isdisjoint(map(str.lower, names)) else (), methods)
    files.link()


def _module(source: Source) -> str:
    return f"/{source.path}".rpartition("/src/")[0]


def _closed_modules(analysis: Analysis, sources: list[Source]) -> set[str]:
    """Return the modules whose public names no other repository uses."""
    product = [source for source in sources if source.is_product]
    started = {_module(source) for source in product if source.uses.is_program}
    started = {module for module in started if not conventions.NO_APPLICATION.search(module)}
    builds = filter(conventions.BUILD_FILE.search, analysis.listing.files)
    if not started or any(conventions.PUBLISHES.search(analysis.consult(path) or "") for path in sorted(builds)):
        return set()
    return started | {module for module in map(_module, product) if not conventions.FOR_OTHERS.search(module)}


def _annotations(part: Part) -> list[str]:
    return [each for each in part.decorators if each[0] == "@" and each not in conventions.INERT_ANNOTATIONS]


def _why_started(source: Source) -> str:
    if any(part.kind == "method" and own_word(part.symbol) == "main" for part in source.uses.parts):
        return "a Java program starts there"
    is_annotated = any(each != "@Override" for part in source.uses.parts for each in _annotations(part))
    return "it has an annotation by which a framework may find it" if is_annotated else ""


def _simple(base: str) -> str:
    return base.partition("<")[0].rpartition(".")[2].strip()


def _package(source: Source) -> str:
    code = source.file.facts.code
    return code.names.package if code and code.names else ""


class _Program:
    def __init__(self, sources: list[Source], configured: set[str]) -> None:
        types = [each for source in sources if not source.is_test for each in source.types]
        self._by_name: dict[str, list[Type]] = defaultdict(list)
        for each in types:
            self._by_name[each.name].append(each)
        self._qualified = {f"{_package(each.source)}.{each.part.symbol}" for each in types}
        product = [source.uses for source in sources if source.is_product]
        self._strings = {each for uses in product for each in uses.strings.split()}
        self._is_computed = fits_any({shape for uses in product for shape in uses.patterns})
        reflected = {name for uses in product for part in uses.parts for name in part.inspects}
        reflected |= configured | set(_QUALIFIED_TYPE.findall(" ".join(self._strings)))
        # Users' scripts may call anything that is handed to their engine.
        hosts = [part for uses in product if uses.inspects_itself for part in uses.parts]
        reflected.update(name for part in hosts for name in part.names.split())
        hierarchy = Hierarchy(types, self._resolve)
        outside = {
            each: [name for name in map(_simple, bases) if name not in conventions.INERT_BASES]
            for each, bases in hierarchy.outside.items()
        }
        self._overriding = hierarchy.with_relatives(
            each for each in types if any(name not in conventions.REPOSITORIES for name in outside[each])
        )
        self._exposed = hierarchy.with_relatives(
            each
            for each in types
            if each.name in reflected
            or each.inspects_self
            or any(name not in conventions.PLAIN_BEANS for name in _annotations(each.part))
        )
        is_scanned = any(uses.lists_modules for uses in product)
        self._discovered = hierarchy.with_subtypes(
            each
            for each in types
            if outside[each] or _annotations(each.part) or each.name in reflected or (is_scanned and each.part.bases)
        )

    def _resolve(self, subtype: Type, base: str) -> Collection[Type]:
        written, code = base.partition("<")[0].strip(), subtype.source.file.facts.code
        first, dot, rest = written.partition(".")
        imported = (
            each.specifier for each in (code.names.imports if code and code.names else ()) if each.binds == first
        )
        qualified = next(imported, first if first.islower() else "")
        if qualified and qualified + dot + rest not in self._qualified:
            return ()
        return self._by_name.get(_simple(base), ())

    def names_of(self, source: Source, *, is_closed: bool) -> list[str]:
        """Return the names that use a file, or none if it may be used without them."""
        outermost = [each for each in source.types if not each.is_nested]
        if (
            _why_started(source)
            or f"{_package(source)}." in self._strings
            or not self._discovered.isdisjoint(source.types)
            or any("native" in part.decorators for part in source.uses.parts)
            or any(conventions.FOUND_BY_NAME.search(each.name) for each in outermost)
            or (not is_closed and any("public" in each.part.decorators for each in outermost))
            or "/resources/" in f"/{dirname(source.path)}/"
        ):
            return []
        return [each.name for each in outermost]

    def may_list(self, owner: Type, method: Part, *, is_closed: bool) -> bool:
        name, modifiers = own_word(method.symbol), method.decorators
        if name in conventions.HOOKS or _annotations(method) or "native" in modifiers or self._is_computed(name):
            return False
        if "@Builder" in modifiers or ("static" not in modifiers and conventions.ACCESSOR.match(name)):
            return False
        if "private" in modifiers:
            return not owner.inspects_self
        is_public = owner.part.kind == "interface" or "public" in modifiers or "protected" in modifiers
        if owner in self._exposed or (is_public and not is_closed):
            return False
        if "static" in modifiers:
            return True
        # A lambda implements the only method of an interface without naming it.
        is_functional = owner.part.kind == "interface" and sum(not each.has_effects for each in owner.methods) <= 1
        return not (owner in self._overriding or is_functional)


JAVA = Finder(("java",), _describe)
