"""What an adapter says about a language and its server. It is data: the pipeline names no language."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pathspec import GitIgnoreSpec

from exporter.lsp.codemap import Site

KINDS = {
    "Function": "function",
    "Method": "method",
    "Constructor": "method",
    "Class": "class",
    "Struct": "record",
    "Interface": "interface",
    "Enum": "enum",
}
_NOT_THE_PROJECTS = ("node_modules/", "vendor/", "third_party/", "testdata/")


class Injected(NamedTuple):
    """A call of a member of a value that a framework passes in."""

    site: Site
    homes: tuple[str, ...]
    """The files that could supply the value, whether or not they exist."""
    probe: tuple[str, str] | None
    """The one that does, and code to follow its text, which ends in that member of such a value."""


@dataclass(frozen=True)
class Naming:
    """How a qualified name is made of a file's path and the names that the server gives."""

    separator: str
    module_separator: str | None
    """None where a file's path is no part of a name."""
    module: Literal["file", "folder"] = "file"
    manifest: tuple[str, str] | None = None
    """The file at a package's root, and a pattern whose group is the package's name there."""
    hyphen: str = "-"
    """How code writes one in a package's name."""
    source_folder: str = ""
    """A folder below the root that names leave out."""
    index_stems: tuple[str, ...] = ()
    """Files that are named as their folder."""
    package_depth: int = 1
    """How many parts of a module's name make its top-level package."""
    rewrites: tuple[tuple[str, str], ...] = ()
    """Patterns and their replacements, for a symbol's name. One that becomes empty is anonymous."""


@dataclass(frozen=True, kw_only=True)
class Adapter:
    """In `commands`, `options` and `environment`, `{scratch}` is a temporary folder, `{helper}` the helper's path
    and `{python}` our own interpreter."""

    language: str
    revision: int = 1
    fingerprints: tuple[str, ...]
    """The names of the files that mark a project."""
    settings_files: tuple[str, ...] = ()
    """Patterns of further files that decide what the server sees."""
    extensions: Mapping[str, str]
    """Each with its LSP language id."""
    exclusions: tuple[str, ...] = ()
    roots: Literal["top", "outermost"]
    """The server's workspace: the repository, or each outermost folder that has a fingerprint."""
    commands: tuple[tuple[str, ...], ...]
    """The first that is installed is run."""
    helper: str | None = None
    """A program that the server would otherwise take from the project."""
    install: str
    project_advice: str
    """What the server needs in order to see the files as one project."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """LSP's `initializationOptions`."""
    configuration: Mapping[str, Any] = field(default_factory=dict)
    """The answers to `workspace/configuration`, by section."""
    environment: Mapping[str, str] = field(default_factory=dict)
    copied: tuple[str, ...] = ()
    """Patterns. The first file that matches goes into the scratch folder, so that the server writes beside the copy."""
    sentinel: str
    """A pattern of a declaration. The server is ready once `documentSymbol` answers for a file that has one."""
    status_notification: str | None = None
    """By which the server says that it is `quiescent`. Otherwise only its progress reports tell."""
    quiet_seconds: float = 0.2
    """How long it must report no work before it is believed."""
    kinds: Mapping[str, str] = field(default_factory=KINDS.copy)
    """By LSP's name of a symbol kind. Others are no nodes."""
    scopes: tuple[str, ...] = ("Module", "Namespace")
    """Kinds that only lend their name to their members."""
    function_values: tuple[str, ...] = ()
    """Kinds that are a function where the server has a call hierarchy for them."""
    has_prototypes: bool = False
    """A function without braces only announces one that is defined elsewhere."""
    outgoing_calls: bool = True
    """Whether the server is asked for a function's outgoing calls."""
    written_call: str | None = None
    """A pattern whose group `name` is a callee. Without outgoing calls, the server is asked where each is defined."""
    top_level_calls: bool = False
    """The start of a file answers for the calls outside its functions."""
    injected_calls: Callable[[str, Mapping[str, str]], Iterable[Injected]] = lambda path, texts: ()
    """Those in one file, given the texts of all."""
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

    def is_fingerprint(self, path: str) -> bool:
        return path.rpartition("/")[2] in self.fingerprints and not self._excluded.match_file(path)

    def is_settings(self, path: str) -> bool:
        return self._settings.match_file(path) and not self._excluded.match_file(path)

    def file_to_copy(self, root: Path) -> Path | None:
        return next((file for pattern in self.copied for file in sorted(root.glob(pattern))), None)

    @cached_property
    def _excluded(self) -> GitIgnoreSpec:
        return GitIgnoreSpec.from_lines([*_NOT_THE_PROJECTS, *self.exclusions])

    @cached_property
    def _settings(self) -> GitIgnoreSpec:
        return GitIgnoreSpec.from_lines([*self.fingerprints, *self.settings_files])
