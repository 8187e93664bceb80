"""Finds the files that pytest collects, by the rules and the configs that pytest itself follows."""

import re
from collections.abc import Callable, Iterator
from configparser import ConfigParser, Error
from fnmatch import fnmatchcase
from functools import cache
from posixpath import basename, join
from typing import Any, NamedTuple

from coresample.extract.languages.resolution import folders_above, within
from coresample.resolve.suites.suite import Member, Suite
from coresample.resolve.suites.tree import SourceTree
from coresample.support.toml import parse_toml

_CONFIGS = ("pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")
_NOT_ENTERED = "*.egg .* _darcs build CVS dist node_modules venv {arch}"
_IGNORED = re.compile(r"""^collect_ignore(?:_glob)? = \[((?:\s*+["'][\w./*-]+["'],?)*+)\s*\]\r?$""", re.MULTILINE)
_OTHER_COLLECTORS = re.compile(r"--(nbval|nbmake|mypy|flake8|pylint|ruff|black|markdown-docs|doctest-(plus|rst))\b")


class _Config(NamedTuple):
    folder: str
    options: dict[str, Any]

    def words(self, name: str, default: str = "") -> list[str]:
        value = self.options.get(name, default)
        text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
        return [word.strip("\"'") for word in text.split()]

    def flag_values(self, flag: str) -> list[str]:
        return re.findall(rf"""(?<!\S){flag}[= ]["']?([^\s"']+)""", " ".join(self.words("addopts")))


class PytestSuites:
    def __init__(self, tree: SourceTree) -> None:
        self._tree = tree
        self._config_in = cache(self._read_config)
        self._configs_for = cache(self._configs_above)
        self._ignored_by = cache(self._read_ignored)
        self._setup_for = cache(self._setup_files)

    def member(self, path: str) -> Member | None:
        """A file that only an inner config collects, or that lies outside `testpaths`, is in a suite apart."""
        configs = self._configs_for(path.rpartition("/")[0])
        naming = [config for config in configs if self._is_named_as_test(config, path)]
        if not naming or self._is_ignored(path):
            return None
        collecting = [config for config in naming if _is_in_test_paths(config, path) and _is_entered(config, path)]
        if collecting:
            config = collecting[0]
            suite = Suite("pytest", config.folder, apart=configs[-1] not in collecting and bool(configs[-1].options))
        elif path.endswith(".py") and _is_entered(config := naming[0], path) and _has_test_name(config, path):
            top, slash, _ = path.removeprefix(config.folder).lstrip("/").partition("/")
            suite = Suite("pytest", join(config.folder, top) if slash else config.folder, apart=True)
        else:
            return None
        setup = self._setup_for(path.rpartition("/")[0])
        collects = any((loading := self._tree.loading(file)) and loading.collects_tests for file in setup)
        collects = collects or bool(_OTHER_COLLECTORS.search(" ".join(config.words("addopts"))))
        return Member(
            suite,
            setup,
            runs_anything=not path.endswith(".py") or self._has_doctests(config, path) or _uses_django(config),
            obstacle="a plugin collects tests from files that cannot be listed" if collects else "",
        )

    def _is_named_as_test(self, config: _Config, path: str) -> bool:
        if path.endswith(".py"):
            return _has_test_name(config, path) or self._has_doctests(config, path)
        is_text = path.endswith((".txt", ".rst", ".md")) and "requirements" not in path
        return is_text and _matches(path, config.flag_values("--doctest-glob"))

    def _is_ignored(self, path: str) -> bool:
        places = [path, *folders_above(path)]
        ignored = (entry for folder in places[1:] for entry in self._ignored_by(folder))
        return any(fnmatchcase(place, entry) for entry in ignored for place in places)

    def _read_ignored(self, folder: str) -> list[str]:
        """Return what a folder's `conftest.py` keeps pytest from collecting, if it says so in a plain list."""
        lists = _IGNORED.findall(self._tree.text(join(folder, "conftest.py")) or "")
        return [within(folder, entry) for listed in lists for entry in re.findall(r"[^\s,'\"]+", listed)]

    def _has_doctests(self, config: _Config, path: str) -> bool:
        loading = self._tree.loading(path)
        return bool(loading and loading.declares_tests) and "--doctest-modules" in config.words("addopts")

    def _configs_above(self, folder: str) -> list[_Config]:
        """Return the configs that may apply in a folder, nearest first. The top level always has one."""
        found = (self._config_in(each) for each in folders_above(join(folder, "_")))
        return [config for config in found if config]

    def _read_config(self, folder: str) -> _Config | None:
        for name in _CONFIGS:
            text = self._tree.text(join(folder, name))
            if text is not None and (options := _options_in(name, text)) is not None:
                return _Config(folder, options)
        return None if folder else _Config("", {})

    def _setup_files(self, folder: str) -> list[str]:
        importer = join(folder, "_")
        conftests = (join(each, "conftest.py") for each in folders_above(importer))
        plugins = (self._tree.python_module(importer, name) for name in self._plugin_names(folder))
        return [path for path in (*conftests, *plugins) if path and path in self._tree.files]

    def _plugin_names(self, folder: str) -> Iterator[str]:
        for config in self._configs_for(folder):
            yield from config.flag_values("-p")
        for each in folders_above(join(folder, "_")):
            for name in ("pyproject.toml", "setup.cfg", "setup.py"):
                _, _, after = (self._tree.text(join(each, name)) or "").partition("pytest11")
                yield from re.findall(r"""=\s*["']?([\w.]+)""", after.partition("\n[")[0])


