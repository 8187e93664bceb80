"""What a config means: its keys, checked, as patterns, rules and waivers."""

import unicodedata
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args

import msgspec
from pathspec import GitIgnoreSpec

from exporter.config.files import CONFIG_NAMES, config_table, rules_table
from exporter.errors import bad_input
from exporter.files.patterns import TooIntricateError, compile_patterns
from exporter.workspace import Workspace
from query_core.contract.validation import Checked
from query_core.dataset.sections import Inputs, Role
from query_core.rules import AnyRule
from query_core.rules.loading import RulesError, load_rules
from query_core.waivers import Waiver

_Shape = TypeVar("_Shape", bound=msgspec.Struct)


class DocsSettings(msgspec.Struct):
    root: str | None = None
    names: dict[str, Annotated[float, msgspec.Meta(gt=0, le=1000)]] = {}
    """Folders whose sub-folders are named for the project's own things, each with its score in the vocabulary."""


class _Written(msgspec.Struct):
    name: str | None = None
    exclude: str | list[str] = []
    no_source: str | list[str] = []
    roles: dict[str, Any] = {}
    default_rules: bool = True
    rules: list[dict[str, Any]] = []
    waivers: list[dict[str, Any]] = []
    docs: dict[str, Any] = {}


@dataclass(frozen=True)
class Config:
    name: str | None
    exclude: GitIgnoreSpec
    roles: dict[str, GitIgnoreSpec]
    rules: list[AnyRule]
    waivers: list[Waiver]
    consulted: dict[str, bytes]
    """For each file that was looked in, the hash of our settings there, if any. No file's id starts with `#`."""
    no_source: tuple[GitIgnoreSpec, ...]
    """An export carries no source of a file that any of these covers."""
    docs: DocsSettings

    def excludes(self, path: str) -> bool:
        return bool(self.exclude.patterns) and self.exclude.match_file(path)

    def is_that_of(self, inputs: Inputs) -> bool:
        return self.consulted.items() <= inputs.consulted.items()


def load_config(workspace: Workspace, commit: str | None, rules_file: Path | None = None) -> Config:
    """The working tree's config, whichever revision is analysed. A bare repository has only the commit's."""
    origin, table = config_table(workspace, commit)
    written = _as(_Written, table, origin)
    rules_origin = rules_file.name if rules_file else origin
    rule_tables = (_as(_Written, rules_table(rules_file), rules_origin) if rules_file else written).rules
    try:
        rules = load_rules(rule_tables, defaults=written.default_rules)
    except RulesError as error:
        raise bad_input(f"{rules_origin}: {error}.") from error
    roles = {role.lower(): _patterns(origin, f"roles.{role}", globs) for role, globs in written.roles.items()}
    if unknown := [role for role in roles if role not in get_args(Role)]:
        raise bad_input(f"{origin}: roles: unknown role {unknown[0]!r}, expected one of {', '.join(get_args(Role))}.")
    settings = sha256(msgspec.json.encode(table)).digest() if table else b""
    consulted = {f"#{name}": settings if name == origin else b"" for name in CONFIG_NAMES}
    waivers = [_as(Waiver, given, f"{origin}: waiver {place}") for place, given in enumerate(written.waivers, 1)]
    no_source = (_patterns(origin, "no_source", written.no_source),)
    docs = _as(DocsSettings, written.docs, f"{origin}: docs")
    exclude = _patterns(origin, "exclude", written.exclude)
    return Config(written.name, exclude, roles, rules, waivers, consulted, no_source, docs)


def _as(shape: type[_Shape], table: Any, where: str) -> _Shape:
    if not isinstance(table, dict):
        raise bad_input(f"{where}: tool.coresample must be a table.")
    checked = Checked.strictly(table, shape)
    if checked.value is None:
        raise bad_input(f"{where}: {'; '.join(checked.problems)}.")
    return checked.value


def _patterns(origin: str, key: str, written: Any) -> GitIgnoreSpec:
    try:
        patterns = msgspec.convert([written] if isinstance(written, str) else written, list[str])
        return compile_patterns(spelling for pattern in patterns for spelling in _spellings(pattern))
    except (msgspec.ValidationError, ValueError, TooIntricateError) as error:
        raise bad_input(f"{origin}: {key}: {error}.") from error


def _spellings(pattern: str) -> list[str]:
    """An `é` is one character as it is typed, and may be two in a name that comes from macOS."""
    anchored = pattern.removeprefix(".") if pattern.startswith("./") else pattern
    return sorted({anchored, unicodedata.normalize("NFC", anchored), unicodedata.normalize("NFD", anchored)})
