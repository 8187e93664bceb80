"""Describes the Ruby code of Rails applications to the graph of uses.

A word may mean any method of that name, whether it is in code, a symbol, a string or a template. It may also mean the
class that Rails would derive from it, as `line_items` means `LineItem`.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from posixpath import dirname

from coresample.extract.languages.facts.name_uses import Part
from coresample.extract.languages.resolution import folders_above
from coresample.extract.languages.ruby.computed_names import computed_names
from coresample.extract.languages.scoped.name_parts import own_word
from coresample.resolve.analysis import Analysis
from coresample.resolve.unused.class_files import ClassFiles, Hierarchy, Source, Type, fits_any, sources_in
from coresample.resolve.unused.finder import Finder
from coresample.resolve.unused.graph import UseGraph, file_unit
from coresample.resolve.unused.ruby import conventions

_NO_APPLICATION = "They are Ruby outside a Rails application, so other projects may use them."
_APPLICATION = "/config/application.rb"
_SETTER = re.compile(r"=(~\d+)?$")
_GEM = re.compile(r"^ {4}([\w-]+) \(", re.MULTILINE)
_DEEPEST_NAME = 8


def _describe(graph: UseGraph, analysis: Analysis) -> None:
    sources = sources_in(analysis, "ruby")
    inside = _paths_in_applications(analysis, sources)
    graph.skip((each.path for each in sources if each.is_product and each.path not in inside), _NO_APPLICATION)
    if not inside:
        return
    spellings = {plural: _key(each.name) for source in sources for each in source.types for plural in _plurals(each)}

    def classes_named(words: set[str]) -> Iterator[str]:
        return (f"::{spellings[key]}" for key in map(_key, words) if key in spellings)

    files = ClassFiles(graph, classes_named)
    shapes = {shape for source in sources if not source.is_test for shape in source.uses.patterns}
    for text in files.read_others(analysis, sources, conventions.MAY_NAME_CODE):
        shapes |= computed_names(text) if "send" in text or "const" in text or "try" in text else set()
    words = {word for source in sources for part in source.uses.parts for word in part.names.split()}
    shapes |= {shape for macro, shape in conventions.IMPLIED_METHODS.items() if macro in words}
    application = _Application(analysis, sources, inside, shapes)
    for source in sources:
        if source.is_product and conventions.STARTED.match(inside.get(source.path, "")):
            graph.add_entry_point(file_unit(source.path), "Rails loads it by convention")
        files.add(source, application.names_of(source), application.methods_of(source))
    files.link()


def _paths_in_applications(analysis: Analysis, sources: list[Source]) -> dict[str, str]:
    """Map the path of each file of an application to its path from that application's root. Gems are left out."""
    roots = {
        dirname(dirname(each.path)) for each in sources if each.is_product and f"/{each.path}".endswith(_APPLICATION)
    }
    gems = {dirname(path) for path in analysis.listing.files if path.endswith(".gemspec")}
    found = {}
    for source in sources if roots else ():
        above = [folder for folder in folders_above(source.path) if folder in roots or folder in gems]
        if above and (root := max(above, key=len)) not in gems:
            found[source.path] = source.path[len(root) :].lstrip("/")
    return found


def _key(name: str) -> str:
    """Return what `HTMLPage` and `html_page` have in common."""
    return name.replace("_", "").lower()


def _plurals(declared: Type) -> tuple[str, ...]:
    key = _key(declared.name)
    return key, f"{key}s", f"{key}es", f"{key[:-1]}ies"


def _segments(declared: Type) -> list[str]:
    return [each.partition("~")[0] for each in declared.part.symbol.split(".")]


