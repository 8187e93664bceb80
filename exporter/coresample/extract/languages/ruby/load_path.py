"""Finds the file that a `require` names, and the libraries that a project uses."""

import re
from collections.abc import Iterator, Mapping, Sequence
from posixpath import basename, dirname

from coresample.extract.languages.facts.scoped import Import, Names
from coresample.extract.languages.resolution import Project, folders_above, is_foreign, within
from coresample.extract.languages.ruby.owners import Owners
from coresample.extract.languages.scoped.layout import Destination, Home, Layout, Opening
from coresample.extract.languages.scoped.rules import words

_STANDARD = words("""
    base64 benchmark bigdecimal cgi coverage csv date delegate digest English erb etc fcntl fiber fileutils find
    forwardable io ipaddr json logger monitor net objspace observer open-uri open3 openssl optparse ostruct pathname pp
    prettyprint pstore psych rbconfig resolv ripper rubygems securerandom set shellwords singleton socket stringio
    strscan tempfile thread time timeout tmpdir tsort uri weakref yaml zlib
""")
_GEM_LISTS = {
    "/Gemfile": re.compile(r"""\bgem[ (]+["']([\w-]+)"""),
    "/Gemfile.lock": re.compile(r"^    ([\w-]+) \(", re.MULTILINE),
    ".gemspec": re.compile(r"""_dependency[ (]+["']([\w-]+)"""),
}
# An application does not load these. A test case stands alone, and the others see those of their kind.
_RUN_APART = re.compile(r"(?P<test>_(spec|test)\.rb$)|(?P<task>\.rake$|(^|/)Rakefile$)|^(?P<tool>bin|exe|scripts?|db)/")
_TEST_FOLDERS = ("test", "spec")


class LoadPath(Layout):
    TEST_SOURCES = re.compile(rf"(^|/)({'|'.join(_TEST_FOLDERS)})/")

    def __init__(self, project: Project, files: Mapping[str, Names]) -> None:
        super().__init__(project, files)
        gems = {dirname(path) for path in self.manifests(".gemspec")}
        self._libraries = [within(folder, "lib") for folder in sorted(gems) if not is_foreign(folder)]
        own = [basename(path).removesuffix(".gemspec") for path in self.manifests(".gemspec")]
        self._apart = {path: found.lastgroup for path in files if (found := _RUN_APART.search(path))}
        self._required = {path: {self.destination(path, each).file for each in files[path].imports} for path in files}
        self._owners = Owners(self._used_libraries(), own)

    def sees(self, path: str, other: str) -> bool:
        kind = self._apart.get(other)
        if kind is None or other == path or other in self._required[path]:
            return super().sees(path, other)
        return kind != "test" and (self._apart.get(path) == kind or path in self.for_tests)

    def owners(self, name: Home, openings: Sequence[Opening], *, in_outside: bool) -> list[str] | None:
        """A test never defines what production code opens too, unless it is the one that gives the superclass."""
        if any(each.path not in self.for_tests for each in openings):
            openings = [each for each in openings if each.has_superclass or each.path not in self.for_tests]
        return self._owners.of(name, openings, in_outside=in_outside)

    def _used_libraries(self) -> Iterator[str]:
        yield from _STANDARD
        for ending, pattern in _GEM_LISTS.items():
            for path in self.manifests(ending):
                yield from () if is_foreign(dirname(path)) else pattern.findall(self.project.read_text(path) or "")
        for path, names in self.files.items():
            yield from (self.destination(path, each).external.partition(":")[2] for each in names.imports)

    def locate(self, path: str, written: Import) -> Destination:
        name = written.specifier
        is_relative = written.keyword in ("require_relative", "root") or name.startswith(".")
        if written.keyword == "root":
            roots = list(folders_above(path))
        elif is_relative:
            roots = [dirname(path)] if written.keyword == "require_relative" else [dirname(path), ""]
        else:
            below = ("lib", *_TEST_FOLDERS) if path in self.for_tests else ("lib",)
            roots = [within(folder, each) for folder in folders_above(path) for each in below] + self._libraries
        candidates = (within(root, name) + ending for root in roots for ending in (".rb", ""))
        if found := next((each for each in candidates if each in self.project.paths and each != path), ""):
            return Destination(file=found)
        first = name.partition("/")[0]
        return Destination(external="" if is_relative else f"{'ruby' if first in _STANDARD else 'gem'}:{first}")
