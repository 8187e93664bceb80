"""Tells from a changed file's path how a change to it can reach a test."""

import re
from typing import Literal

from query_core.support.unparsed_languages import BUNDLED_ENDINGS

Kind = Literal["config", "code", "imported", "snapshot", "document", "output", "data"]

_FAMILIES = {
    "python": re.compile(r"\.py[iw]?$"),
    "javascript": re.compile(rf"\.([cm]?[jt]sx?|{BUNDLED_ENDINGS}|json)$"),
    "go": re.compile(r"\.go$"),
}
_KINDS: dict[Kind, str] = {
    "output": r"(^|/)(\.coverage(\.[^/]+)?|coverage(-final)?\.(xml|json|out|lcov)|lcov\.info|junit\.xml)$",
    "config": r"(^|/)((setup|noxfile|sitecustomize|usercustomize|hatch_build)\.py|(package|[jt]sconfig|deno)[^/]*\.json"
    r"|[^/]*\.(config|workspace)\.[^/]*|\.[^/]*rc(\.[^/]+)?|pyproject\.toml|setup\.cfg|(tox|pytest)\.ini"
    r"|go\.(mod|sum|work)|[^/]*[.-]lock(\.(json|yaml))?|requirements[^/]*\.txt)$|\.d\.[cm]?ts$",
    "snapshot": r"(^|/)(__snapshots__|snapshots)/[^/]+$|\.snap$",
    "data": r"(^|/)(_*fixtures?_*|testdata)/.*(?<!\.py)$",
    "imported": rf"\.(json|{BUNDLED_ENDINGS})$",
    "code": r"\.(py[iw]?|[cm]?[jt]sx?|go)$",
    "document": r"^(?!(.*/)?(tests?|__tests__|spec|src|lib)/)"
    r"((.*/)?(README|CHANGE|HISTORY|NEWS|CONTRIBUTING|LICENSE)[^/.]*(\.(md|rst|txt|adoc))?"
    r"|([^/]*|(\.changeset|\.github|changelog[^/]*|(.*/)?docs?)/.*)\.(md|markdown|rst|adoc)"
    r"|docs?/.*\.(png|jpe?g|gif|svg))$",
}


def kind_of(file_id: str) -> Kind:
    """A file of the kind `imported` is code if some file imports it, and data if none does."""
    return next((kind for kind, pattern in _KINDS.items() if re.search(pattern, file_id)), "data")


def is_asset(file_id: str) -> bool:
    return re.search(r"(^|/)(static|templates?|assets|public)/", file_id) is not None


def family_of(file_id: str) -> str | None:
    """Name the group of languages whose files can import this one."""
    return next((family for family, pattern in _FAMILIES.items() if pattern.search(file_id)), None)


def snapshot_owners(file_id: str) -> list[str]:
    """Return the ids that the test which wrote a snapshot may have, under jest, vitest, ava or syrupy."""
    stem = re.sub(r"(^|/)(__snapshots__|snapshots)/([^/]+)$", r"\1\3", file_id).rpartition(".")[0]
    return [stem, f"{stem}.py"]
