"""Resolves Java and Kotlin imports by the packages that files declare, whatever folders they are in."""

import re
from collections.abc import Mapping
from itertools import takewhile

from coresample.extract.languages.facts.scoped import WILDCARD, Import, Names
from coresample.extract.languages.resolution import Project
from coresample.extract.languages.scoped.layout import Destination, Layout, declared_namespaces

_STANDARD = {"java": "java", "javax": "java", "jdk": "java", "sun": "java", "kotlin": "kotlin"}


class Packages(Layout):
    TEST_SOURCES = re.compile(r"(^|/)src/(test|\w+Test)/")

    def __init__(self, project: Project, files: Mapping[str, Names]) -> None:
        super().__init__(project, files)
        self._packages = {package for names in files.values() for package in declared_namespaces(names)[-1:]}

    def locate(self, path: str, written: Import) -> Destination:
        names = written.specifier.split(".")
        package = list(takewhile(str.islower, names if written.binds == WILDCARD else names[:-1])) or names[:1]
        if package[0] in _STANDARD:
            return Destination(external=f"{_STANDARD[package[0]]}:{'.'.join(package)}")
        return Destination(external="" if ".".join(package) in self._packages else f"maven:{'.'.join(package[:3])}")