class _Application:
    def __init__(self, analysis: Analysis, sources: list[Source], inside: dict[str, str], shapes: set[str]) -> None:
        product = [source for source in sources if not source.is_test]
        types = [each for source in product for each in source.types]
        self._by_ending: dict[tuple[str, ...], list[Type]] = defaultdict(list)
        for each in types:
            for length in range(1, min(len(segments := _segments(each)), _DEEPEST_NAME) + 1):
                self._by_ending[tuple(segments[-length:])].append(each)
        locks = sorted(path for path in analysis.listing.files if path.endswith("Gemfile.lock"))
        gems = {_key(name.replace("-", "")) for path in locks for name in _GEM.findall(analysis.consult(path) or "")}
        self._autoloaded = {
            source: found for source in product if (found := _autoloaded(source, inside.get(source.path, ""), gems))
        }
        self._searched = {_key(shape[:-2]) for shape in shapes if shape.endswith("::")}
        self._searched |= {_key(name) for source in product for name in source.uses.strings.split()}
        self._searched |= {_key(name) for each in types if each.source.uses.inspects_itself for name in _segments(each)}
        self._is_computed = fits_any(shapes)
        self._is_computed_class = fits_any(set(map(_key, shapes)) - {"*", "**"})
        routes = "\n".join(analysis.consult(each.path) or "" for each in product if "config/routes" in each.path)
        self._routed = {name.replace("-", "_") for name in conventions.HYPHENATED.findall(routes)}
        hierarchy = Hierarchy(types, self._resolve)
        self._exposed = hierarchy.with_relatives(self._exposed_types(routes, product, hierarchy))

    def _resolve(self, _subtype: Type, base: str) -> Collection[Type]:
        return () if _is_known(base) else self._by_ending.get(tuple(base.removeprefix("::").split("::")), ())

    def _exposed_types(self, routes: str, product: list[Source], hierarchy: Hierarchy) -> Iterator[Type]:
        """Yield the types whose methods may be called without being named."""
        parts = [part for source in product for part in source.uses.parts]
        passed_on = {name for part in parts for name in part.members.split()}
        inspected = {_key(name) for part in parts for name in part.inspects}
        of_rails = hierarchy.with_subtypes(
            each for each, bases in hierarchy.outside.items() if any(base in conventions.RAILS_BASES for base in bases)
        )
        has_any_action = conventions.ANY_ACTION.search(routes)
        for each, bases in hierarchy.outside.items():
            # A class that is declared in another's file may be an outside class, which that file only reopens.
            is_foreign = self._autoloaded.get(each.source) is not each and each not in of_rails
            if (
                not all(map(_is_known, bases))
                or (is_foreign and (each.methods or each.part.bases))
                or each.inspects_self
                or _key(each.name) in inspected
                or conventions.FOUND_BY_NAME.search(each.name)
                or (each.name in passed_on and each not in of_rails)
                or (has_any_action and each.name.endswith("Controller"))
            ):
                yield each

    def names_of(self, source: Source) -> list[str]:
        """Return the names that use a file, or none if it may be used without them."""
        main = self._autoloaded.get(source)
        if main is None or source.uses.has_effects:
            return []
        *namespaces, name = _segments(main)
        own = [each for each in source.types if each.methods or not main.part.symbol.startswith(f"{each.part.symbol}.")]
        if (
            main.part.bases
            or not main.methods
            or conventions.FOUND_BY_NAME.search(name)
            or conventions.LOADED_BY_RAILS.search(name)
            or self._is_computed_class(_key(name))
            or not self._searched.isdisjoint(map(_key, namespaces))
            or any(each is not main and not each.part.symbol.startswith(f"{main.part.symbol}.") for each in own)
        ):
            return []
        return [f"::{_key(each.name)}" for each in own]

    def methods_of(self, source: Source) -> list[Part]:
        main = self._autoloaded.get(source)
        if main is None or main in self._exposed:
            return []
        own = (each for each in main.methods if each.symbol.rpartition(".")[0] == main.part.symbol)
        return list(filter(self._may_list, own))

    def _may_list(self, method: Part) -> bool:
        name = own_word(method.symbol)
        is_hook = not name or name in conventions.HOOKS or name in self._routed or _SETTER.search(method.symbol)
        return not (is_hook or "super" in method.names.split() or self._is_computed(name))


def _is_known(base: str) -> bool:
    name = base.removeprefix("::")
    return name in conventions.RAILS_BASES or name in conventions.KNOWN_BASES


def _autoloaded(source: Source, path: str, gems: set[str]) -> Type | None:
    """Return the type that Zeitwerk expects in a file, unless it is in a gem's namespace and so may patch that gem."""
    found = conventions.AUTOLOADED.fullmatch(path)
    expected = _key(found[1]).split("/") if found else []
    if not expected or (expected[0] in gems and path.startswith("lib/")):
        return None
    return next((each for each in source.types if list(map(_key, _segments(each))) == expected), None)


RUBY = Finder(("ruby",), _describe)
