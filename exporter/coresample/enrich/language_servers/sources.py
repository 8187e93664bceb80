"""Reads the files that one adapter maps, and tells whether a map still matches them."""

import re
from functools import cached_property
from posixpath import dirname

from coresample.enrich.language_servers.adapter import Adapter
from coresample.enrich.language_servers.codemap import CodeMap, map_path, text_hash
from coresample.extract.languages import decode_source
from coresample.inputs.config.settings import Config
from coresample.inputs.files.content import ContentReader
from coresample.inputs.files.listing import Listing

WORD = re.compile(r"[\w$]+")
_SENTINELS = 3


class Sources:
    """The texts of one language's source and settings files.

    Byte order marks are removed and line endings are normalised, so that the way a file is saved makes no map stale.
    """

    def __init__(self, adapter: Adapter, listing: Listing, config: Config, reader: ContentReader) -> None:
        def read(paths: list[str]) -> dict[str, str]:
            contents = ((path, reader.whole(listing.files[path])) for path in paths)
            texts = ((path, None if data is None else decode_source(path, data)) for path, data in contents)
            return {path: text for path, text in texts if text is not None and "\0" not in text}

        # Skip paths that are not valid UTF-8, which neither a URI nor JSON can hold.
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
        return {dirname(path) for path in self.settings if self.adapter.is_project_file(path)}

    def workspace_folders(self) -> list[str]:
        folders = self.project_folders
        if self.adapter.roots == "top" or not folders or "" in folders:
            return [""]
        return sorted(folder for folder in folders if not any(folder.startswith(f"{outer}/") for outer in folders))

    def sentinels(self, preferred: list[str]) -> dict[str, str]:
        """Pick files with declarations, by which to tell that the server is ready.

        There are several, because the pattern can mistake a string for code, and a build can leave a file out.
        """
        declaration = re.compile(self.adapter.sentinel, re.MULTILINE)
        paths = [path for path in dict.fromkeys([*preferred, *self.texts]) if declaration.search(self.texts[path])]
        return {path: self.texts[path] for path in paths[:_SENTINELS]}

    def words(self, path: str) -> set[str]:
        return set(WORD.findall(self.texts[path]))

    def settings_changed_since(self, codemap: CodeMap) -> list[str]:
        return _differing(codemap.settings, self.settings_hashes)

    def staleness(self, codemap: CodeMap) -> str | None:
        """Return a message for the user if the map was not built from these files, and otherwise None."""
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
