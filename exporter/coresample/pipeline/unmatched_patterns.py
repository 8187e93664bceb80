"""Warns of each pattern in the config that matches no file.

Such a pattern is usually a typo, or names a folder that has moved. It silently turns off a rule, or lets out source
that was meant to stay private.
"""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from coresample.inputs.config.settings import Config
from coresample.inputs.files.listing import Listing
from coresample.store.memory import loaded
from coresample.store.packed import PackedSnapshot
from coresample.support.paths import system_path
from coresample.support.patterns import PatternTooComplexError, compile_patterns, ignore_file_patterns
from query_core.settings.rules import AnyRule, FilteredRule, ForbidImport, LayeredDeps, NoInternalOnlyBarrels
from query_core.support.patterns import Prefixes, matches, matches_whole

_Matcher = Callable[[str], Callable[[str], object]]
"""This function compiles a pattern into a test for paths or ids."""

_PACKAGE_ID = re.compile(r"[a-z][a-z-]+:")
_MANIFEST = re.compile(r"(^|/)(package\.json|pyproject\.toml|setup\.(cfg|py)|Pipfile|[^/]*requirements.*\.(txt|in))$")
_LITERAL_PART = re.compile(r"[^*?\[\]/!]+")


class _Use(NamedTuple):
    """The patterns under one key of the config."""

    key: str
    patterns: str | list[str]
    matcher: _Matcher
    names: Callable[[], Iterable[str]]
    """This function returns the paths or ids that the patterns are matched with."""
    may_name_packages: bool = False
    """A rule may forbid a package that nothing imports yet."""
    may_name_ignored_files: bool = False
    """It does no harm to leave out a file that git ignores too."""
    noun: str = "file"


class PatternCheck:
    """Compares a config with the head. `read_text` gives the text of one of its files."""

    def __init__(
        self, listing: Listing, snapshot: PackedSnapshot, root: Path | None, read_text: Callable[[str], str | None]
    ) -> None:
        self._listing, self._root, self._read_text = listing, root, read_text
        self._tree = loaded(snapshot, []).tree

    def warnings(self, config: Config) -> Iterator[str]:
        specs = [("exclude", config.exclude), ("no_source", config.no_source)]
        specs += [(f"roles.{role}", spec) for role, spec in config.roles.items()]
        uses = [
            _Use(key, _written(spec), _as_ignore_pattern, self._paths, may_name_ignored_files=True)
            for key, spec in specs
        ]
        uses.append(_Use("entry_points", _written(config.entry_points.files), _as_ignore_pattern, self._paths))
        uses.append(_Use("entry_points", config.entry_points.symbols, _as_whole_id, self._declared_ids, noun="symbol"))
        for use in chain(uses, *map(self._uses_in, config.rules)):
            for pattern in [use.patterns] if isinstance(use.patterns, str) else use.patterns:
                if not any(map(use.matcher(pattern), use.names())) and (warning := self._warning(use, pattern)):
                    yield warning

    def _uses_in(self, rule: AnyRule) -> Iterator[_Use]:
        where, tree = f"rule {rule.id!r}:", self._tree

        def files() -> Iterable[str]:
            return tree.files.ids

        def imported() -> Iterable[str]:
            return chain(tree.files.ids, tree.externals)

        def everything() -> Iterable[str]:
            yield from chain(imported(), self._paths())
            yield from tree.symbol_ids

        if isinstance(rule, ForbidImport):
            yield _Use(f"{where} from", rule.importers, _as_id_pattern, files)
            yield _Use(f"{where} to", rule.targets, _as_id_pattern, imported, may_name_packages=True)
            yield _Use(f"{where} except", rule.allowed, _as_whole_id, imported, may_name_packages=True)
        if isinstance(rule, LayeredDeps):
            yield _Use(f"{where} layers", [*chain(*rule.layers)], _as_prefix, imported, may_name_packages=True)
        if isinstance(rule, NoInternalOnlyBarrels):
            yield _Use(f"{where} packageRoots", rule.package_roots, _as_prefix, files)
        if isinstance(rule, FilteredRule | NoInternalOnlyBarrels):
            yield _Use(f"{where} exclude", rule.exclude, _as_id_pattern, everything, may_name_ignored_files=True)

    def _warning(self, use: _Use, pattern: str) -> str | None:
        said = f'{use.key}: "{pattern}" matches no {use.noun}.'
        if spelling := _respelled(use, pattern):
            return f'{said} Did you mean "{spelling}"?'
        if use.may_name_packages and _PACKAGE_ID.match(pattern):
            return None
        if use.may_name_ignored_files and self._is_ignored(pattern):
            return None
        if use.may_name_packages and "/" not in pattern:
            return f'{said} If it is a package that nothing imports yet, write its id, such as "npm:left-pad".'
        return f"{said} It withholds no source." if use.key == "no_source" else said

    def _paths(self) -> Iterable[str]:
        """A link may be a submodule, which a pattern for a folder names."""
        return chain(self._listing.files, (f"{link}/" for link in self._listing.links))

    def _declared_ids(self) -> Iterator[str]:
        """Yield the symbols' ids, and then the like for each word of a manifest, such as `package.json#left-pad`."""
        yield from self._tree.symbol_ids
        for path in self._listing.files:
            if _MANIFEST.search(path):
                yield from (f"{path}#{word}" for word in re.findall(r"[@\w./-]+", self._read_text(path) or ""))

    def _is_ignored(self, pattern: str) -> bool:
        """Return whether a path that fits the pattern is ignored by git, or is on disk and missing from the listing."""
        literal = re.sub(r"^!?/?(\*\*/)*|/\*+$", "", pattern)
        if self._root and not re.search(r"[*?\[]", literal) and self._is_unlisted(self._root, literal.rstrip("/")):
            return True
        example = re.sub(r"\[([^!^\]])[^\]]*\]", r"\1", re.sub(r"\*+|\?", "x", literal)).rstrip("/")
        fits_any_folder = "/" not in pattern.rstrip("/") or pattern.startswith("**/")
        return any(
            spec.match_file(example.removeprefix(folder) + end)
            for folder, spec in self._ignore_files.items()
            if fits_any_folder or example.startswith(folder)
            for end in ("", "/x")
        )

    def _is_unlisted(self, root: Path, path: str) -> bool:
        is_listed = any(f"{listed}/".startswith(f"{path}/") for listed in self._listing.files)
        return bool(path) and not is_listed and not path.startswith("..") and os.path.lexists(root / system_path(path))

    @cached_property
    def _ignore_files(self) -> dict[str, GitIgnoreSpec]:
        found = {}
        for path in self._listing.files:
            if f"/{path}".endswith("/.gitignore"):
                with suppress(PatternTooComplexError):
                    text = self._read_text(path) or ""
                    # A folder that ignores all of its contents says nothing about the pattern.
                    if not (spec := ignore_file_patterns(text)).match_file("any-other-name"):
                        found[path.removesuffix(".gitignore")] = spec
        return found


