"""Reads from a config which folders are scanned for exports and for components."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from posixpath import join
from typing import NamedTuple

from coresample.extract.languages.facts import WHOLE_MODULE, WILDCARD
from coresample.extract.languages.javascript.casing import pascal_case
from coresample.extract.languages.javascript.configs.frameworks import App
from coresample.extract.languages.javascript.configs.values import (
    ROOT,
    Call,
    Value,
    at,
    repository_path,
    settings,
    strings,
    walk,
)
from coresample.extract.languages.javascript.exports import DEFAULT

_NUXT_EXTENSIONS = ("js", "jsx", "mjs", "ts", "tsx", "vue")
_NO_COMPONENTS = ("**/*{M,.m,-m}ixin.{js,ts,jsx,tsx}", "**/*.d.{ts,mts,cts,vue.ts}")


class Listed(NamedTuple):
    """A name that a config lists by itself."""

    local: str
    name: str
    specifier: str
    folder: str
    """The folder from which the specifier is resolved."""


class ComponentFolder(NamedTuple):
    path: str
    patterns: list[str]
    ignored: list[str]
    prefix: str = ""
    has_path_prefix: bool = False
    """Whether the folders below `path` are part of a component's name."""
    merges_prefixes: bool = True
    """Whether `base/BaseButton.vue` is `BaseButton`, and not `BaseBaseButton`."""


@dataclass(eq=False)
class Scan:
    exports: list[list[str]] = field(default_factory=list)
    """The folders, files and globs of each layer, highest priority first. `!` starts an exclusion."""
    listed: list[Listed] = field(default_factory=list)
    components: list[ComponentFolder] = field(default_factory=list)
    """The folders, highest priority first."""
    listed_components: list[Listed] = field(default_factory=list)
    is_automatic: bool = True
    """This is False if the exports must be imported from `#imports`."""


def nuxt_scan(layers: list[App], added: list[Call]) -> Scan:
    """`added` are the calls by which the application's own modules add to the scan."""
    scan = Scan(is_automatic=at(layers[0].config, "imports.autoImport") is not False)
    has_pinia = any("@pinia/nuxt" in walk(layer.config.get("modules")) for layer in layers)
    for layer in layers:
        options, own = layer.config.get("imports"), []
        if at(options, "scan") is not False and at(layers[0].config, "imports.scan") is not False:
            own = [join(layer.source, "composables"), join(layer.source, "utils"), *_shared(layer)]
            own += _located(layer, at(options, "dirs"), layer.source)
        if has_pinia:
            # These start at the root or at the sources, depending on the module's version.
            stores = at(layer.config, "pinia.storesDirs") or at(layers[0].config, "pinia.storesDirs")
            own += _located(layer, stores, layer.root) + _located(layer, stores or "stores", layer.source)
        scan.exports.append(own)
        scan.listed += _listed([at(options, "imports"), at(options, "presets")], layer.root)
        scan.components += _nuxt_components(layer, layer.config.get("components"))
    _add_from_modules(scan, layers[0], added, "addImports")
    for call in added:
        if call.name == "addComponentsDir":
            scan.components += _nuxt_components(layers[0], call.arguments[0])
        elif call.name == "addComponent":
            name, path = (at(call, key) for key in ("name", "filePath"))
            if isinstance(name, str) and isinstance(path, str):
                scan.listed_components.append(_listed_name(pascal_case(name), DEFAULT, path, layers[0].root))
    return scan


def nuxt_server_scan(layers: list[App], added: list[Call]) -> Scan:
    """Return the scan of Nitro, which is Nuxt's server and may also stand alone."""
    scan = Scan(is_automatic=at(layers[0].config, "imports.autoImport") is not False)
    for layer in layers:
        is_nuxt = layer.framework.name == "nuxt"
        options = at(layer.config, "nitro.imports" if is_nuxt else "imports")
        if options is False:
            continue
        own = [join(layer.folders["server"] if is_nuxt else layer.source, "utils/**/*")]
        scan.exports.append(
            own + (_shared(layer) if is_nuxt else []) + _located(layer, at(options, "dirs"), layer.root)
        )
        scan.listed += _listed([at(options, "imports"), at(options, "presets")], layer.root)
    _add_from_modules(scan, layers[0], added, "addServerImports")
    return scan


def _add_from_modules(scan: Scan, app: App, added: list[Call], function: str) -> None:
    for call in added:
        if call.name == f"{function}Dir":
            scan.exports.append(_located(app, call.arguments[0], app.source))
        elif call.name == function:
            scan.listed += _listed(call.arguments[0], app.root)


