"""Follows the ways in which a module or a name is reached without an import: by a string, a config or a template.

These are guesses, and each can only make code look used.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from posixpath import basename, dirname, splitext

from coresample.extract.languages.facts import WHOLE_MODULE
from coresample.extract.languages.javascript.casing import pascal_case
from coresample.extract.languages.javascript.files import file_candidates, index_candidates
from coresample.extract.languages.javascript.globs import Glob, split_glob
from coresample.extract.languages.javascript.resolving.specifiers import without_bundler_syntax
from coresample.extract.languages.resolution import within
from coresample.extract.script_names import specifiers_in
from coresample.resolve.unused.graph import Unit, UseGraph, export_unit, file_unit, symbol_unit
from coresample.resolve.unused.javascript.modules import Modules, whole
from coresample.resolve.unused.javascript.sources import MANIFEST, MODULE_NAME, Sources, strings_in
from query_core.support.grouping import grouped
from query_core.support.ids import file_id, shown_path
from query_core.support.roles import TEST_CODE

_WORD = re.compile(r"(?:[\w@~#$./*\[\]+-]|\{[\w.,-]{1,80}\}){1,300}+")
_RUN = re.compile(
    r"(?<![\w.-])(?:node|nodemon|tsx|ts-node(?:-dev)?|bun|vite-node|babel-node)(?: +(?:-\S+|run|watch))* +([\w.-]+)"
)
# These tools look at files, and do not load them.
_INSPECTORS = r"(?:es|style|ox|t)lint|prettier|biome|lint-?staged|nano-staged|cspell|tailwind|[jt]sconfig|codecov|sonar"
_LEFT_OUT = re.compile(
    r"""(?i)(?:exclude|ignore|coverage)\w{0,20}["']?\s*:\s*\[[^\]]{0,5000}\]|["']![^"'\n]{0,300}["']"""
)
_LINTER = re.compile(_INSPECTORS)
_INSPECTOR = re.compile(rf"{_INSPECTORS}|rimraf|\bxo\b|\brm\b|\bnyc\b|\bc8\b|turbo\.json|nodemon\.json|\.github/|uno\.")
_INSPECTING_COMMAND = re.compile(rf"(?:^|&&|;)[^&;]{{0,40}}?(?:{_INSPECTORS}|rimraf|\brm)\b[^&;]*")
_FOLDER_SETTING = re.compile(
    r"(?i)\b(?!(?:src|out|root|base|app|build|cache|working|test|project)[_-]?dir)"
    r"\w{0,30}(?:pages|routes|layouts|migrations|seeds|functions|entities|handlers|dir|directory|folder)"
    r"""["']?\s{0,3}[:=][^"'\n\[{]{0,60}["']([\w@~./-]{2,200})["']"""
)
_GENERAL_FOLDERS = ("", "src", "app", "lib", "source", "packages", "apps")
_OUTPUT_FOLDERS = ("dist", "build", "out", "lib", "esm", "cjs")
_TAG = re.compile(r"(?:<|::?)([A-Za-z][\w-]{1,80})")
_GLOBAL_COMPONENTS = re.compile(r"\bglobal:\s*true")
_PLAIN_WORD = re.compile(r"[A-Za-z][a-z]*")
_HANDLER_SETTING = re.compile(r"""(?i)handler["']?\s*[:=]\s*["']?([\w./-]+)""")
_HANDLER = re.compile(r"[\w./-]+\.(?:\w*[hH]andler|main)")
_PATH_TEMPLATE = re.compile(r"[`}]([\w./-]{0,200}/[\w.-]{0,50})\$\{[\w.]{1,50}\}([\w./-]{0,200})`")
_MOST_ALIKE = _MOST_TEMPLATES = 20


