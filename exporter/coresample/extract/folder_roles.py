"""Finds the folders that hold examples, benchmarks, project templates or vendored code.

A wrong role takes real code out of the gate, so a folder's name is never enough. It must also stand where such folders
stand by convention: at the top of the repository, or next to a package's manifest. `com/example/`, `app/templates/` and
`src/billing/vendor/` therefore stay the project's own code.
"""

import re
from collections.abc import Callable, Collection
from posixpath import join

from query_core.support.grouping import grouped

_MANIFEST = re.compile(
    r"package\.json|deno\.jsonc?|pyproject\.toml|setup\.(py|cfg)|go\.mod|Cargo\.toml|pom\.xml|build\.gradle(\.kts)?"
    r"|Gemfile|composer\.json|Package\.swift|.+\.(gemspec|sln)"
)
_MANIFESTS_WITH_A_NAME = ("package.json", "pyproject.toml", "Cargo.toml", "go.mod", "composer.json")
_PACKAGE_NAME = re.compile(r"""(?:^name\s*=\s*["']|"name"\s*:\s*"|^module\s+)([^"'\s]+)""", re.MULTILINE)
_VERSION_SUFFIX = re.compile(r"/v\d+$")

_CLEAR_NAMES = {
    "examples": "example", "_examples": "example", "_example": "example",
    "benchmarks": "benchmark", "benches": "benchmark",
}  # fmt: skip
# These can also name a feature of the product, such as a Django app for laboratory samples.
_AMBIGUOUS_NAMES = {
    "example": "example", "samples": "example", "demo": "example", "demos": "example",
    "playground": "example", "playgrounds": "example",
    "benchmark": "benchmark", "bench": "benchmark",
    "vendor": "generated",
}  # fmt: skip
_WORKSPACE_FOLDERS = ("packages", "crates")
_DOCUMENTATION = re.compile(r"docs?(/.*)?")
_SCAFFOLD = re.compile(r"templates?(-.+)?")


def is_manifest(name: str) -> bool:
    return _MANIFEST.fullmatch(name) is not None


class FolderRoles:
    def __init__(self, paths: Collection[str], read: Callable[[str], str | None]) -> None:
        """`read` gives a file's text. It is called only for the manifests next to a folder that may get a role."""
        parts = [path.rpartition("/") for path in paths]
        self._files = grouped([folder for folder, _, _ in parts], [name for _, _, name in parts])
        self._read = read
        self._roles: dict[str, str | None] = {"": None}

    def role_of(self, folder: str) -> str | None:
        """Return the role of the outermost folder that has one, among this folder and those around it."""
        if folder not in self._roles:
            parent, _, name = folder.rpartition("/")
            self._roles[folder] = self.role_of(parent) or self._own_role(parent, name)
        return self._roles[folder]

    def _own_role(self, parent: str, name: str) -> str | None:
        folder, word = join(parent, name), name.lower()
        if self._is_template(parent, name):
            return "template"
        if word == "fuzz" and all("Cargo.toml" in self._files.get(each, ()) for each in (parent, folder)):
            return "test"  # This is where cargo-fuzz keeps a package's targets.
        if word in _CLEAR_NAMES:
            if parent in _WORKSPACE_FOLDERS or _DOCUMENTATION.fullmatch(parent):
                return _CLEAR_NAMES[word]
        elif word not in _AMBIGUOUS_NAMES or "__init__.py" in self._files.get(folder, ()):
            return None
        if (parent and not self._is_package(parent)) or self._is_named_after(parent, word):
            return None
        return _CLEAR_NAMES.get(word) or _AMBIGUOUS_NAMES[word]

    def _is_template(self, parent: str, name: str) -> bool:
        """Return whether a folder is a project skeleton that a generator copies. Templates of pages are not."""
        around = parent.rpartition("/")[2]
        if name.startswith("{{") and name.endswith("}}"):
            return True
        if around.startswith("create-") and self._is_package(parent):
            return _SCAFFOLD.fullmatch(name) is not None
        return around == "templates" and self._is_package(join(parent, name))

    def _is_package(self, folder: str) -> bool:
        return any(map(is_manifest, self._files.get(folder, ())))

    def _is_named_after(self, package: str, word: str) -> bool:
        """Return whether a package's name has the word in it, as `http-bench` has. The folder is then its subject."""
        stem = "bench" if word.startswith("bench") else word.strip("_").removesuffix("s")
        for manifest in _MANIFESTS_WITH_A_NAME:
            if manifest in self._files.get(package, ()):
                found = _PACKAGE_NAME.search(self._read(join(package, manifest)) or "")
                if found and stem in _VERSION_SUFFIX.sub("", found[1]).rpartition("/")[2].lower():
                    return True
        return False
