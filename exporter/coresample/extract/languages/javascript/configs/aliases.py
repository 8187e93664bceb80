"""Reads the aliases that the configs of bundlers, compilers and test runners give to specifiers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from posixpath import basename, dirname, join

from tree_sitter import Node

from coresample.extract.languages.javascript.configs.reader import ConfigFile, ConfigFiles
from coresample.extract.languages.javascript.configs.values import (
    Call,
    Regex,
    Value,
    absolute,
    at,
    repository_path,
    settings,
    strings,
    walk,
)
from coresample.extract.languages.javascript.expressions import holder_of
from coresample.extract.languages.resolution import Project
from coresample.extract.languages.syntax import parts

_TOOLS = (
    "vite|vitest|electron\\.vite|webpack|rspack|rsbuild|rslib|rollup|rolldown|esbuild|tsup|tsdown|babel|jest|metro|craco"
    "|vue|astro|next|nuxt|nitro|svelte|wxt|quasar|farm|cypress|karma"
)
_CONFIG = re.compile(
    rf"(?:^|/)(?:(?:(?:{_TOOLS})(?:[.-][\w.-]+)?|\.babelrc|config-overrides|gatsby-node|\.storybook/main|\.umirc"
    r"|\.vitepress/config|webpack/[\w.-]+)\.(?:[cm]?[jt]s|json)|\.babelrc|package\.json|deno\.jsonc?|import_map\.json)$"
)
# A file such as `src/vue.ts` or `src/next-page.ts` is no config.
_CONFIG_NAME = re.compile(r"conf|webpack|rspack|rollup|esbuild|rc\b|gatsby|\.storybook|\.json$")
_TOOL_FOLDERS = re.compile(
    r"(?:(?:^|/)(?:\.?configs?|build|scripts|tools|internals|webpack|\.storybook|\.vitepress))+$"
)
_TEST_TOOL = re.compile(r"vitest|jest|cypress|karma|\.storybook|\btest")
_TABLE_KEYS = ("alias", "resolveAlias", "extraNodeModules", "_moduleAliases", "moduleNameMapper")
# A plain expression has characters, simple classes and groups, and repeats only single characters.
_PLAIN = re.compile(
    r"(?:(?:\\[^a-zA-Z\d]|\\[wd]|\[\^?(?:[\w/.@~]|\\[^a-zA-Z\d]|\w-\w)++\]|[^\\\[\]()*+?{}^$|])"
    r"(?:[*+?]\??)?|\((?:\?[:=!])?|\)\??|[$^|])*+"
)
_LONGEST_SPECIFIER = 300


@dataclass(frozen=True)
class Alias:
    pattern: re.Pattern[str]
    replacements: tuple[str, ...]
    """What replaces the match, where `$1` is its first group. There is none if the config computes it."""

    def apply(self, specifier: str) -> list[str] | None:
        found = self.pattern.search(specifier) if len(specifier) <= _LONGEST_SPECIFIER else None
        if found is None:
            return None
        groups = {str(number): text or "" for number, text in enumerate((found[0], *found.groups()))}
        replaced = (re.sub(r"\$(\d)", lambda group: groups.get(group[1], ""), each) for each in self.replacements)
        return [specifier[: found.start()] + each + specifier[found.end() :] for each in replaced]


@dataclass(frozen=True)
class AliasTable:
    aliases: tuple[Alias, ...]
    for_tests: bool = False

    def apply(self, specifier: str) -> list[str] | None:
        """Return the absolute paths or the specifiers that the first matching alias gives, or None if none matches."""
        return next((found for alias in self.aliases if (found := alias.apply(specifier)) is not None), None)


@dataclass
class Tooling:
    """What the configs of one folder say about the files below it."""

    tables: list[AliasTable] = field(default_factory=list)
    search_folders: list[str] = field(default_factory=list)
    """The folders in which a bare specifier is looked for, as under `baseUrl`."""
    served: list[tuple[str, str]] = field(default_factory=list)
    """The root and the public folder of each Vite config."""
    bundles_for_browser: bool = False


class ToolConfigs:
    def __init__(self, project: Project, files: ConfigFiles) -> None:
        self._project = project
        self._files = files
        self._by_folder: dict[str, list[str]] = defaultdict(list)
        for path in sorted(filter(_is_config, project.paths), key=lambda path: (len(path), path)):
            folder = dirname(path)
            is_package = join(folder, "package.json") in project.paths
            self._by_folder[folder if is_package else _TOOL_FOLDERS.sub("", folder)].append(path)
        self.of_folder = cache(self._read)

    def _read(self, folder: str) -> Tooling:
        tooling = Tooling()
        for path in self._by_folder.get(folder, ()):
            name = basename(path)
            if name == "package.json" and not any(key in (self._project.read_text(path) or "") for key in _TABLE_KEYS):
                continue
            config = self._files.read(path)
            top = settings(config.value)
            tooling.tables += _tables(config, top, folder)
            tooling.search_folders += _search_folders(top, folder)
            if name.startswith("vite.config"):
                root = repository_path(top.get("root"), folder)
                root = folder if root is None else root
                tooling.served.append((root, repository_path(top.get("publicDir"), root) or join(root, "public")))
            if name.startswith(("vite.", "webpack.", "rspack.", "rsbuild.", "vue.")):
                is_library = at(top, "build.lib") or at(top, "build.ssr") or "node" in strings(top.get("target"))
                tooling.bundles_for_browser |= not is_library
        return tooling


def _is_config(path: str) -> bool:
    found = _CONFIG.search(path)
    return found is not None and _CONFIG_NAME.search(found[0]) is not None


def _tables(config: ConfigFile, top: dict[str, Value], folder: str) -> Iterator[AliasTable]:
    name = basename(config.path)
    if name.startswith(("deno.", "import_map.")):
        yield AliasTable(tuple(_import_map(settings(top.get("imports")), folder)))
        return
    for_tests = _TEST_TOOL.search(config.path.removeprefix(folder)) is not None
    test_tables = [table for _, table in _evaluated_tables(top.get("test"))]
    moved_root = repository_path(at(top, "rootDir") or at(top, "jest.rootDir"), config.folder)
    seen = set()
    for key, value in (*_evaluated_tables(top), *_written_tables(config)):
        if key == "moduleNameMapper":
            table = AliasTable(tuple(_jest_aliases(value, folder if moved_root is None else moved_root)), True)
        else:
            aliases = (_alias(find, to, folder, is_kit=name.startswith("svelte.")) for find, to in _entries(value))
            table = AliasTable(tuple(filter(None, aliases)), for_tests or any(value is each for each in test_tables))
        if table.aliases and table.aliases not in seen:
            seen.add(table.aliases)
            yield table


def _evaluated_tables(top: Value) -> Iterator[tuple[str, Value]]:
    """Yield the tables in the config's value, which may come from the files that it imports."""
    for value in walk(top):
        if isinstance(value, dict):
            yield from ((key, value[key]) for key in _TABLE_KEYS if key in value)
        elif isinstance(value, Call) and value.name.endswith(("plugin-alias", "addWebpackAlias")) and value.arguments:
            yield "alias", at(value.arguments[0], "entries") or value.arguments[0]


