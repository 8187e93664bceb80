"""Defines an adapter, which describes a language and its server. The code that builds a map names no language."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from pathspec import GitIgnoreSpec

KINDS = {
    "Function": "function",
    "Method": "method",
    "Constructor": "method",
    "Class": "class",
    "Struct": "record",
    "Interface": "interface",
    "Enum": "enum",
}
_ALWAYS_EXCLUDED = ("node_modules/", "vendor/", "third_party/", "testdata/")


@dataclass(frozen=True)
class Naming:
    """The rule that builds a qualified name from a file's path and the names that the server gives."""

    separator: str
    module_separator: str | None
    """The separator between the parts of a module's name, or None if a file's path is not part of a name."""
    module: Literal["file", "folder"] = "file"
    manifest: tuple[str, str] | None = None
    """The name of the file at a package's root, and a pattern whose group captures the package's name from it."""
    hyphen: str = "-"
    """What code writes for a hyphen in a package's name."""
    source_folder: str = ""
    """A folder below the package's root that is left out of names, such as `src`."""
    index_stems: tuple[str, ...] = ()
    """The stems of the files that take their folder's name, such as `__init__`."""
    package_depth: int = 1
    """How many leading parts of a module's name make up its top-level package."""
    rewrites: tuple[tuple[str, str], ...] = ()
    """Patterns and their replacements, applied to a symbol's name. A symbol whose name becomes empty is anonymous."""


@dataclass(frozen=True, kw_only=True)
class Adapter:
    """Describes how to find a language's files, run its server and read the server's answers.

    In `commands`, `options` and `environment`, `{scratch}` stands for a temporary folder, `{helper}` for the helper's
    path, and `{python}` for our own interpreter.
    """

    language: str
    revision: int = 1
    project_files: tuple[str, ...]
    """The names of the files that mark the root of a project."""
    settings_files: tuple[str, ...] = ()
    """Patterns for other files that affect what the server sees."""
    extensions: Mapping[str, str]
    """The LSP language id for each file extension."""
    exclusions: tuple[str, ...] = ()
    roots: Literal["top", "outermost"]
    """Whether the server's workspace is the whole repository, or each outermost folder that has a project file."""
    commands: tuple[tuple[str, ...], ...]
    """The commands that start a server. The first one that is installed is used."""
    helper: str | None = None
    """A program that the server needs, and would take from the project if we did not name another copy."""
    install: str
    project_advice: str
    """Advice for the user on making the server see the files as one project."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """The `initializationOptions` of LSP."""
    configuration: Mapping[str, Any] = field(default_factory=dict)
    """The answers to `workspace/configuration`, by section."""
    environment: Mapping[str, str] = field(default_factory=dict)
    copied: tuple[str, ...] = ()
    """Patterns for a file to copy into the scratch folder, so that the server writes there and not in the project.

    Only the first match is copied.
    """
    sentinel: str
    """A pattern that matches a declaration. The server is ready once it returns symbols for a file that has one."""
    status_notification: str | None = None
    """The notification in which the server says that it is `quiescent`. Without one, we rely on progress reports."""
    quiet_seconds: float = 0.2
    """How long the server must report no work before it counts as ready."""
    kinds: Mapping[str, str] = field(default_factory=KINDS.copy)
    """The node kind for each LSP symbol kind. Symbols of other kinds do not become nodes."""
    scopes: tuple[str, ...] = ("Module", "Namespace")
    """The symbol kinds that are not nodes, but whose names qualify their members."""
    function_values: tuple[str, ...] = ()
    """The symbol kinds that count as functions if the server has a call hierarchy for the symbol."""
    has_prototypes: bool = False
    """Whether a function without braces is only a prototype of one that is defined elsewhere."""
    outgoing_calls: bool = True
    """Whether to ask the server for each function's outgoing calls."""
    call_pattern: str | None = None
    """A pattern whose group `name` matches a callee. Without outgoing calls, we ask for each match's definition."""
    top_level_calls: bool = False
    """Whether asking about the start of a file gives the calls that are outside its functions."""
    constructors: tuple[str, ...] = ()
    comment: str = "//"
    naming: Naming

    @property
    def version(self) -> str:
        return f"{self.language}-v{self.revision}"

    def language_id(self, path: str) -> str | None:
        return self.extensions.get("." + path.rpartition(".")[2].lower()) if "." in path else None

    def is_source(self, path: str) -> bool:
        return self.language_id(path) is not None and not self._excluded.match_file(path)

    def is_project_file(self, path: str) -> bool:
        return path.rpartition("/")[2] in self.project_files and not self._excluded.match_file(path)

    def is_settings(self, path: str) -> bool:
        return self._settings.match_file(path) and not self._excluded.match_file(path)

    def file_to_copy(self, root: Path) -> Path | None:
        return next((file for pattern in self.copied for file in sorted(root.glob(pattern))), None)

    @cached_property
    def _excluded(self) -> GitIgnoreSpec:
        return GitIgnoreSpec.from_lines([*_ALWAYS_EXCLUDED, *self.exclusions])

    @cached_property
    def _settings(self) -> GitIgnoreSpec:
        return GitIgnoreSpec.from_lines([*self.project_files, *self.settings_files])
