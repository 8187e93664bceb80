"""Gathers what a repository's manifests and configs say about its JavaScript, and what that means for one importer."""

import re
from functools import cache
from posixpath import dirname
from typing import NamedTuple

from coresample.extract.languages.javascript.configs.aliases import ToolConfigs
from coresample.extract.languages.javascript.configs.frameworks import Apps
from coresample.extract.languages.javascript.configs.reader import ConfigFiles
from coresample.extract.languages.javascript.files import JAVASCRIPT_SUFFIXES, platform_variants
from coresample.extract.languages.javascript.packages import Packages
from coresample.extract.languages.javascript.resolving.generated import Generated
from coresample.extract.languages.javascript.resolving.package_files import PackageFiles
from coresample.extract.languages.javascript.resolving.tsconfig import Settings, TsConfigs
from coresample.extract.languages.resolution import Project

_RUN_BY_NODE = re.compile(
    r"(^|/)[^/]*\.conf(ig)?\b[^/]*$|^(bin|build|config|scripts|server|tools)/|^server\.|\.c[jt]s$"
)
_TEST = re.compile(r"(^|/)(__tests__|tests?|e2e|cypress)/|\.(test|spec|cy|stories)\.")


class Importer(NamedTuple):
    """All that the meaning of a specifier depends on. Most files of a folder have the same."""

    folder: str
    tsconfig: Settings | None
    is_javascript: bool
    is_page: bool
    is_test: bool
    is_bundled: bool
    """This is False for a config, a script or a server, which Node runs as it is."""
    requires: bool = False


class Workspace:
    def __init__(self, project: Project) -> None:
        self.paths = project.paths
        self.packages = Packages(project)
        self.generated = Generated(project, self.packages)
        self.tsconfigs = TsConfigs(project, self.packages, self.generated)
        self.package_files = PackageFiles(project.paths, self.packages, self.tsconfigs)
        self.config_files = ConfigFiles(project)
        self.tools = ToolConfigs(project, self.config_files)
        self.apps = Apps(project, self.packages, self.config_files)
        self.variants = cache(lambda suffixes: platform_variants(project.paths, suffixes))
        self.importer = cache(self._describe)

    def _describe(self, path: str) -> Importer:
        in_package = path.removeprefix(next(self.packages.around(path), "")).lstrip("/")
        is_page = path.lower().endswith((".html", ".htm"))
        return Importer(
            dirname(path),
            self.tsconfigs.governing(path),
            is_javascript=is_page or path.endswith(JAVASCRIPT_SUFFIXES),
            is_page=is_page,
            is_test=_TEST.search(in_package) is not None,
            is_bundled=_RUN_BY_NODE.search(in_package) is None,
        )