class Naming:
    def __init__(self, graph: UseGraph, sources: Sources, modules: Modules) -> None:
        self._graph, self._sources, self._modules = graph, sources, modules

    def link(self) -> None:
        sources, graph = self._sources, self._graph
        for path in sources.modules:
            graph.uses[file_unit(path)].update(self._named_by_module(path))
        for user, specifier in self._modules.unresolved:
            graph.uses[user].update(map(whole, self._ending_like(user.path, specifier)))
            graph.uses[user].update(map(whole, self._in_another_case(specifier)))
        for path in sources.configs:
            self._start_at(path, self._named_by_config(path))
        for path, names in sources.script_names.items():
            imports = {each.specifier for each in sources.code[path].imports} if path in sources.code else set()
            specifiers = set(names.specifiers.split()) - imports
            self._start_at(path, chain(self._files(path, names.paths.split()), self._imported(path, specifiers)))
        for path in sources.unread:
            self._start_at(path, self._imported(path, specifiers_in(sources.text(path))))
        self._add_implied_names()
        self._add_quoted_names()

    def _start_at(self, origin: str, named: Iterable[str]) -> None:
        graph, file = self._graph, self._sources.files.get(origin)
        for path in named:
            if origin in self._sources.modules and origin not in self._sources.configs_set:
                graph.add_use(file_unit(origin), whole(path))
            elif file and file.role in TEST_CODE:
                graph.add_test(whole(path))
            elif path != origin:
                graph.add_entry_point(file_unit(path), f"{shown_path(file_id(origin))} names it", with_exports=True)

    # Modules that are named

    def _named_by_module(self, path: str) -> Iterator[Unit]:
        sources = self._sources
        module, loading = sources.modules[path], sources.files[path].facts.loading
        mocked = loading.modules if loading else []
        yield from map(file_unit, self._imported(path, mocked))
        yield from map(whole, self._handlers(filter(_HANDLER.fullmatch, module.strings.split())))
        if path in sources.configs_set:
            return
        located = set(module.located.split())
        words = [word for word in module.strings.split() if _is_path(word) and word not in mocked]
        yield from map(whole, self._files(path, [*words, *located]))
        globs = {each for named in sources.code[path].named_files for each in named.written}
        if sources.is_product(path) or sources.files[path].role == "entry":
            # A module that lists a folder itself loads from it only by a computed import, which makes a gap.
            yield from () if loading and loading.starts_or_lists else map(whole, self.in_folders(path, located))
            yield from map(whole, self._globbed(path, set(module.strings.split()) - globs))

    def _named_by_config(self, path: str) -> Iterator[str]:
        text = self._sources.text(path)
        if basename(path) == MANIFEST:
            manifest = self._sources.manifest(dirname(path))
            unread = re.compile(rf"{_INSPECTORS}|ependencies|^(?:files|exports|sideEffects|description|nyc|main)$")
            said = strings_in([value for key, value in manifest.items() if not unread.search(key)])
            text = "\n".join(_INSPECTING_COMMAND.sub("", each) for each in said)
        words = set(_WORD.findall(_LEFT_OUT.sub("", text)))
        if code := self._sources.code.get(path):
            words -= {each.specifier for each in code.imports}
        paths = [word for word in words if "/" in word or "." in word]
        if _LINTER.search(path):
            paths = list(filter(MODULE_NAME.search, paths))
        handlers = _HANDLER_SETTING.findall(text)
        yield from self._files(path, [*paths, *(splitext(each)[0] for each in handlers), *_RUN.findall(text)])
        yield from self._handlers(handlers)
        # A config may fill a path in with each name of a list.
        for start, end in _PATH_TEMPLATE.findall(text)[:_MOST_TEMPLATES]:
            yield from self._files(path, (f"{start}{word}{end}" for word in words if word in self._by_stem))
        if not _INSPECTOR.search(path):
            yield from self._globbed(path, words)
            yield from self.in_folders(path, _FOLDER_SETTING.findall(text))
        if path.rpartition("/")[2].startswith("nuxt.config.") and _GLOBAL_COMPONENTS.search(text):
            yield from (each for each in self._sources.index.starting_with(dirname(path)) if "components/" in each)

    def _handlers(self, words: Iterable[str]) -> Iterator[str]:
        """A serverless handler is named as `file.function`, from a folder that another setting gives."""
        for word in sorted(set(words)):
            written, _, function = word.rpartition(".")
            for stem, path in self._by_stem.get(basename(written), ()):
                if stem.endswith(f"/{written.removeprefix('./')}") and function in self._sources.text(path):
                    yield path

    def _imported(self, origin: str, specifiers: Iterable[str]) -> Iterator[str]:
        for specifier in sorted(specifiers):
            target = self._sources.resolver.resolve(origin, specifier, WHOLE_MODULE)
            if target and target.id in self._sources.modules:
                yield target.id
            elif target is None and origin not in self._sources.modules:
                yield from self._ending_like(origin, specifier)

    def _files(self, origin: str, words: Iterable[str]) -> Iterator[str]:
        sources = self._sources
        for word in sorted(words):
            if "*" in word or not self._may_name_a_module(word):
                continue
            candidates = (each for place in self._places(origin, word) for each in self._candidates(*place))
            found = [each for each in dict.fromkeys(candidates) if each in sources.modules and each != origin]
            is_alias = word.startswith(("@", "~", "#", "$"))
            found = found or (list(self._imported(origin, [word])) if is_alias and "/" in word else [])
            yield from found or (self._ending_like(origin, word) if MODULE_NAME.search(word) else ())

    def _candidates(self, folder: str, written: str) -> Iterator[str]:
        if written.removeprefix("./").partition("/")[0].lstrip(".") in _OUTPUT_FOLDERS:
            return self._sources.workspace.package_files.candidates(folder, [written])
        return chain(file_candidates(within(folder, written)), index_candidates(within(folder, written)))

    def _may_name_a_module(self, word: str) -> bool:
        name = basename(word.rstrip("/"))
        return word == "." or name in self._by_stem or splitext(name)[0] in self._by_stem

    def _places(self, origin: str, word: str) -> Iterator[tuple[str, str]]:
        """Yield the folders from which a path may count, each with the path."""
        rest = re.sub(r"^(?:[~@]{1,2}|\$\w+)?/", "", word)
        app, package = self._sources.workspace.apps.holding(origin), self._sources.package_of(origin)
        for folder in dict.fromkeys([dirname(origin), package or "", *([app.source] if app else [])]):
            yield folder, rest

    @cached_property
    def _by_stem(self) -> dict[str, list[tuple[str, str]]]:
        """Index each module by its name, with its path without the extension. An index file is also its folder."""
        found = defaultdict(list)
        for path in self._sources.modules:
            stem = splitext(path)[0]
            for each in {stem, stem.removesuffix("/index")}:
                found[basename(each)].append((f"/{each}", path))
        return found

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        return grouped(map(str.lower, self._by_stem), self._by_stem)

    def _in_another_case(self, specifier: str) -> list[str]:
        """On macOS and Windows, an import finds a file whose name differs in its letter case."""
        name = basename(MODULE_NAME.sub("", specifier))
        others = (each for each in self._spellings.get(name.lower(), ()) if each != name and "/" in specifier)
        return [path for each in others for _, path in self._by_stem[each][:_MOST_ALIKE]]

    def _ending_like(self, origin: str, written: str) -> list[str]:
        """Return the modules whose paths end most like a path that counts from a folder which we do not know."""
        plain = MODULE_NAME.sub("", without_bundler_syntax(written))
        names = [name for name in plain.split("/") if name.strip(".") and name not in _OUTPUT_FOLDERS]
        alike = self._by_stem.get(names[-1].lstrip("@~#$"), []) if names else []
        for count in range(min(len(names), 6), 1, -1):
            if found := [path for stem, path in alike if stem.endswith("/" + "/".join(names[-count:]))]:
                return found
        if len(alike) > _MOST_ALIKE or names[-1:] == ["index"]:
            return []
        return [path for _, path in alike if path != origin]

    def _globbed(self, origin: str, words: Iterable[str]) -> Iterator[str]:
        """A glob for all the code of a package is meant for a tool that only looks at it."""
        for word in sorted(word for word in words if "*" in word and "/" in word):
            start, pattern = split_glob(word)
            is_narrow = re.search(r"\*[._-]\w+\{?\.|/\w[^/*]*$", f"/{pattern}") is not None
            for folder in self._folders(origin, start) if is_narrow or start.strip("./") else ():
                if is_narrow or (basename(folder) not in _GENERAL_FOLDERS and folder not in self._sources.packages):
                    built = pattern.replace(".js", ".{js,ts}") if pattern.endswith(".js") else pattern
                    yield from self._sources.index.matching(Glob(folder, built))

    def in_folders(self, origin: str, words: Iterable[str]) -> Iterator[str]:
        """Yield the modules in the folders that the words name, unless those hold a whole package or the file."""
        for word in sorted(words):
            for folder in self._folders(origin, word) if word.strip("./") else ():
                is_general = basename(folder) in _GENERAL_FOLDERS or self._sources.workspace.packages.is_package(folder)
                if not is_general and not origin.startswith(f"{folder}/"):
                    yield from self._sources.index.starting_with(f"{folder}/")

    def _folders(self, origin: str, word: str) -> Iterator[str]:
        for base, rest in self._places(origin, word):
            first, _, below = rest.removeprefix("./").partition("/")
            spellings = [rest, f"src/{below}", below] if first in _OUTPUT_FOLDERS else [rest, f"src/{rest}"]
            folders = (within(base, each) for each in spellings)
            if (folder := next(filter(self._sources.index.has_folder, folders), None)) is not None:
                yield folder

    # Names that are written

    def _add_implied_names(self) -> None:
        """Where a framework imports by itself, a string, a document or an unread template may name a component."""
        sources, graph = self._sources, self._graph
        if not any(
            site.implied
            for edge in sources.analysis.links.edges
            for site in edge.sites
            if edge.source in sources.modules
        ):
            return
        for path, module in sources.modules.items():
            graph.uses[file_unit(path)].update(self._supplied(path, module.strings.split(), values=False))
        for path in sources.unread:
            graph.kept.update(self._supplied(path, re.findall(r"[\w$-]+", sources.text(path)), values=True))
        for path in sources.listed:
            if path.endswith((".md", ".mdx", ".mdc", ".pug", ".html")) and sources.package_of(path) is not None:
                graph.kept.update(self._supplied(path, _TAG.findall(sources.text(path)), values=False))

    def _supplied(self, path: str, words: Iterable[str], *, values: bool) -> Iterator[Unit]:
        free = self._sources.resolver.auto_imports.free
        for word in set(words):
            is_tag = word[0].isupper() or "-" in word or path not in self._sources.modules or values
            targets = free(path, pascal_case(word), is_component=True) if is_tag and "/" not in word else []
            for target in [*targets, *(free(path, word, is_component=False) if values else [])]:
                yield from self._modules.provided(target, [])

    def _quoted_names(self) -> dict[str, set[str | None]]:
        """Return the packages in whose strings each name is. A module that declares the name means its own."""
        sources, naming = self._sources, defaultdict(set)
        for path, module in sources.modules.items():
            if (file := sources.files[path]).role not in TEST_CODE:
                for name in set(file.facts.mentions.split()) - {each.name for each in module.definitions}:
                    naming[name].add(sources.package_of(path))
        return naming

    def _add_quoted_names(self) -> None:
        """Keep an exported value that another file's string, a template or a config names, as long as its file is."""
        sources, graph = self._sources, self._graph
        naming = self._quoted_names()
        unparsed = [file.facts.unparsed for file in sources.files.values() if file.facts.unparsed]
        in_code = {name for each in unparsed if each.language for name in each.names.split()}
        in_configs = {name for each in unparsed if not each.language for name in each.names.split()}
        for path, module in sources.modules.items():
            types = {each.name for each in module.definitions if each.is_type}
            for export in module.exports:
                is_quoted = export.name in in_configs or sources.package_of(path) in naming.get(export.name, ())
                # A plain word in a string, such as "menu", is far more often a key than a reference.
                is_named = export.name in in_code or (is_quoted and not _PLAIN_WORD.fullmatch(export.name))
                if is_named and export.name != "default" and export.definition not in types:
                    used = (export_unit(path, export.name), symbol_unit(path, export.definition))
                    graph.uses[file_unit(path)].update(used)


def _is_path(word: str) -> bool:
    return word.startswith(("./", "../", "~/", "@/", "src/")) or MODULE_NAME.search(word) is not None
