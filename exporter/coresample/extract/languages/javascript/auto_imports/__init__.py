"""Finds the files that supply the names which a module uses without importing them.

Nuxt, Nitro, unplugin-auto-import and unplugin-vue-components scan folders for exports and components, and add the
import statements while they build. `settings` reads which folders those are, and `exports` and `components` scan them.
"""

from collections.abc import Callable
from functools import cache
from posixpath import dirname, join

from coresample.extract.languages.javascript.auto_imports.components import scan_components
from coresample.extract.languages.javascript.auto_imports.exports import VIRTUAL_MODULES, ExportScanner
from coresample.extract.languages.javascript.auto_imports.nuxt_modules import kit_calls
from coresample.extract.languages.javascript.auto_imports.settings import Scan, nuxt_scan, nuxt_server_scan, plugin_scan
from coresample.extract.languages.javascript.configs.frameworks import CONFIG_EXTENSIONS, App, Apps
from coresample.extract.languages.javascript.configs.reader import ConfigFiles
from coresample.extract.languages.javascript.exports import DEFAULT
from coresample.extract.languages.javascript.globs import PathIndex
from coresample.extract.languages.javascript.packages import Packages
from coresample.extract.languages.resolution import Project, Target, any_file_in, folders_above

LAZY = "Lazy"
"""A component is loaded when it is first shown if its name is written with this prefix."""
_BUNDLER_CONFIGS = [
    name + extension for name in ("vite.config", "vue.config", "webpack.config") for extension in CONFIG_EXTENSIONS
]


class AutoImports:
    def __init__(
        self,
        project: Project,
        packages: Packages,
        apps: Apps,
        configs: ConfigFiles,
        resolve: Callable[[str, str, str], Target | None],
    ) -> None:
        self._paths = project.paths
        self._packages, self._apps, self._configs = packages, apps, configs
        self._index = PathIndex(project.paths)
        self._scanner = ExportScanner(project, self._index, resolve)
        self._exports = cache(self._scanner.scan)
        self._components = cache(self._scan_components)
        self._scans = cache(self._scans_for_folder)
        self._app_scan = cache(self._read_app)
        self._plugin_scan = cache(self._read_plugins)

    def free(self, importer: str, name: str, *, is_component: bool) -> list[Target]:
        """Return what a name means in a file that does not declare it.

        A component may have a client's and a server's half, and a layer may be part of several applications.
        """
        scans = self._scans(dirname(importer))
        found = (self._look_up(scan, name, is_component) for scan in scans if is_component or scan.is_automatic)
        return list(dict.fromkeys(each for targets in found for each in targets))

    def imported(self, importer: str, module: str, name: str) -> Target | None:
        """Return what a name from `#imports` or `#components` means, if a file of the repository supplies it."""
        scans = self._scans(dirname(importer)) if module in VIRTUAL_MODULES else ()
        return next((each for scan in scans for each in self._look_up(scan, name, module == "#components")), None)

    def _look_up(self, scan: Scan, name: str, is_component: bool) -> list[Target]:
        if is_component:
            components = self._components(scan)
            return components.get(name) or components.get(name.removeprefix(LAZY), [])
        return [target] if (target := self._exports(scan).get(name)) else []

    def _scan_components(self, scan: Scan) -> dict[str, list[Target]]:
        found = {name: [target] for name, target in self._scanner.listed(scan.listed_components).items()}
        scanned = scan_components(self._index, scan.components)
        return found | {name: [Target(path, DEFAULT) for path in paths] for name, paths in scanned.items()}

    def _read_app(self, app: App, is_server: bool) -> Scan:
        layers = self._apps.layers(app)
        added = [call for layer in layers for call in kit_calls(layer, self._index, self._configs)]
        return (nuxt_server_scan if is_server else nuxt_scan)(layers, added)

    def _scans_for_folder(self, folder: str) -> list[Scan]:
        path = any_file_in(folder)
        app = self._apps.holding(path)
        if app is None or app.framework.name not in ("nuxt", "nitro"):
            return self._bundler_scans(path)
        if path.startswith(f"{app.folders['public']}/"):
            return []
        is_server = app.framework.name == "nitro" or path.startswith(f"{app.folders['server']}/")
        return [self._app_scan(each, is_server) for each in self._outermost(app)]

    def _outermost(self, app: App) -> list[App]:
        """Return the applications that a layer is built in. Their files replace the layer's own."""
        return [host for host in self._apps.hosts(app) if not self._apps.hosts(host)] or [app]

    def _bundler_scans(self, path: str) -> list[Scan]:
        for folder in folders_above(path):
            configs = [config for name in _BUNDLER_CONFIGS if (config := join(folder, name)) in self._paths]
            if configs or self._packages.manifest(folder).name:
                return list(filter(None, map(self._plugin_scan, configs[:1])))
        return []

    def _read_plugins(self, config: str) -> Scan | None:
        return plugin_scan(self._configs.read(config).value, dirname(config))
