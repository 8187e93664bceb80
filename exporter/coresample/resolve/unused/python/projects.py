"""Tells an application from a library, whose public names are used by people whom we cannot see.

A project is a folder with a manifest. One that can be installed counts as a library, unless it shows that it is a
program and nothing shows that others import it.
"""

import re
from collections import defaultdict
from posixpath import basename, dirname, join

from coresample.extract.languages.resolution import folders_above
from coresample.resolve.unused.python.manifests import Manifest
from coresample.resolve.unused.python.modules import Module, Modules
from query_core.support.roles import NON_PRODUCTION_ROLES

_CALLS_ITSELF_A_LIBRARY = re.compile(
    r"(?i)\b(librar(y|ies)(?! manag)|framework|toolkit|sdk|bindings?|wrapper|plugin|extension|api client|reusable)\b"
)
_COMMAND_LINE = re.compile(r"(?i)\b(cli|command.line|terminal)\b")
_DEPLOYMENT = re.compile(r"(Dockerfile|Procfile|(docker-)?compose\b|fly\.toml|app\.yaml)")
_SERVER = re.compile(r"(?:^|/)(?:[aw]sgi|manage|main|app|server)\.py$")
_WEB_FRAMEWORKS = frozenset({"django", "flask", "fastapi", "starlette", "aiohttp", "tornado", "sanic", "litestar"})
_MOST_DOCUMENTED_MODULES = 3
_MOST_OFFERED_NAMES = 2


class Projects:
    def __init__(self, manifests: list[Manifest], modules: Modules, paths: set[str], documented: set[str]) -> None:
        """`documented` holds the modules that documents or examples import."""
        self._paths, self._documented = paths, documented
        self._manifests: dict[str, list[Manifest]] = defaultdict(list)
        for manifest in manifests:
            if manifest.is_package:
                self._manifests[dirname(manifest.path)].append(manifest)
        self._deployed = {dirname(path).removesuffix("docker").rstrip("/") for path in paths if _is_deployment(path)}
        self.members: dict[str, list[Module]] = defaultdict(list)
        """The modules of each project's product."""
        for module in modules:
            if module.file.role not in NON_PRODUCTION_ROLES and not module.is_test:
                self.members[self.folder_of(module.path)].append(module)
        self.libraries = {folder for folder in self.members if self._is_library(folder)}

    def folder_of(self, path: str) -> str:
        return next((folder for folder in folders_above(path) if folder in self._manifests), "")

    def served_paths(self) -> set[str]:
        """Return the modules of the deployed web servers, which no other project imports."""
        servers = filter(self._is_deployed_server, self.members.keys() - self.libraries)
        return {module.path for folder in servers for module in self.members[folder]}

    def can_be_installed(self, folder: str) -> bool:
        manifests = self._manifests.get(folder, [])
        return bool(manifests) and not any(manifest.is_private for manifest in manifests)

    def _is_library(self, folder: str) -> bool:
        manifests, members = self._manifests.get(folder, []), self.members[folder]
        if not manifests:
            return False
        if any(manifest.is_broken for manifest in manifests):
            return True
        if not self.can_be_installed(folder):
            # A private package beside others may be there for them, but they are in sight.
            return False
        if any(_CALLS_ITSELF_A_LIBRARY.search(manifest.description) for manifest in manifests):
            return True
        if self._is_deployed_server(folder):
            return False
        if any(map(_is_classified_as_library, manifests)):
            return True
        has_commands = any(manifest.has_commands for manifest in manifests)
        is_built = any("build-system" in each.text or basename(each.path) != "pyproject.toml" for each in manifests)
        has_program = any(module.uses.is_program and dirname(module.path) == folder for module in members)
        is_documented = sum(module.path in self._documented for module in members) > _MOST_DOCUMENTED_MODULES
        return not (has_commands or (has_program and not is_built)) or is_documented or self._offers_api(folder)

    def _is_deployed_server(self, folder: str) -> bool:
        members = self.members[folder]
        frameworks = {each.statement.specifier for module in members for each in module.takings}
        servers = [module for module in members if _SERVER.search(module.path) and module.path.count("/") < 4]
        is_web = bool(servers) and not _WEB_FRAMEWORKS.isdisjoint(each.partition(".")[0] for each in frameworks)
        if is_web and join(folder, "manage.py") in self._paths and any("sgi.py" in each.path for each in members):
            return True
        is_deployed = is_web and not {folder, ""}.isdisjoint(self._deployed)
        return is_deployed and (not self._offers_api(folder) or self._has_own_database(folder))

    def _has_own_database(self, folder: str) -> bool:
        """Such a package's `__init__.py` imports the models to register them, unless it says that it is typed."""
        members = self.members[folder]
        is_typed = any(f"{module.location}/py.typed" in self._paths for module in members)
        return not is_typed and any(each.statement.specifier == "alembic" for one in members for each in one.takings)

    def _offers_api(self, folder: str) -> bool:
        members, roots = self.members[folder], [folder, *(join(folder, each) for each in ("src", "lib", "python"))]
        tops = [module for module in members if dirname(module.location) in roots]
        return any(
            top.path in self._documented or f"{top.location}/py.typed" in self._paths or _offers_names(top)
            for top in tops
        )


def may_have_a_server(paths: set[str]) -> bool:
    """This is a quick test, by names alone."""
    is_deployed = any(_is_deployment(path) or basename(path) == "manage.py" for path in paths)
    return is_deployed and any(map(_SERVER.search, paths))


def _is_classified_as_library(manifest: Manifest) -> bool:
    """Many programs carry the classifier of a library, so their own description outweighs it."""
    return "Development :: Libraries" in manifest.text and not _COMMAND_LINE.search(manifest.description)


def _is_deployment(path: str) -> bool:
    return bool(_DEPLOYMENT.match(basename(path)))


def _offers_names(package: Module) -> bool:
    """Return whether a package's `__init__.py` imports names for others to take."""
    if not package.is_package:
        return False
    passed_on = [
        each for each in package.takings if each.path and (not each.imported.uses or each.imported.name == "*")
    ]
    names = {name for each in passed_on for name in each.imported.offered_as} | set(package.code.wildcard_names or ())
    return "*" in names or sum(not name.startswith("_") for name in names) > _MOST_OFFERED_NAMES
