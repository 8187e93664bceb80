"""Offers the packages that each `package.json` depends on, and finds what uses them.

An import links a package to its user, so a package that only unused code imports is unused too. Any other sign keeps
it: its name or its command in a script, a config, a stylesheet or a string, or another package that needs it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from posixpath import basename, dirname, join

from coresample.extract.languages.javascript.configs.frameworks import FRAMEWORKS
from coresample.extract.languages.javascript.packages import split_package_name
from coresample.extract.languages.resolution import folders_above, is_foreign
from coresample.resolve.analysis import AnalysedFile
from coresample.resolve.unused.graph import Unit, UseGraph, dependency_unit
from coresample.resolve.unused.javascript import package_habits as habits
from coresample.resolve.unused.javascript.lock_files import Locked, lock_file_of, read_lock_file
from coresample.resolve.unused.javascript.sources import MANIFEST, PRODUCT_ROLES, Sources, strings_in
from query_core.support.roles import NON_PRODUCTION_ROLES

_LISTS = ("dependencies", "devDependencies")
_SAYS_NOTHING = re.compile(r"ependencies$|^(?:name|description|keywords|overrides|resolutions|repository)$")
_WORD = re.compile(r"[@\w][\w@./-]{0,200}+")
_REFERENCE = re.compile(r"""(?:<reference\s+types\s*=\s*["']|declare\s+module\s+["']|@jsxImportSource\s+)([@\w./-]+)""")
_QUOTED_COMMAND = re.compile(r"""(?:["'`]|\.bin/|npx )(\w[\w.-]{0,80}+)(?=["'` ])""")
_STARTS_PROCESSES = re.compile(r"child_process|exec|spawn|^(?:zx|shelljs|bun)$")
_FILLERS = frozenset({"cli", "core", "js", "node", "plugin", "config", "react", "vue", "test", "tools", "bin", "dev"})
_COMMAND = re.compile(r"(?:^|&&|\|\||;)\s*(?:\w+=\S*\s+|npx\s+|cross-env\s+)*([a-z][\w-]+)")
_SHELL_WORDS = frozenset(
    [
        "node",
        "npm",
        "pnpm",
        "yarn",
        "bun",
        "npx",
        "echo",
        "cd",
        "rm",
        "cp",
        "mv",
        "mkdir",
        "cat",
        "exit",
        "git",
        "sh",
        "bash",
        "docker",
        "true",
        "test",
        "export",
        "sleep",
        "make",
    ]
)


def add_dependencies(
    graph: UseGraph, sources: Sources, imported: Mapping[tuple[str, str], set[Unit]], skipped: set[str]
) -> None:
    declared = {package: _declared(sources, package) for package in sources.packages}
    _link_imports(graph, declared, imported)
    signs = _Signs(sources)
    for package, names in declared.items():
        role = sources.files[join(package, MANIFEST)].role
        if not (package in skipped or is_foreign(package) or role in NON_PRODUCTION_ROLES) and signs.has_code(package):
            _offer(graph, signs, package, names, _lines(sources.text(join(package, MANIFEST))))


def _link_imports(
    graph: UseGraph, declared: dict[str, list[str]], imported: Mapping[tuple[str, str], set[Unit]]
) -> None:
    declaring = defaultdict(list)
    for package, names in declared.items():
        for name in names:
            declaring[name].append(package)
    for (path, name), users in imported.items():
        # A package manager lifts packages to the top, where a workspace finds what only another one declares.
        above = [folder for folder in folders_above(path) if name in declared.get(folder, ())]
        for package in above or declaring.get(name, []):
            for user in users:
                graph.add_use(user, dependency_unit(join(package, MANIFEST), name))


def _offer(graph: UseGraph, signs: "_Signs", package: str, names: list[str], lines: dict[str, int]) -> None:
    """The types of a declared package are used if it is."""
    manifest = join(package, MANIFEST)
    for name in names:
        typed = name.removeprefix("@types/")
        typed = f"@{typed.replace('__', '/')}" if "__" in typed else typed
        if typed != name and typed in names:
            graph.add_use(dependency_unit(manifest, typed), dependency_unit(manifest, name))
        elif signs.show_use(package, name):
            graph.keep(dependency_unit(manifest, name))
        graph.add_candidate(dependency_unit(manifest, name), lines.get(name, 1))


def _declared(sources: Sources, package: str) -> list[str]:
    manifest = sources.workspace.packages.manifest(package)
    return list({**manifest.dependencies, **manifest.dev_dependencies})


def _lines(text: str) -> dict[str, int]:
    found: dict[str, int] = {}
    is_inside = False
    for number, line in enumerate(text.split("\n"), 1):
        for key, brace in re.findall(r'"([^"]+)"\s*:|(\})', line):
            if is_inside and key:
                found.setdefault(key, number)
            is_inside = key in _LISTS or (is_inside and not brace)
    return found


class _Signs:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._lock_file = cache(lambda path: read_lock_file(path, sources.text(path)) if path else Locked())
        self._declared = cache(self._declared_around)
        self._unknown_commands = cache(self._runs_unknown_command)

    def has_code(self, package: str) -> bool:
        """A manifest without modules installs packages for something that we do not read, such as a server's assets."""
        files, paths = self._sources.files, self._sources.index.starting_with(f"{package}/" if package else "")
        return any(files[path].role in (*PRODUCT_ROLES, "entry") for path in paths)

    def show_use(self, package: str, name: str) -> bool:
        locked = self._lock_file(lock_file_of(self._sources, package))
        in_configs, in_code = self._words
        return bool(
            re.fullmatch(habits.FOUND_BY_TOOLS, name)
            or any(self._is_near(package, in_configs.get(word, ())) for word in _spellings(name, locked))
            or self._is_near(package, in_code.get(name, ()))
            or name in self._own_peers
            or any(name == framework.package for framework in FRAMEWORKS)
            or name in (locked.peers or ())
            or self._is_companion(package, name, locked)
            or self._is_run_from_elsewhere(locked.commands.get(name, []))
            or (locked.commands.get(name) == [] and self._unknown_commands(package))
            or any(
                re.fullmatch(each, name) and self._has_language(ends) for each, ends in habits.BY_FILE_ENDING.items()
            )
        )

    def _is_run_from_elsewhere(self, commands: list[str]) -> bool:
        """Return whether code in another language may run a package's program, as a test in Python may."""
        return bool(commands) and not self._quoted_elsewhere.isdisjoint(commands)

    @cached_property
    def _quoted_elsewhere(self) -> set[str]:
        sources = self._sources
        others = (path for path, file in sources.files.items() if file.facts.code and path not in sources.modules)
        return {word for path in others for word in _QUOTED_COMMAND.findall(sources.text(path))}

    def _is_near(self, package: str, owners: set[str] | tuple[()]) -> bool:
        """Return whether one of the packages is this one, or lies inside it or around it."""
        inside = f"{package}/" if package else ""
        return any(f"{each}/".startswith(inside) or not each or inside.startswith(f"{each}/") for each in owners)

    def _is_companion(self, package: str, name: str, locked: Locked) -> bool:
        others = self._declared(package) - {name}
        for wanted, wanting in habits.COMPANIONS.items():
            if re.fullmatch(wanted, name) and any(map(re.compile(wanting).fullmatch, others)):
                return True
        if "prettier-plugin-" in name and self._has_old_prettier:
            return True
        # With no record of peers, a package whose name is part of another's is taken for one, as with `react-redux`.
        part = re.compile(rf"(?:^|[@/-]){re.escape(name.replace('.js', ''))}(?:$|[/-]|js)")
        is_core = name.endswith("/core") and any(each.startswith(name.removesuffix("core")) for each in others)
        return locked.peers is None and (is_core or any(part.search(each) for each in others if "@types/" not in each))

    def _declared_around(self, package: str) -> set[str]:
        inner = (each for each in self._sources.packages if each.startswith(f"{package}/" if package else ""))
        return self._sources.declared(package).union(*(_declared(self._sources, each) for each in inner))

    def _runs_unknown_command(self, package: str) -> bool:
        scripts = self._sources.manifest(package).get("scripts")
        commands = {
            each
            for script in strings_in(list(scripts.values()) if isinstance(scripts, dict) else [])
            for each in _COMMAND.findall(script)
        }
        known = {word for name in self._declared(package) for word in _spellings(name, Locked())}
        return bool(commands - known - _SHELL_WORDS)

    def _has_language(self, endings: tuple[str, ...]) -> bool:
        return any(ending in self._languages for ending in endings)

    @cached_property
    def _languages(self) -> set[str]:
        sources = self._sources
        components = (sources.text(path) for path in sources.modules if sources.is_embedded(path))
        in_blocks = {each for text in components for each in re.findall(r"""lang=["']?(\w+)""", text)}
        return in_blocks | {path.rpartition(".")[2] for path in sources.listed}

    @cached_property
    def _has_old_prettier(self) -> bool:
        """Before version 3, Prettier loads every plugin that is installed."""
        manifests = map(self._sources.workspace.packages.manifest, self._sources.packages)
        return any(re.match(r"\D*[12]\b", manifest.version_of("prettier")) for manifest in manifests)

    @cached_property
    def _own_peers(self) -> set[str]:
        manifests = map(self._sources.workspace.packages.manifest, self._sources.packages)
        return {name for manifest in manifests for name in manifest.peer_dependencies}

    @cached_property
    def _words(self) -> tuple[dict[str, set[str]], dict[str, set[str]]]:
        """Return the packages in whose configs and scripts each word is, and those in whose other files it is."""
        sources = self._sources
        in_configs: dict[str, set[str]] = defaultdict(set)
        in_code: dict[str, set[str]] = defaultdict(set)
        tools = (path for path in sources.modules if _may_run_commands(sources.files[path]))
        for path in {*sources.configs, *tools}:
            for word in _words_in(self._config_text(path)):
                in_configs[word].add(sources.package_of(path) or "")
        for path, text in self._other_texts():
            for word in _names_in(text):
                in_code[word].add(sources.package_of(path) or "")
        return in_configs, in_code

    def _config_text(self, path: str) -> str:
        sources = self._sources
        if basename(path) == "pnpm-workspace.yaml":
            return ""
        if basename(path) == MANIFEST:
            manifest = sources.manifest(dirname(path))
            said = {key: value for key, value in manifest.items() if not _SAYS_NOTHING.search(key)}
            scripts = said.pop("scripts", None)
            return " ".join(strings_in([said, list(scripts.values()) if isinstance(scripts, dict) else []]))
        # A tool is used if it has a config, as `.prettierrc` or `.husky/pre-commit` is.
        return " ".join([*re.split(r"rc\b|[./]", path), sources.text(path)])

    def _other_texts(self) -> Iterator[tuple[str, str]]:
        sources = self._sources
        for path, file in sources.files.items():
            if names := sources.script_names.get(path):
                yield path, f"{names.paths} {names.specifiers}"
            if module := sources.modules.get(path):
                yield path, module.strings
                if module.is_ambient or path.endswith(".d.ts"):
                    yield path, " ".join(_REFERENCE.findall(sources.text(path)))
            elif file.facts.unparsed and file.facts.unparsed.language and not path.endswith(".sql"):
                yield path, sources.text(path)
        yield from ((path, sources.text(path)) for path in sources.unread)


def _may_run_commands(file: AnalysedFile) -> bool:
    imported = (each.specifier for each in file.facts.code.imports) if file.facts.code else ()
    return file.role in ("script", "config", "entry") or any(map(_STARTS_PROCESSES.search, imported))


def _names_in(text: str) -> set[str]:
    """Return the package that each word would name."""
    words = set(_WORD.findall(text))
    paths = {word for word in words if "/" in word or "@" in word}
    specifiers = (path.rpartition("node_modules/")[2].removeprefix(".bin/") for path in paths)
    names = (re.sub(r"(?<=.)@.*", "", split_package_name(specifier)[0]) for specifier in specifiers)
    return {name.rstrip(".") for name in (*(words - paths), *names)}


def _words_in(text: str) -> set[str]:
    words = set(_WORD.findall(text))
    return words.union(_names_in(" ".join(words)), *(word.split("/") for word in words))


def _spellings(name: str, locked: Locked) -> set[str]:
    """Return the words by which a script or a config may mean a package."""
    scope, _, own = name.rpartition("/")
    found = {name, *locked.commands.get(name, ()), *habits.COMMANDS.get(name, "").split()}
    if scope and (own in _FILLERS or own in scope):
        found |= {scope[1:], scope[1:].removesuffix("js"), f"{scope[1:]}-{own}"}
    if locked.peers is None or name in locked.commands:
        found |= {own, re.sub(r"-(?:cli|tools|bin)$|^node-", "", own)}
    found |= {own.replace("-", ""), own.removesuffix("css")} if not scope else set()
    plugin = re.fullmatch(habits.PLUGIN_NAME, name)
    return set(filter(None, [*(found - _FILLERS), name, *(plugin.groups() if plugin else ())]))