def _written_tables(config: ConfigFile) -> Iterator[tuple[str, Value]]:
    """Yield the tables anywhere in the file, such as in a hook that changes webpack's config."""
    for key in _TABLE_KEYS:
        for word in config.words(key):
            holder = holder_of(word)
            if word.type == "shorthand_property_identifier":
                yield key, config.evaluate(word)
            elif holder.type == "pair" and word.type == "property_identifier":
                yield key, config.evaluate(holder.child_by_field_name("value"))
            elif holder.type == "member_expression" and word.type == "property_identifier":
                yield from ((key, table) for table in _changes(config, holder))


def _changes(config: ConfigFile, table: Node) -> Iterator[Value]:
    """Yield what `table = …`, `table[key] = …`, `table.set(key, …)` or `Object.assign(table, …)` adds."""
    holder = holder_of(table)
    outer = holder_of(holder)
    if holder.child_by_field_name("left") == table:
        yield config.evaluate(holder.child_by_field_name("right"))
    elif holder.type == "arguments" and config.file.field_text(outer, "function") == "Object.assign":
        yield from map(config.evaluate, parts(holder)[1:])
    elif outer.type == "assignment_expression" and outer.child_by_field_name("left") == holder:
        key = config.file.field_text(holder, "property") or config.evaluate(holder.child_by_field_name("index"))
        yield [{"find": key, "replacement": config.evaluate(outer.child_by_field_name("right"))}]
    while outer.type == "call_expression" and (method := config.file.field_text(holder, "property")) in ("set", "push"):
        passed = list(map(config.evaluate, parts(outer.child_by_field_name("arguments"))))
        yield passed if method == "push" else [dict(zip(("find", "replacement"), passed, strict=False))]
        holder = holder_of(outer)
        outer = holder_of(holder)