def _options_in(name: str, text: str) -> dict[str, Any] | None:
    """Return pytest's options in a file, or None if it has no section for pytest or cannot be parsed."""
    if "pytest" not in name and "pytest" not in text:
        return None
    read: Callable[[str, str], object] = _toml_options if name.endswith(".toml") else _ini_options
    try:
        options = read(name, text.removeprefix("\ufeff"))
    except (ValueError, AttributeError, Error):
        return None
    return options if isinstance(options, dict) else {} if "pytest" in name else None


def _toml_options(name: str, text: str) -> object:
    document = parse_toml(text)
    table = (document.get("tool", {}) if name == "pyproject.toml" else document).get("pytest")
    return table and table.get("ini_options", table)


def _ini_options(name: str, text: str) -> object:
    parser = ConfigParser(interpolation=None, strict=False)
    parser.read_string(text)
    section = "tool:pytest" if name == "setup.cfg" else "pytest"
    return dict(parser[section]) if parser.has_section(section) else None


def _matches(path: str, patterns: list[str]) -> bool:
    """Match as pytest does: a pattern with a slash against the end of the path, and any other against the name."""
    return any(
        fnmatchcase(f"/{path}", f"*/{pattern}") if "/" in pattern else fnmatchcase(basename(path), pattern)
        for pattern in patterns
    )


def _has_test_name(config: _Config, path: str) -> bool:
    is_listed = path in (within(config.folder, each) for each in config.words("testpaths"))
    return is_listed or _matches(path, config.words("python_files", "test_*.py *_test.py"))


def _is_below(config: _Config, path: str, patterns: list[str]) -> bool:
    places = [within(config.folder, pattern).replace("**/", "*") for pattern in patterns]
    return any(fnmatchcase(each, place) for each in (path, *folders_above(path)) for place in places)


def _is_in_test_paths(config: _Config, path: str) -> bool:
    return _is_below(config, path, config.words("testpaths") or ["."])


def _is_entered(config: _Config, path: str) -> bool:
    """Return whether pytest gets to a file. It does not apply `norecursedirs` to the folders where it starts."""
    starts = [config.folder, *(within(config.folder, each) for each in config.words("testpaths"))]
    for folder in folders_above(path):
        if any(fnmatchcase(folder, start) for start in starts):
            break
        if _matches(folder, config.words("norecursedirs", _NOT_ENTERED)):
            return False
    return not _is_below(config, path, config.flag_values("--ignore(?:-glob)?"))


def _uses_django(config: _Config) -> bool:
    """Django loads models, migrations and more by convention, whatever a test imports."""
    return any(name.lower() == "django_settings_module" for name in config.options) or bool(config.flag_values("--ds"))