def plugin_scan(config: Value, root: str) -> Scan | None:
    """Return the scan of unplugin-auto-import and unplugin-vue-components, if a bundler's config has them."""
    scan = Scan()
    for plugin in walk([at(config, "plugins"), at(config, "configureWebpack.plugins")]):
        package = plugin.name.partition("/")[0] if isinstance(plugin, Call) else ""
        if package == "unplugin-auto-import":
            scan.exports.append(_located(None, at(plugin, "dirs"), root))
            scan.listed += _listed(at(plugin, "imports"), root)
        elif package == "unplugin-vue-components":
            scan.components += _plugin_components(settings(plugin), root)
    return scan if scan.exports or scan.components else None


def _shared(layer: App) -> list[str]:
    return [join(layer.folders["shared"], name) for name in ("utils", "types")]


def _entries(value: Value) -> list[Value]:
    return value if isinstance(value, list) else [value]


def _located(layer: App | None, written: Value, folder: str) -> list[str]:
    """Return the paths in the repository of a setting's folders or globs."""
    found = []
    for text in strings([at(entry, "glob") or entry for entry in _entries(written)]):
        location, start = text.removeprefix("!"), folder
        alias, _, rest = location.partition("/")
        if layer and alias in layer.framework.aliases:
            location, start = rest, layer.folders[layer.framework.aliases[alias]]
        if (path := repository_path(location, start)) is not None:
            found.append("!" * text.startswith("!") + path)
    return found


def _listed(written: Value, folder: str) -> Iterator[Listed]:
    """Read `{ name, as, from }`, `{ from, imports }` and `{ specifier: names }`."""
    for entry in walk(written):
        if not isinstance(entry, dict):
            continue
        modules = {entry["from"]: entry.get("imports") or [entry]} if isinstance(entry.get("from"), str) else entry
        for specifier, names in modules.items():
            for each in names if isinstance(names, list) else ():
                if spellings := strings([each.get("name"), each.get("as")] if isinstance(each, dict) else each):
                    yield _listed_name(spellings[:2][-1], spellings[0], specifier, folder)


def _listed_name(local: str, name: str, specifier: str, folder: str) -> Listed:
    if specifier.startswith(f"{ROOT}/"):
        specifier, folder = f".{specifier.removeprefix(ROOT)}", ""
    return Listed(local, name.replace(WILDCARD, WHOLE_MODULE), specifier, folder)


def _patterns(extensions: list[str], below: str = "**/") -> list[str]:
    return [f"{below}*.{extension.lstrip('.')}" for extension in extensions]


def _nuxt_components(layer: App, setting: Value) -> list[ComponentFolder]:
    """Return the folders deepest first, so that a file is named after the nearest."""
    return sorted(_component_folders(layer, setting), key=lambda folder: -folder.path.count("/"))


def _component_folders(layer: App, setting: Value) -> Iterator[ComponentFolder]:
    pending = _entries(setting)[::-1]
    while pending:
        entry = pending.pop()
        if entry is None or entry is True:
            pending += ("components", "components/global", "components/islands")
            continue
        options = {"path": entry} if isinstance(entry, str) else settings(entry)
        nested = [{"path": each} if isinstance(each, str) else settings(each) for each in _entries(options.get("dirs"))]
        for each in nested if "dirs" in options else [options]:
            for path in _located(layer, each.get("path"), layer.source):
                yield ComponentFolder(
                    path,
                    strings(each.get("pattern")) or _patterns(strings(each.get("extensions")) or [*_NUXT_EXTENSIONS]),
                    [*_NO_COMPONENTS, *strings(each.get("ignore"))],
                    "".join(strings(each.get("prefix"))),
                    has_path_prefix=each.get("pathPrefix") is not False,
                )


def _plugin_components(options: dict[str, Value], root: str) -> Iterator[ComponentFolder]:
    globs = _located(None, options.get("globs"), root)
    folders = [""] if globs else _located(None, options.get("dirs", "src/components"), root)
    patterns = _patterns(strings(options.get("extensions")) or ["vue"], "" if options.get("deep") is False else "**/")
    for folder in folders:
        is_glob = re.search(r"[*{]", folder) is not None
        yield ComponentFolder(
            "" if is_glob else folder,
            [each for each in globs if each[:1] != "!"] or [join(folder * is_glob, each) for each in patterns],
            [each[1:] for each in globs if each[:1] == "!"],
            "".join(strings(options.get("prefix"))),
            has_path_prefix=options.get("directoryAsNamespace") is True,
            merges_prefixes=options.get("collapseSamePrefixes") is True,
        )
