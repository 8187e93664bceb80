"""The files that one adapter maps, as a listing has them."""

import re
from functools import cached_property
from posixpath import dirname

from exporter.config.settings import Config
from exporter.files.content import ContentReader
from exporter.files.listing import Listing
from exporter.lsp.adapter import Adapter
from exporter.lsp.codemap import CodeMap, map_path, text_hash

WORD = re.compile(r"[\w$]+")
_SENTINELS = 3


class Sources:
    """Texts have no byte order mark and end their lines alike, so a map does not go stale by how a file was saved."""

    def __init__(self, adapter: Adapter, listing: Listing, config: Config, reader: ContentReader) -> None:
        def read(paths: list[str]) -> dict[str, str]:
            texts = ((path, reader.text(path, listing.files[path])) for path in paths)
            return {path: text for path, text in texts if text is not None and "\0" not in text}

        # A name that is not UTF-8 fits neither a URI nor JSON.
        paths = sorted(path for path in listing.files if path.encode(errors="ignore").decode() == path)
        self.adapter = adapter
        self.commit = listing.commit
        self.texts = read([path for path in paths if adapter.is_source(path) and not config.excludes(path)])
        self.settings = read([path for path in paths if adapter.is_settings(path)])

    @cached_property
    def hashes(self) -> dict[str, str]:
        return {path: text_hash(text) for path, text in self.texts.items()}

    @cached_property
    def settings_hashes(self) -> dict[str, str]:
        return {path: text_hash(text) for path, text in self.settings.items()}

    @cached_property
    def project_folders(self) -> set[str]:
        return {dirname(path) for path in self.settings if self.adapter.is_fingerprint(path)}

    def workspace_folders(self) -> list[str]:
        folders = self.project_folders
        if self.adapter.roots == "top" or not folders or "" in folders:
            return [""]
        return sorted(folder for folder in folders if not any(folder.startswith(f"{outer}/") for outer in folders))

    def sentinels(self, preferred: list[str]) -> dict[str, str]:
        """A few, as a pattern can mistake a string for code, and a build can leave a file out."""
        declaration = re.compile(self.adapter.sentinel, re.MULTILINE)
        paths = [path for path in dict.fromkeys([*preferred, *self.texts]) if declaration.search(self.texts[path])]
        return {path: self.texts[path] for path in paths[:_SENTINELS]}

    def words(self, path: str) -> set[str]:
        return set(WORD.findall(self.texts[path]))

    def settings_changed_since(self, codemap: CodeMap) -> list[str]:
        return _differing(codemap.settings, self.settings_hashes)

    def staleness(self, codemap: CodeMap) -> str | None:
        """What to tell the user if the map is not of these files."""
        why = self._difference_from(codemap)
        return why and f"{map_path(self.adapter.language)} is stale: {why}. Run `coresample map refresh`."

    def _difference_from(self, codemap: CodeMap) -> str | None:
        if codemap.adapter_version != self.adapter.version:
            return f"it was made by the adapter {codemap.adapter_version}, not {self.adapter.version}"
        mapped = {path: state.hash for path, state in codemap.files.items()}
        if not (changed := _differing(mapped, self.hashes) + self.settings_changed_since(codemap)):
            return None
        more = f" and {len(changed) - 3:,} more" if len(changed) > 3 else ""
        return f"{', '.join(changed[:3])}{more} {'differs' if len(changed) == 1 else 'differ'} from what was mapped"


def _differing(then: dict[str, str], now: dict[str, str]) -> list[str]:
    return sorted({path for path, _ in then.items() ^ now.items()})
