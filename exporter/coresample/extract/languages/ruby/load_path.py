"""Finds the file that a `require` names."""

import re
from collections.abc import Mapping
from posixpath import dirname

from coresample.extract.languages.facts.scoped import Import, Names
from coresample.extract.languages.resolution import Project, folders_above, is_foreign, within
from coresample.extract.languages.scoped.layout import Destination, Layout
from coresample.extract.languages.scoped.rules import words

_STANDARD = words("""
    base64 benchmark bigdecimal cgi coverage csv date delegate digest English erb etc fcntl fiber fileutils find
    forwardable io ipaddr json logger monitor net objspace observer open-uri open3 openssl optparse ostruct pathname pp
    prettyprint pstore psych rbconfig resolv ripper rubygems securerandom set shellwords singleton socket stringio
    strscan tempfile thread time timeout tmpdir tsort uri weakref yaml zlib
""")
_TEST_FOLDERS = ("test", "spec")


class LoadPath(Layout):
    TEST_SOURCES = re.compile(rf"(^|/)({'|'.join(_TEST_FOLDERS)})/")

    def __init__(self, project: Project, files: Mapping[str, Names]) -> None:
        super().__init__(project, files)
        gems = {dirname(path) for path in self.manifests(".gemspec")}
        self._libraries = [within(folder, "lib") for folder in sorted(gems) if not is_foreign(folder)]

    def locate(self, path: str, written: Import) -> Destination:
        name = written.specifier
        is_relative = written.keyword == "require_relative" or name.startswith(".")
        if is_relative:
            roots = [dirname(path)] if written.keyword == "require_relative" else [dirname(path), ""]
        else:
            below = ("lib", *_TEST_FOLDERS) if path in self.for_tests else ("lib",)
            roots = [within(folder, each) for folder in folders_above(path) for each in below] + self._libraries
        candidates = (within(root, name) + ending for root in roots for ending in (".rb", ""))
        if found := next((each for each in candidates if each in self.project.paths and each != path), ""):
            return Destination(file=found)
        first = name.partition("/")[0]
        return Destination(external="" if is_relative else f"{'ruby' if first in _STANDARD else 'gem'}:{first}")