def _written(spec: GitIgnoreSpec) -> list[str]:
    """Return each pattern once, although the config compiles it once for each Unicode normal form."""
    return list(dict.fromkeys(unicodedata.normalize("NFC", str(each.pattern)) for each in spec.patterns))


def _respelled(use: _Use, pattern: str) -> str | None:
    """Return a pattern that matches, if this one fails only by its letter case, its backslashes or a leading `./`."""
    slashed = re.sub(r"^(!?)\./", r"\1", re.sub(r"\\+", "/", pattern))
    fits = use.matcher(slashed.lower())
    if (name := next((name for name in use.names() if fits(name.lower())), None)) is None:
        return None
    position = 0

    def as_in_name(part: re.Match[str]) -> str:
        nonlocal position
        found = re.compile(re.escape(part[0]), re.IGNORECASE).search(name, position)
        position = found.end() if found else position
        return found[0] if found else part[0]

    spellings = (slashed, _LITERAL_PART.sub(as_in_name, slashed))
    return next((spelling for spelling in spellings if any(map(use.matcher(spelling), use.names()))), None)


def _as_ignore_pattern(pattern: str) -> Callable[[str], object]:
    """A negated pattern matches the files that it brings back. One that is not valid matches nothing."""
    try:
        spec = compile_patterns({unicodedata.normalize(form, pattern) for form in ("NFC", "NFD")})
    except (ValueError, PatternTooComplexError):
        return lambda path: False
    return lambda path: any(each.match_file(path) for each in spec.patterns)


def _as_id_pattern(pattern: str) -> Callable[[str], object]:
    return partial(matches, pattern)


def _as_whole_id(pattern: str) -> Callable[[str], object]:
    return partial(matches_whole, pattern)


def _as_prefix(pattern: str) -> Callable[[str], object]:
    return Prefixes([pattern]).longest
