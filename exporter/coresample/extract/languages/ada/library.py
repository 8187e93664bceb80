"""Resolves Ada's imports by the names that units declare, whatever their files are called."""

from collections.abc import Mapping

from coresample.extract.languages.ada.standard import STANDARD_ROOTS
from coresample.extract.languages.facts.scoped import Import, Names
from coresample.extract.languages.resolution import Project
from coresample.extract.languages.scoped.layout import Destination, Layout


class Library(Layout):
    def __init__(self, project: Project, files: Mapping[str, Names]) -> None:
        super().__init__(project, files)
        self._roots = {each.name for names in files.values() for each in names.declarations if not each.scope}

    def locate(self, path: str, written: Import) -> Destination:
        names = written.specifier.split(".")
        if names[0].lower() in STANDARD_ROOTS:
            return Destination(external=f"ada:{'.'.join(names[:2])}")
        return Destination(external="" if names[0].lower() in self._roots else f"alire:{names[0]}")
