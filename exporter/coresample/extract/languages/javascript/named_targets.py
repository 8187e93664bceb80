"""Finds the files that a URL, a path or a glob in a module names."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from posixpath import dirname, join
from urllib.parse import unquote

from coresample.extract.languages.facts import WHOLE_MODULE
from coresample.extract.languages.facts.named_files import NamedFiles
from coresample.extract.languages.javascript.configs.frameworks import Apps
from coresample.extract.languages.javascript.files import file_candidates
from coresample.extract.languages.javascript.globs import Glob, PathIndex, split_glob
from coresample.extract.languages.javascript.packages import Packages
from coresample.extract.languages.resolution import Project, Target, folders_above, within

_REMOTE = re.compile(r"[a-zA-Z][\w+.-]*:|//")
_PUBLIC_FOLDERS = ("public", "static", "")
_MOST_REPEATS = 3
_MOST_CHOICES = 12
_LONGEST_EXPRESSION = 300


class NamedTargets:
    def __init__(
        self,
        project: Project,
        packages: Packages,
        apps: Apps,
        resolve: Callable[[str, str, str], Target | None],
        aliased: Callable[[str, str], Iterable[str]],
    ) -> None:
        """`aliased` gives the paths in the repository that an importer's aliases turn a specifier into."""
        self._paths = project.paths
        self._packages, self._apps = packages, apps
        self._resolve, self._aliased = resolve, aliased
        self._index = PathIndex(project.paths)
        self._matching = cache(lambda folder, pattern: self._index.matching(Glob(folder, pattern)))

    def of(self, path: str, named: NamedFiles) -> list[Target]:
        """Return nothing for what is not a file of the repository or a package, such as a folder or a built file."""
        if named.naming == "glob":
            found = self._globbed(path, named)
        elif named.naming == "module":
            return [target] if (target := self._resolve(path, named.written[0], WHOLE_MODULE)) else []
        else:
            found = [each for each in self._candidates(path, named) if each in self._paths][:1]
        return [Target(each, WHOLE_MODULE) for each in found if each != path]

    def is_placed(self, path: str, glob: NamedFiles) -> bool:
        """Return whether each of a glob's patterns starts in a known folder. Its alias may be unknown, for example."""
        return all(self._placed(path, pattern) for pattern in glob.written if not pattern.startswith("!"))

    def _candidates(self, path: str, named: NamedFiles) -> Iterator[str]:
        written = named.written[0] if named.naming == "path" else unquote(re.split("[?#]", named.written[0])[0])
        if _REMOTE.match(written) or written.rpartition("/")[2] in ("", ".", ".."):
            return
        locations = [] if written.startswith("/") else [within(dirname(path), written)]
        if named.naming == "page_url" or written.startswith("/"):
            locations += (within(root, written.lstrip("/")) for root in self._served_folders(path))
        elif named.naming == "url" and not written.startswith("."):
            locations += self._aliased(path, written)
        for location in locations:
            yield location
            if not self._index.has_folder(location):
                yield from file_candidates(location)

    def _served_folders(self, path: str) -> Iterator[str]:
        """Yield the folders that may be the top of the site, from the file's own up to its package's."""
        if app := self._apps.holding(path):
            yield app.folders["public"]
        for folder in folders_above(path):
            yield from (join(folder, name) for name in _PUBLIC_FOLDERS)
            if self._packages.is_package(folder):
                return

    def _globbed(self, path: str, named: NamedFiles) -> list[str]:
        exclusions = (self._placed(path, each[1:]) for each in named.written if each.startswith("!"))
        excluded = [Glob(*placed) for placed in exclusions if placed]
        if (keeps := _filter(named.filter)) is None:
            return []
        found: set[str] = set()
        for pattern in named.written:
            if not pattern.startswith("!") and (placed := self._placed(path, pattern)):
                start = len(placed[0]) + bool(placed[0])
                found.update(each for each in self._matching(*placed) if keeps(f"./{each[start:]}"))
        return sorted(each for each in found if not any(glob.matches(each) for glob in excluded))

    def _placed(self, path: str, pattern: str) -> tuple[str, str] | None:
        """Return the folder in the repository where a pattern starts, and the rest of the pattern."""
        start, rest = split_glob(pattern)
        folders: Iterable[str]
        if start.startswith(("./", "../")):
            folders = [within(dirname(path), start)]
        elif start.startswith("/") or (not start and rest.startswith("**")):
            folders = (within(root, start.lstrip("/")) for root in self._roots(path))
        else:
            folders = map(dirname, self._aliased(path, f"{start}_"))
        return next(((folder, rest) for folder in folders if self._index.has_folder(folder)), None)

    def _roots(self, path: str) -> Iterator[str]:
        """Yield the folders that may be the bundler's root."""
        if app := self._apps.holding(path):
            yield from (app.source, app.root) if app.framework.name == "nuxt" else (app.root,)
        for folder in folders_above(path):
            if self._packages.is_package(folder) or join(folder, "index.html") in self._paths or not folder:
                yield folder


def _filter(expression: str) -> Callable[[str], object] | None:
    """Return the test for a regular expression, or None if it is not valid in Python or could take too long."""
    if len(expression) > _LONGEST_EXPRESSION:
        return None
    plain = re.sub(r"\\.|\[[^\]]*\]|\(\?", "_", expression)
    repeats, choices = len(re.findall(r"[*+{]", plain)), plain.count("?") + len(re.findall(r"\|[^|()]*\)", plain))
    if repeats > _MOST_REPEATS or choices > _MOST_CHOICES or re.search(r"[*+?|}].*\)[*+{]", plain):
        return None
    try:
        return re.compile(expression).search
    except (re.error, RecursionError, OverflowError):
        return None
