"""Resolves C# imports. A file can see its own project and the projects that it references."""

import re
from collections.abc import Collection, Mapping, Sequence
from posixpath import basename, dirname

from coresample.extract.languages.facts.scoped import Import, Names
from coresample.extract.languages.resolution import Project, folders_above, within
from coresample.extract.languages.scoped.layout import (
    Destination,
    Home,
    Layout,
    Opening,
    declared_namespaces,
)
from coresample.support.reachable import reachable

_REFERENCE = re.compile(r"<(?:ProjectReference|Compile|Import)\b[^>]*?\b(?:Include|Project)\s*=\s*[\"']([^\"']+)")
_PACKAGE = re.compile(r"<PackageReference\s+Include\s*=\s*[\"']([\w.]+)")
# By convention, an application declares its extension methods in the namespaces of these.
_FRAMEWORKS = {("Microsoft", name) for name in ("Extensions", "AspNetCore", "EntityFrameworkCore", "Maui")}
_COMMENT = r"(?s)<!--.*?(?:-->|\Z)"
_WHOLE = r"</Project\s*>|<Project\b[^<>]*/>"


class Projects(Layout):
    def __init__(self, project: Project, files: Mapping[str, Names]) -> None:
        super().__init__(project, files)
        texts = {path: self.manifest_text(path, _COMMENT, _WHOLE) for path in self.manifests(".csproj")}
        written = {dirname(path): _REFERENCE.findall(text) for path, text in texts.items()}
        own = {basename(path).removesuffix(".csproj") for path in texts}
        self._packages = {name for text in texts.values() for name in _PACKAGE.findall(text)} - own
        self._frameworks = _FRAMEWORKS - {tuple(name.split(".")[:2]) for name in own}
        self._folders = frozenset(written)
        self._projects = {path: self._project_of(path) for path in files}
        direct = {
            folder: self._referred_to(folder, references)
            for folder, references in written.items()
            if not any("$(" in each for each in references)  # Only the build can expand such a variable.
        }
        # None stands for the files outside any project, which all projects see.
        self._seen: dict[str | None, set[str | None]] = {
            folder: {None, *reachable([folder], lambda each: direct.get(each, ()))} for folder in direct
        }
        self._namespaces = {namespace for names in files.values() for namespace in declared_namespaces(names)}

    def sees(self, path: str, other: str) -> bool:
        seen = self._seen.get(self._projects[path])
        return seen is None or self._projects[other] in seen

    def owners(self, name: Home, openings: Sequence[Opening], *, in_outside: bool) -> list[str] | None:
        """A part such as `Job.Retries.cs` only adds to the partial class of `Job.cs` in its project."""
        paths = [each.path for each in openings]
        named = {path for path in paths if basename(path) == f"{name[-1]}.cs"}
        projects = {self._projects[path] for path in named}
        stem = f"{name[-1]}."
        return [
            path
            for path in paths
            if path in named or self._projects[path] not in projects or not basename(path).startswith(stem)
        ]

    def is_outside_namespace(self, name: Home) -> bool:
        return name[:2] in self._frameworks or ".".join(name) in self._packages

    def reaching(self, path: str, offering: Collection[str]) -> list[str]:
        """Keep the files of the same project, since a `global using` applies only there."""
        return [other for other in offering if self._projects[other] == self._projects[path]]

    def locate(self, path: str, written: Import) -> Destination:
        """Treat a namespace that the repository lacks as external, since any package can add to a namespace."""
        names = written.specifier.split(".")
        if names[0] == "System":
            return Destination(external=f"dotnet:{'.'.join(names[:2])}")
        if not written.only_types and ".".join(names[:-1]) in self._namespaces:
            return Destination()
        return Destination(
            external=f"nuget:{'.'.join(names[: 3 if names[0] == 'Microsoft' or names[0] in self._namespaces else 1])}"
        )

    def _referred_to(self, folder: str, references: list[str]) -> list[str]:
        found = (self._project_of(within(folder, each.replace("\\", "/"))) for each in references)
        return [project for project in found if project is not None]

    def _project_of(self, path: str) -> str | None:
        return next((folder for folder in folders_above(path) if folder in self._folders), None)
