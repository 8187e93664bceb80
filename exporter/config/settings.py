"""The config: `coresample.toml`, or `[tool.coresample]` in `pyproject.toml`."""

import json
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args

import msgspec
from pathspec import GitIgnoreSpec

from exporter.errors import bad_input, not_found
from exporter.files.bounded import too_large
from exporter.files.content import LARGEST_FILE, ContentReader, Location
from exporter.files.patterns import TooIntricateError, compile_patterns
from exporter.git.objects import list_tree
from exporter.toml import parse_toml
from exporter.workspace import Workspace
from query_core.contract.validation import Checked, respelled
from query_core.dataset.sections import Inputs, Role
from query_core.rules import AnyRule
from query_core.rules.loading import RulesError, load_rules
from query_core.waivers import Waiver

_Shape = TypeVar("_Shape", bound=msgspec.Struct)

_OWN_FILE, _PYPROJECT = "coresample.toml", "pyproject.toml"
CONFIG_NAMES = (_OWN_FILE, _PYPROJECT)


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
    origin, table = _OWN_FILE, {}
    for name in CONFIG_NAMES:
        data = _read(workspace, commit, name)
        # Whatever else is wrong with a project's pyproject.toml is not ours to refuse.
        if data is not None and (name == _OWN_FILE or b"coresample" in data.lower()):
            origin, table = name, _own_table(name, _parsed(name, data, parse_toml))
            break
    written = _as(_Written, table, origin)
    rules_origin, rule_tables = (rules_file.name, _rules_in(rules_file)) if rules_file else (origin, written.rules)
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


def _read(workspace: Workspace, commit: str | None, name: str) -> bytes | None:
    """Only the start of a file that is too large."""
    if workspace.root:
        file = max((file for file in workspace.root.iterdir() if file.name.lower() == name), default=None)
        return start_of(file) if file and file.is_file() and not file.is_symlink() else None
    blob = list_tree(workspace.repository, commit, name).blobs.get(name) if workspace.repository and commit else None
    with ContentReader(workspace) as reader:
        return reader.read(Location(blob)).data if blob else None


def start_of(config_file: Path) -> bytes:
    """All of it, or else enough to tell that it is too large."""
    with config_file.open("rb") as stream:
        return stream.read(LARGEST_FILE + 1)


def _parsed(origin: str, data: bytes, parse: Callable[[str], Any]) -> Any:
    if len(data) > LARGEST_FILE:
        raise too_large(origin, LARGEST_FILE, "Shorten it.")
    try:
        return parse(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise bad_input(f"{origin} is not UTF-8. Save it as UTF-8.") from error
    except RecursionError as error:
        raise bad_input(f"{origin} cannot be read: it is nested too deeply.") from error
    except (ValueError, msgspec.DecodeError) as error:
        raise bad_input(f"{origin} cannot be read: {error}.") from error


def _parse_json(text: str) -> Any:
    json.loads(text)  # Its errors give the line, and msgspec's the byte. But it takes NaN, and halves of a character.
    return msgspec.json.decode(text)


def _own_table(origin: str, document: dict[str, Any]) -> Any:
    """A `[tool.coresample]` table that was pasted into our own file counts there too."""
    tools = respelled(document, ["tool"]).get("tool")
    table = respelled(tools, ["coresample"]).get("coresample") if isinstance(tools, dict) else None
    if origin == _PYPROJECT:
        return {} if table is None else table
    return table if table is not None and len(document) == 1 else document


def _as(shape: type[_Shape], table: Any, where: str) -> _Shape:
    if not isinstance(table, dict):
        raise bad_input(f"{where}: tool.coresample must be a table.")
    checked = Checked.strictly(table, shape)
    if checked.value is None:
        raise bad_input(f"{where}: {'; '.join(checked.problems)}.")
    return checked.value


def _rules_in(rules_file: Path) -> list[dict[str, Any]]:
    if not rules_file.exists():
        raise not_found(f"There is no rules file {rules_file}.")
    document = _parsed(rules_file.name, start_of(rules_file), _parse_json)
    if not isinstance(document, dict) or [key.lower() for key in document if not key.startswith("$")] != ["rules"]:
        raise bad_input(f'{rules_file.name} must hold one object, {{"rules": [...]}}.')
    return _as(_Written, document, rules_file.name).rules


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
