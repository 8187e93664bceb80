"""Finds the framework of the application that holds a file, and the folders and aliases that its conventions give."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from posixpath import basename, dirname, join

from coresample.extract.languages.javascript.configs.reader import ConfigFiles
from coresample.extract.languages.javascript.configs.values import Value, at, repository_path, settings
from coresample.extract.languages.javascript.packages import Packages
from coresample.extract.languages.resolution import Project, any_file_in, folders_above, within

CONFIG_EXTENSIONS = (".ts", ".js", ".mjs", ".mts", ".cjs", ".cts")


@dataclass(frozen=True)
class Framework:
    name: str
    package: str
    """A folder is an application if its manifest lists this package, or if it has the config."""
    config: str
    """The config's name without its extension."""
    folders: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """Each of the application's folders, with the setting that moves it and its default."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """The folder that each alias stands for, by its key in `folders`."""
    provided: str = "(?!)"
    """A pattern for the specifiers of the modules that the framework supplies or generates."""
    generated: tuple[str, ...] = ()
    """The folders that the framework writes."""
    supplier: str = ""
    """The id of those modules, if they cannot lead back into the application. By default it is `virtual:NAME`."""
    owns_config: bool = True
    """This is False if projects without the framework have a config of that name too."""


_QUASAR_FOLDERS = ("assets", "boot", "components", "layouts", "pages", "stores")

FRAMEWORKS = (
    Framework(
        "nuxt",
        "nuxt",
        "nuxt.config",
        {"source": ("srcDir", ""), "shared": ("dir.shared", "shared"), "server": ("serverDir", "server")},
        {"~": "source", "@": "source", "~~": "root", "@@": "root", "#shared": "shared", "#server": "server"},
        r"#(app|app-manifest|build|components|head|imports|internal|nitro|vue-router)(/.*)?",
        (".nuxt", ".output"),
    ),
    Framework(
        "sveltekit",
        "@sveltejs/kit",
        "svelte.config",
        {
            "source": ("kit.files.src", "src"),
            "lib": ("kit.files.lib", "{source}/lib"),
            "routes": ("kit.files.routes", "{source}/routes"),
            "public": ("kit.files.assets", "static"),
        },
        {"$lib": "lib"},
        r"\$(app|env)/.+|\$service-worker|\.\.?/(.*/)?\$types(\.js|\.d\.ts|\.d)?",
        (".svelte-kit",),
        "npm:@sveltejs/kit",
        owns_config=False,
    ),
    Framework("next", "next", "next.config", generated=(".next",)),
    Framework("astro", "astro", "astro.config", {"source": ("srcDir", "src")}, generated=(".astro",)),
    Framework(
        "docusaurus",
        "@docusaurus/core",
        "docusaurus.config",
        {"theme": ("", "src/theme"), "public": ("", "static")},
        {"@site": "root", "@theme": "theme"},
        r"@(theme|theme-original|theme-init|generated)/.+|@docusaurus/([A-Z]\w+|use[A-Z]\w+|router|isInternalUrl)",
        (".docusaurus",),
    ),
    Framework(
        "quasar",
        "@quasar/app-vite",
        "quasar.config",
        {"source": ("", "src")} | {name: ("", f"src/{name}") for name in _QUASAR_FOLDERS},
        {"src": "source", "app": "root"} | {name: name for name in _QUASAR_FOLDERS},
        r"#q-app(/.*)?",
        (".quasar",),
    ),
    Framework("vue-cli", "@vue/cli-service", "vue.config", {"source": ("", "src")}, {"@": "source"}),
    Framework(
        "nitro",
        "nitropack",
        "nitro.config",
        {"source": ("srcDir", "")},
        {"~": "source", "@": "source", "~~": "root", "@@": "root"},
        r"#(imports|internal)(/.*)?",
        (".nitro",),
    ),
    Framework(
        "wxt",
        "wxt",
        "wxt.config",
        {"source": ("srcDir", "")},
        {"~": "source", "@": "source", "~~": "root", "@@": "root"},
        "#imports",
        (".wxt",),
    ),
    Framework(
        "react-router",
        "@react-router/dev",
        "react-router.config",
        {"source": ("appDirectory", "app")},
        provided=r"\.\.?/(.*/)?\+types(/.*)?",
        generated=(".react-router",),
    ),
)


@dataclass(frozen=True, eq=False)
class App:
    """An application, or a Nuxt layer."""

    framework: Framework
    folders: Mapping[str, str]
    """The paths of `root`, `source`, `public` and the other keys of `Framework.folders`."""
    config: dict[str, Value]

    @property
    def root(self) -> str:
        return self.folders["root"]

    @property
    def source(self) -> str:
        return self.folders["source"]


class Apps:
    def __init__(self, project: Project, packages: Packages, configs: ConfigFiles) -> None:
        self._paths = project.paths
        self._packages = packages
        self._configs = configs
        self.at = cache(self._read)
        """The application whose root is the given folder, if there is one."""
        self.layers = cache(self._layers)
        self._around = cache(self._nearest)

    def holding(self, path: str) -> App | None:
        """Return the nearest application or layer around a file, unless a package without a framework is nearer."""
        return self._around(dirname(path))

    def hosts(self, layer: App) -> list[App]:
        """Return the Nuxt applications and layers that extend a layer."""
        return [app for app in self._nuxt_apps if app is not layer and layer in self.layers(app)]

    def aliased(self, app: App, specifier: str) -> list[str]:
        """Return the paths that the framework's own aliases give. A layer's come before those of its hosts."""
        name, _, rest = specifier.partition("/")
        related = [app, *self.hosts(app)] if app.framework.name == "nuxt" else [app]
        if name == "#layers":
            name, _, rest = rest.partition("/")
            layers = (layer for each in related for layer in self.layers(each))
            return [
                within(each.root, rest)
                for each in layers
                if name == (at(each.config, "$meta.name") or basename(each.root))
            ]
        key = app.framework.aliases.get(name)
        return [within(each.folders[key], rest.lstrip("/")) for each in related] if key else []

    def _nearest(self, folder: str) -> App | None:
        for above in folders_above(any_file_in(folder)):
            if (app := self.at(above)) or self._packages.manifest(above).name:
                return app
        return None

    @cached_property
    def _nuxt_apps(self) -> list[App]:
        roots = {dirname(path) for path in self._paths if basename(path).startswith("nuxt.config.")}
        return list(filter(None, map(self.at, sorted(roots))))

    def _config_path(self, root: str, name: str) -> str | None:
        candidates = (join(root, name + extension) for extension in CONFIG_EXTENSIONS)
        return next((path for path in candidates if path in self._paths), None)

    def _read(self, root: str) -> App | None:
        manifest = self._packages.manifest(root)
        configured = {each.name: self._config_path(root, each.config) for each in FRAMEWORKS}
        candidates = [each for each in FRAMEWORKS if configured[each.name] and self._uses(root, each)]
        candidates += [each for each in FRAMEWORKS if manifest.version_of(each.package)]
        if not candidates:
            return None
        framework = candidates[0]
        path = configured[framework.name]
        config = settings(self._configs.read(path).value) if path else {}
        folders = {"root": root, "source": root, "public": join(root, "public")}
        for key, (setting, default) in framework.folders.items():
            if (framework.name, key) == ("nuxt", "source") and self._has_app_folder(root, config):
                default = "app"
            moved = repository_path(at(config, setting), root)
            default = default.format(source=folders["source"].removeprefix(root).lstrip("/") or ".")
            folders[key] = within(root, default) if moved is None else moved
        return App(framework, folders, config)

    def _uses(self, root: str, framework: Framework) -> bool:
        return framework.owns_config or bool(self._version(root, framework.package))

    def _version(self, root: str, package: str) -> str:
        manifests = map(self._packages.manifest, self._packages.around(any_file_in(root)))
        return next(filter(None, (manifest.version_of(package) for manifest in manifests)), "")

    def _has_app_folder(self, root: str, config: Value) -> bool:
        """Return whether the sources are in `app/`, as from Nuxt 4. Nuxt 3 keeps only a few special files there."""
        if re.match(r"[\^~]?[23]\b", self._version(root, "nuxt")) and at(config, "future.compatibilityVersion") != 4:
            return False
        folder = join(root, "app/")
        special = (f"{folder}router.options", f"{folder}spa-loading-template")
        return any(path.startswith(folder) and not path.startswith(special) for path in self._paths)

    def _layers(self, app: App) -> list[App]:
        """Return an application and then its Nuxt layers in the repository, highest priority first."""
        found, pending = [], [app]
        while pending:
            layer = pending.pop()
            if layer not in found:
                found.append(layer)
                extended = filter(None, map(self.at, self._extended_roots(layer)))
                pending += reversed([each for each in extended if each.framework.name == "nuxt"])
        return found

    def _extended_roots(self, app: App) -> Iterator[str]:
        if app.framework.name != "nuxt":
            return
        yield from (each.root for each in reversed(self._nuxt_apps) if dirname(each.root) == join(app.root, "layers"))
        listed = app.config.get("extends")
        for entry in listed if isinstance(listed, list) else [listed]:
            name = entry[0] if isinstance(entry, list) and entry else entry
            package = self._packages.find(any_file_in(app.root), name) if isinstance(name, str) else None
            if (root := repository_path(name, app.root) if package is None else package) is not None:
                yield root
