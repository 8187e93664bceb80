"""Finds the fixture behind a test's parameter by pytest's rules, which no language server knows.

The result is a *probe* for each call on a fixture: code whose last name the server can resolve. There are two phases:

1. Find the calls of the form `parameter.method()` in top-level tests.
2. Find the fixture in the test's file or in a `conftest.py` above it, and write code that calls a plain copy of it.

For example, for `runner.invoke()` the probe defines `_fixture_` as a copy of the fixture `runner`, and ends in
`_fixture_(*_unknown_).invoke`. The definition of that `invoke` is the call's target.
"""

import ast
import warnings
from collections.abc import Iterator, Mapping
from copy import copy
from functools import lru_cache
from pathlib import PurePosixPath

from coresample.enrich.language_servers.adapter import InjectedCall
from coresample.enrich.language_servers.codemap import Site
from coresample.enrich.language_servers.positions import utf16_column


def fixture_calls(path: str, texts: Mapping[str, str]) -> Iterator[InjectedCall]:
    """Yield each `fixture.member()` in a top-level test, if the parameter has no annotation and is never rebound."""
    file, text = PurePosixPath(path), texts[path]
    if not (file.match("test_*.py") or file.match("*_test.py")):
        return
    providers = (path, *(str(folder / "conftest.py") for folder in file.parents))
    module, lines = _parsed(text), text.split("\n")
    marks = [ast.unparse(node) for node in module.body if isinstance(node, ast.Assign) and "pytestmark" in _bound(node)]
    for test in module.body:
        if not isinstance(test, ast.FunctionDef | ast.AsyncFunctionDef) or not test.name.startswith("test"):
            continue
        required = test.args.args[: len(test.args.args) - len(test.args.defaults)]
        # A decorator such as `parametrize` may supply a parameter, which is then not a fixture.
        decorators = " ".join([*marks, *map(ast.unparse, test.decorator_list)])
        names = {arg.arg for arg in required if not arg.annotation and arg.arg not in decorators}
        names = names.difference(*map(_bound, test.body))
        for node in (node for statement in test.body if names for node in ast.walk(statement)):
            match node:
                case ast.Call(ast.Attribute(ast.Name(name), member, end_lineno=int(line), end_col_offset=int(end))):
                    if name in names:
                        before = lines[line - 1].encode()[:end].decode()
                        site = Site(line, utf16_column(before, len(before) - len(member)), member)
                        yield InjectedCall(site, providers, _probe(name, member, providers, texts))


def _probe(name: str, member: str, providers: tuple[str, ...], texts: Mapping[str, str]) -> tuple[str, str] | None:
    """Return the nearest file that binds the name and the probe's code, or None if the name is not a plain fixture.

    The copy of the fixture has no decorator, because that would hide its return type from the server.
    """
    for provider in (provider for provider in providers if provider in texts):
        if not (bindings := _top_level(texts[provider]).get(name, []) + _top_level(texts[provider]).get("*", [])):
            continue
        match bindings:
            case [ast.FunctionDef(decorator_list=[decorator]) as fixture] if _is_fixture_mark(decorator):
                plain = copy(fixture)
                plain.name, plain.decorator_list = "_fixture_", []
                yields = any(isinstance(node, ast.Yield | ast.YieldFrom) for node in ast.walk(fixture))
                value = "next(_fixture_(*_unknown_))" if yields else "_fixture_(*_unknown_)"
                return provider, f"{ast.unparse(plain)}\n{value}.{member}"
        break
    return None


def _is_fixture_mark(decorator: ast.expr) -> bool:
    if isinstance(decorator, ast.Call):
        return all(keyword.arg != "name" for keyword in decorator.keywords) and _is_fixture_mark(decorator.func)
    return ast.unparse(decorator) in ("pytest.fixture", "fixture")


@lru_cache(maxsize=8)
def _top_level(text: str) -> dict[str, list[ast.stmt]]:
    bindings: dict[str, list[ast.stmt]] = {}
    for statement in _parsed(text).body:
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            keywords = (word for mark in statement.decorator_list for word in getattr(mark, "keywords", ()))
            names = {statement.name, *(ast.unparse(word.value).strip("'") for word in keywords if word.arg == "name")}
        else:
            names = _bound(statement)
        for name in names:
            bindings.setdefault(name, []).append(statement)
    return bindings


def _bound(statement: ast.stmt) -> set[str]:
    stores = (node for node in ast.walk(statement) if not isinstance(getattr(node, "ctx", None), ast.Load))
    return {name for node in stores for field in ("id", "arg", "name", "asname") if (name := getattr(node, field, ""))}


@lru_cache(maxsize=8)
def _parsed(text: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError):
        return ast.parse("from unreadable import *")  # A file that does not parse may bind any name.