def _entries(table: Value) -> list[tuple[Value, Value]]:
    if not isinstance(table, list):
        return list(settings(table).items())
    entries = (entry for entry in table if isinstance(entry, dict))
    return [(entry.get("find", entry.get("name")), entry.get("replacement", entry.get("alias"))) for entry in entries]


def _alias(find: Value, to: Value, folder: str, *, is_kit: bool) -> Alias | None:
    """A string matches whole leading segments. webpack ends an exact one with `$`, and Babel has `^…` and `\\1`."""
    written = [re.sub(r"\\(\d)", r"$\1", each) for each in strings(to)]
    replacements = tuple(join(absolute(folder), each) if is_kit or each[:1] == "." else each for each in written)
    if isinstance(find, Regex) or (isinstance(find, str) and find.startswith("^")):
        pattern = _plain_pattern(find.source if isinstance(find, Regex) else find)
        return pattern and Alias(pattern, replacements)
    if not isinstance(find, str) or not find or to is False:
        return None
    start, star, end = find.partition("*")
    if star:
        pattern = re.compile(f"^{re.escape(start)}(.*){re.escape(end)}$")
        return Alias(pattern, tuple(each.replace("*", "$1") for each in replacements))
    if find.endswith("$") and find != "$":
        return Alias(re.compile(f"^{re.escape(find[:-1])}$"), replacements)
    return Alias(re.compile(f"^{re.escape(find)}" + "(?=/|$)" * (not find.endswith("/"))), replacements)


def _plain_pattern(source: str) -> re.Pattern[str] | None:
    """Compile a regular expression if it means the same here, and cannot take long on a specifier."""
    if len(source) > _LONGEST_SPECIFIER or not _PLAIN.fullmatch(source):
        return None
    if sum(map(source.count, "*+")) > 1 + source.startswith("^") or sum(map(source.count, "?(")) > 8:
        return None
    try:
        return re.compile(source)
    except re.error:
        return None


def _jest_aliases(table: Value, root: str) -> Iterator[Alias]:
    """Jest replaces the whole specifier. A mapping of many names to one file is a stub, and is left out."""
    for source, to in settings(table).items():
        replacements = tuple(each.replace("<rootDir>", absolute(root)) for each in strings(to))
        is_exact = re.fullmatch(r"\^[^*+|]*\$", source)
        if (is_exact or any("$" in each for each in replacements)) and (pattern := _plain_pattern(source)):
            yield Alias(re.compile(f"^.*?(?:{pattern.pattern}).*"), replacements)


def _import_map(imports: dict[str, Value], folder: str) -> Iterator[Alias]:
    for name in sorted(imports, key=len, reverse=True):
        if alias := _alias(name, imports[name], folder, is_kit=False):
            yield replace(alias, replacements=tuple(each.replace(":/@", ":@") for each in alias.replacements))


def _search_folders(top: dict[str, Value], folder: str) -> Iterator[str]:
    listed = [*strings(at(top, "resolve.modules")), *strings(top.get("modulePaths"))]
    listed += strings(top.get("moduleDirectories"))
    for value in walk(top):
        if isinstance(value, list) and len(value) > 1 and "module-resolver" in "".join(strings(value[0])):
            listed += strings(at(value[1], "root"))
    paths = (repository_path(each.replace("<rootDir>", "."), folder) for each in listed if "node_modules" not in each)
    return (path for path in paths if path is not None)
