"""Defines the values that a config's expressions have, and the ways to look into them.

A value is a `str`, `bool`, `int`, `list`, `dict`, `Regex`, `Outside`, `Call` or a function from a list of values to a
value. None stands for whatever cannot be known without running the code. An absolute path is a string that starts with
`ROOT`, so no value depends on where the repository lies.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from posixpath import join, normpath
from typing import Any, TypeAlias

Value: TypeAlias = Any

# The folders above it keep a path that leaves the repository from looking like one from a site's root.
ROOT = "/<above>" * 8 + "/<repository>"
_MOST_PARTS = 200


@dataclass(frozen=True)
class Regex:
    source: str


@dataclass(frozen=True)
class Outside:
    """A global or a part of an installed package, by its dotted name, such as `path.resolve`."""

    name: str


@dataclass(frozen=True)
class Call:
    """The result of a function that is not in the repository, such as `defineConfig({...})` or a plugin."""

    name: str
    arguments: list[Value]


def absolute(path: str) -> str:
    return f"{ROOT}/{path}".rstrip("/")


def repository_path(value: Value, folder: str) -> str | None:
    """Return the path in the repository that a value names, either in full or from `folder`."""
    if not isinstance(value, str):
        return None
    path = normpath(join(absolute(folder), value))
    return path[len(ROOT) + 1 :] if f"{path}/".startswith(f"{ROOT}/") else None


def settings(value: Value) -> dict[str, Value]:
    """Return the object that a config stands for, through functions that return, wrap or merge it."""
    if isinstance(value, dict):
        return value
    merged: dict[str, Value] = {}
    pending, room = [value], _MOST_PARTS
    while pending and (room := room - 1):
        value = pending.pop()
        if isinstance(value, dict):
            for key, member in value.items():
                earlier = merged.get(key)
                merged[key] = Call("", [earlier, member]) if _is_object(earlier) and _is_object(member) else member
        elif isinstance(value, Call | list):
            pending += reversed(value.arguments if isinstance(value, Call) else value)
        elif callable(value):
            pending.append(value([]))
    return merged


def _is_object(value: Value) -> bool:
    return isinstance(value, dict | Call)


def at(value: Value, keys: str) -> Value:
    """Return the setting at a dotted path such as `kit.files.lib`."""
    for key in keys.split("."):
        value = settings(value).get(key)
    return value


def strings(value: Value) -> list[str]:
    """Return the known strings of a setting that is a string or a list."""
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)]


def walk(value: Value) -> Iterator[Value]:
    """Yield a value and all those inside its lists, objects and calls, each once and in the order written."""
    pending, seen = [value], set()
    while pending:
        value = pending.pop()
        if not isinstance(value, dict | list | Call):
            yield value
        elif id(value) not in seen:
            seen.add(id(value))
            yield value
            inner = value.arguments if isinstance(value, Call) else value
            pending += reversed(inner.values() if isinstance(inner, dict) else inner)
