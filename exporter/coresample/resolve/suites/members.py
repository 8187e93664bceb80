"""Gives each test file its suite, whatever its language."""

import re
from posixpath import join

from coresample.extract.languages import language_of
from coresample.extract.languages.resolution import folders_above
from coresample.resolve.suites.javascript_suites import JavaScriptSuites
from coresample.resolve.suites.pytest_suites import PytestSuites
from coresample.resolve.suites.suite import Member, Suite
from coresample.resolve.suites.tree import SourceTree

_NOT_BUILT_BY_GO = re.compile(r"(^|/)([_.]|(testdata|vendor)/)")
_SAMPLES = re.compile(r"(^|/)(_*fixtures?_*|testdata|test_?apps|roots|samples?|resources)/")
_TEST_PATH = re.compile(r"(^|/)test_[^/]*\.py$|_test\.(py|go)$|\.(test|spec)\.[cm]?[jt]sx?$|(^|/)(tests?|__tests__)/")
_DJANGO_TESTING = frozenset({"pypi:django", "pypi:rest_framework", "pypi:pytest", "python:unittest"})


class Members:
    def __init__(self, tree: SourceTree) -> None:
        self._tree = tree
        self._pytest = PytestSuites(tree)
        self.javascript = JavaScriptSuites(tree)

    def of(self, path: str) -> Member | None:
        language = language_of(path)
        if language is None or language.name == "python":
            return self._pytest.member(path) or self._of_django(path)
        if language.name in ("javascript", "typescript"):
            member = self.javascript.member(path)
            return None if member and member.obstacle and _SAMPLES.search(path) else member
        if language.name == "go":
            return self._of_go(path)
        file = self._tree.files.get(path)
        is_named = language.tests and re.search(language.tests, path)
        if file and not _SAMPLES.search(path) and (is_named or any(symbol.test for symbol in file.facts.symbols)):
            return Member(Suite(language.name, ""), obstacle="their language is not supported for that")
        return None

    def of_excluded(self, path: str) -> Member | None:
        """Return the place of a test file that the config excludes. Nothing is known of what that loads."""
        member = self.of(path) if _TEST_PATH.search(path) else None
        return member and member._replace(obstacle="the config excludes some of their files from the analysis")

    def _of_go(self, path: str) -> Member | None:
        if not path.endswith("_test.go") or _NOT_BUILT_BY_GO.search(path):
            return None
        modules = [folder for folder in folders_above(path) if join(folder, "go.mod") in self._tree.files]
        return Member(Suite("go", modules[0] if modules else "", apart=len(modules) > 1))

    def _of_django(self, path: str) -> Member | None:
        """Django's runner collects `test*.py`. By default pytest does not, but it runs such a file if it is named."""
        is_named = re.search(r"(^|/)tests\.py$", path) and path in self._tree.files
        if is_named and not _DJANGO_TESTING.isdisjoint(self._tree.imported.get(path, ())):
            return Member(Suite("pytest", ""), runs_anything=True)
        return None
