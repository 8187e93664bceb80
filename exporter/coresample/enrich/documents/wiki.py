"""Finds the file that a `[[wiki link]]` names."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping
from posixpath import dirname

from coresample.extract.languages.resolution import closest, folders_above, within
from coresample.extract.markdown.facts import EXTENSIONS, DocumentFacts


def folded(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()


class WikiNames:
    def __init__(self, paths: Collection[str], documents: Mapping[str, DocumentFacts]) -> None:
        self._vaults = {path.partition(".obsidian/")[0].rstrip("/") for path in paths if "/.obsidian/" in f"/{path}"}
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in sorted(paths):
            self._by_name[folded(path.rpartition("/")[2])].append(path)
        self._by_alias: dict[str, list[str]] = defaultdict(list)
        for path, facts in documents.items():
            for alias in facts.front.aliases:
                self._by_alias[folded(alias)].append(path)

    def vault_of(self, path: str) -> str | None:
        return next((folder for folder in folders_above(path) if folder in self._vaults), None)

    def matches(self, source: str, name: str) -> list[str]:
        """Return the files that a wiki link may refer to, matching whole path segments or else an alias.

        A match of the full path wins, and after that the match in the closest folder.
        """
        vault = self.vault_of(source) or ""
        spellings = [folded(name + extension).lstrip("/") for extension in (*EXTENSIONS, "")]
        for spelling in spellings:
            if found := self._by_spelling(source, name, spelling, vault):
                return found
        aliased = self._by_alias.get(folded(name), ())
        return _closest(source, [path for path in aliased if (self.vault_of(path) or "") == vault])

    def _by_spelling(self, source: str, name: str, spelling: str, vault: str) -> list[str]:
        """Return the vault's files whose path is `spelling`, or else the closest ones whose path ends with it."""
        named = self._by_name.get(spelling.rpartition("/")[2], [])
        named = [path for path in named if path.startswith(f"{vault}/".lstrip("/"))]
        for folder in (dirname(source), vault) if spelling.startswith(".") else (vault, dirname(source)):
            whole = within(folded(folder), spelling)
            if exact := [path for path in named if folded(path) == whole]:
                return [path for path in exact if path.endswith(name)] or exact
        ending = [path for path in named if f"/{folded(path)}".endswith(f"/{spelling}")]
        return _closest(source, ending) if ending else []


def _closest(source: str, paths: list[str]) -> list[str]:
    """Keep the paths closest to the source, since a repository may hold several vaults, such as one per language."""
    return closest(dirname(source), paths, dirname)
