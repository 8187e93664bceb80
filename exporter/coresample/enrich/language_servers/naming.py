"""Builds qualified names by an adapter's `Naming` rule."""

import re
from pathlib import PurePosixPath

from coresample.enrich.language_servers.sources import Sources


class Namer:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._rule = sources.adapter.naming
        self.separator = self._rule.separator
        self._modules = {path: self._module_parts(PurePosixPath(path)) for path in sources.texts}

    def module(self, path: str) -> str:
        return "" if self._rule.module_separator is None else self._rule.module_separator.join(self._modules[path])

    def package(self, path: str) -> list[str]:
        return self._modules[path][: self._rule.package_depth]

    def joined(self, scope: str, name: str) -> str:
        return self.separator.join(filter(None, [scope, name]))

    def rewritten(self, name: str) -> str:
        for pattern, replacement in self._rule.rewrites:
            name = re.sub(pattern, replacement, name)
        return name

    def _module_parts(self, file: PurePosixPath) -> list[str]:
        root, package = self._package_root(file)
        parts = list(file.parent.relative_to(root).parts)
        if parts[:1] == [self._rule.source_folder]:
            del parts[0]
        if self._rule.module == "file" and file.stem not in self._rule.index_stems:
            parts.append(file.stem)
        return [package, *parts] if package else parts

    def _package_root(self, file: PurePosixPath) -> tuple[PurePosixPath, str]:
        """Return the nearest folder whose manifest names a package, and that name.

        For a language without manifests, return the nearest project folder.
        """
        for folder in file.parents:
            if self._rule.manifest is None:
                if self._rule.module_separator and folder.as_posix() in self._sources.project_folders:
                    return folder, ""
            else:
                manifest, pattern = self._rule.manifest
                if named := re.search(pattern, self._sources.settings.get((folder / manifest).as_posix(), "")):
                    return folder, named[1].replace("-", self._rule.hyphen)
        return PurePosixPath(), ""
