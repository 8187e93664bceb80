"""Validates a config, and turns it into patterns, rules and waivers."""

import unicodedata
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar, get_args

import msgspec
from pathspec import GitIgnoreSpec

from coresample.inputs.config.files import config_table, rules_table
from coresample.inputs.config.locating import CONFIG_NAMES
from coresample.inputs.workspace import Workspace
from coresample.support.errors import bad_input
from coresample.support.patterns import PatternTooComplexError, compile_patterns
from query_core.contract.validation import Validation
from query_core.dataset.sections import Inputs
from query_core.rules.loading import RulesError, load_rules
from query_core.settings.rules import AnyRule
from query_core.settings.waivers import Waiver
from query_core.support.roles import Role

_Shape = TypeVar("_Shape", bound=msgspec.Struct)


class DocsSettings(msgspec.Struct):
    root: str | None = None
    names: dict[str, Annotated[float, msgspec.Meta(gt=0, le=1000)]] = {}
    """Folders whose sub-folders are named for the project's own things, each with its score in the vocabulary."""


class EntryPointSettings(NamedTuple):
    files: GitIgnoreSpec
    symbols: list[str]
    """The patterns with a `#`, which match the ids of symbols."""


class _Written(msgspec.Struct):
    name: str | None = None
    exclude: str | list[str] = []
    no_source: str | list[str] = []
    roles: dict[str, Any] = {}
    entry_points: str | list[str] = []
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
    no_source: GitIgnoreSpec
    docs: DocsSettings
    entry_points: EntryPointSettings

    def excludes(self, path: str) -> bool:
        return bool(self.exclude.patterns) and self.exclude.match_file(path)

    def is_that_of(self, inputs: Inputs) -> bool:
        return self.consulted.items() <= inputs.consulted.items()


def load_config(workspace: Workspace, commit: str | None, rules_file: Path | None = None) -> Config:
    """Load the working tree's config, whichever revision is analysed. Without a working tree, load the commit's."""
    origin, table = config_table(workspace, commit)
    written = _as(_Written, table, origin)
    rules_origin = rules_file.name if rules_file else origin
    rule_tables = (_as(_Written, rules_table(rules_file), rules_origin) if rules_file else written).rules
    try:
        rules = load_rules(rule_tables, defaults=written.default_rules)
    except RulesError as error:
        raise bad_input(f"{rules_origin}: {error}.") from error
    roles = {role.lower(): path_patterns(origin, f"roles.{role}", globs) for role, globs in written.roles.items()}
    if unknown := [role for role in roles if role not in get_args(Role)]:
        raise bad_input(f"{origin}: roles: unknown role {unknown[0]!r}, expected one of {', '.join(get_args(Role))}.")
    settings = sha256(msgspec.json.encode(table)).digest() if table else b""
    consulted = {f"#{name}": settings if name == origin.lower() else b"" for name in CONFIG_NAMES}
    waivers = [_as(Waiver, given, f"{origin}: waiver {number}") for number, given in enumerate(written.waivers, 1)]
    no_source = path_patterns(origin, "no_source", written.no_source)
    docs = _as(DocsSettings, written.docs, f"{origin}: docs")
    exclude = path_patterns(origin, "exclude", written.exclude)
    return Config(
        written.name, exclude, roles, rules, waivers, consulted, no_source, docs, _entry_points(origin, written)
    )


def _entry_points(origin: str, written: _Written) -> EntryPointSettings:
    patterns = [written.entry_points] if isinstance(written.entry_points, str) else written.entry_points
    files = path_patterns(origin, "entry_points", [pattern for pattern in patterns if "#" not in pattern])
    return EntryPointSettings(files, [pattern.removeprefix("./") for pattern in patterns if "#" in pattern])


def _as(shape: type[_Shape], table: Any, where: str) -> _Shape:
    if not isinstance(table, dict):
        raise bad_input(f"{where}: tool.coresample must be a table.")
    checked = Validation.strictly(table, shape)
    if checked.value is None:
        raise bad_input(f"{where}: {'; '.join(checked.problems)}.")
    return checked.value


def path_patterns(origin: str, key: str, written: Any) -> GitIgnoreSpec:
    try:
        patterns = msgspec.convert([written] if isinstance(written, str) else written, list[str])
        return compile_patterns(spelling for pattern in patterns for spelling in _spellings(pattern))
    except (msgspec.ValidationError, ValueError, PatternTooComplexError) as error:
        raise bad_input(f"{origin}: {key}: {error}.") from error


def _spellings(pattern: str) -> list[str]:
    """Return a pattern in each Unicode normal form, because macOS may store an `é` as two characters."""
    anchored = pattern.removeprefix(".") if pattern.startswith("./") else pattern
    return sorted({anchored, unicodedata.normalize("NFC", anchored), unicodedata.normalize("NFD", anchored)})
